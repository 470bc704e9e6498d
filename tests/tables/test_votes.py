import pytest

from bot.tables import play, votes
from bot.model.stage import Stage
from bot.model.table import Vote
from engine.players import Level
from tests.tables.tables import game_of, move, refusal


@pytest.mark.parametrize(("people", "needed"), [(2, 2), (3, 2), (4, 3)])
def test_a_vote_needs_more_than_half(people, needed):
    assert votes.needed(game_of(people)) == needed


def test_computers_have_no_vote():
    assert votes.needed(game_of(2, Level.EASY, Level.EASY)) == 2


def test_each_question_is_counted_apart():
    table = game_of(4)
    assert [votes.cast(table, against, user, 0) for against, user in [(0, 2), (None, 2), (0, 3)]] == [1, 1, 2]


def test_voting_again_neither_counts_nor_keeps_the_vote_alive():
    table = game_of(3)
    votes.cast(table, 2, 1, 10)
    assert (votes.cast(table, 2, 1, 99), table.voted_at) == (1, 10)


def test_votes_lapse_when_play_goes_on_long_after_the_last():
    table = game_of(3)
    votes.cast(table, 2, 1, 10)
    assert move(table, "0 attack 6s", now=10 + play.VOTES_LAPSE).votes
    assert not move(table, "1 beat 6s 7s", now=11 + play.VOTES_LAPSE).votes


def test_a_carried_kick_takes_the_seat_and_leaves_other_votes_open():
    table = game_of(3)
    votes.cast(table, 0, 2, 0)
    votes.cast(table, None, 3, 0)
    votes.carry(table, 0, 0)
    assert refusal(play.own_seat, table, 1) == "you-were-kicked"
    assert (table.stage, table.votes) == (Stage.PLAYING, (Vote(None, (3,)),))


def test_a_carried_vote_against_nobody_cancels_the_game():
    table = game_of(3)
    votes.carry(table, None, 0)
    assert table.stage is Stage.CANCELLED
