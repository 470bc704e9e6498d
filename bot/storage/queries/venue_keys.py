"""A venue as the text in a column."""

from bot.model.venue_id import GroupVenue, PrivateVenue, VenueId


def venue_key(venue: VenueId) -> str:
    return f"{venue.group}/{venue.topic}" if isinstance(venue, GroupVenue) else f"p{venue.first_table}"


def club_key(venue: VenueId) -> str:
    """Who shares a durak count: a group with all its topics, or a private table with its rematches."""
    return str(venue.group) if isinstance(venue, GroupVenue) else venue_key(venue)


def parse_club(key: str) -> VenueId:
    return parse_venue(key if key.startswith("p") else f"{key}/0")


def parse_venue(key: str) -> VenueId:
    group, in_group, topic = key.partition("/")
    return GroupVenue(int(group), int(topic)) if in_group else PrivateVenue(key[1:])
