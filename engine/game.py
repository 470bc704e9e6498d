"""A position, the moves it allows, and the position each move leads to.

`legal_moves` and `apply` judge by the same things: `_room`, `Bout.ranks`, `BEATERS` and `_transfer_refusal`.
"""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from engine.cards import BEATERS, CARDS, SAME_RANK, Card, CardSet, card_set, cards_in, cheapest_first
from engine.moves import Action, IllegalMove, Move, Reason
from engine.rules import ENDLESS_TAKES, HAND, MAX_PLAYERS, Rules
from engine.state import Bout, BoutEnd, Event, Log, Phase, Result, Round
from engine.turns import Seats, turn_order

# Reading a member off an enum costs as much as a function call, and these are read on every move.
_LEAD, _DEFEND, _THROW_IN, _TAKING, _OVER = Phase
_ATTACK, _BEAT, _TRANSFER, _TAKE, _DONE, _RESIGN = Action
_TAKES = tuple(Move(seat, _TAKE) for seat in range(MAX_PLAYERS))
_DONES = tuple(Move(seat, _DONE) for seat in range(MAX_PLAYERS))
_EVERY_CARD = card_set(CARDS)
_new = tuple.__new__  # Builds a NamedTuple from its fields in order, at half the cost of calling the class.


class Game(NamedTuple):
    round: Round
    bout: Bout
    hands: tuple[CardSet, ...]
    phase: Phase
    to_act: int
    """Exactly one seat is to act. Meaningless once there is a result."""
    log: Log
    result: Result | None

    @property
    def next_defender(self) -> int:
        """Who would defend after a transfer."""
        return self.round.order.next_defender[self.bout.place]

    @property
    def throwers(self) -> Seats:
        """Who may throw in during this bout, in the order of asking."""
        return self.round.order.throwers[self.bout.place]

    def legal_moves(self) -> list[Move]:
        """Every move of the seat to act, each set of cards once. Resigning is always open and not listed."""
        round_, bout, hands, phase, seat, _, _ = self
        hand = hands[seat]
        moves: list[Move] = []
        if phase is _DEFEND:
            beaters = BEATERS[round_.trump]
            for attack, answer in zip(bout.attack, bout.defence):  # noqa: B905 (a keyword triples the cost)
                if answer is None:
                    moves += _beats(seat, attack, hand & beaters[attack])
            if round_.rules.transfer and hand & bout.ranks and not _transfer_refusal(round_, bout, hands):
                moves += [Move(seat, _TRANSFER, (card,)) for card in cards_in(hand & bout.ranks)]
            moves.append(_TAKES[seat])
        elif phase is _LEAD:
            room = _room(round_, bout)
            while hand:
                one_rank = hand & SAME_RANK[(hand & -hand).bit_length() - 1]
                moves += _attacks(seat, one_rank, room)
                hand ^= one_rank
        elif phase is not _OVER:
            moves += _attacks(seat, hand & bout.ranks, _room(round_, bout))
            moves.append(_DONES[seat])
        return moves

    def apply(self, move: Move) -> "Game":
        """The position after `move`; raises `IllegalMove` with the reason if there is none."""
        seat, action, cards = move
        phase = self.phase
        if phase is _OVER:
            raise IllegalMove(Reason.GAME_OVER)
        if seat != self.to_act or action is _RESIGN:
            return self._out_of_turn(move)
        if phase is _DEFEND:
            if action is _BEAT and len(cards) == 2:
                return self._beat(move)
            if action is _TAKE and not cards:
                return self._take(move)
            if action is _TRANSFER and len(cards) == 1:
                return self._transfer(move)
            raise IllegalMove(Reason.MUST_DEFEND if action in (_ATTACK, _DONE) else Reason.MALFORMED)
        if action is _ATTACK:
            return self._attack(move)
        if phase is _LEAD:
            raise IllegalMove(Reason.MUST_LEAD)
        if action is _DONE and not cards:
            return self._done(move)
        raise IllegalMove(Reason.MALFORMED if action is _DONE else Reason.NOT_DEFENDING)

    def hold_open(self, move: Move) -> "Game | None":
        """The position after a legal `move`, just before the throwers are asked, whatever they hold.

        `apply` ends a bout at once if nobody has a match, which gives that away. This is for showing instead. It is
        None if the move leaves nothing to ask, or if all can see that nothing can be added.
        """
        after = self._replace(bout=self.bout._replace(ranks=_EVERY_CARD, passed=())).apply(move)
        if move.action is _DONE or after.phase not in (_THROW_IN, _TAKING):
            return None
        on_the_table = [card for card in after.bout.attack + after.bout.defence if card is not None]
        ranks = card_set(other for card in on_the_table for other in cards_in(SAME_RANK[card]))
        in_plain_view = card_set([*on_the_table, *after.round.stock[-1:]])
        passed = () if move.action is _TAKE else self.bout.passed
        return after._replace(bout=after.bout._replace(ranks=ranks, passed=passed)) if ranks & ~in_plain_view else None

    def events(self) -> list[Event]:
        """Every move and end of a bout so far, oldest first."""
        events = []
        log = self.log
        while log:
            event, log = log
            events.append(event)
        return events[::-1]

    def __repr__(self) -> str:
        return f"<Game of {len(self.hands)}, bout {self.round.number}, {self.phase}>"

    def _out_of_turn(self, move: Move) -> "Game":
        if not 0 <= move.seat < len(self.hands) or move.seat in self.round.out:
            raise IllegalMove(Reason.NOT_PLAYING)
        if move.action is not _RESIGN:
            raise IllegalMove(Reason.NOT_YOUR_TURN)
        result = _lost_by(move.seat, self.round.out, self.round.rules, len(self.hands))
        return self._replace(phase=_OVER, log=(move, self.log), result=result)

    def _attack(self, move: Move) -> "Game":
        round_, bout, hands, phase, seat, log, _ = self
        attacker, defender, limit, attack, defence, ranks, passed, emptied, place = bout
        cards = move.cards
        if not cards:
            raise IllegalMove(Reason.MALFORMED)
        if phase is _LEAD:
            ranks = SAME_RANK[cards[0]]
        hand = hands[seat]
        for card in cards:
            bit = 1 << card
            if not hand & bit:
                raise IllegalMove(Reason.MALFORMED if hands[seat] & bit else Reason.NOT_IN_HAND, card)
            if not ranks & bit:
                raise IllegalMove(Reason.MIXED_LEAD if phase is _LEAD else Reason.RANK_NOT_ON_TABLE, card)
            hand ^= bit
        if len(cards) > _room(round_, bout):
            single = phase is _LEAD and round_.rules.lead == "single"
            raise IllegalMove(Reason.SINGLE_LEAD if single else Reason.OVER_LIMIT)
        hands = _with_hand(hands, seat, hand)
        if not hand:
            emptied += (seat,)
        if passed and phase is not _TAKING and round_.rules.ask_again:
            passed = ()
        defence += (None,) * len(cards)
        bout = _new(Bout, (attacker, defender, limit, attack + cards, defence, ranks, passed, emptied, place))
        if phase is _TAKING:
            return _ask(round_, bout, hands, _TAKING, (move, log))
        return _new(Game, (round_, bout, hands, _DEFEND, defender, (move, log), None))

    def _beat(self, move: Move) -> "Game":
        round_, bout, hands, _, seat, log, _ = self
        attacker, _, limit, attack, defence, ranks, passed, emptied, place = bout
        target, card = move.cards
        bit = 1 << card
        if not hands[seat] & bit:
            raise IllegalMove(Reason.NOT_IN_HAND, card)
        if target not in attack or defence[index := attack.index(target)] is not None:
            raise IllegalMove(Reason.NOTHING_TO_BEAT, target)
        if not BEATERS[round_.trump][target] & bit:
            raise IllegalMove(Reason.TOO_WEAK, card, target)
        hands = _with_hand(hands, seat, hands[seat] ^ bit)
        if not hands[seat]:
            emptied += (seat,)
        answers = list(defence)
        answers[index] = card
        ranks |= SAME_RANK[card]
        bout = _new(Bout, (attacker, seat, limit, attack, tuple(answers), ranks, passed, emptied, place))
        if None in answers:
            return _new(Game, (round_, bout, hands, _DEFEND, seat, (move, log), None))
        return _ask(round_, bout, hands, _THROW_IN, (move, log))

    def _transfer(self, move: Move) -> "Game":
        round_, bout, hands, _, seat, log, _ = self
        (card,) = move.cards
        bit = 1 << card
        if not hands[seat] & bit:
            raise IllegalMove(Reason.NOT_IN_HAND, card)
        if reason := _transfer_refusal(round_, bout, hands):
            raise IllegalMove(reason, card)
        if not bout.ranks & bit:
            raise IllegalMove(Reason.TRANSFER_RANK, card)
        hands = _with_hand(hands, seat, hands[seat] ^ bit)
        defender, place = self.next_defender, round_.order.next_place[bout.place]
        limit = min(round_.cap, hands[defender].bit_count())
        emptied = bout.emptied if hands[seat] else (*bout.emptied, seat)
        bout = Bout(seat, defender, limit, (*bout.attack, card), (*bout.defence, None), bout.ranks, (), emptied, place)
        return Game(round_, bout, hands, _DEFEND, defender, (move, log), None)

    def _take(self, move: Move) -> "Game":
        round_, bout, hands, _, _, log, _ = self
        if not round_.rules.throw_after_take:
            return _end_bout(round_, bout, hands, True, (move, log))
        if bout.passed:
            bout = bout._replace(passed=())
        return _ask(round_, bout, hands, _TAKING, (move, log))

    def _done(self, move: Move) -> "Game":
        round_, bout, hands, phase, seat, log, _ = self
        attacker, defender, limit, attack, defence, ranks, passed, emptied, place = bout
        bout = _new(Bout, (attacker, defender, limit, attack, defence, ranks, (*passed, seat), emptied, place))
        return _ask(round_, bout, hands, phase, (move, log))


def open_bout(round_: Round, hands: tuple[CardSet, ...], from_place: int, log: Log = None) -> Game:
    opener, place = round_.opener, round_.order.next_place[from_place]
    defender = round_.order.seat_at[place]
    held = hands[defender].bit_count()
    bout = _new(Bout, (opener, defender, held if held < round_.cap else round_.cap, (), (), 0, (), (), place))
    return _new(Game, (round_, bout, hands, _LEAD, opener, log, None))


def _room(round_: Round, bout: Bout) -> int:
    """How many cards one move may add to the attack."""
    if bout.attack:
        return bout.limit - len(bout.attack)
    return bout.limit if round_.rules.lead == "several" else 1


def _transfer_refusal(round_: Round, bout: Bout, hands: tuple[CardSet, ...]) -> Reason | None:
    if not round_.rules.transfer:
        return Reason.NO_TRANSFERS
    if bout.defence.count(None) < len(bout.attack):
        return Reason.TRANSFER_TOO_LATE
    if hands[round_.order.next_defender[bout.place]].bit_count() <= len(bout.attack):
        return Reason.TRANSFER_SHORT
    return None


@lru_cache(maxsize=4096)
def _attacks(seat: int, cards: CardSet, room: int) -> tuple[Move, ...]:
    return tuple(
        Move(seat, _ATTACK, chosen) for size in range(1, room + 1) for chosen in combinations(cards_in(cards), size)
    )


@lru_cache(maxsize=16384)
def _beats(seat: int, attack: Card, cards: CardSet) -> tuple[Move, ...]:
    return tuple([_new(Move, (seat, _BEAT, (attack, card))) for card in cards_in(cards)])


def _with_hand(hands: tuple[CardSet, ...], seat: int, hand: CardSet) -> tuple[CardSet, ...]:
    changed = list(hands)
    changed[seat] = hand
    return tuple(changed)


def _ask(round_: Round, bout: Bout, hands: tuple[CardSet, ...], phase: Phase, log: Log) -> Game:
    """Give the turn to the first thrower with something to add, or else end the bout."""
    if len(bout.attack) < bout.limit:
        for seat in round_.order.throwers[bout.place]:
            if hands[seat] & bout.ranks and seat not in bout.passed:
                return _new(Game, (round_, bout, hands, phase, seat, log, None))
    return _end_bout(round_, bout, hands, phase is _TAKING, log)


def _shed(round_: Round, bout: Bout, hands: tuple[CardSet, ...]) -> tuple[tuple[int, Card], ...]:
    candidates = [
        (seat, card)
        for seat in round_.order.throwers[bout.place]
        for card in cheapest_first(cards_in(hands[seat] & bout.ranks), round_.trump)
    ]
    return tuple(candidates[: bout.limit - len(bout.attack)])


def _end_bout(round_: Round, bout: Bout, before: tuple[CardSet, ...], taken: bool, log: Log) -> Game:
    rules, trump_card, trump, stock, discards, exposed, out, order, number, opener, _, takes = round_
    _, defender, _, attack, defence, _, _, emptied, place = bout
    hands = list(before)
    table = 0
    for card in attack + defence:
        if card is not None:
            table |= 1 << card

    shed: tuple[tuple[int, Card], ...] = ()
    takes = takes + 1 if taken and not stock else 0
    if taken:
        hands[defender] |= table
        exposed |= table
    else:
        discards |= table
        if rules.shed:
            shed = _shed(round_, bout, before)
            for seat, card in shed:
                discards |= 1 << card
                hands[seat] ^= 1 << card
                if not hands[seat]:
                    emptied += (seat,)

    if stock:
        for seat in order.drawers[opener][defender]:
            short = HAND - hands[seat].bit_count()
            if short > 0:
                hands[seat] |= card_set(stock[:short])
                stock = stock[short:]
        if not stock:
            exposed |= 1 << trump_card

    gone = tuple([seat for seat in emptied if not hands[seat]]) if emptied else ()
    result = None
    if gone:
        out += gone
        order = turn_order(rules, len(hands), out)
        if not order.still_in:
            result = Result(None, out) if rules.draws else _lost_by(out[-1], out[:-1], rules, len(hands))
        elif len(set(map(rules.side_of, order.still_in))) == 1:
            result = _lost_by(order.still_in[0], out, rules, len(hands))
    if takes >= ENDLESS_TAKES and result is None:
        result = Result(None, out)
    if result is None:
        place = order.next_opener(place, taken)
        opener = order.seat_at[place]

    log = (_new(BoutEnd, (defender, tuple(zip(attack, defence)), taken, shed, gone)), log)  # noqa: B905
    round_ = _new(
        Round,
        (rules, trump_card, trump, stock, discards, exposed, out, order, number + 1, opener, HAND, takes),
    )
    if result is None:
        return open_bout(round_, tuple(hands), place, log)
    bout = Bout(bout.attacker, defender, 0, (), (), 0, (), (), place)
    return Game(round_, bout, tuple(hands), _OVER, opener, log, result)


def _lost_by(durak: int, out: Seats, rules: Rules, players: int) -> Result:
    return Result(durak, out, rules.partners_of(durak, players))
