"""A player's own message: all they need to play."""

from html import escape

from bot.chat.callbacks import ComeBack, Review, ShowHand
from bot.chat.screens.content import BotInfo, Content, button, paragraphs, rows
from bot.chat.screens.game_text import GameText
from bot.chat.screens.hand_keyboard import HandKeyboard
from bot.chat.screens.names import table_name
from bot.chat.screens.options import duration, game_name
from bot.chat.screens.results import outcome, play_again, verdict
from bot.i18n import Words
from bot.tables.seat import Presence, Seat
from bot.tables.stage import Stage
from bot.tables.view import TableView
from engine.moves import Action
from engine.state import Phase

_NEWS = 4


def hand(table: TableView, words: Words, *, picture: bool) -> Content:
    seat = table.my_seat
    assert seat
    title = f"<b>{escape(table_name(table, words))}</b> · {escape(game_name(table.options, words))}"
    if seat.presence is Presence.KICKED:
        return Content(paragraphs(title, words.html("you-were-kicked")))
    told = GameText(table, words)
    above = told.picture() if picture else None
    if table.stage is Stage.FINISHED:
        # Without a group the result comes as a message of its own, right below.
        result = verdict(told) if announces_privately(table) else outcome(told)
        review = ((button(words.plain("button-review"), Review(table.id)),),) if table.reviewable else ()
        return Content(paragraphs(title, told.last_bout(), result), play_again(table, words) + review, above)

    keys = HandKeyboard(table, told.view, words)
    keyboard = keys.keyboard()
    if seat.presence.stand_in and table.me not in told.view.out:
        keyboard += ((button(words.plain("button-come-back"), ComeBack(table.id), "primary"),),)
    votes, agree = told.votes()
    text = paragraphs(
        [title, told.piles()],
        told.players(),
        told.last_bout(),
        told.pairs(),
        [_absence(seat, words), *told.news(_NEWS), _prompt(told, keys)],
        votes,
        told.seal() if table.group is None else "",
    )
    return Content(text, keyboard + rows(agree, 1), above)


def announces_privately(table: TableView) -> bool:
    return table.group is None and not table.solo


def reminder(table: TableView, words: Words, bot: BotInfo) -> Content:
    left = duration(bot.timing.pace_of(table.options) - bot.timing.remind_after(table.options), words)
    show = button(words.plain("button-show-hand"), ShowHand(table.id))
    return Content(words.html("ping", table=table_name(table, words), time=left), ((show,),))


def _absence(seat: Seat, words: Words) -> str:
    if seat.presence.stand_in:
        return words.html("you-left" if seat.presence is Presence.LEFT else "you-are-away")
    return words.html("time-ran-out", action=seat.missed) if seat.missed else ""


def _prompt(told: GameText, keys: HandKeyboard) -> str:
    view, words = told.view, told.words
    if view.seat in view.out:
        return f"{words.html('you-are-out')} {told.waiting_for()}"
    if not view.moves:
        return told.waiting_for()
    if keys.choices:
        return words.html("prompt-choose", card=words.card(keys.choices[0].played[0]))
    if keys.selecting:
        return words.html("prompt-select")
    if view.phase is not Phase.DEFEND:
        return words.html(f"prompt-{view.phase}", name=told.names[view.defender])
    ways = "-".join(way for way in (Action.BEAT, Action.TRANSFER) if any(move.action is way for move in view.moves))
    return words.html(f"prompt-{ways or 'take'}", count=len(view.unbeaten))
