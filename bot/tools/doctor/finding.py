from enum import StrEnum
from typing import NamedTuple


class Severity(StrEnum):
    OK = "ok"
    NOTE = "note"
    """Worth knowing, but the bot works."""
    FAULT = "FAULT"


class Finding(NamedTuple):
    severity: Severity
    subject: str
    text: str
    """With the fix, unless all is well."""

    def __str__(self) -> str:
        return f"{self.severity:<6}{self.subject:<11}{' '.join(self.text.split())}"
