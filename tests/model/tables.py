"""Tables that can be read at a glance. Users are 1, 2, 3 and so on, in seats 0, 1, 2."""

from dataclasses import replace

import pytest

from bot.model.lobby import dealing, seating
from bot.model.lobby.lobby import Lobby
from bot.model.options import Options, Timing
from bot.model.people import Person
from bot.model.play import absence, turns
from bot.model.play.recorded_game import RecordedGame
from bot.model.refusal import Refusal
from bot.model.seat import SeatEvent
from bot.model.stage import LobbyState
from bot.model.venue_id import GroupVenue, PrivateVenue
from engine.cards import Card, parse_cards
from engine.deal import Deal
from engine.moves import Move

GROUP, PRIVATE = GroupVenue(-100), PrivateVenue("0" * 12)
HANDS = ("6s 6c Kd", "7s 8s Qd", "9c 10c Jd", "9s 10s Ad")
TIMING = Timing(default_pace=60, computer_pause=1)


def sit(lobby, *users, now=0):
    for user in users:
        lobby = seating.sit(lobby, Person(user, f"Player {user}", "en"), now, follows_lobby=False)
    return lobby


def with_computers(lobby, *levels):
    for level in levels:
        lobby = seating.add_computer(lobby, level, 0)
    return lobby


def lobby_of(*users, venue=GROUP):
    id_ = dealing.new_table_id()
    return sit(Lobby(id=id_, venue=venue, options=Options(), since=0, state=LobbyState.OPEN, invite="token"), *users)


def deal(lobby, *last_losers, now=0):
    return dealing.deal(lobby, lobby.seats, last_losers, series=lobby.id, now=now, date=0)


def game_of(people, *computers, hands=HANDS):
    """Dealt at time 0. Hearts are trumps, the stock is empty, and seat 0 leads."""
    table = deal(with_computers(lobby_of(*range(1, people + 1)), *computers))
    cards = tuple(map(parse_cards, hands[: len(table.seats)]))
    return replace(table, game=RecordedGame.begin(Deal(table.options.rules, cards, (), Card.parse("Ah"), 0)))


def move(table, *moves, now=0):
    for text in moves:
        table = turns.act(table, Move.parse(text), TIMING, now)
    return table


def away(table, *seats, now=0):
    for seat in seats:
        table = absence.change_presence(table, seat, SeatEvent.WENT_SILENT, now)
    return table


def change_seat(table, index, **fields):
    return table.with_seat(index, replace(table.seats[index], **fields))


def users(table):
    return [seat.user for seat in table.seats]


def refusal(action, *arguments):
    with pytest.raises(Refusal) as caught:
        action(*arguments)
    return caught.value.key
