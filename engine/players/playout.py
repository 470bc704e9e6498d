"""A fast copy of the rules for the rest of one bout, in which every seat follows `normal`'s habits.

A property test holds it to the engine.
"""

from typing import NamedTuple

from engine.cards import BEATERS, SAME_RANK, CardSet, card_set, cards_in, cheapest_first
from engine.game import Game, throwers
from engine.players.habits import TRUMPS, answer, throw_in, transfer
from engine.rules import ENDLESS_TAKES, HAND
from engine.state import Phase, Round


class Position(NamedTuple):
    """A game between bouts. A seat with no cards is out."""

    hands: list[CardSet]
    stock: int
    opener: int | None
    """None once the game is over."""
    durak: int | None = None


def position(game: Game) -> Position:
    hands, stock = list(game.hands), len(game.round.stock)
    if game.result:
        return Position(hands, stock, None, game.result.durak)
    return Position(hands, stock, game.round.opener)


def finish_bout(game: Game) -> Position:
    """Play on, from a position with cards on the table."""
    round_, bout = game.round, game.bout
    rules, stock = round_.rules, len(round_.stock)
    trumps, beaters = TRUMPS[round_.trump], BEATERS[round_.trump]
    hands = list(game.hands)
    defender, ranks, passed, room = bout.defender, bout.ranks, bout.passed, bout.limit - len(bout.attack)
    taken = game.phase is Phase.TAKING
    table = unbeaten = 0
    for attack, defence in zip(bout.attack, bout.defence):  # noqa: B905 (a keyword triples the cost)
        table |= 1 << attack
        if defence is None:
            unbeaten |= 1 << attack
        else:
            table |= 1 << defence

    while rules.transfer and unbeaten == table and not taken:
        after = round_.rings[defender][0]
        card = transfer(hands[defender], trumps, ranks, stock)
        if not card or hands[after].bit_count() <= table.bit_count():
            break
        hands[defender] ^= card
        table = unbeaten = table | card
        defender = after
        room = min(round_.cap, hands[after].bit_count()) - table.bit_count()

    while True:
        while unbeaten and not taken:
            hand = hands[defender]
            target = unbeaten.bit_length() - 1
            unbeaten ^= 1 << target
            if hand & beaters[target] and (not unbeaten or all(hand & beaters[c] for c in cards_in(unbeaten))):
                card = answer(hand & beaters[target], trumps, ranks)
                hands[defender] = hand ^ card
                table |= card
                ranks |= SAME_RANK[card.bit_length() - 1]
            else:
                taken, passed = True, ()
                room = room if rules.throw_after_take else 0
        for seat in throwers(round_, defender) if room else ():
            if hands[seat] & ranks and seat not in passed:
                if unbeaten := throw_in(hands[seat], trumps, ranks, stock, taken):
                    break
                passed += (seat,)
        else:
            break
        hands[seat] ^= unbeaten
        table |= unbeaten
        room -= 1
        if rules.ask_again and not taken:
            passed = ()

    if taken:
        hands[defender] |= table
    elif rules.shed:
        for seat in throwers(round_, defender):
            shed = cheapest_first(cards_in(hands[seat] & ranks), round_.trump)[:room]
            hands[seat] ^= card_set(shed)
            room -= len(shed)
    return _end_bout(round_, hands, defender, taken)


def _end_bout(round_: Round, hands: list[CardSet], defender: int, taken: bool) -> Position:
    ring, stock, left = round_.rings[defender], round_.stock, len(round_.stock)
    for seat in (*ring, defender) if round_.opener == defender else (round_.opener, *ring, defender):
        while left and hands[seat].bit_count() < HAND:
            hands[seat] |= 1 << stock[-left]
            left -= 1
    playing = len(hands) - hands.count(0)
    if playing == 0:
        # The defender's card is always the last to reach the table.
        return Position(hands, left, None, None if round_.rules.draws else defender)
    if playing == 1:
        return Position(hands, left, None, hands.index(max(hands)))
    if taken and not stock and round_.takes + 1 >= ENDLESS_TAKES:
        return Position(hands, left, None)
    if hands[defender] and not taken:
        return Position(hands, left, defender)
    return Position(hands, left, next(seat for seat in ring if hands[seat]))
