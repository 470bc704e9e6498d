"""A finished game step by step. It is over, so every hand may be shown."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.model.results.review import Review
from engine.cards import Card, cards_in, cheapest_first
from engine.game import Game
from engine.moves import Action, Move
from engine.record import Record
from engine.state import Event
from engine.view import View


@dataclass(frozen=True, repr=False)
class ReplayStep:
    moves: int
    """How many of the record's moves have been made."""
    view: View
    """An onlooker's, without the history."""
    hands: list[list[Card]]
    events: list[Event]
    """Since the step before."""


def steps_of(record: Record) -> Iterator[ReplayStep]:
    """The deal, and the position after each move that shows."""
    assert record.game.result, "the game is not over"
    game = record.deal.start()
    yield _step(0, game, [])
    for number, move in enumerate(record.moves, 1):
        game = game._replace(log=None).apply(move)
        if events := [each for each in game.events() if not (isinstance(each, Move) and each.action is Action.DONE)]:
            yield _step(number, game, events)


def last_cards(game: Game) -> tuple[tuple[Card, ...], ...]:
    """By seat. After a resignation the others hold cards too, which only a replay shows."""
    assert game.result, "the game is not over"
    held = (cards_in(hand) if seat in game.result.losers else () for seat, hand in enumerate(game.hands))
    return tuple(tuple(cheapest_first(cards, game.round.trump)) for cards in held)


def turning_point(steps: list[ReplayStep], review: Review) -> int | None:
    """The step from which the game was lost, if that was proved."""
    if review.position is None:
        return None
    return max(index for index, step in enumerate(steps) if step.moves < review.position.number)


def _step(moves: int, game: Game, events: list[Event]) -> ReplayStep:
    hands = [cheapest_first(cards_in(hand), game.round.trump) for hand in game.hands]
    return ReplayStep(moves, View.of(game._replace(log=None), None), hands, events)
