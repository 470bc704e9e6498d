"""The two yardsticks, whose play is fixed."""

from random import Random

from engine.moves import Action, Move
from engine.view import View


def random_move(view: View, random: Random) -> Move:
    return random.choice(view.moves)


def lowest(view: View) -> Move:
    """Play the cheapest single card that attacks, or that beats the earliest unbeaten card; else take."""
    moves = [
        move
        for move in view.moves
        if (move.action is Action.ATTACK and len(move.cards) == 1)
        or (move.action is Action.BEAT and move.cards[0] == view.unbeaten[0])
    ]
    if moves:
        return min(moves, key=lambda move: move.played[0].cost(view.trump))
    return Move(view.defender, Action.TAKE)
