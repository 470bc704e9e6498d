"""The network that ranks `strong`'s moves. `python -m training` writes its weights."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from operator import add, mul
from typing import TypeAlias

from engine.cards import Card, CardSet, Suit
from engine.moves import Action, Move
from engine.players.features import TRUMP, Play, Sight, move_features, position_features
from engine.state import Phase
from engine.view import View

Layer: TypeAlias = Sequence[Sequence[float]]
"""A row for each output: a weight for each input, and then the bias."""
Weights: TypeAlias = Mapping[str, Layer]

WEIGHTS_FILE = files(__package__) / "weights.json"


@cache
def shipped_weights() -> Weights:
    weights: Weights = json.loads(WEIGHTS_FILE.read_bytes())
    return weights


def scores(view: View, moves: Sequence[Move], weights: Weights) -> list[float]:
    """The higher, the better. Their softmax is how often training would try each move."""
    sight = sight_of(view)
    position = _relu(_layer(weights["position"], position_features(sight, int.bit_count)))
    context = _layer(weights["context"], position)
    found = []
    for move in moves:
        own = _layer(weights["move"], move_features(sight, play_of(move, view.trump), int.bit_count))
        found += _layer(weights["score"], _relu(_layer(weights["hidden"], _relu(map(add, context, own)))))
    return found


def renamed(cards: Iterable[Card], trump: Suit) -> CardSet:
    """The cards as a set, with the suits swapped about as `features` wants them."""
    swap = trump ^ TRUMP
    return sum([1 << (card ^ swap) for card in cards])


def next_to_beat(view: View) -> Card:
    """Nobody else moves until all are beaten, so the order does not matter, and one order is enough."""
    return max(view.unbeaten, key=lambda card: renamed((card,), view.trump))


def play_of(move: Move, trump: Suit) -> Play:
    return Play(renamed(move.played, trump), move.action is Action.TRANSFER)


def sight_of(view: View) -> Sight:
    seat, trump = view.moves[0].seat, view.trump
    rival = view.attacker if seat == view.defender else view.defender
    hand, known = renamed(view.hand, trump), renamed(view.exposed[rival], trump)
    exposed = sum(renamed(cards, trump) for cards in view.exposed)
    table = renamed((card for pair in view.table for card in pair if card is not None), trump)
    last_pairs = last.pairs if (last := view.last_bout) else ()
    return Sight(
        hand=hand,
        known=known,
        elsewhere=exposed & ~known & ~hand,
        unseen=renamed(view.unseen, trump),
        bottom=renamed((view.trump_card,), trump) if view.stock else 0,
        table=table,
        unbeaten=renamed(view.unbeaten, trump),
        target=renamed((next_to_beat(view),), trump) if view.unbeaten else 0,
        refused=renamed((attack for attack, answer in last_pairs if answer is None), trump),
        stock=view.stock,
        room=view.limit - len(view.table),
        rival_holds=view.counts[rival],
        next_holds=view.counts[view.order.next_defender[view.place if seat == view.defender else seat]],
        others_hold=sum(view.counts) - len(view.hand),
        players=len(view.order.still_in),
        defending=seat == view.defender,
        taking=view.phase is Phase.TAKING,
        opened=seat == view.opener,
        attacker=seat == view.attacker,
        deck=view.rules.deck,
        transfer=view.rules.transfer,
        throw_after_take=view.rules.throw_after_take,
    )


def _layer(rows: Layer, inputs: Iterable[float]) -> list[float]:
    values = [*map(float, inputs), 1.0]
    return [sum(map(mul, row, values)) for row in rows]


def _relu(values: Iterable[float]) -> list[float]:
    return [value if value > 0 else 0.0 for value in values]
