"""The stages of a table, as its row and its views name them."""

from enum import StrEnum
from functools import cached_property
from typing import Literal, TypeAlias


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    EXPIRED = "expired"

    @cached_property
    def open(self) -> bool:
        return self in (Stage.LOBBY, Stage.PLAYING)


PlanEnding: TypeAlias = Literal["missed", "missed-this-week", "unattended", "out-of-reach", "under-way", "merged"]
"""Why a lobby that was set for later has closed, or the one that made way for it."""


class LobbyState(StrEnum):
    WAITING_LIST = "waiting list"
    """Not shown to the group yet. It holds those who have asked for the next game."""
    PLANNED = "planned"
    """It is set for later, and is not yet its venue's own lobby."""
    OPEN = "open"
    """It waits for someone to press Deal."""
    REMATCH = "rematch"
    """It deals itself once everyone is back."""
    HELD = "held"
    """Everyone is back, but another game here is about to end, and its players are to be mixed in."""
    CUP = "championship"
    """It stays open while its championship is played; see `lobby.cup_lobby`."""
