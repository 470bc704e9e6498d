"""A venue as the text in a column."""

from sqlalchemy import ColumnElement, select

from bot.model.venue_id import GroupVenue, InlineVenue, PrivateVenue, VenueId, is_inline_chat, public_chat_of
from bot.storage.database.schema import club_aliases


def venue_key(venue: VenueId) -> str:
    match venue:
        case GroupVenue(group, topic):
            return f"{group}/{topic}"
        case InlineVenue(chat, message):
            return f"{chat}/{message}"
        case PrivateVenue(first_table):
            return f"p{first_table}"


def club_key(venue: VenueId) -> str:
    """Who shares a durak count: a chat with all its topics or messages, or a private table with its rematches."""
    return str(public_chat_of(venue) or venue_key(venue))


def parse_club(key: str) -> VenueId:
    return parse_venue(key if key.startswith("p") else f"{key}/0")


def parse_venue(key: str) -> VenueId:
    chat, in_a_chat, place = key.partition("/")
    if not in_a_chat:
        return PrivateVenue(key[1:])
    return InlineVenue(int(chat), place) if is_inline_chat(int(chat)) else GroupVenue(int(chat), int(place))


def under_any_name(column: ColumnElement[str], club: str) -> ColumnElement[bool]:
    """An upgraded group's rows have its new id, and are counted under the old."""
    return (column == club) | column.in_(select(club_aliases.c.club).where(club_aliases.c.counted_as == club))
