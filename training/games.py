"""Many games at once, in arrays: a copy of the rules that a property test holds to the engine.

It knows the deck, the number of seats, `transfer`, `throw_after_take` and `teams`. It refuses any other option.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.cards import card_set, deck
from engine.deal import Deal
from engine.players.features import TRUMP, Play, Sight, beaters, cheaper_answers, ranks_of
from engine.players.habits import TRUMPS
from engine.players.sight import renamed
from engine.rules import ENDLESS_TAKES, HAND, MAX_PLAYERS
from training import turns
from training.arrays import Array, highest, size, total

_SEATS = np.arange(MAX_PLAYERS)
_MEMBERS = np.arange(1 << MAX_PLAYERS)[:, None] >> _SEATS & 1 > 0
"""For each set of seats, whether each seat is in it."""
_NO_CARD = 52
"""The bit that stands for a take or a done among a seat's options."""
_KNOWN_OPTIONS = ("deck", "transfer", "throw_after_take", "teams")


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
        self.hands, self.sides = zeros(MAX_PLAYERS), zeros(MAX_PLAYERS)
        self.players, self.seating, self.place = zeros(), zeros(), zeros()
        """The place is the one being defended."""
        self.skipped, self.last_skipped, self.last_table, self.last_defender = zeros(), zeros(), zeros(), zeros()
        """As `Sight.skipped`, and what `Sight.doubted` needs of the last bout."""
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
            self.playing[game], self.place[game] = (1 << len(hands)) - 1, deal.leader
            self.players[game], self.seating[game] = len(hands), turns.seating(rules, len(hands))
            self.sides[game] = [rules.side_of(seat) for seat in range(MAX_PLAYERS)]
        self.refused[games] = self.takes[games] = self.last_skipped[games] = self.last_table[games] = 0
        self._open_bout(games)

    def rival(self) -> Array:
        return np.where(self.to_act == self.defender, self.attacker, self.defender)

    def next_seat(self) -> Array:
        """Who plays the place after the defender's."""
        order = self.seating + self.playing
        return np.asarray(turns.SEAT_AT[order, turns.NEXT_PLACE[order, self.place]])

    def company(self) -> tuple[Array, Array]:
        """Which seats are the partners of the seat to act, and which its opponents, of those still in."""
        still_in = _MEMBERS[self.playing]
        own_side = self.sides == self.sides[self.all, self.to_act, None]
        return still_in & own_side & (self.to_act[:, None] != _SEATS), still_in & ~own_side

    def hidden_stock(self) -> Array:
        return np.asarray(self.stock_cards[self.all, self.stock] & ~self.stock_cards[:, 1])

    def sight(self) -> Sight:
        seat, rival, next_seat, order = self.to_act, self.rival(), self.next_seat(), self.seating + self.playing
        second_seat = turns.SEAT_AT[order, turns.NEXT_PLACE[order, turns.NEXT_PLACE[order, self.place]]]
        partners, opponents = self.company()
        counts, exposed = size(self.hands), self.hands & self.exposed[:, None]
        hand, known = self.hands[self.all, seat], exposed[self.all, rival]
        short = np.maximum(HAND - counts, 0)
        bottom = self.stock_cards[:, 1] * (self.stock > 0)
        unthrown = ranks_of(self.last_table) & ~TRUMPS[TRUMP]
        return Sight(
            hand=hand,
            known=known,
            elsewhere=total(exposed, opponents) ^ known,
            partners_known=total(exposed, partners),
            next_known=exposed[self.all, next_seat] * (next_seat != seat) * (next_seat != rival),
            unseen=self.live & ~(hand | self.table | bottom | self.exposed),
            bottom=bottom,
            table=self.table.copy(),
            unbeaten=self.unbeaten.copy(),
            target=highest(self.unbeaten),
            refused=self.refused.copy(),
            skipped=self.skipped * (seat != self.defender),
            doubted=np.where(rival == self.last_defender, self.last_skipped, unthrown),
            stock=self.stock.copy(),
            drawn_before=total(short, _MEMBERS[turns.DRAW_BEFORE[order, self.opener, self.defender, seat]]),
            drawn_by_others=total(short, partners | opponents),
            room=self.room.copy(),
            rival_holds=counts[self.all, rival],
            next_holds=counts[self.all, next_seat],
            second_holds=counts[self.all, second_seat],
            is_next=seat == next_seat,
            is_second=seat == second_seat,
            attacker_holds=counts[self.all, self.attacker],
            opponents_hold=total(counts, opponents),
            partners_hold=total(counts, partners),
            fewest=np.where(opponents, counts, _NO_CARD).min(axis=1),
            opponents=opponents.sum(axis=1),
            partners=partners.sum(axis=1),
            defending=seat == self.defender,
            taking=self.taking.copy(),
            opened=seat == self.opener,
            attacker=seat == self.attacker,
            deck=self.deck.copy(),
            transfer=self.transfer.copy(),
            throw_after_take=self.throw_after_take.copy(),
            teams=self.seating > 0,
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
        """One move in each game. Returns the loss of each side that has just finished, and NaN for the others."""
        cards, defending = play.cards, self.to_act == self.defender
        beats = defending & (cards > 0) & (play.transfers == 0)
        attacks = (cards > 0) & ~beats
        takes = defending & (cards == 0)
        self.hands[self.all, self.to_act] ^= cards
        self.table |= cards
        target = highest(self.unbeaten)
        self.skipped |= beats * cheaper_answers(target, cards)
        self.unbeaten ^= beats * target | attacks * cards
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
        thrower = turns.FIRST_THROWER[self.seating + self.playing, self.place, able]
        self.to_act = np.where(to_beat, self.defender, thrower)
        losses = np.full(self.hands.shape, np.nan, np.float32)
        ended = np.flatnonzero(self.to_act < 0)
        losses[ended] = self._end_bout(ended)
        return losses

    def _end_bout(self, games: Array) -> Array:
        table, taken, defender = self.table[games], self.taking[games], self.defender[games]
        seating, playing, opener = self.seating[games], self.playing[games], self.opener[games]
        self.hands[games, defender] |= table * taken
        self.exposed[games] |= table * taken
        self.live[games] ^= table * (1 - taken)
        self.refused[games] = self.unbeaten[games]
        self.last_skipped[games], self.last_table[games], self.last_defender[games] = (
            self.skipped[games],
            table,
            defender,
        )
        stock = self.stock[games]
        self.takes[games] = (self.takes[games] + 1) * taken * (stock == 0)
        for seat in turns.DRAWERS[seating + playing, opener, defender].T:
            left = np.maximum(stock - np.maximum(HAND - size(self.hands[games, seat]), 0), 0)
            self.hands[games, seat] |= self.stock_cards[games, stock] ^ self.stock_cards[games, left]
            stock = left
        self.exposed[games] |= self.stock_cards[games, 1] * (stock < self.stock[games]) * (stock == 0)
        self.stock[games] = stock

        still_in = (self.hands[games] > 0) @ (1 << _SEATS)
        holding, was_in = (_MEMBERS[turns.SIDES[seating + seats]] for seats in (still_in, playing))
        remaining = holding.sum(axis=1, keepdims=True)
        over = (remaining < 2) | (self.takes[games, None] >= ENDLESS_TAKES)
        losses = np.where(remaining == 0, 0.5, holding * np.where(remaining == 1, 1, 0.5))
        self.playing[games] = playing = still_in * ~over[:, 0]
        self.place[games] = turns.NEXT_OPENER[seating + playing, self.place[games], taken]
        self._open_bout(games)
        return np.where(was_in & (over | ~holding), losses, np.nan)

    def _open_bout(self, games: Array) -> None:
        """The bout opens from `place`."""
        self.table[games] = self.unbeaten[games] = self.taking[games] = self.passed[games] = self.skipped[games] = 0
        opener = turns.SEAT_AT[self.seating[games] + self.playing[games], self.place[games]]
        self.to_act[games] = self.attacker[games] = self.opener[games] = opener
        self._defend(games)

    def _defend(self, games: Array) -> None:
        """The defence moves on to the next place."""
        order = self.seating[games] + self.playing[games]
        self.place[games] = place = turns.NEXT_PLACE[order, self.place[games]]
        self.defender[games] = defender = turns.SEAT_AT[order, place]
        self.room[games] = np.minimum(size(self.hands[games, defender]), HAND) - size(self.table[games])
