"""Where a finished game was lost. The game is over, so both hands may be shown."""

from dataclasses import dataclass

from engine.cards import Card, cards_in, cheapest_first
from engine.players.review import LastChance, Unproved, Verdict
from engine.record import Record


@dataclass(frozen=True, repr=False)
class Review:
    verdict: Verdict
    trump: Card
    bout: int | None
    """None if nothing was proved."""
    mine: list[Card]
    theirs: list[Card]

    @staticmethod
    def of(verdict: Verdict, record: Record, seat: int) -> "Review":
        games = [game for game, _ in record.positions()]
        bout = verdict.lost_from if isinstance(verdict, Unproved) else verdict.bout
        if isinstance(verdict, LastChance):
            game = games[verdict.number - 1]
        else:
            game = next((game for game in games if game.round.number == bout), record.game)
        hands = (game.hands[seat], sum(game.hands) - game.hands[seat])
        mine, theirs = (cheapest_first(cards_in(hand), game.round.trump) for hand in hands)
        return Review(verdict, game.round.trump_card, bout, mine, theirs)
