"""`strong` in a two-player ending: a best move by proof, and among equals the hardest to answer."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from engine.cards import CARDS
from engine.game import Game
from engine.moves import Action, Move
from engine.players.solver import ENGINE_MOVE, OutOfWork, Solver
from engine.rules import HAND

_SMALL = 12
"""An ending of up to this many cards is given enough work to be solved."""
_SMALL_STEPS = 550_000
_LARGE_STEPS = 120_000
_TRAP_STEPS = 20_000
_FIRST_TRY = 2_000
_LIKELIEST = 0.6
"""A fallible opponent plays its most natural move this often, and so on down the rest."""
_NEGLIGIBLE = 0.03
_MAX_REPLIES = 8
_DEAREST_PLAY = 2 * len(CARDS) * HAND


class Proof(Enum):
    """What a move leads to against best play."""

    WIN = auto()
    DRAW = auto()
    """And no move wins."""
    NO_LOSS = auto()
    LOSS = auto()
    """And so does every other move."""


class Choice(NamedTuple):
    move: Move
    proof: Proof | None = None


def best_move(game: Game, moves: list[Move], effort: float, stop: Callable[[], bool] | None) -> Choice:
    """Choose among `moves`, which come likeliest first."""
    seat = game.to_act
    after = {move: game.apply(move) for move in moves}
    solver = Solver(game.round.rules, game.round.trump, stop)
    steps = int(
        effort * (_SMALL_STEPS if sum(game.hands).bit_count() + len(game.round.stock) <= _SMALL else _LARGE_STEPS)
    )
    winning_move, unproved = _prove(after, seat, solver, False, steps * 7 // 8)
    if winning_move:
        return Choice(winning_move, Proof.WIN)
    safe_move, not_lost = _prove(after, seat, solver, True, steps)
    if not_lost and not safe_move:
        return Choice(not_lost[0])
    if safe_move and unproved:
        return Choice(safe_move, Proof.NO_LOSS)
    solver.allow(int(effort * _TRAP_STEPS))
    choice = safe_move or moves[0]
    with suppress(OutOfWork):
        equals = [move for move in moves if not safe_move or solver.survives(after[move], seat)]
        for replies in range(1, _MAX_REPLIES + 1) if len(equals) > 1 else ():
            choice = max(equals, key=lambda move: _expected_score(after[move], seat, solver, replies, 1.0))
    return Choice(choice, Proof.DRAW if safe_move else Proof.LOSS)


def _prove(
    after: dict[Move, Game], seat: int, solver: Solver, draw_suffices: bool, end: int
) -> tuple[Move | None, list[Move]]:
    """A move proved to succeed, if one is found by step `end`, and the moves left undecided.

    The work goes round in growing shares, so that one hard move cannot hide an easy proof. The likeliest
    moves get the most.
    """
    succeeds = solver.survives if draw_suffices else solver.wins
    undecided, share = list(after), _FIRST_TRY
    while undecided and solver.steps < end and not solver.stopped:
        for place, move in enumerate(undecided.copy(), 1):
            solver.allow(min(share // place, end - solver.steps))
            with suppress(OutOfWork):
                if succeeds(after[move], seat):
                    return move, [other for other in undecided if other != move]
                undecided.remove(move)
        share *= 3
    return None, undecided


def _expected_score(game: Game, seat: int, solver: Solver, replies: int, chance: float) -> float:
    """The seat's expected score if the opponent may err in its next few `replies`."""
    solver.charge(ENGINE_MOVE)
    if solver.wins(game, seat):
        return 1.0
    if game.result or not replies or chance < _NEGLIGIBLE:
        return 0.5 * solver.survives(game, seat)
    moves = game.legal_moves()
    if game.to_act == seat:
        return max(_expected_score(game.apply(move), seat, solver, replies, chance) for move in moves)
    moves.sort(key=lambda move: _reluctance(move, game))
    expected, rest = 0.0, 1.0
    for move in moves:
        share = rest if move is moves[-1] else rest * _LIKELIEST
        expected += share * _expected_score(game.apply(move), seat, solver, replies - (len(moves) > 1), chance * share)
        rest -= share
    return expected


def _reluctance(move: Move, game: Game) -> int:
    """Cheap cards come to mind first. Saying done comes before spending a trump, and taking last."""
    if move.action is Action.TAKE:
        return _DEAREST_PLAY
    if move.action is Action.DONE:
        return len(CARDS)
    return sum(card.cost(game.round.trump) for card in move.played)
