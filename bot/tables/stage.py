"""The stages of a table. `lifecycle` holds every change from one to another."""

from enum import StrEnum


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    EXPIRED = "expired"

    @property
    def open(self) -> bool:
        return self in (Stage.LOBBY, Stage.PLAYING)
