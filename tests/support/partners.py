"""Partner games of the pure model, from positions that can be read at a glance."""

from random import Random

from engine.cards import Card, parse_cards
from engine.deal import Deal
from engine.moves import Move
from engine.rules import Rules
from tests.support.simulation import Simulation, seats

LAST_TWO = ("6s", "7s", "9c 10c", "Ad")
"""The first bout puts seats 0 and 1 out. Then seat 3 leads for its partner."""


def partner_game(kinds: str, *hands: str, transfer: bool = False) -> Simulation:
    """Given hands, there is no stock, hearts are trumps, and seat 0 leads."""
    rules = Rules(teams=True, transfer=transfer)
    if hands:
        return Simulation(Deal(rules, tuple(map(parse_cards, hands)), (), Card.parse("9h"), 0), seats(kinds))
    return Simulation(Deal.shuffled(rules, len(kinds), Random(1)), seats(kinds))


def tap(game: Simulation, *moves: str) -> None:
    for move in moves:
        game.act(Move.parse(move))
