"""A player's own message: all they need to play."""

from html import escape

from bot.screens.content import Content, Keyboard, Site, Verb, button, paragraphs, rows
from bot.screens.keys import Keys
from bot.screens.names import table_name
from bot.screens.options import duration, game_name
from bot.screens.results import outcome, play_again, verdict
from bot.screens.telling import Telling
from bot.screens.words import Words
from bot.tables.clocks import Timing
from bot.tables.table import Presence, Seat, Stage, Table
from engine.cards import CARDS
from engine.moves import Action
from engine.players.review import reviewable
from engine.state import Phase

_NEWS = 4


def hand(table: Table, index: int, words: Words, *, picture: bool) -> Content:
    seat = table.seats[index]
    title = f"<b>{escape(table_name(table, words))}</b> · {escape(game_name(table.options, words))}"
    if seat.presence is Presence.KICKED:
        return Content(paragraphs(title, words.html("you-were-kicked")))
    telling = Telling(table, index, words)
    scene = telling.scene() if picture else None
    if table.stage is Stage.FINISHED:
        # Without a group the result comes as a message of its own, right below.
        result = verdict(telling) if announces_privately(table) else outcome(telling)
        return Content(paragraphs(title, telling.last_bout(), result), _afterwards(table, index, words), scene)

    keys = Keys(table, seat, telling.view, words)
    keyboard = keys.keyboard()
    if seat.stand_in and index not in telling.view.out:
        keyboard += ((button(words.plain("button-come-back"), Verb.COME_BACK, table.id, style="primary"),),)
    motions, agree = telling.motions()
    text = paragraphs(
        [title, telling.piles()],
        telling.players(),
        telling.last_bout(),
        telling.pairs(),
        [_absence(seat, words), *telling.news(_NEWS), _prompt(telling, keys, seat)],
        motions,
        telling.seal() if table.chat is None else "",
    )
    return Content(text, keyboard + rows(agree, 1), scene)


def announces_privately(table: Table) -> bool:
    return table.chat is None and not table.solo


def ping(table: Table, words: Words, site: Site) -> Content:
    timing = Timing(site.pace, pause=0)
    left = duration(timing.pace_of(table) - timing.ping_after(table), words)
    show = button(words.plain("button-show-hand"), Verb.REPOST, table.id)
    return Content(words.html("ping", table=table_name(table, words), time=left), ((show,),))


def _absence(seat: Seat, words: Words) -> str:
    if seat.stand_in:
        return words.html("you-left" if seat.presence is Presence.LEFT else "you-are-away")
    return words.html("time-ran-out", action=seat.missed) if seat.missed else ""


def _prompt(telling: Telling, keys: Keys, seat: Seat) -> str:
    view, words = telling.view, telling.words
    if view.seat in view.out:
        return f"{words.html('you-are-out')} {telling.waiting_for()}"
    if not view.moves:
        return telling.waiting_for()
    if keys.choices and seat.picking is not None:
        return words.html("prompt-choose", card=words.card(CARDS[seat.picking]))
    if keys.selecting:
        return words.html("prompt-select")
    if view.phase is not Phase.DEFEND:
        return words.html(f"prompt-{view.phase}", name=telling.names[view.defender])
    ways = "-".join(way for way in (Action.BEAT, Action.TRANSFER) if any(move.action is way for move in view.moves))
    return words.html(f"prompt-{ways or 'take'}", count=len(view.unbeaten))


def _afterwards(table: Table, index: int, words: Words) -> Keyboard:
    assert table.match
    lost = table.game.result is not None and table.game.result.durak == index
    if lost and reviewable(table.match.replayed()):
        return (*play_again(table, words), (button(words.plain("button-review"), Verb.REVIEW, table.id),))
    return play_again(table, words)
