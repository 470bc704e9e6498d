"""Where a finished game was lost. The game is over, so both hands may be shown."""

from dataclasses import dataclass

from engine.cards import Card, cards_in, cheapest_first
from engine.players.review import LastChance, Unproved, Verdict
from engine.record import Record
from engine.state import Phase


@dataclass(frozen=True, repr=False)
class Position:
    """As the loser faced it."""

    number: int
    """Of the move that was made in it, counting the record's moves from 1."""
    trump: Card
    mine: list[Card]
    theirs: list[Card]
    table: tuple[tuple[Card, Card | None], ...]
    phase: Phase
    defending: bool


@dataclass(frozen=True, repr=False)
class Review:
    verdict: Verdict
    position: Position | None
    """The last chance, or else the first position proved lost. None if nothing was proved."""

    @staticmethod
    def of(verdict: Verdict, record: Record, seat: int) -> "Review":
        games = [game for game, _ in record.positions()]
        if isinstance(verdict, LastChance):
            number = verdict.number
        elif bout := verdict.lost_from if isinstance(verdict, Unproved) else verdict.bout:
            number = 1 + [game.round.number for game in games].index(bout)
        else:
            return Review(verdict, None)
        game = games[number - 1]
        hands = (game.hands[seat], sum(game.hands) - game.hands[seat])
        mine, theirs = (cheapest_first(cards_in(hand), game.round.trump) for hand in hands)
        table = tuple(zip(game.bout.attack, game.bout.defence, strict=True))
        defending = game.bout.defender == seat
        return Review(verdict, Position(number, game.round.trump_card, mine, theirs, table, game.phase, defending))
