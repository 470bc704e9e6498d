"""Positions that can be read at a glance."""

import pytest

from engine.cards import Card, cards_in, parse_cards, spell
from engine.deal import Deal
from engine.moves import IllegalMove, Move
from engine.rules import Rules


def position(*hands, stock="", leader=0, **options):
    """Hearts are trumps, unless the last card of a stock says otherwise."""
    cards = parse_cards(stock)
    trump = cards[-1] if cards else Card.parse("Ah")
    return Deal(Rules(**options), tuple(map(parse_cards, hands)), cards, trump, leader).start()


def play(game, *moves):
    for move in moves:
        game = game.apply(Move.parse(move))
    return game


def options(game):
    return {str(move) for move in game.legal_moves()}


def refusal(game, move):
    with pytest.raises(IllegalMove) as caught:
        play(game, move)
    assert move not in options(game)
    return caught.value.reason


def hands(game):
    return [spell(cards_in(hand)) for hand in game.hands]


def turn(game):
    return game.to_act, game.phase
