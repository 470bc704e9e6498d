"""Where a table stands."""

import hashlib
from dataclasses import dataclass
from typing import TypeAlias

_STAND_IN_IDS = 2**61
"""Telegram's own ids have at most 52 bits."""


@dataclass(frozen=True)
class GroupVenue:
    group: int
    topic: int = 0
    """In a forum. All topics of a group share one durak count."""


@dataclass(frozen=True)
class PrivateVenue:
    """A table without a group, and its rematches."""

    first_table: str


@dataclass(frozen=True)
class InlineVenue:
    """A message that someone sent by typing the bot's name, in a chat where the bot can do nothing but edit it."""

    chat: int
    """See `inline_chat`. All messages of a chat share one durak count, and one budget for edits."""
    message: str
    """Its `inline_message_id`."""


VenueId: TypeAlias = GroupVenue | PrivateVenue | InlineVenue


def group_of(venue: VenueId) -> int | None:
    return venue.group if isinstance(venue, GroupVenue) else None


def public_chat_of(venue: VenueId) -> int | None:
    """Where its lobby and board are shown to people who need have no seat."""
    return venue.chat if isinstance(venue, InlineVenue) else group_of(venue)


def inline_chat(chat_instance: str) -> int:
    """Telegram does not tell such a chat's id, so this stands in for it. It is negative, as a group's is."""
    return -_STAND_IN_IDS - int.from_bytes(hashlib.sha256(chat_instance.encode()).digest()) % _STAND_IN_IDS


def is_inline_chat(chat: int) -> bool:
    return chat <= -_STAND_IN_IDS
