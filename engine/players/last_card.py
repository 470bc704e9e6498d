"""`strong` with two players and one hidden card left in the stock: the game is solved for each card that it could be.

That is no proof, since each solution lets both players see the card. So the network's move stands unless another does
better over all the guesses.
"""

from collections.abc import Callable
from functools import cache

from engine.game import Game
from engine.moves import Move
from engine.players.deduction import deduced
from engine.players.solver import OutOfWork, Solver
from engine.view import View

_MAX_CARDS = 14
"""In play, the stock's included. Larger games are seldom solved in time."""
_CHALLENGERS = 3
_STEPS = 300_000
_STEPS_EACH = 40_000
_MAX_UNSOLVED = 2


def one_card_hidden(view: View) -> bool:
    return view.stock == 2 and len(view.counts) == 2 and view.rules.deck - len(view.discards) <= _MAX_CARDS


def best_on_average(view: View, moves: list[Move], effort: float, stop: Callable[[], bool] | None) -> Move:
    """Choose among the first few of `moves`, which come likeliest first."""
    solver, guesses = Solver(view.rules, view.trump, stop), [deduced(view, (card,)) for card in view.unseen]
    unsolved = 0

    @cache
    def score(game: Game, move: Move) -> float | None:
        nonlocal unsolved
        if unsolved >= _MAX_UNSOLVED:
            return None
        solver.allow(int(min(effort * _STEPS_EACH, effort * _STEPS - solver.steps)))
        after = game.apply(move)
        try:
            return 1.0 if solver.wins(after, move.seat) else 0.5 * solver.survives(after, move.seat)
        except OutOfWork:
            unsolved += 1
            return None

    best = moves[0]
    for challenger in moves[1 : 1 + _CHALLENGERS]:
        if _does_better(challenger, best, guesses, score):
            best = challenger
    return best


def _does_better(
    challenger: Move, best: Move, guesses: list[Game], score: Callable[[Game, Move], float | None]
) -> bool:
    """What is unsolved counts against the challenger. It is tried first where it can gain, which often settles it."""
    to_match = {game: 1.0 if (found := score(game, best)) is None else found for game in guesses}
    lead, within_reach = 0.0, sum(1 - found for found in to_match.values())
    for game in sorted(guesses, key=to_match.__getitem__):
        if lead + within_reach <= 0:
            return False
        lead += (score(game, challenger) or 0.0) - to_match[game]
        within_reach -= 1 - to_match[game]
    return lead > 0
