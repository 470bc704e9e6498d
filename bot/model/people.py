"""The people and groups the bot knows."""

import re
import unicodedata
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby, islice

from bot.model.options import Options

NAME_LENGTH = 24
TITLE_LENGTH = 40
COMPUTER_MARK = "🤖"

_LONGEST_PART = 64
"""Telegram's limit on a first or last name."""
_BLANK_LOOKING = "\u115f\u1160\u3164\uffa0\u2800\u034f\u17b4\u17b5"
_JOINERS = "\u200c\u200d"  # Format characters that emoji and Persian spelling need.


@dataclass(frozen=True, repr=False)
class Author:
    """A person as an update describes them."""

    id: int
    name: str
    language_code: str | None
    username: str = ""
    """In lower case, without the @."""


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    language: str
    language_chosen: bool = False
    """Whether `language` was set by hand, and so no longer follows their Telegram app."""
    picture: bool = False
    reachable: bool = False
    guest: bool = False
    """Has sat at a group's table, which is what counts when the operator serves only some groups."""
    username: str = ""
    """In lower case, without the @."""
    outline_suits: bool = False
    mutes_talk: bool = False
    timezone: str = ""
    """See `zones`. Empty until they name one."""


@dataclass(frozen=True)
class Group:
    id: int
    title: str
    language: str
    options: Options | None = None
    """None until an admin sets any."""
    picture: bool = True
    members_only: bool = False
    timezone: str = ""
    topics: dict[int, str] = field(default_factory=dict)
    """The names of the topics the bot was used in. Only some updates carry one."""
    changed_at: dict[str, float] = field(default_factory=dict)
    """When each of the options was last changed, in epoch seconds."""
    moved_from: int | None = None
    moved_to: int | None = None
    greeted_at: float = 0.0
    """When the bot was added, in epoch seconds."""
    called_at: tuple[float, ...] = ()
    """When everyone was called lately, in epoch seconds."""

    @property
    def ids(self) -> tuple[int, ...]:
        """Its own, and the one it had before an upgrade."""
        return (self.id, self.moved_from) if self.moved_from else (self.id,)


@dataclass(frozen=True)
class StoredAbout:
    """What /privacy tells a person."""

    games: int
    open_tables: int
    titles: int
    calls: int
    """Those of the last day that name them."""
    stopped_sources: int
    blocked: bool


class MemberStatus(Enum):
    ANONYMOUS_ADMIN = auto()
    ADMIN = auto()
    MEMBER = auto()
    OUTSIDER = auto()
    BANNED = auto()
    HIDDEN = auto()
    """The bot is not told, as when it is no admin or is not in the group."""

    @property
    def is_admin(self) -> bool:
        return self in (MemberStatus.ADMIN, MemberStatus.ANONYMOUS_ADMIN)

    @property
    def is_member(self) -> bool:
        return self is MemberStatus.MEMBER or self.is_admin


def fingerprint(user: int) -> int:
    """Lets an open table know someone again after they erased themselves. Thousands of people share each value."""
    return zlib.crc32(str(user).encode()) % 2**20


def meant_by(whom: int | str, candidates: Iterable[Person]) -> Person | None:
    """The one candidate that an id or a typed text means. None if nobody fits, or several do.

    With an @ it is a username and nothing else. Without, it is a whole name, or else a first name or a username.
    """
    if isinstance(whom, int):
        return next((person for person in candidates if person.id == whom), None)
    people, typed = list(candidates), _name_words(whom)
    if username := re.fullmatch(r"\W*@(\w+)\W*", whom):
        fitting = [person for person in people if person.username == username[1].lower()]
    elif typed and "@" not in whom:
        fitting = [person for person in people if _name_words(person.name) == typed]
        fitting = fitting or [person for person in people if typed in (_name_words(person.name)[:1], [person.username])]
    else:
        return None
    return fitting[0] if len(fitting) == 1 else None


def _name_words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", name).casefold().replace("ё", "е")
    return re.findall(r"\w+", plain) or plain.split()


def short_name(full_name: str) -> str:
    """A long one ends in an initial. Cut short, «Константинова» would read as a man's name."""
    name = tidy(full_name, 2 * _LONGEST_PART)
    first, _, last = name.rpartition(" ")
    return tidy(f"{first} {last[0]}." if first and len(name) > NAME_LENGTH else name, NAME_LENGTH)


def tidy(text: str, length: int) -> str:
    """A name or title that cannot disturb the text around it; empty if nothing in it can be seen."""
    visible = "".join(char for char in text if _harmless(char))
    unstacked = "".join("".join(islice(run, 3) if mark else run) for mark, run in groupby(visible, key=_is_mark))
    name = " ".join(unstacked.split())
    if all(_is_mark(char) or char == " " for char in name):
        return ""
    return name if len(name) <= length else name[: length - 1].rstrip(" " + _JOINERS) + "…"


def _harmless(char: str) -> bool:
    if char.isspace() or char in _JOINERS:
        return True
    return unicodedata.category(char) not in ("Cc", "Cf", "Cs") and char not in _BLANK_LOOKING + COMPUTER_MARK


def _is_mark(char: str) -> bool:
    return char in _JOINERS or unicodedata.category(char) in ("Mn", "Me")
