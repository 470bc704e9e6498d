"""What training knows and a player does not. It explains luck away, so that what is left shows the worth of a move."""

import numpy as np

from engine.players.features import TRUMP, below, hand_features, ranks_of
from engine.players.habits import TRUMPS
from training.arrays import Array, count, matrix, size, total
from training.games import Games
from training.sparring import Style

_TRUMPS = TRUMPS[TRUMP]
_RANK_BITS = [sum(0b1111 << 4 * rank for rank in range(13) if rank >> bit & 1) for bit in range(4)]
_TRUMP_WORTH, _RANK_WORTH = 0.085, 0.007
"""Roughly, by how much drawing a trump, or a card one rank higher, lowers the risk in a game of two."""


def secrets(games: Games, styles: Array, picked: Array) -> Array:
    """The critic's inputs for the `picked` games: the hidden cards, and who plays them."""
    partners, opponents = (seats[picked] for seats in games.company())
    hands, rows, styles = games.hands[picked], np.arange(len(picked)), styles[picked]
    hand, rival, following = (hands[rows, seat[picked]] for seat in (games.to_act, games.rival(), games.next_seat()))
    ranks, unbeaten = ranks_of(games.table[picked]), games.unbeaten[picked]
    columns = hand_features(rival, hand, count)
    for cards in (rival, total(hands, partners), total(hands, opponents) ^ rival, following):
        columns += [
            count(cards) / 8,
            count(ranks_of(cards)) / 16,
            count(cards & _TRUMPS) / 2,
            _heights(cards & _TRUMPS) / 16,
            _heights(cards) / (count(cards) + 1) / 4,
            count(cards & ranks & ~_TRUMPS),
            count(cards & ranks & _TRUMPS),
            count(cards & ranks_of(hand)) / 2,
            count(cards & ~below(hand)) / 4,
            count(hand & ~below(cards)) / 4,
            count(hand & ranks & ~below(cards)),
            count(unbeaten & ~below(cards)),
        ]
    columns += [(seats & (styles == style)).any(axis=1) for seats in (partners, opponents) for style in Style]
    return matrix(columns)


def luck(games: Games, hidden_stock: Array) -> Array:
    """For each side, how much the cards just drawn from `hidden_stock` lowered its risk, against average cards.

    It is zero on average whatever anybody plays, so taking it out of the results favours no move.
    """
    found = np.zeros(games.hands.shape, np.float32)
    drew = np.flatnonzero(hidden_stock != games.hidden_stock())
    stock = hidden_stock[drew, None]
    drawn = games.hands[drew] & stock
    gains = _worth(drawn) - size(drawn) * _worth(stock) / size(stock)
    own_side = games.sides[drew, None, :] == np.arange(gains.shape[1])[:, None]
    own, players = np.einsum("gs,gts->gt", gains, own_side), games.players[drew, None]
    rivals = np.where(games.seating[drew, None] > 0, 1, players - 1)
    found[drew] = (own - (gains.sum(axis=1, keepdims=True) - own) / rivals) * 2 / players
    return found


def _heights(cards: Array) -> Array:
    return np.asarray(sum(count(cards & ranks) * 2**bit for bit, ranks in enumerate(_RANK_BITS)))


def _worth(cards: Array) -> Array:
    return _TRUMP_WORTH * count(cards & _TRUMPS) + _RANK_WORTH * _heights(cards)
