"""Something to be said, before it is put into a reader's language. `wording.phrases` does that."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from bot.clock import HOUR, MINUTE
from bot.i18n import Words
from bot.model.seat import Player
from bot.model.venue_id import VenueId
from engine.cards import Card


@dataclass(frozen=True, repr=False)
class PlayerName:
    """Told apart from the names of the others."""

    players: tuple[Player, ...]
    seat: int


@dataclass(frozen=True, repr=False)
class TableName:
    venue: VenueId
    title: str = ""
    topic: str = ""
    number: int = 0


@dataclass(frozen=True, repr=False)
class Parts:
    """Several texts in one label."""

    texts: tuple["Text", ...]


@dataclass(frozen=True, repr=False)
class Names:
    """The first few of several people, in a sentence."""

    texts: tuple[PlayerName, ...]


class Phrase:
    """A sentence of the locales, with its arguments."""

    __slots__ = ("arguments", "key")

    def __init__(self, key: str, /, **arguments: "Argument") -> None:
        self.key, self.arguments = key, arguments


Text: TypeAlias = Phrase | PlayerName | TableName | Parts | Names | Callable[[Words], str]
Argument: TypeAlias = Text | str | int | tuple[Card, ...]


def verbatim(text: str) -> Text:
    """The same in every language."""
    return lambda words: text


def duration(seconds: float) -> Phrase:
    if seconds >= 2 * HOUR or seconds == HOUR:
        return Phrase("hours", count=round(seconds / HOUR))
    if seconds > 2 * MINUTE:
        return Phrase("minutes", count=round(seconds / MINUTE))
    return Phrase("seconds", count=max(1, round(seconds)))
