"""The parts of frames that several modules build."""

from enum import IntEnum
from functools import lru_cache
from typing import Any, TypeAlias

from bot.i18n import Words
from bot.live.page_commands import encoded
from bot.model import commands
from bot.model.offers import Offer
from bot.model.refusal import Refusal
from bot.wording import phrases
from bot.wording.text import without_markup

Json: TypeAlias = dict[str, Any]


class Code(IntEnum):
    MALFORMED = 4400
    NOT_SIGNED_IN = 4401
    FORBIDDEN = 4403
    REPLACED = 4409
    TOO_FAST = 4429
    BROKEN = 4500
    UNAVAILABLE = 4503


class CloseSocket(Exception):
    """Closes a socket, and says why."""

    def __init__(self, code: Code, refusal: Refusal) -> None:
        super().__init__(code)
        self.code, self.refusal = code, refusal

    @property
    def retry(self) -> bool:
        return self.code in (Code.TOO_FAST, Code.UNAVAILABLE)


def button(offer: Offer, words: Words) -> Json:
    command, label = offer.command, phrases.plain(offer.label, words)
    name = command.action if isinstance(command, commands.TakeOrDone) else command.verb
    fields = {"name": name, "label": f"✓ {label}" if offer.chosen else label, "command": encoded(command)}
    return fields | ({"style": "danger" if offer.emphasis == "danger" else "primary"} if offer.emphasis else {})


@lru_cache(maxsize=4096)
def plain(html: str) -> str:
    """A sentence of the chat's, without its markup and the signs that point at a turn there."""
    return without_markup(html).replace("👉 ", "").replace("⏳ ", "")
