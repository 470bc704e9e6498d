import pytest

from bot.model.base_table import Vote
from bot.model.display import Display
from bot.model.erasing import erase
from bot.model.lobby import seating
from bot.model.play import votes
from bot.model.results.closing import close
from bot.model.results.stats import Count
from bot.model.seat import Player, Presence
from bot.model.stage import Stage
from tests.model.tables import change_seat, game_of, lobby_of, move, users


def test_erasure_takes_a_person_out_of_a_lobby():
    table = erase(erase(seating.note_member(lobby_of(1, 2), 3), 1, 0), 3, 0)
    assert (users(table), table.opener, table.known_members) == ([2], 2, ())


@pytest.mark.parametrize(("before", "after"), [(Presence.HERE, Presence.LEFT), (Presence.KICKED, Presence.KICKED)])
def test_erasure_leaves_a_nameless_seat_to_a_stand_in(before, after):
    table = erase(change_seat(game_of(2), 0, presence=before), 1, 0)
    assert (table.seats[0].player, table.seats[0].presence, table.position.result) == (Player(), after, None)
    assert [seat.display for seat in table.seats] == [Display(), Display("en")]


def test_erasure_drops_the_votes_by_and_against_a_person():
    table = game_of(4)
    for against, user in [(0, 2), (None, 1), (3, 1), (3, 2)]:
        table = votes.cast(table, against, user, 0)
    assert erase(table, 1, 0).votes == (Vote(3, (2,)),)


def test_erasure_reaches_a_finished_game():
    theirs = Count(Player(2), 0, 1)
    table = erase(close(move(game_of(2), "0 resign"), Stage.FINISHED, (Count(Player(1), 1, 1), theirs)), 1, 0)
    assert (users(table), table.counts) == ([None, 2], (theirs,))


def test_erasure_reaches_a_cancelled_lobby():
    table = erase(close(seating.note_member(lobby_of(1, 2), 1), Stage.CANCELLED), 1, 0)
    assert (users(table), table.users) == ([None, 2], {2})
