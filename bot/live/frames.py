"""The parts of frames that several modules build."""

from enum import IntEnum
from functools import lru_cache
from typing import Any, Literal, TypeAlias

from bot.live.commands import Command
from bot.tables.refusal import Refusal
from bot.wording.text import without_markup

Json: TypeAlias = dict[str, Any]


class Code(IntEnum):
    MALFORMED = 4400
    NOT_SIGNED_IN = 4401
    FORBIDDEN = 4403
    GONE = 4404
    REPLACED = 4409
    TOO_FAST = 4429
    UNAVAILABLE = 4503


class Goodbye(Exception):
    """Closes a socket, and says why."""

    def __init__(self, code: Code, why: Refusal) -> None:
        super().__init__(code)
        self.code, self.why = code, why

    @property
    def retry(self) -> bool:
        return self.code in (Code.TOO_FAST, Code.UNAVAILABLE)


def button(name: str, label: str, command: Command, style: Literal["primary", "danger"] | None = None) -> Json:
    return {"name": name, "label": label, "command": command} | ({"style": style} if style else {})


@lru_cache(maxsize=4096)
def plain(html: str) -> str:
    """A sentence of the chat's, without its markup and the signs that point at a turn there."""
    return without_markup(html).replace("👉 ", "").replace("⏳ ", "")
