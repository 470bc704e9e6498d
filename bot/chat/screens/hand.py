"""A player's own message: all they need to play."""

from html import escape

from bot.chat.callbacks import ComeBack, Review
from bot.chat.screens import open_table
from bot.chat.screens.content import BotInfo, Content, button, rows
from bot.chat.screens.game_parts import open_votes, picture_of
from bot.chat.screens.hand_keyboard import HandKeyboard
from bot.chat.screens.results import outcome, play_again
from bot.i18n import Words
from bot.tables.seat import Presence, Seat
from bot.tables.stage import Stage
from bot.tables.view import TableView
from bot.wording.game_text import GameText
from bot.wording.names import as_text, table_name
from bot.wording.prompts import absence, prompt
from bot.wording.results import verdict
from bot.wording.rules import duration, game_name
from bot.wording.text import paragraphs, without_markup

_NEWS = 4
_SOLO_NEWS = 9
"""Computers may play whole bouts between two of their opponent's turns."""
_CAPTION = 1024


def hand(table: TableView, words: Words, bot: BotInfo, *, in_group: bool) -> Content:
    seat = table.my_seat
    assert seat
    title = f"<b>{escape(table_name(table, words))}</b> · {escape(game_name(table.options, words))}"
    if seat.presence is Presence.KICKED:
        return Content(paragraphs(title, words.html("you-were-kicked")))
    told = GameText(table, words)
    above = picture_of(told) if table.display.picture and not in_group else None
    page = () if in_group else open_table.from_private(table.id, words, bot)
    if table.stage is Stage.FINISHED:
        # Without a group the result comes as a message of its own, right below.
        result = verdict(told) if announces_privately(table) else outcome(told)
        review = ((button(words.plain("button-review"), Review(table.id)),),) if table.reviewable else ()
        return Content(paragraphs(title, told.last_bout(), result), page + play_again(table, words) + review, above)

    keys = HandKeyboard(table, told.view, words, in_group=in_group)
    votes, others = open_votes(told)
    if seat.presence.stand_in and table.me not in told.view.out:
        others += (button(words.plain("button-come-back"), ComeBack(table.id), "primary"),)
    news, talk = told.news(_SOLO_NEWS if table.solo else _NEWS), _talk(told, in_group=in_group)
    while True:
        text = paragraphs(
            _reminder(table, seat, words, bot),
            [title, told.piles()],
            told.players(),
            told.last_bout(),
            told.pairs(),
            [absence(seat, words), *news, _prompt(told, keys)],
            votes,
            talk,
            told.seal() if table.group is None else "",
        )
        if not (above and (news or talk) and _length(text) > _CAPTION):
            return Content(text, page + rows(others, 1) + keys.keyboard(), above)
        del (talk if len(talk) > 1 or not news else news)[0]  # The oldest lines give way.


def announces_privately(table: TableView) -> bool:
    return table.group is None and not table.solo


def _length(html: str) -> int:
    """In UTF-16 units, which is never less than Telegram's count."""
    return len(without_markup(html).encode("utf-16-le")) // 2


def _reminder(table: TableView, seat: Seat, words: Words, bot: BotInfo) -> str:
    """It comes first, since the notification shows the message's start."""
    if table.my_turn is None or seat.reminded_after is None:
        return ""
    left = duration(bot.timing.pace_of(table.options) - seat.reminded_after, words)
    return words.html("reminder", table=table_name(table, words), time=left)


def _prompt(told: GameText, keys: HandKeyboard) -> str:
    if keys.choices:
        return told.words.html("prompt-choose", card=told.words.card(keys.choices[0].played[0]))
    return told.words.html("prompt-select") if keys.selecting else prompt(told)


def _talk(told: GameText, *, in_group: bool) -> list[str]:
    table, words = told.table, told.words
    if table.solo:
        return []
    remarks = () if table.display.mutes_talk else table.talk
    lines = [words.html("talk-line", name=told.names[each.seat], text=as_text(each.text)) for each in remarks]
    if in_group:
        return [*lines, words.html("reminders-in-private")]
    return lines if lines or table.display.mutes_talk else [words.html("talk-invitation")]
