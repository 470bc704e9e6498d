"""`strong`: the network's favourite move, unless the solver knows better."""

from collections.abc import Callable

from engine.moves import Action, Move
from engine.players.deduction import deduced, solvable
from engine.players.ending import Choice, Proof, best_move
from engine.players.last_card import best_on_average, one_card_hidden
from engine.players.network import Network, shipped_network
from engine.players.sight import next_to_beat
from engine.players.simple import lowest
from engine.state import BoutEnd, Phase
from engine.view import View

_MAX_CANDIDATES = 64
"""No ending of twelve cards has more moves than this."""
_CIRCLING_TAKES = 20


def strong(view: View, effort: float = 1.0, stop: Callable[[], bool] | None = None) -> Choice:
    if _going_in_circles(view):
        return Choice(lowest(view))
    moves = ranked(view, shipped_network())
    if len(moves) == 1 or not searches(view):
        return Choice(moves[0])
    if one_card_hidden(view):
        return Choice(best_on_average(view, moves, effort, stop))
    choice = best_move(deduced(view), moves, effort, stop)
    # A draw or a loss speaks of every move, and some may have been left out.
    partial = len(moves) == _MAX_CANDIDATES and choice.proof in (Proof.DRAW, Proof.LOSS)
    return Choice(choice.move) if partial else choice


def searches(view: View) -> bool:
    """Whether the move may take more than milliseconds."""
    return solvable(view) or one_card_hidden(view)


def ranked(view: View, network: Network) -> list[Move]:
    """The moves that differ in effect, the network's favourite first."""
    moves = candidates(view)
    if len(moves) == 1:
        return moves
    score = dict(zip(moves, network.scores(view, moves), strict=True))
    return sorted(moves, key=lambda move: -score[move])


def candidates(view: View) -> list[Move]:
    if view.phase is Phase.DEFEND:
        target = next_to_beat(view)
        return [move for move in view.moves if move.action is not Action.BEAT or move.cards[0] == target]
    if view.rules.throw_after_take and not (view.rules.transfer and view.phase is Phase.LEAD):
        # Cards can follow one by one, since neither a take nor a transfer can cut them off.
        return [move for move in view.moves if len(move.cards) < 2]
    return sorted(view.moves, key=lambda move: sum(card.cost(view.trump) for card in move.played))[:_MAX_CANDIDATES]


def _going_in_circles(view: View) -> bool:
    """While there is a stock no rule ends a run of takes, and the network would repeat its moves for ever."""
    if not view.stock or view.bout <= _CIRCLING_TAKES:
        return False
    ends = [event for event in view.history if isinstance(event, BoutEnd)]
    return all(end.taken for end in ends[-_CIRCLING_TAKES:])
