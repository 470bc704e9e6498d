import pytest

from bot.model.play import clocks
from bot.model.play.clocks import ClockState
from bot.model.seat import Presence
from engine.moves import Action
from engine.players import Level
from tests.model.tables import TIMING, away, game_of, move


def reminded(table):
    return [index for index, seat in enumerate(table.seats) if seat.reminded_after is not None]


def next_change(before, *, delivered_at=0, resumed_at=0):
    """Tick whenever the table is due, as the timers do. Returns when something came of it, and the table then."""
    table, delivered = before, {} if delivered_at is None else dict.fromkeys(before.users, delivered_at)
    for _ in range(10):
        now = clocks.due(table, TIMING)
        table = clocks.tick(table, TIMING, ClockState(now, now, resumed_at, delivered)).table
        if table != before:
            return now, table
    return None, table


def time_out(table, **clock):
    _, table = next_change(table, **clock)
    assert reminded(table)
    return next_change(table, **clock)


def runs_out_at(table, **clock):
    return time_out(table, **clock)[0]


def test_a_player_is_reminded_and_then_their_lowest_card_is_played():
    at, table = next_change(game_of(2))
    assert (at, reminded(table), len(table.game.moves)) == (20, [0], 0)
    at, table = next_change(table)
    assert (at, reminded(table), len(table.game.moves)) == (60, [], 1)
    assert (table.position.bout.attack[0].rank, table.seats[0].missed) == (6, Action.ATTACK)


def test_time_starts_when_the_turn_is_delivered():
    assert runs_out_at(game_of(2), delivered_at=15) == 75


def test_a_turn_that_is_not_delivered_does_not_run_out():
    assert next_change(game_of(2), delivered_at=None)[0] is None


def test_nothing_runs_out_while_an_earlier_tap_may_be_on_its_way():
    _, table = next_change(game_of(2))
    table, thinkers, check_for_taps = clocks.tick(table, TIMING, ClockState(61, 59, 0, {1: 0}))
    assert (table.game.moves, thinkers, check_for_taps) == ((), (), True)
    assert 61 < next_change(table)[0] < 62


@pytest.mark.parametrize(
    ("pauses", "deadline"),
    [
        pytest.param([(10, 15)], 70, id="is added"),
        pytest.param([(10, 15), (30, 33)], 73, id="adds to another"),
        pytest.param([(10, 15), (12, 18), (13, 14)], 73, id="counts once where it overlaps"),
        pytest.param([(0, 2), (4, 8)], 68, id="counts only from the delivery"),
        pytest.param([(60, 90)], 110, id="that is long leaves time to look"),
    ],
)
def test_a_pause(pauses, deadline):
    table = game_of(2)
    for pause in pauses:
        table = clocks.pause(table, 0, *pause)
    assert runs_out_at(table, delivered_at=5) == deadline


def test_a_pause_is_no_visible_change_which_would_have_a_failing_call_retried_at_once():
    table = game_of(2)
    assert clocks.pause(table, 0, 10, 15) == table


def test_a_pause_ends_with_its_turn():
    table = game_of(2)
    for seat in (0, 1):
        table = clocks.pause(table, seat, 0, 500)
    assert runs_out_at(move(table, "0 attack 6s")) == 60


@pytest.mark.parametrize(("resumed_at", "deadline"), [(10, 60), (55, 75)])
def test_a_gap_leaves_twenty_seconds_or_what_was_left_if_that_is_more(resumed_at, deadline):
    assert runs_out_at(game_of(2), resumed_at=resumed_at) == deadline


def test_a_second_time_out_brings_a_stand_in():
    _, table = time_out(game_of(2, hands=("6s 6c Kd", "7s 8c Qd")))
    assert table.seats[0].presence is Presence.HERE
    beat = next(each for each in table.position.legal_moves() if each.action is Action.BEAT)
    _, table = time_out(move(table, str(beat), now=60), delivered_at=60)
    seat = table.seats[0]
    assert (seat.missed, seat.presence) == (Action.DONE, Presence.AWAY)


@pytest.mark.parametrize("moves", [(), ("0 attack 6s", "1 beat 6s 7s")])
def test_a_turn_that_never_arrives_brings_a_stand_in(moves):
    now = clocks.UNDELIVERED_LASTS
    seat = clocks.tick(move(game_of(2), *moves), TIMING, ClockState(now, now, 0, {})).table.seats[0]
    assert seat.presence is Presence.AWAY


def test_a_stand_in_moves_after_a_computers_pause():
    at, table = next_change(away(game_of(2), 0, now=0.5))
    assert (at, len(table.game.moves)) == (1, 1)


def test_a_computers_turn_is_claimed_and_falls_due_again_if_no_move_comes():
    table = move(game_of(1, Level.EASY), "0 attack 6s")
    table, thinkers, check_for_taps = clocks.tick(table, TIMING, ClockState(1, 1, 0, {}))
    assert (thinkers, check_for_taps) == ((1,), False)
    assert clocks.due(table, TIMING) == 1 + clocks.THINKING_CLAIM
