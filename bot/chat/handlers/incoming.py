"""What a handler is given: the parts of an update that matter, in our own terms."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from bot.chat.callbacks import Callback
from bot.i18n import LANGUAGES, words_in
from bot.tables.options import PRESETS
from bot.tables.refusal import Refusal

_PUNCTUATION = re.compile(r"""[=:,"'«»“”‘’`]""")
_ALSO_MEANS = {
    **dict.fromkeys(("true", "yes"), "on"),
    **dict.fromkeys(("false", "no"), "off"),
    **dict.fromkeys(("30", "30sec"), "30s"),
    **dict.fromkeys(("60", "60sec", "1m", "1min"), "60s"),
    **dict.fromkeys(("300", "5m"), "5min"),
    "neighbors": "neighbours",
}


@dataclass(frozen=True, repr=False)
class Author:
    id: int
    name: str
    language_code: str | None


@dataclass(frozen=True, repr=False)
class Origin:
    chat: int | None
    """A press on an ephemeral message may name none."""
    title: str = ""
    topic: int = 0
    topic_name: str = ""
    message: int | None = None
    """The one that was written, or whose button was pressed."""
    tap: str | None = None
    """The callback query's id."""
    anonymous_admin: bool = False

    @property
    def in_group(self) -> bool:
        return self.chat is None or self.chat < 0


@dataclass(frozen=True, repr=False)
class Command:
    name: str
    text: str = ""
    """What follows the name."""
    replied_to: Author | None = None

    @property
    def words(self) -> list[str]:
        return _PUNCTUATION.sub(" ", self.text).lower().split()

    def preset(self) -> str | None:
        """The preset named, in any of our languages; None if nothing is."""
        if not self.words:
            return None
        if preset := self._named_preset():
            return preset
        raise Refusal("unknown-preset", choices=", ".join(PRESETS))

    def setting(self) -> tuple[str, str]:
        """A key and the word for its value, from "deck 52", "Deck=52" or a preset's name."""
        if preset := self._named_preset():
            return "preset", preset
        key, *rest = self.words
        word = "".join(rest) if key == "preset" else "".join(rest).replace("-", "_")
        return key.replace("-", "_"), _ALSO_MEANS.get(word, word)

    def _named_preset(self) -> str | None:
        typed = _letters(self.text)
        for preset in PRESETS:
            spellings = (preset, *(words_in(language).plain(f"preset-{preset}") for language in LANGUAGES))
            if typed in map(_letters, spellings):
                return preset
        return None


@dataclass(frozen=True, repr=False)
class Talk:
    """A private message that is no command."""

    text: str
    table: str | None
    """The one whose hand it replies to."""


class Event(Enum):
    """What Telegram reports by itself."""

    BLOCKED = auto()
    UNBLOCKED = auto()
    ADDED_TO_GROUP = auto()
    RIGHTS_CHANGED = auto()
    GROUP_RENAMED = auto()


@dataclass(frozen=True)
class GroupMoved:
    old: int
    new: int


@dataclass(frozen=True)
class MemberLeft:
    user: int


News: TypeAlias = Event | GroupMoved | MemberLeft


@dataclass(frozen=True, repr=False)
class Incoming:
    origin: Origin
    sender: Author | None
    what: Callback | Command | Talk | News | Refusal


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
