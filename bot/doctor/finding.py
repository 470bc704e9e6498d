from enum import StrEnum
from typing import NamedTuple


class Level(StrEnum):
    OK = "ok"
    NOTE = "note"
    """Worth knowing, but the bot works."""
    FAULT = "FAULT"


class Finding(NamedTuple):
    level: Level
    subject: str
    text: str
    """With the fix, unless all is well."""

    def __str__(self) -> str:
        return f"{self.level:<6}{self.subject:<11}{' '.join(self.text.split())}"
