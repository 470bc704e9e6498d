"""What a reader is to do now."""

from bot.i18n import Words
from bot.model.seat import Done, Presence, Seat
from bot.wording.game_text import GameText
from engine.cards import CARDS
from engine.moves import Action
from engine.state import Phase

_TOLD_OF_PASSES = 3


def absence(seat: Seat, bout: int, words: Words) -> str:
    if seat.presence.stand_in:
        return words.html("you-left" if seat.presence is Presence.LEFT else "you-are-away")
    if seat.passed_over_in and len(seat.passed_over_in) <= _TOLD_OF_PASSES and seat.passed_over_in[-1] >= bout - 1:
        return words.html("passed-over")
    return words.html("time-ran-out", action=seat.missed) if seat.missed else ""


def forced_move(seat: Seat, words: Words) -> str:
    return words.html("forced-move", action=seat.forced) if seat.forced else ""


def prompt(told: GameText, *, beside_a_clock: bool = False) -> str:
    """For a player."""
    table, view, words = told.table, told.view, told.words
    assert table.my_seat
    if view.seat in view.out:
        return f"{words.html('you-are-out')} {told.waiting_for()}"
    if table.my_seat.presence is Presence.LEFT:
        return told.waiting_for()
    bout = {"phase": view.phase, "name": told.names[view.defender]}
    if table.countdown:
        key = "prompt-countdown" if table.matches else "prompt-countdown-nothing"
        return words.html(key, seconds=round(table.countdown), clock="shown" if beside_a_clock else "none", **bout)
    if table.my_turn and table.matches == ():
        return words.html("prompt-nothing-to-add", **bout)
    if table.matches is not None and table.my_turn is None:
        return _as_thrower(told, table.my_seat)
    if not view.moves:
        return told.waiting_for()
    ways = "-".join(way for way in (Action.BEAT, Action.TRANSFER) if table.may(way)) or "take"
    duty, cards = ways if view.phase is Phase.DEFEND else view.phase, words.cards(view.unbeaten)
    if view.seat in view.playing_for and view.phase in (Phase.LEAD, Phase.DEFEND):
        return words.html("prompt-for-partner", duty=duty, cards=cards)
    return words.html(f"prompt-{duty}", cards=cards, **bout)


def _as_thrower(told: GameText, seat: Seat) -> str:
    """For a thrower who has answered, or is not being asked yet."""
    table, words, answer = told.table, told.words, seat.answer
    if answer.cards:
        own = words.html("lined-up", cards=words.cards([CARDS[card] for card in answer.cards]))
        own += f"\n{words.html('tip-take-back')}" if table.display.tips else ""
    elif answer.done:
        own = words.html("done-for-the-bout") if answer.done in (Done.FOR_THE_BOUT, Done.FINAL) else ""
    else:
        own = words.html("may-line-up") if table.matches and table.display.tips else ""
    return "\n".join(filter(None, [told.waiting_for(), "" if seat.presence.stand_in else own]))
