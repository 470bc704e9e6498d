import pytest

from bot.tables import absence, clocks, lifecycle
from bot.tables.clocks import Needs, Reading
from bot.model.seat import Presence
from bot.model.stage import Stage
from engine.moves import Action
from engine.players import Level
from tests.tables.tables import TIMING, game_of, lobby_of, move


def reminded(table):
    return [index for index, seat in enumerate(table.seats) if seat.reminded_after is not None]


def next_change(table, *, delivered_at=0, resumed_at=0):
    """Tick whenever the table is due, as the timers do, and return when something came of it."""
    before, delivered = table.copy(), {} if delivered_at is None else dict.fromkeys(table.users, delivered_at)
    for _ in range(10):
        now = clocks.due(table, TIMING)
        clocks.tick(table, TIMING, Reading(now, now, resumed_at, delivered))
        if table != before:
            return now
    return None


def time_out(table, **reading):
    next_change(table, **reading)
    assert reminded(table)
    return next_change(table, **reading)


def test_a_player_is_reminded_and_then_their_lowest_card_is_played():
    table = game_of(2)
    assert (next_change(table), reminded(table), table.match.moves) == (20, [0], 0)
    assert (next_change(table), reminded(table), table.match.moves) == (60, [], 1)
    assert (table.game.bout.attack[0].rank, table.seats[0].missed) == (6, Action.ATTACK)


def test_time_starts_when_the_turn_is_delivered():
    assert time_out(game_of(2), delivered_at=15) == 75


def test_a_turn_that_is_not_delivered_does_not_run_out():
    assert next_change(game_of(2), delivered_at=None) is None


def test_nothing_runs_out_while_an_earlier_tap_may_be_on_its_way():
    table = game_of(2)
    next_change(table)
    assert clocks.tick(table, TIMING, Reading(61, 59, 0, {1: 0})) == Needs(check_for_taps=True)
    assert table.match.moves == 0
    assert 61 < next_change(table) < 62


@pytest.mark.parametrize(
    ("pauses", "runs_out_at"),
    [
        pytest.param([(10, 15)], 70, id="is added"),
        pytest.param([(10, 15), (30, 33)], 73, id="adds to another"),
        pytest.param([(10, 15), (12, 18), (13, 14)], 73, id="counts once where it overlaps"),
        pytest.param([(0, 2), (4, 8)], 68, id="counts only from the delivery"),
        pytest.param([(60, 90)], 110, id="that is long leaves time to look"),
    ],
)
def test_a_pause(pauses, runs_out_at):
    table = game_of(2)
    for pause in pauses:
        clocks.pause(table, 0, *pause)
    assert time_out(table, delivered_at=5) == runs_out_at


def test_a_pause_is_no_visible_change_which_would_have_a_failing_call_retried_at_once():
    table = game_of(2)
    before = table.copy()
    clocks.pause(table, 0, 10, 15)
    assert table == before


def test_a_pause_ends_with_its_turn():
    table = game_of(2)
    for seat in (0, 1):
        clocks.pause(table, seat, 0, 500)
    assert time_out(move(table, "0 attack 6s")) == 60


@pytest.mark.parametrize(("resumed_at", "runs_out_at"), [(10, 60), (55, 75)])
def test_a_gap_leaves_twenty_seconds_or_what_was_left_if_that_is_more(resumed_at, runs_out_at):
    assert time_out(game_of(2), resumed_at=resumed_at) == runs_out_at


def test_a_second_time_out_brings_a_stand_in_who_is_not_shown_during_a_throw_in():
    table = game_of(2, hands=("6s 6c Kd", "7s 8c Qd"))
    time_out(table)
    assert table.seats[0].presence is Presence.HERE
    beat = next(each for each in table.game.legal_moves() if each.action is Action.BEAT)
    time_out(move(table, str(beat), now=60), delivered_at=60)
    seat = table.seats[0]
    assert (seat.missed, seat.presence, seat.stand_in_shown) == (Action.DONE, Presence.AWAY, False)


def test_a_stand_in_moves_after_a_computers_pause_and_is_shown_from_then():
    table = game_of(2)
    absence.set_presence(table, 0, Presence.AWAY, 0.5, shown=False)
    assert (next_change(table), table.match.moves, table.seats[0].stand_in_shown) == (1, 1, True)


def test_a_computers_turn_is_claimed_and_falls_due_again_if_no_move_comes():
    table = move(game_of(1, Level.EASY), "0 attack 6s")
    assert clocks.tick(table, TIMING, Reading(1, 1, 0, {})) == Needs(thoughts=(1,))
    assert clocks.due(table, TIMING) == 1 + clocks.THINKING_CLAIM


def test_an_idle_lobby_expires():
    table = lobby_of(1)
    assert (next_change(table), table.stage) == (clocks.LOBBY_LASTS, Stage.EXPIRED)


def test_a_game_against_computers_has_no_clock_until_it_expires():
    table = game_of(1, Level.EASY)
    assert (next_change(table), table.stage) == (clocks.SOLO_LASTS, Stage.EXPIRED)


def test_no_stand_in_moves_while_all_are_away():
    table = game_of(2)
    for seat in (0, 1):
        absence.set_presence(table, seat, Presence.AWAY, 0)
    assert (next_change(table), table.stage) == (clocks.ALL_AWAY_LASTS, Stage.EXPIRED)


def test_a_closed_table_is_never_due():
    table = game_of(2)
    lifecycle.cancel(table)
    assert clocks.due(table, TIMING) is None
