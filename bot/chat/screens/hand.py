"""A player's own message: all they need to play."""

from html import escape

from bot.chat.screens import open_table
from bot.chat.screens.content import BotInfo, Content, keys_for
from bot.chat.screens.game_parts import open_votes, picture_of
from bot.chat.screens.hand_keyboard import HandKeyboard
from bot.chat.screens.results import outcome
from bot.i18n import Words
from bot.model.offers import Offers
from bot.model.seat import Presence, Seat
from bot.model.stage import Stage
from bot.model.view import TableView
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


def hand(table: TableView, words: Words, bot: BotInfo) -> Content:
    seat = table.my_seat
    assert seat
    title = f"<b>{escape(table_name(table.name, words))}</b> · {escape(game_name(table.options, words))}"
    if seat.presence is Presence.KICKED:
        return Content(paragraphs(title, words.html("you-were-kicked")))
    told = GameText(table, words)
    above = picture_of(told) if table.display.picture else None
    page, offers = open_table.from_private(table.id, words, bot), Offers(table)
    if table.stage is Stage.FINISHED:
        # Without a group the result comes as a message of its own, right below.
        result = verdict(told) if announces_privately(table) else outcome(told)
        keyboard = page + keys_for(offers.main() + offers.asides(), words)
        return Content(paragraphs(title, told.last_bout(), result), keyboard, above)

    keys = HandKeyboard(table, told.view, words)
    news, talk = told.news(_SOLO_NEWS if table.solo else _NEWS), _talk(told)
    while True:
        text = paragraphs(
            _reminder(table, seat, words, bot),
            [title, told.piles()],
            told.players(),
            told.last_bout(),
            told.pairs(),
            [absence(seat, told.view.bout, words), *news, _prompt(told, keys)],
            open_votes(told),
            talk,
            told.seal() if table.group is None else "",
        )
        if not (above and (news or talk) and _length(text) > _CAPTION):
            return Content(text, page + keys_for(offers.asides(), words) + keys.keyboard(), above)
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
    return words.html("reminder", table=table_name(table.name, words), time=left)


def _prompt(told: GameText, keys: HandKeyboard) -> str:
    if keys.picked is not None:
        return told.words.html("prompt-choose", card=told.words.card(keys.picked))
    return told.words.html("prompt-select") if keys.selecting else prompt(told)


def _talk(told: GameText) -> list[str]:
    table, words = told.table, told.words
    if table.solo:
        return []
    remarks = () if table.display.mutes_talk else table.talk
    lines = [words.html("talk-line", name=told.names[each.seat], text=as_text(each.text)) for each in remarks]
    return lines if lines or table.display.mutes_talk else [words.html("talk-invitation")]
