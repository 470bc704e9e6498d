from dataclasses import replace

import pytest

from bot.model.lobby.lobby import LobbyEvent
from bot.model.stage import LobbyState
from tests.model.tables import lobby_of

TRANSITIONS = {
    ("WAITING_LIST", "ANNOUNCED"): "OPEN",
    **{(state, "SET_FOR_LATER"): "PLANNED" for state in ("OPEN", "REMATCH", "HELD")},
    **{(state, "CUP_BEGAN"): "CUP" for state in ("OPEN", "REMATCH", "HELD")},
    ("PLANNED", "TIME_CAME"): "REMATCH",
    ("OPEN", "PLAYERS_CALLED_BACK"): "REMATCH",
    ("OPEN", "ROLL_CALLED"): "REMATCH",
    ("HELD", "ROLL_CALLED"): "REMATCH",
    ("REMATCH", "ANOTHER_GAME_IS_ENDING"): "HELD",
    ("REMATCH", "CANNOT_DEAL_ITSELF"): "OPEN",
    ("HELD", "A_GAME_ENDED"): "REMATCH",
    ("HELD", "CANNOT_DEAL_ITSELF"): "OPEN",
}


@pytest.mark.parametrize("state", LobbyState)
def test_a_lobby_changes_its_state_by_these_transitions_and_no_others(state):
    lobby = replace(lobby_of(1, 2), state=state)
    for event in LobbyEvent:
        expected = LobbyState[TRANSITIONS.get((state.name, event.name), state.name)]
        assert lobby.after(event) == replace(lobby, state=expected), event


def test_only_a_rematch_deals_itself():
    ready = [state for state in LobbyState if replace(lobby_of(1, 2), state=state).ready_to_deal_itself]
    assert ready == [LobbyState.REMATCH]
