"""A game as the page draws it: the position, what each card can do, and the events to animate."""

from collections.abc import Iterable, Iterator, Sequence

from bot.live.frames import Json, plain
from bot.live.page_commands import encoded
from bot.model.commands import Play
from bot.model.offers import Offer, Offers
from bot.model.results.replay import ReplayStep
from bot.wording import phrases
from bot.wording.game_text import GameText
from engine.cards import CARDS, Card, cheapest_first
from engine.moves import Action, Move
from engine.state import BoutEnd, Event, Phase
from engine.view import View

_NAMES = tuple(map(str, CARDS))


def spelled(cards: Iterable[int]) -> tuple[str, ...]:
    return tuple([_NAMES[card] for card in cards])


def acting(view: View) -> int | None:
    return view.to_act if view.phase in (Phase.LEAD, Phase.DEFEND) else None


def game(told: GameText) -> Json:
    view, seat, offers = told.view, told.table.my_seat, Offers(told.table)
    last_bout = view.last_bout
    return _position(view) | {
        "hand": spelled(cheapest_first(view.hand, view.trump)),
        "uses": {
            _NAMES[card]: [_use(told, use, len(uses) > 1) for use in uses] for card, uses in offers.card_uses().items()
        },
        "linedUp": spelled(seat.answer.cards) if seat else (),
        "together": _together(offers.sets()) if view.phase is Phase.LEAD else [],
        "lastBout": last_bout and _bout_end(told, last_bout),
        "latest": _latest(told),
        "tips": told.table.display.tips,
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


def replay(told: GameText, steps: Iterable[ReplayStep]) -> Iterator[Json]:
    history: list[Event] = []
    for step in steps:
        history += step.events
        led_here = events(told, history, len(history) - len(step.events)) if step.moves else [deal(told)]
        yield _position(step.view) | {"hands": list(map(spelled, step.hands)), "events": led_here}


def _latest(told: GameText) -> str:
    history = told.view.history
    for start in reversed(range(len(history))):
        if shown := events(told, history, start):
            return str(shown[0]["text"])
    return ""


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
        "playingFor": list(view.playing_for.items()),
        "acting": acting(view),
    }


def _use(told: GameText, offer: Offer, one_of_several: bool) -> Json:
    command = offer.command
    use: Json = {"kind": "take-back", "command": encoded(command)}
    if isinstance(command, Play):
        use["kind"] = command.action if told.table.matches is None else "line-up"
        if command.action is Action.BEAT:
            use["target"] = _NAMES[command.cards[0]]
    return use | ({"label": phrases.plain(offer.label, told.words)} if one_of_several else {})


def _together(sets: list[Move]) -> list[Json]:
    """The legal sets of cards can be thousands. Those that overlap are told as one group."""
    groups: list[tuple[set[Card], int]] = []
    for move in sets:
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
