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
