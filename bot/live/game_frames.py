"""A game as the page draws it: the position, what each card can do, and the events to animate."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from bot.live import commands
from bot.live.frames import Json, plain
from bot.tables.replay import Step
from bot.wording.game_text import GameText
from engine.cards import CARDS, Card, cheapest_first
from engine.moves import Action, Move
from engine.state import BoutEnd, Event, Phase
from engine.view import View

_NAMES = tuple(map(str, CARDS))
_PLAYS: dict[Action, Literal["attack", "beat", "transfer"]] = {
    Action.ATTACK: "attack",
    Action.BEAT: "beat",
    Action.TRANSFER: "transfer",
}


def spelled(cards: Iterable[int]) -> tuple[str, ...]:
    return tuple([_NAMES[card] for card in cards])


def acting(view: View) -> int | None:
    return view.to_act if view.phase in (Phase.LEAD, Phase.DEFEND) else None


def game(told: GameText) -> Json:
    view, seat = told.view, told.table.my_seat
    answered = seat is not None and seat.answer.given
    return _position(view) | {
        "hand": spelled(cheapest_first(view.hand, view.trump)),
        "uses": _uses(told),
        "linedUp": spelled(seat.answer.cards) if seat else (),
        "together": [] if answered else _together(view),
    }


def events(told: GameText, history: Sequence[Event], start: int) -> list[Json]:
    """Those from `start` on. A Done is nobody else's business, and nothing to see."""
    shown = []
    for index in range(start, len(history)):
        event = history[index]
        if isinstance(event, BoutEnd):
            shown.append(_bout_end(told, event))
        elif event.action is not Action.DONE:
            shown.append(_move(told, event, leads=index == 0 or isinstance(history[index - 1], BoutEnd)))
    return shown


def deal(told: GameText) -> Json:
    return {"kind": "deal", "text": told.words.plain("toast-dealt-here")}


def replay(told: GameText, steps: list[Step]) -> list[Json]:
    history: list[Event] = []
    frames = []
    for step in steps:
        history += step.events
        led_here = events(told, history, len(history) - len(step.events)) if step.moves else [deal(told)]
        frames.append(_position(step.view) | {"hands": list(map(spelled, step.hands)), "events": led_here})
    return frames


def _position(view: View) -> Json:
    return {
        "bout": view.bout,
        "trump": _NAMES[view.trump_card],
        "stock": view.stock,
        "discards": len(view.discards),
        "counts": view.counts,
        "pairs": _pairs(view.table),
        "attacker": view.attacker,
        "defender": view.defender,
        "acting": acting(view),
    }


def _uses(told: GameText) -> dict[str, list[Json]]:
    table, view = told.table, told.view
    uses: defaultdict[str, list[Json]] = defaultdict(list)
    if table.my_seat and table.matches is not None:
        for name in spelled(table.matches):
            uses[name] = [{"kind": "line-up", "command": commands.Play(view.bout, "attack", (name,))}]
        for name in spelled(table.my_seat.answer.cards):
            uses[name] = [{"kind": "take-back", "command": commands.TakeBack(view.bout, name)}]
        return uses
    singles = [move for move in view.moves if len(move.played) == 1]
    for move in singles:
        action = _PLAYS[move.action]
        use: Json = {"kind": action, "command": commands.Play(view.bout, action, spelled(move.cards))}
        if move.action is Action.BEAT:
            use["target"] = _NAMES[move.cards[0]]
        if sum(other.played == move.played for other in singles) > 1:
            use["label"] = told.words.plain(f"button-{move.action}", card=told.words.card(move.cards[0]))
        uses[_NAMES[move.played[0]]].append(use)
    return uses


def _together(view: View) -> list[Json]:
    """The legal sets of cards can be thousands. Those that overlap are told as one group."""
    groups: list[tuple[set[Card], int]] = []
    for move in view.moves:
        if len(move.played) > 1:
            linked = [group for group in groups if not group[0].isdisjoint(move.played)]
            cards = set(move.played).union(*(cards for cards, _ in linked))
            most = max([len(move.played), *(most for _, most in linked)])
            groups = [*(group for group in groups if group not in linked), (cards, most)]
    return [{"cards": spelled(sorted(cards)), "most": most} for cards, most in groups]


def _move(told: GameText, move: Move, *, leads: bool) -> Json:
    event: Json = {"kind": move.action.value, "seat": move.seat}
    if move.action is Action.TAKE:
        return event | {"text": plain(told.about("socket-takes", move.seat))}
    if move.cards:
        event["cards"] = spelled(move.played)
    if move.action is Action.BEAT:
        event["target"] = _NAMES[move.cards[0]]
    return event | {"text": plain(told.move(move, leads=leads))}


def _bout_end(told: GameText, end: BoutEnd) -> Json:
    return {
        "kind": "taken" if end.taken else "discarded",
        "seat": end.defender,
        "pairs": _pairs(end.pairs),
        "shed": [(seat, _NAMES[card]) for seat, card in end.shed],
        "out": end.out,
        "text": plain(" ".join(told.bout_end(end))),
    }


def _pairs(pairs: Iterable[tuple[Card, Card | None]]) -> list[tuple[str, str | None]]:
    return [(_NAMES[attack], None if answer is None else _NAMES[answer]) for attack, answer in pairs]
