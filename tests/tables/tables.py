"""Tables that can be read at a glance. Users are 1, 2, 3 and so on, in seats 0, 1, 2."""

import pytest

from bot.tables import lifecycle, lobby, play
from bot.tables.match import Match
from bot.model.options import Options, Timing
from bot.model.people import Person
from bot.model.refusal import Refusal
from bot.model.venue_id import GroupVenue
from engine.cards import Card, parse_cards
from engine.deal import Deal
from engine.moves import Move

GROUP = GroupVenue(-100)
HANDS = ("6s 6c Kd", "7s 8s Qd", "9c 10c Jd", "9s 10s Ad")
TIMING = Timing(default_pace=60, computer_pause=1)


def sit(table, user, now=0):
    lobby.sit(table, Person(user, f"Player {user}", "en"), now)


def lobby_of(*users, venue=GROUP):
    table = lifecycle.open_lobby(venue, Options(), 0)
    for user in users:
        sit(table, user)
    return table


def game_of(people, *computers, hands=HANDS):
    """Dealt at time 0. Hearts are trumps, the stock is empty, and seat 0 leads."""
    table = lobby_of(*range(1, people + 1))
    for level in computers:
        lobby.add_computer(table, level, 0)
    lifecycle.deal(table, table.seats, None, 0)
    cards = tuple(map(parse_cards, hands[: len(table.seats)]))
    table.match = Match.begin(Deal(table.options.rules, cards, (), Card.parse("Ah"), 0))
    return table


def move(table, *moves, now=0):
    for text in moves:
        play.act(table, Move.parse(text), TIMING, now)
    return table


def users(table):
    return [seat.user for seat in table.seats]


def refusal(action, *arguments):
    with pytest.raises(Refusal) as caught:
        action(*arguments)
    return caught.value.key
