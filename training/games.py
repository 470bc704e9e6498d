"""Many games at once, in arrays: a copy of the rules that a property test holds to the engine.

It knows the deck, the number of seats, `transfer` and `throw_after_take`. It refuses any other option.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from engine.cards import card_set, deck
from engine.deal import Deal
from engine.players.features import Play, Sight, beaters, ranks_of
from engine.players.network import renamed
from engine.rules import ENDLESS_TAKES, HAND, MAX_PLAYERS, Rules
from engine.turns import turn_order
from training.arrays import Array, highest, size

_SEATS = np.arange(MAX_PLAYERS)
_NO_CARD = 52
"""The bit that stands for a take or a done among a seat's options."""
_KNOWN_OPTIONS = ("deck", "transfer", "throw_after_take")


def _turn_tables() -> tuple[Array, Array, Array, Array]:
    """The engine's `TurnOrder` as arrays, whose first index is the set of seats still in."""
    sets = 1 << MAX_PLAYERS
    next_defender = np.zeros((sets, MAX_PLAYERS), np.int64)
    next_opener = np.zeros((sets, MAX_PLAYERS, 2), np.int64)
    drawers = np.zeros((sets, MAX_PLAYERS, MAX_PLAYERS, MAX_PLAYERS), np.int64)
    first_thrower = np.full((sets, MAX_PLAYERS, sets), -1)
    seats = range(MAX_PLAYERS)
    for playing, defender in product(range(sets), seats):
        order = turn_order(Rules(), MAX_PLAYERS, tuple(seat for seat in seats if not playing >> seat & 1))
        next_defender[playing] = order.next_defender
        next_opener[playing, defender] = [order.next_opener(defender, taken) for taken in (False, True)]
        for opener in seats:
            # Padded with the defender, who has nothing more to draw the second time.
            drawers[playing, opener, defender] = (order.drawers[opener][defender] + (defender,) * MAX_PLAYERS)[
                :MAX_PLAYERS
            ]
        # The last index is the set of seats that have something to add.
        for thrower in reversed(order.throwers[defender]):
            first_thrower[playing, defender, np.arange(sets) >> thrower & 1 > 0] = thrower
    return next_defender, next_opener, drawers, first_thrower


_NEXT_DEFENDER, _NEXT_OPENER, _DRAWERS, _FIRST_THROWER = _turn_tables()


class Options(NamedTuple):
    """The moves of all the games in one list, game by game."""

    game: Array
    play: Play


class Games:
    def __init__(self, deals: Sequence[Deal]) -> None:
        def zeros(*shape: int) -> Array:
            return np.zeros((len(deals), *shape), np.int64)

        self.all = np.arange(len(deals))
        self.deck, self.transfer, self.throw_after_take = zeros(), zeros(), zeros()
        self.hands = zeros(MAX_PLAYERS)
        self.stock, self.stock_cards = zeros(), zeros(_NO_CARD)
        """The stock's size, and for each size the set of its cards."""
        self.live, self.exposed, self.refused, self.takes = zeros(), zeros(), zeros(), zeros()
        self.table, self.unbeaten, self.room, self.taking = zeros(), zeros(), zeros(), zeros()
        self.opener, self.attacker, self.defender, self.to_act = zeros(), zeros(), zeros(), zeros()
        self.playing, self.passed = zeros(), zeros()
        """Sets of seats."""
        self.deal(self.all, deals)

    def deal(self, games: Array, deals: Sequence[Deal]) -> None:
        for game, deal in zip(games.tolist(), deals, strict=True):
            trump, rules = deal.trump.suit, deal.rules
            rules.refuse_unknown(_KNOWN_OPTIONS, "training")
            self.deck[game], self.transfer[game] = rules.deck, rules.transfer
            self.throw_after_take[game] = rules.throw_after_take
            hands = [renamed(hand, trump) for hand in deal.hands]
            self.hands[game] = hands + [0] * (MAX_PLAYERS - len(hands))
            stock = [renamed((card,), trump) for card in reversed(deal.stock)]
            self.stock[game], self.stock_cards[game, 1 : len(stock) + 1] = len(stock), np.cumsum(stock)
            self.live[game] = card_set(deck(rules.deck))
            self.exposed[game] = 0 if stock else renamed((deal.trump,), trump)
            self.playing[game], self.opener[game] = (1 << len(hands)) - 1, deal.leader
        self.refused[games] = self.takes[games] = 0
        self._open_bout(games)

    def rival(self) -> Array:
        return np.where(self.to_act == self.defender, self.attacker, self.defender)

    def sight(self) -> Sight:
        hand, rival = self.hands[self.all, self.to_act], self.hands[self.all, self.rival()]
        others = self.hands.sum(axis=1) - hand
        bottom = self.stock_cards[:, 1] * (self.stock > 0)
        return Sight(
            hand=hand,
            known=rival & self.exposed,
            elsewhere=others & ~rival & self.exposed,
            unseen=self.live & ~(hand | self.table | bottom | self.exposed),
            bottom=bottom,
            table=self.table.copy(),
            unbeaten=self.unbeaten.copy(),
            target=highest(self.unbeaten),
            refused=self.refused.copy(),
            stock=self.stock.copy(),
            room=self.room.copy(),
            rival_holds=size(rival),
            next_holds=size(self.hands[self.all, _NEXT_DEFENDER[self.playing, self.to_act]]),
            others_hold=size(others),
            players=size(self.playing),
            defending=self.to_act == self.defender,
            taking=self.taking.copy(),
            opened=self.to_act == self.opener,
            attacker=self.to_act == self.attacker,
            deck=self.deck.copy(),
            transfer=self.transfer.copy(),
            throw_after_take=self.throw_after_take.copy(),
        )

    def options(self, sight: Sight) -> Options:
        """Single cards, transfers, and where it matters a card together with the lower ones of its rank."""
        hand, leading = sight.hand, sight.table == 0
        matching = np.where(leading, hand, hand & ranks_of(sight.table))
        singles = np.where(sight.defending, hand & beaters(sight.target), matching) | (1 - leading) << _NO_CARD
        may_transfer = sight.transfer * (sight.unbeaten == sight.table) * (sight.next_holds > size(sight.table))
        together = sight.transfer * leading | (1 - sight.throw_after_take) * (1 - sight.taking)
        special = matching * np.where(sight.defending, may_transfer, together)
        bits = np.unpackbits(np.stack([singles, special], axis=1).astype("<i8").view(np.uint8), bitorder="little")
        places = np.flatnonzero(bits.view(bool))
        game, is_special, card = places >> 7, places >> 6 & 1, places & 63
        transfers = is_special * sight.defending[game]
        several = is_special > transfers
        cards = np.where(several, hand[game] & (2 << card) - (1 << (card & ~3)), (card != _NO_CARD) << card)
        keep = ~several | (size(cards) > 1) & (size(cards) <= sight.room[game])
        return Options(game[keep], Play(cards[keep], transfers[keep]))

    def apply(self, play: Play) -> Array:
        """One move in each game. Returns the loss of each seat that has just finished, and NaN for the others."""
        cards, defending = play.cards, self.to_act == self.defender
        beats = defending & (cards > 0) & (play.transfers == 0)
        attacks = (cards > 0) & ~beats
        takes = defending & (cards == 0)
        self.hands[self.all, self.to_act] ^= cards
        self.table |= cards
        self.unbeaten ^= beats * highest(self.unbeaten) | attacks * cards
        self.room -= attacks * size(cards)
        self.passed |= (~defending & (cards == 0)) << self.to_act
        self.passed[takes | attacks & (self.taking == 0)] = 0
        self.taking |= takes

        passing = np.flatnonzero(play.transfers)
        self.attacker[passing] = self.defender[passing]
        self._defend(passing)

        able = (self.hands & ranks_of(self.table)[:, None] > 0) @ (1 << _SEATS) & ~self.passed
        able *= (self.room > 0) * (self.throw_after_take | 1 - self.taking)
        to_beat = (self.unbeaten > 0) & (self.taking == 0)
        self.to_act = np.where(to_beat, self.defender, _FIRST_THROWER[self.playing, self.defender, able])
        losses = np.full(self.hands.shape, np.nan, np.float32)
        ended = np.flatnonzero(self.to_act < 0)
        losses[ended] = self._end_bout(ended)
        return losses

    def _end_bout(self, games: Array) -> Array:
        table, taken, defender = self.table[games], self.taking[games], self.defender[games]
        playing, opener = self.playing[games], self.opener[games]
        self.hands[games, defender] |= table * taken
        self.exposed[games] |= table * taken
        self.live[games] ^= table * (1 - taken)
        self.refused[games] = self.unbeaten[games]
        stock = self.stock[games]
        self.takes[games] = (self.takes[games] + 1) * taken * (stock == 0)
        for seat in _DRAWERS[playing, opener, defender].T:
            left = np.maximum(stock - np.maximum(HAND - size(self.hands[games, seat]), 0), 0)
            self.hands[games, seat] |= self.stock_cards[games, stock] ^ self.stock_cards[games, left]
            stock = left
        self.exposed[games] |= self.stock_cards[games, 1] * (stock < self.stock[games]) * (stock == 0)
        self.stock[games] = stock

        holding = self.hands[games] > 0
        remaining = holding.sum(axis=1, keepdims=True)
        was_in = playing[:, None] >> _SEATS & 1 > 0
        over = (remaining < 2) | (self.takes[games, None] >= ENDLESS_TAKES)
        losses = np.where(remaining == 0, 0.5, holding * np.where(remaining == 1, 1, 0.5))
        self.playing[games] = playing = holding @ (1 << _SEATS) * ~over[:, 0]
        self.opener[games] = _NEXT_OPENER[playing, defender, taken]
        self._open_bout(games)
        return np.where(was_in & (over | ~holding), losses, np.nan)

    def _open_bout(self, games: Array) -> None:
        self.table[games] = self.unbeaten[games] = self.taking[games] = self.passed[games] = 0
        self.to_act[games] = self.attacker[games] = self.opener[games]
        self._defend(games)

    def _defend(self, games: Array) -> None:
        self.defender[games] = defender = _NEXT_DEFENDER[self.playing[games], self.attacker[games]]
        self.room[games] = np.minimum(size(self.hands[games, defender]), HAND) - size(self.table[games])
