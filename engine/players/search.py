"""`strong`: tries each sensible move in the same guessed deals, and keeps the one with the least risk."""

from collections.abc import Callable
from random import Random

from engine.game import Game
from engine.moves import Action, Move
from engine.players.ending import best_move
from engine.players.evaluation import Weights, risk
from engine.players.guess import Guesser
from engine.players.habits import normal
from engine.players.playout import finish_bout, position
from engine.players.solver import is_ending
from engine.players.weights import WEIGHTS
from engine.state import Phase
from engine.view import View

_TRIALS = 300
"""Bouts played out for one decision, over all its candidates."""
_ROUNDS = 3
_MAX_CANDIDATES = 64
"""No ending of twelve cards has more moves than this."""


def strong(
    view: View, random: Random, effort: float, stop: Callable[[], bool] | None, weights: Weights = WEIGHTS
) -> Move:
    moves = _candidates(view)
    if len(moves) == 1:
        return moves[0]
    guesser = Guesser(view, moves[0].seat)
    game = guesser.deal(random)
    if is_ending(game):
        moves.sort(key=lambda move: _trial(game, move, weights))
        return best_move(game, moves, effort, stop)

    totals = dict.fromkeys(moves, 0.0)
    for _ in range(_ROUNDS):
        for _ in range(max(1, int(_TRIALS * effort / _ROUNDS / len(moves)))):
            if stop and stop():
                return min(moves, key=totals.__getitem__)
            for move in moves:
                totals[move] += _trial(game, move, weights)
            game = guesser.deal(random)
        moves = sorted(moves, key=totals.__getitem__)[: max(2, (len(moves) + 1) // 2)]
    return moves[0]


def _trial(game: Game, move: Move, weights: Weights) -> float:
    after = game.apply(move)
    ended = after.result or after.phase is Phase.LEAD
    end = position(after) if ended else finish_bout(after)
    return risk(end, move.seat, game.round.rules, game.round.trump, weights)


def _candidates(view: View) -> list[Move]:
    """The moves that differ in effect. `normal`'s comes first, so it wins ties and a search cut short."""
    if view.phase is Phase.DEFEND:
        # Nobody else moves until all are beaten, so the order of beating does not matter.
        target = max(view.unbeaten)
        moves = [move for move in view.moves if move.action is not Action.BEAT or move.cards[0] == target]
    elif not view.rules.throw_after_take or (view.rules.transfer and view.phase is Phase.LEAD):
        moves = list(view.moves)
    else:
        # Cards can follow one by one, since neither a take nor a transfer can cut them off.
        moves = [move for move in view.moves if len(move.cards) < 2]
    habit = normal(view)
    moves.sort(key=lambda move: (move != habit, sum(card.cost(view.trump) for card in move.played)))
    return moves[:_MAX_CANDIDATES]
