from dataclasses import fields, is_dataclass, replace
from enum import Enum
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import pytest

from bot.model.display import Display, LobbyPage
from bot.model.people import Group, Person
from bot.model.play import votes
from bot.model.table import Table
from bot.model.venue_id import GroupVenue
from tests.model.tables import game_of, lobby_of, move


def mutable_parts(kind, path):
    """By their declared types, so that a field counts even if no test fills it."""
    if get_origin(kind) in (tuple, frozenset, Union, UnionType):
        parts = [(path, each) for each in get_args(kind) if each is not ...]
    elif is_dataclass(kind) and kind.__dataclass_params__.frozen:
        parts = [(f"{path}.{field.name}", get_type_hints(kind)[field.name]) for field in fields(kind)]
    else:
        plain = get_origin(kind) is Literal or kind in (str, int, float, bool, NoneType) or isinstance(kind, type(Enum))
        return [] if plain else [path]
    return [found for name, part in parts for found in mutable_parts(part, name)]


@pytest.mark.parametrize("kind", get_args(Table))
def test_no_part_of_a_table_can_be_changed_in_place(kind):
    """Such a change would alter the cached table, and never be saved."""
    assert mutable_parts(kind, kind.__name__) == []


def test_the_board_takes_its_groups_names_and_look_and_keeps_its_page():
    table = replace(lobby_of(venue=GroupVenue(-100, 7)), board=Display(page=LobbyPage.RULES))
    table = table.following_group(Group(-100, "Club", "ru", topics={7: "Cards", 8: "Talk"}))
    assert (table.title, table.topic) == ("Club", "Cards")
    assert table.board == Display("ru", True, page=LobbyPage.RULES)


def test_a_seat_follows_its_person():
    seat = game_of(2).following_person(Person(2, "Vera", "ru", picture=True)).seats[1]
    assert (seat.player.name, seat.display) == ("Vera", Display("ru", True))


def test_someone_without_a_seat_has_no_display():
    table = lobby_of(1, 2)
    assert table.following_person(Person(3, "", "ru")).with_display(3, page=LobbyPage.RULES).reposted_for(3) == table


def test_a_choice_of_cards_lasts_for_its_turn():
    table = votes.cast(game_of(3).with_display(1, picked=0, ticked=()), None, 2, 0)
    display = table.seats[0].display
    assert (display.picked, display.ticked) == (0, ())
    display = move(table, "0 attack 6s").seats[0].display
    assert (display.picked, display.ticked) == (None, None)


def test_writing_below_a_hand_is_no_visible_change():
    before = game_of(2)
    table = before.with_display(2, last_written=7)
    assert (table.seats[1].display.last_written, table) == (7, before)
