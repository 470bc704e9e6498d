"""The stages of a table, as its row and its views name them."""

from enum import StrEnum
from functools import cached_property


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    EXPIRED = "expired"

    @cached_property
    def open(self) -> bool:
        return self in (Stage.LOBBY, Stage.PLAYING)


class LobbyState(StrEnum):
    WAITING_LIST = "waiting list"
    """Not shown to the group yet. It holds those who have asked for the next game."""
    OPEN = "open"
    """It waits for someone to press Deal."""
    REMATCH = "rematch"
    """It deals itself once everyone is back."""
    HELD = "held"
    """Everyone is back, but another game here is about to end, and its players are to be mixed in."""
