"""A player's own message: all they need to play."""

import re
from html import escape, unescape

from bot.chat.callbacks import ComeBack, Review
from bot.chat.screens.content import BotInfo, Content, button, paragraphs, rows
from bot.chat.screens.game_text import GameText
from bot.chat.screens.hand_keyboard import HandKeyboard
from bot.chat.screens.names import as_text, table_name
from bot.chat.screens.options import duration, game_name
from bot.chat.screens.results import outcome, play_again, verdict
from bot.i18n import Words
from bot.tables.seat import Done, Presence, Seat
from bot.tables.stage import Stage
from bot.tables.view import TableView
from engine.cards import CARDS
from engine.moves import Action
from engine.state import Phase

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
    above = told.picture() if table.display.picture and not in_group else None
    if table.stage is Stage.FINISHED:
        # Without a group the result comes as a message of its own, right below.
        result = verdict(told) if announces_privately(table) else outcome(told)
        review = ((button(words.plain("button-review"), Review(table.id)),),) if table.reviewable else ()
        return Content(paragraphs(title, told.last_bout(), result), play_again(table, words) + review, above)

    keys = HandKeyboard(table, told.view, words, in_group=in_group)
    votes, others = told.votes()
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
            [_absence(seat, words), *news, _prompt(told, keys, seat)],
            votes,
            talk,
            told.seal() if table.group is None else "",
        )
        if not (above and (news or talk) and _length(text) > _CAPTION):
            return Content(text, rows(others, 1) + keys.keyboard(), above)
        del (talk if len(talk) > 1 or not news else news)[0]  # The oldest lines give way.


def announces_privately(table: TableView) -> bool:
    return table.group is None and not table.solo


def _length(html: str) -> int:
    """In UTF-16 units, which is never less than Telegram's count."""
    return len(unescape(re.sub("<[^>]*>", "", html)).encode("utf-16-le")) // 2


def _reminder(table: TableView, seat: Seat, words: Words, bot: BotInfo) -> str:
    """It comes first, since the notification shows the message's start."""
    if table.my_turn is None or seat.reminded_after is None:
        return ""
    left = duration(bot.timing.pace_of(table.options) - seat.reminded_after, words)
    return words.html("reminder", table=table_name(table, words), time=left)


def _absence(seat: Seat, words: Words) -> str:
    if seat.presence.stand_in:
        return words.html("you-left" if seat.presence is Presence.LEFT else "you-are-away")
    return words.html("time-ran-out", action=seat.missed) if seat.missed else ""


def _prompt(told: GameText, keys: HandKeyboard, seat: Seat) -> str:
    table, view, words = told.table, told.view, told.words
    if view.seat in view.out:
        return f"{words.html('you-are-out')} {told.waiting_for()}"
    if keys.choices:
        return words.html("prompt-choose", card=words.card(keys.choices[0].played[0]))
    if keys.selecting:
        return words.html("prompt-select")
    if table.matches is not None and (table.my_turn is None or not table.matches):
        return _as_thrower(told, seat)
    if not view.moves:
        return told.waiting_for()
    if view.phase is not Phase.DEFEND:
        return words.html(f"prompt-{view.phase}", name=told.names[view.defender])
    ways = "-".join(way for way in (Action.BEAT, Action.TRANSFER) if any(move.action is way for move in view.moves))
    return words.html(f"prompt-{ways or 'take'}", count=len(view.unbeaten))


def _as_thrower(told: GameText, seat: Seat) -> str:
    """For a thrower who has answered, has nothing to add, or is not being asked yet."""
    table, words, answer = told.table, told.words, seat.answer
    if table.my_turn:
        return words.html("prompt-nothing-to-add")
    if answer.cards:
        own = words.html("lined-up", cards=words.cards([CARDS[card] for card in answer.cards]))
    elif answer.done:
        own = words.html("done-for-the-bout" if answer.done is Done.FOR_THE_BOUT else "done-this-time")
    elif table.asked:
        own = words.html("nothing-to-add")
    else:
        own = words.html("may-line-up") if table.matches else ""
    return "\n".join(filter(None, [told.waiting_for(), "" if seat.presence.stand_in else own]))


def _talk(told: GameText, *, in_group: bool) -> list[str]:
    table, words = told.table, told.words
    if table.solo:
        return []
    remarks = () if table.display.mutes_talk else table.talk
    lines = [words.html("talk-line", name=told.names[each.seat], text=as_text(each.text)) for each in remarks]
    if in_group:
        return [*lines, words.html("reminders-in-private")]
    return lines if lines or table.display.mutes_talk else [words.html("talk-invitation")]
