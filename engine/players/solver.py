"""Exact play for two players who see every card, as in effect they do once the stock is down to the face-up trump.

The search has its own copy of the rules, on bare card sets. Every step answers one question, "does the
attacker get what they want?", where `draw_suffices` says that a draw is enough for them. The answer is a score:
positive if the attacker is proved to win, negative if the defender is, and zero if all that is known is that
the side for which a draw is enough gets one. A change of roles negates both the score and `draw_suffices`.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

from engine.cards import BEATERS, SAME_RANK, CardSet, Suit, card_set, cards_in, cheapest_first
from engine.game import Game
from engine.players.habits import TRUMPS
from engine.players.memory import WIN, Memory
from engine.rules import ENDLESS_TAKES, HAND, Rules
from engine.state import Phase

ENGINE_MOVE = 10
"""What a move through the engine costs, in steps."""
_STEPS_BETWEEN_STOPS = 512
_MAX_DEPTH = 700
"""In frames: transfers allow lines that would overflow Python's stack."""
_FEW_CARDS = 5
_CARD_BITS = 6
_KNOWN_OPTIONS = (
    "deck",
    "transfer",
    "throwers",
    "first_bout",
    "lead",
    "ask_again",
    "throw_after_take",
    "draws",
    "shed",
    "teams",  # With one player left on each side, the places alternate between them just as two seats do.
)
"""Listed here, and not taken from the engine, so that a new option is refused until the search has been taught it."""

Leads: TypeAlias = tuple[tuple[CardSet, int, CardSet], ...]


class OutOfWork(Exception):
    """The solver gave up. What it proved before stays true."""


def is_ending(game: Game) -> bool:
    """Whether two players are left, playing with an empty stock."""
    return game.result is None and not game.round.stock and len(game.round.order.still_in) == 2


class Solver:
    def __init__(self, rules: Rules, trump: Suit, stop: Callable[[], bool] | None = None) -> None:
        rules.refuse_unknown(_KNOWN_OPTIONS, "the solver")
        self.steps = 0
        """The work done so far."""
        self.stopped = False
        """Whether `stop` has returned true."""
        self._limit = self._next_check = 0
        self._rules = rules
        self._trump = trump
        self._beaters = BEATERS[trump]
        self._stop = stop
        self._memory = Memory()
        self._stock = 0
        """That of the position being searched: `_CARD_BITS` for each card, the top one lowest."""
        self._leads: dict[tuple[CardSet, int], Leads] = {}
        """For a hand, its leads with the one that last succeeded first."""
        # Cards played one by one do all that they do together, unless a take or a transfer can cut in.
        self._throw_size = 1 if rules.throw_after_take else HAND
        self._lead_size = 1 if rules.lead == "single" else HAND if rules.transfer else self._throw_size

    def allow(self, steps: int) -> None:
        """Raise `OutOfWork` after this much more work."""
        self._limit = self.steps + steps
        self._next_check = min(self._next_check, self._limit)

    def charge(self, steps: int) -> None:
        """Count work against the allowance."""
        self.steps += steps
        if self.steps > self._next_check:
            self.stopped = self.stopped or bool(self._stop and self._stop())
            if self.steps > self._limit or self.stopped:
                raise OutOfWork
            self._next_check = min(self.steps + _STEPS_BETWEEN_STOPS, self._limit)

    def wins(self, game: Game, seat: int) -> bool:
        return self._search(game, seat, False)

    def survives(self, game: Game, seat: int) -> bool:
        """Whether `seat` can force at least a draw."""
        return self._search(game, seat, True)

    def _search(self, game: Game, seat: int, draw_suffices: bool) -> bool:
        try:
            answer = self._succeeds(game, seat, draw_suffices)
        except OutOfWork:
            self._memory.withdraw()
            raise
        self._memory.settle()
        return answer

    def _succeeds(self, game: Game, seat: int, draw_suffices: bool) -> bool:
        if game.result:
            return seat not in game.result.losers if game.result.losers else draw_suffices
        bout = game.bout
        if game.round.cap != HAND:
            # The engine plays a first bout that has another cap.
            self.charge(ENGINE_MOVE)
            replies = (self._succeeds(game.apply(move), seat, draw_suffices) for move in game.legal_moves())
            return any(replies) if game.to_act == seat else all(replies)
        if seat == bout.defender:
            return not self._succeeds(game, bout.attacker, not draw_suffices)
        mine, theirs = game.hands[seat], game.hands[bout.defender]
        self._stock = sum(card + 1 << _CARD_BITS * place for place, card in enumerate(game.round.stock))
        takes_left = ENDLESS_TAKES - game.round.takes
        table = card_set(card for card in bout.attack + bout.defence if card is not None)
        room = bout.limit - len(bout.attack)
        if game.phase is Phase.LEAD:
            score = self._lead(mine, theirs, draw_suffices, takes_left, 0)
        elif game.phase is Phase.TAKING:
            score = self._taken(mine, theirs | table, bout.ranks, room, draw_suffices, takes_left, 0)
        elif game.phase is Phase.THROW_IN:
            score = self._beaten(mine, theirs, table, bout.ranks, room, draw_suffices, takes_left, 0)
        else:
            pairs = zip(bout.attack, bout.defence, strict=True)
            unbeaten = card_set(attack for attack, answer in pairs if answer is None)
            score = self._defend(mine, theirs, unbeaten, table, bout.ranks, room, draw_suffices, takes_left, 0)
        return score > -draw_suffices

    def _lead(self, mine: CardSet, theirs: CardSet, draw_suffices: bool, takes_left: int, depth: int) -> int:
        self.steps += 1
        position = (self._stock << 52 | mine) << 52 | theirs
        # Without transfers each take costs this attacker a card, so a longer allowance is as good as any.
        if not self._rules.transfer and takes_left >= mine.bit_count():
            takes_left = ENDLESS_TAKES
        best = self._memory.recall(position, draw_suffices, takes_left)
        if best is not None:
            return best
        if depth > _MAX_DEPTH:
            raise OutOfWork
        mark = self._memory.assume(position, draw_suffices)
        best, limit = -WIN, min(HAND, theirs.bit_count())
        hand = mine, min(limit, self._lead_size)
        leads = self._leads.get(hand) or _leads(*hand, self._trump)
        for lead in leads:
            cards, size, ranks = lead
            score = self._defend(
                mine ^ cards, theirs, cards, cards, ranks, limit - size, draw_suffices, takes_left, depth + 2
            )
            if score > best:
                best = score
                if best > -draw_suffices:
                    if lead is not leads[0]:
                        self._leads[hand] = (lead, *[other for other in leads if other is not lead])
                    break
        self._memory.conclude(position, draw_suffices, takes_left, best, mark)
        return best

    def _defend(
        self,
        mine: CardSet,
        theirs: CardSet,
        unbeaten: CardSet,
        table: CardSet,
        ranks: CardSet,
        room: int,
        draw_suffices: bool,
        takes_left: int,
        depth: int,
    ) -> int:
        self.steps += 1
        if self.steps > self._next_check:
            self.charge(0)
        depth += 1
        worst, enough = WIN, -draw_suffices
        # Nobody else moves until all are beaten, so the order of beating does not matter.
        target = unbeaten.bit_length() - 1
        rest = unbeaten ^ 1 << target
        for card, rank in _singles(theirs & self._beaters[target], self._trump):
            if rest:
                score = self._defend(
                    mine, theirs ^ card, rest, table | card, ranks | rank, room, draw_suffices, takes_left, depth
                )
            else:
                score = self._beaten(
                    mine, theirs ^ card, table | card, ranks | rank, room, draw_suffices, takes_left, depth
                )
            if score <= enough:
                return score
            if score < worst:
                worst = score
        added = room if self._rules.throw_after_take else 0
        score = self._taken(mine, theirs | table, ranks, added, draw_suffices, takes_left, depth)
        if score <= enough:
            return score
        if score < worst:
            worst = score
        # Transfers are what cycles are made of, so they are tried last.
        if self._rules.transfer and unbeaten == table and mine.bit_count() > table.bit_count():
            their_room = min(HAND, mine.bit_count()) - table.bit_count() - 1
            for card, _ in _singles(theirs & ranks, self._trump):
                both = table | card
                score = -self._defend(
                    theirs ^ card, mine, both, both, ranks, their_room, not draw_suffices, takes_left, depth
                )
                if score <= enough:
                    return score
                if score < worst:
                    worst = score
        return worst

    def _beaten(
        self,
        mine: CardSet,
        theirs: CardSet,
        table: CardSet,
        ranks: CardSet,
        room: int,
        draw_suffices: bool,
        takes_left: int,
        depth: int,
    ) -> int:
        if not self._stock:
            if not mine:
                return WIN if theirs or not self._rules.draws else 0
            if not theirs:
                return -WIN
        best = -WIN
        if room and (matching := mine & ranks):
            for cards, size in _throws(matching, self._trump, min(room, self._throw_size)):
                if cards:
                    score = self._defend(
                        mine ^ cards,
                        theirs,
                        cards,
                        table | cards,
                        ranks,
                        room - size,
                        draw_suffices,
                        takes_left,
                        depth + 1,
                    )
                    if score > -draw_suffices:
                        return score
                    if score > best:
                        best = score
            if self._rules.shed:
                mine ^= sum(card for card, _ in _singles(matching, self._trump)[:room])
                if not mine and not self._stock:
                    return WIN
        # The count of takes starts again, so a win from here needs none of the present allowance.
        if self._stock:
            score = -self._draw(mine, theirs, False, draw_suffices, depth)
        else:
            score = self._lead(theirs, mine, not draw_suffices, ENDLESS_TAKES, depth)
        return WIN if score < 0 else best if score else 0

    def _taken(
        self,
        mine: CardSet,
        theirs: CardSet,
        ranks: CardSet,
        room: int,
        draw_suffices: bool,
        takes_left: int,
        depth: int,
    ) -> int:
        if not mine & ~ranks and mine.bit_count() <= room and not self._stock:
            return WIN
        best = -WIN
        for cards, _ in _throws(mine & ranks, self._trump, room):
            if self._stock and min((mine ^ cards).bit_count(), (theirs | cards).bit_count()) < HAND:
                score = self._draw(mine ^ cards, theirs | cards, True, draw_suffices, depth)
            else:
                # Takes that go round without touching the stock are counted too: nobody wins by them.
                score = self._lead(mine ^ cards, theirs | cards, draw_suffices, takes_left - 1, depth)
            if score > best:
                best = score
                if best > -draw_suffices:
                    break
        return best - 1 if best > 0 else best + 1 if best else 0

    def _draw(self, mine: CardSet, theirs: CardSet, taken: bool, draw_suffices: bool, depth: int) -> int:
        """Both fill their hands, the attacker first, and the next bout opens with a full allowance of takes."""
        stock = self._stock
        mine, rest = _filled(mine, stock)
        theirs, self._stock = _filled(theirs, rest)
        if not theirs:
            score = -WIN
        elif taken:
            score = self._lead(mine, theirs, draw_suffices, ENDLESS_TAKES, depth)
        else:
            score = -self._lead(theirs, mine, not draw_suffices, ENDLESS_TAKES, depth)
        self._stock = stock
        return WIN if score > 0 else -WIN if score else 0


def _filled(hand: CardSet, stock: int) -> tuple[CardSet, int]:
    while stock and hand.bit_count() < HAND:
        stock, card = divmod(stock, 1 << _CARD_BITS)
        hand |= 1 << card - 1
    return hand, stock


@lru_cache(maxsize=8192)
def _singles(cards: CardSet, trump: Suit) -> tuple[tuple[CardSet, CardSet], ...]:
    """Each card with its rank, cheapest first."""
    return tuple((1 << card, SAME_RANK[card]) for card in cheapest_first(cards_in(cards), trump))


def _throws(cards: CardSet, trump: Suit, most: int) -> Iterable[tuple[CardSet, int]]:
    """Every subset with its size. A big hand has thousands, which are neither listed ahead nor kept."""
    return (_few_subsets if cards.bit_count() <= _FEW_CARDS else _subsets)(cards, trump, most)


@lru_cache(maxsize=4096)
def _few_subsets(cards: CardSet, trump: Suit, most: int) -> tuple[tuple[CardSet, int], ...]:
    return tuple(_subsets(cards, trump, most))


def _subsets(cards: CardSet, trump: Suit, most: int) -> Iterator[tuple[CardSet, int]]:
    """The likeliest to be good first: many cards, then few trumps."""
    plain = [1 << card for card in cards_in(cards & ~TRUMPS[trump])]
    trumps = [1 << card for card in cards_in(cards & TRUMPS[trump])]
    for size in range(min(most, cards.bit_count()), -1, -1):
        for spent in range(min(size, len(trumps)) + 1):
            for dear in combinations(trumps, spent):
                for cheap in combinations(plain, size - spent):
                    yield sum(dear) + sum(cheap), size


@lru_cache(maxsize=2048)
def _leads(hand: CardSet, most: int, trump: Suit) -> Leads:
    """Every lead with its size and rank, the ranks in which the hand has no trump first."""
    leads = [
        (cards, size, rank)
        for rank in SAME_RANK[::4]
        if hand & rank
        for cards, size in _throws(hand & rank, trump, most)
        if cards
    ]
    return tuple(sorted(leads, key=lambda lead: (bool(lead[0] & TRUMPS[trump]), bool(hand & lead[2] & TRUMPS[trump]))))
