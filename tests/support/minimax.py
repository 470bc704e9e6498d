"""Exhaustive search, which the solver is checked against."""

from collections.abc import Hashable

from engine.game import Game


def best_result(game: Game, seat: int, known: dict[Hashable, int]) -> int:
    """Plain minimax through the engine: 1 for a win, 0 for a draw, -1 for a loss."""
    if game.result:
        return 0 if not game.result.losers else -1 if seat in game.result.losers else 1
    bout = game.bout
    table = frozenset(zip(bout.attack, bout.defence, strict=True))
    key = (
        seat,
        game.hands,
        game.phase,
        game.to_act,
        table,
        bout.defender,
        bout.limit,
        game.round.takes,
        game.round.stock and game.round.opener + 1,
    )
    if key not in known:
        sign = 1 if game.to_act == seat else -1
        best = -1
        for move in game.legal_moves():
            best = max(best, sign * best_result(game.apply(move), seat, known))
            if best == 1:
                break
        known[key] = sign * best
    return known[key]
