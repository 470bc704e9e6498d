"""Leaving, absence, votes and throwing in, with partners. Even seats play odd ones, and a user's id is seat + 1."""

from contextlib import suppress
from itertools import product
from random import Random

import pytest

from bot.model.erasing import erase
from bot.model.play import absence, throwing, turns, votes
from bot.model.refusal import Refusal
from bot.model.seat import Presence, SeatEvent
from bot.model.stage import Stage
from engine.cards import Card
from engine.players.review import reviewable
from tests.model.tables import away, refusal
from tests.support.partners import LAST_TWO, partner_game, tap
from tests.support.simulation import TIMING


def vote(table, against, user):
    """As `service.play.moderation` does it."""
    if votes.count_with(table, against, user).passes:
        return votes.carry_out(table, against, 0)
    return votes.cast(table, against, user, 0)


def leave(table, seat):
    return votes.recount(absence.leave(table, seat, TIMING, 0), 0)


@pytest.mark.parametrize("partner", ["p", "s"])
def test_one_of_the_last_two_cannot_resign_for_a_partner(partner):
    game = partner_game(f"{partner}ppp", *LAST_TWO)
    game.run(5)
    tap(game, *["0 attack 6s"] * (partner == "p"), "1 beat 6s 7s")
    table = leave(game.table, 2)

    assert table.position.round.order.still_in == (2, 3)
    assert (table.position.result, table.seats[2].presence) == (None, Presence.LEFT)


def test_one_of_the_last_two_resigns_if_only_a_computer_loses_with_them():
    game = partner_game("cppp", *LAST_TWO)
    game.run(5)
    tap(game, "1 beat 6s 7s")

    assert absence.leave(game.table, 2, TIMING, 0).position.result.losers == (0, 2)


@pytest.mark.parametrize("kinds", ["pppp", "pspc", "pcpc"])
def test_a_game_that_everyone_abandons_waits_and_is_then_played_out(kinds):
    game = partner_game(kinds)
    game.change(lambda table: away(table, *(seat for seat, kind in enumerate(kinds) if kind == "p")))
    game.run(2 * 24 * 3600)
    assert game.table.all_away
    assert not absence.may_lapse(game.table)
    game.run()

    assert game.table.stage is Stage.FINISHED


def test_no_side_alone_cancels_a_game_or_removes_an_opponent_whoever_sits_or_goes():
    random, tried = Random(1), 0
    mixes = [*map("".join, product("psc", repeat=4)), *("".join(random.choices("ppsc", k=6)) for _ in range(60))]
    for kinds in (kinds for kinds in mixes if kinds.count("c") < len(kinds) - 1):
        dealt, opponents = partner_game(kinds).table, [seat for seat in range(1, len(kinds), 2) if kinds[seat] != "c"]
        for against in (None, *opponents):
            table = dealt
            for user in range(1, len(kinds) + 1, 2):
                with suppress(Refusal):
                    table = vote(table, against, user)
                    tried += 1
            for seat in opponents:  # Each who goes makes the majority smaller.
                if seat != against:
                    table = random.choice([away, leave, lambda table, seat: erase(table, seat + 1, 0)])(table, seat)
            assert table.stage is Stage.PLAYING, kinds
            assert all(seat.presence is not Presence.KICKED for seat in table.seats), kinds
    assert tried > 200


def test_a_vote_says_that_it_lacks_the_other_side_and_passes_with_it():
    table = vote(vote(partner_game("pppc").table, None, 1), None, 3)
    assert votes.tally(table, None, table.votes[0].voters) == (2, 3, True)
    assert vote(table, None, 2).stage is Stage.CANCELLED


def test_a_kick_passes_with_a_voice_from_the_seats_own_side():
    table = vote(vote(partner_game("ppcp").table, 1, 1), 1, 4)
    assert table.seats[1].presence is Presence.KICKED


def test_a_vote_that_the_other_side_can_never_join_is_refused_or_dropped():
    table = partner_game("pppc").table
    assert refusal(vote, table, 1, 1) == "one-side"
    assert leave(vote(table, None, 1), 1).votes == ()


def test_whoever_is_out_still_votes_for_their_side():
    game = partner_game("ppcc", *LAST_TWO)
    tap(game, "0 attack 6s", "1 beat 6s 7s")
    game.run(2)
    assert game.table.position.round.out == (0, 1)
    assert vote(vote(game.table, None, 1), None, 2).stage is Stage.CANCELLED


def test_someone_who_left_and_came_back_has_their_sides_voice_again():
    table = absence.change_presence(leave(partner_game("pppc").table, 1), 1, SeatEvent.CAME_BACK, 0)
    assert vote(vote(table, None, 1), None, 2).stage is Stage.CANCELLED


def test_only_the_defenders_opponents_are_asked_and_a_partner_is_told_why_not():
    game = partner_game("pppp", "7s Kc", "8s Ac Ad", "Qd Qc", "7c Jc")
    tap(game, "0 attack 7s", "1 beat 7s 8s")

    assert throwing.waiting_for(game.table) == [0, 2]
    assert refusal(turns.require_playable, game.table, 3, Card.parse("7c")) == "partner-defends"


def test_a_card_lined_up_is_not_thrown_at_a_partner_after_a_transfer():
    game = partner_game("pppp", "7s 7h Kc", "7d Ac Ad", "8s 8d Qc", "Jc Jd", transfer=True)
    tap(game, "0 attack 7s", "0 attack 7h", "1 transfer 7d", "2 beat 7s 8s", "2 beat 7d 8d")

    assert (game.table.seats[0].answer.cards, throwing.waiting_for(game.table)) == ((), [1, 3])


def test_only_the_loser_who_played_the_ending_reviewable_it():
    game = partner_game("pppp", *LAST_TWO)
    tap(game, "0 attack 6s", "1 beat 6s 7s", "3 attack Ad", "2 take")
    record = game.table.game.record

    assert record.game.result.losers == (0, 2)
    assert [reviewable(record, seat) for seat in range(4)] == [False, False, True, False]
