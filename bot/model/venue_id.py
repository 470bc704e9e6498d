"""Where a table stands."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class GroupVenue:
    group: int
    topic: int = 0
    """In a forum. All topics of a group share one durak count."""


@dataclass(frozen=True)
class PrivateVenue:
    """A table without a group, and its rematches."""

    first_table: str


VenueId: TypeAlias = GroupVenue | PrivateVenue


def group_of(venue: VenueId) -> int | None:
    return venue.group if isinstance(venue, GroupVenue) else None
