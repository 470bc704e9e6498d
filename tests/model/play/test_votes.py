import pytest

from bot.model.base_table import Vote
from bot.model.play import turns, votes
from bot.model.stage import Stage
from engine.players import Level
from tests.model.tables import away, game_of, move, refusal


@pytest.mark.parametrize(("people", "needed"), [(2, 2), (3, 2), (4, 3)])
def test_a_vote_needs_more_than_half(people, needed):
    assert votes.majority(game_of(people)) == needed


def test_computers_have_no_vote():
    assert votes.majority(game_of(2, Level.EASY, Level.EASY)) == 2


def test_someone_who_is_away_still_counts_towards_the_majority():
    assert votes.majority(away(game_of(4), 3)) == 3


def test_each_question_is_counted_apart():
    table = votes.cast(game_of(4), 0, 2, 0)
    assert [votes.count_with(table, against, 3).votes for against in (None, 0, 1)] == [1, 2, 1]


def test_voting_again_neither_counts_nor_keeps_the_vote_alive():
    table = votes.cast(votes.cast(game_of(3), 2, 1, 10), 2, 1, 99)
    assert (votes.count_with(table, 2, 1).votes, table.votes, table.voted_at) == (1, (Vote(2, (1,)),), 10)


def test_votes_lapse_when_play_goes_on_long_after_the_last():
    table = move(votes.cast(game_of(3), 2, 1, 10), "0 attack 6s", now=10 + turns.VOTES_LAPSE)
    assert table.votes
    assert not move(table, "1 beat 6s 7s", now=11 + turns.VOTES_LAPSE).votes


def test_a_kick_takes_the_seat_and_leaves_other_votes_open():
    table = votes.carry_out(votes.cast(votes.cast(game_of(3), 0, 2, 0), None, 3, 0), 0, 0)
    assert refusal(turns.own_seat, table, 1) == "you-were-kicked"
    assert (table.stage, table.votes) == (Stage.PLAYING, (Vote(None, (3,)),))


def test_a_passed_vote_against_nobody_cancels_the_game():
    assert votes.carry_out(game_of(3), None, 0).stage is Stage.CANCELLED
