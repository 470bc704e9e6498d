"""Where a lost game went wrong. A verdict holds only what the solver proved."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from engine.game import Game
from engine.moves import Action, Move
from engine.players.solver import OutOfWork, Solver, is_ending
from engine.record import Record
from engine.state import Phase

STEPS = 900_000


@dataclass(frozen=True, slots=True)
class LastChance:
    """The last move at which the seat could still have avoided losing."""

    number: int
    """The move's place in the record, from 1."""
    bout: int
    played: Move
    better: Move | None
    """None when the seat resigned out of turn, and had only to play on."""
    wins: bool | None
    """True: `better` wins. False: a draw was the most to be had. None: it draws at least."""


@dataclass(frozen=True, slots=True)
class NoChance:
    """Against best play, the game was lost from the moment the ending began."""

    bout: int
    """The ending's first bout."""


@dataclass(frozen=True, slots=True)
class Unproved:
    """The solver ran out of work."""

    lost_from: int | None
    """The earliest bout from whose start the game is proved lost, if any."""


Verdict: TypeAlias = LastChance | NoChance | Unproved


def reviewable(record: Record, seat: int | None = None) -> bool:
    """Whether somebody, or that seat, lost in a bout that began with two players and an empty stock, as one of them."""
    result = record.game.result
    last_in = set(result.losers) - set(result.out) if result else set()
    return bool(last_in if seat is None else seat in last_in) and bool(_ending(record))


def last_chance(record: Record, seat: int, stop: Callable[[], bool] | None = None) -> Verdict:
    if not reviewable(record, seat):
        raise ValueError(f"seat {seat} did not lose this game as one of two players left with an empty stock")
    ending = _ending(record)
    solver = Solver(record.deal.rules, record.deal.trump.suit, stop)
    solver.allow(STEPS)
    lost_from = None
    try:
        for number, game, move in reversed(ending):
            # A position in which the winner moved into a lost one was lost already.
            if move.seat == seat and solver.survives(game, seat):
                return _chance(solver, number, game, move)
            if game.phase is Phase.LEAD:
                lost_from = game.round.number
    except OutOfWork:
        return Unproved(lost_from)
    return NoChance(ending[0][1].round.number)


def _ending(record: Record) -> list[tuple[int, Game, Move]]:
    numbered = enumerate(record.positions(), 1)
    return [(number, game, move) for number, (game, move) in numbered if is_ending(game)]


def _chance(solver: Solver, number: int, game: Game, played: Move) -> LastChance:
    seat = played.seat
    in_turn = played.action is not Action.RESIGN or game.to_act == seat
    options: list[tuple[Move | None, Game]] = (
        [(move, game.apply(move)) for move in game.legal_moves()] if in_turn else [(None, game)]
    )
    saving = next(move for move, after in options if solver.survives(after, seat))
    try:
        for move, after in options:
            if solver.wins(after, seat):
                return LastChance(number, game.round.number, played, move, True)
    except OutOfWork:
        return LastChance(number, game.round.number, played, saving, None)
    return LastChance(number, game.round.number, played, saving, False)
