import pytest

from bot.tables import lifecycle, votes
from bot.model.seat import Player
from bot.model.stage import Stage
from bot.model.results.stats import Count
from bot.model.venue_id import PrivateVenue
from tests.tables.tables import game_of, lobby_of, move, refusal


def test_a_table_without_a_group_is_its_own_venue():
    table = lobby_of(venue=None)
    assert table.venue == PrivateVenue(table.id)


def test_the_deal_starts_the_first_turn_and_ends_the_openers_say():
    table = lobby_of(1, 2)
    lifecycle.deal(table, table.seats, None, 50)
    assert (table.stage, table.turn, table.since, table.opener) == (Stage.PLAYING, 1, 50, None)


@pytest.mark.parametrize(("durak", "leader"), [(1, 1), (2, 2), (3, 0)])
def test_the_seat_after_the_last_durak_leads(durak, leader):
    for _ in range(10):  # The lowest trump could give the same seat by chance.
        table = lobby_of(1, 2, 3)
        lifecycle.deal(table, table.seats, Player(durak, "Renamed since"), 0)
        assert table.game.to_act == leader


def test_a_table_is_dealt_once():
    assert refusal(lifecycle.deal, game_of(2), [], None, 0) == "already-dealt"


def test_a_game_is_finished_only_once_it_has_a_result():
    table, counts = game_of(2), (Count(Player(1), 1, 1),)
    with pytest.raises(AssertionError):
        lifecycle.finish(table, counts)
    lifecycle.finish(move(table, "0 resign"), counts)
    assert (table.stage, table.counts) == (Stage.FINISHED, counts)


@pytest.mark.parametrize(("close", "stage"), [(lifecycle.cancel, Stage.CANCELLED), (lifecycle.expire, Stage.EXPIRED)])
def test_closing_drops_the_votes_and_is_final(close, stage):
    table = game_of(3)
    votes.cast(table, None, 1, 0)
    close(table)
    assert (table.stage, table.votes) == (stage, ())
    assert refusal(lifecycle.cancel, table) == refusal(lifecycle.expire, table) == "table-closed"
    assert refusal(move, table, "0 attack 6s") == "table-closed"
