import pytest

from bot.model.seat import Player, Presence, Seat, SeatEvent

TRANSITIONS = {
    ("EXPECTED", "SAT_DOWN"): "HERE",
    ("HERE", "WAITED_TOO_LONG"): "EXPECTED",
    ("HERE", "WENT_SILENT"): "AWAY",
    ("HERE", "LEFT"): "LEFT",
    ("HERE", "KICKED"): "KICKED",
    ("AWAY", "SHOWED_LIFE"): "HERE",
    ("AWAY", "CAME_BACK"): "HERE",
    ("AWAY", "LEFT"): "LEFT",
    ("AWAY", "KICKED"): "KICKED",
    ("LEFT", "CAME_BACK"): "HERE",
    ("LEFT", "KICKED"): "KICKED",
}


@pytest.mark.parametrize("presence", Presence)
def test_a_seat_changes_its_presence_by_these_transitions_and_no_others(presence):
    seat = Seat(Player(1), presence, timeouts=1)
    for event in SeatEvent:
        expected = seat
        if after := TRANSITIONS.get((presence.name, event.name)):
            expected = Seat(Player(1), Presence[after], timeouts=1)
        assert seat.after(event) == expected, event
