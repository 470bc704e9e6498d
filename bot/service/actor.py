"""Who is asking, and from where."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from bot.model.base_table import BaseTable
from bot.model.lobby.lobby import Lobby
from bot.model.people import Author, MemberStatus, Person
from bot.model.refusal import Refusal
from bot.model.venue_id import GroupVenue, InlineVenue, VenueId, group_of

NO_TABLE = "-"
"""What a reply is about if its message belongs to no table that we still know."""
LookUp: TypeAlias = Callable[[int, int], Awaitable[MemberStatus | None]]
"""By group and user. None if Telegram does not answer."""


class StatusNeeded(Exception):
    """No transaction waits on the network. The front end looks the member up, and sends the command again."""

    def __init__(self, group: int, user: int) -> None:
        self.member = (group, user)


@dataclass(frozen=True, repr=False)
class Caller:
    """What a front end knows of a command's sender. The default is nobody, as for a timer."""

    author: Author | None = None
    """None for someone who posts as a channel, or as the group itself."""
    group: int | None = None
    title: str = ""
    topic: int = 0
    topic_name: str = ""
    in_private: bool = False
    """Neither this nor `group` is set if it is a group, but not known which."""
    inline: InlineVenue | None = None
    """The inline message whose button they pressed."""
    anonymous_admin: bool = False
    wrote: int | None = None
    """The id of the message that they have just written in private."""
    replied_table: str | None = None
    """They wrote in reply to a message of this table, and so mean no other."""
    maybe_not_for_us: bool = False
    """They typed what may be another bot's command."""
    on_a_page: bool = False
    """A page tells no name, so nothing about its reader is stored."""
    statuses: Mapping[tuple[int, int], MemberStatus] = field(default_factory=dict)
    """What has been looked up for this command, by group and user."""


@dataclass(frozen=True, repr=False)
class Actor:
    """The caller, as the database knows them."""

    caller: Caller
    sender: Person | None
    group: int | None
    """The present id of the group that they are acting from."""

    @property
    def person(self) -> Person:
        if self.sender is None:
            raise Refusal("anonymous")
        return self.sender

    @property
    def id(self) -> int:
        return self.person.id

    @property
    def in_private(self) -> bool:
        """Whether they are acting from where only they can see, and the bot can write to them."""
        return self.caller.in_private and (not self.caller.on_a_page or self.person.reachable)

    @property
    def venue(self) -> GroupVenue | None:
        return GroupVenue(self.group, self.caller.topic) if self.group else None

    def status(self, group: int, user: int) -> MemberStatus:
        if (group, user) not in self.caller.statuses:
            raise StatusNeeded(group, user)
        return self.caller.statuses[group, user]

    def is_admin(self, group: int | None) -> bool:
        if self.sender is None or group is None:
            return self.caller.anonymous_admin
        return self.status(group, self.id).is_admin

    def is_member(self, group: int | None) -> bool:
        return group is not None and self.status(group, self.id).is_member

    def is_at(self, venue: VenueId) -> bool:
        """Whether they are acting from where everyone sees its tables."""
        return venue == self.caller.inline or (self.group is not None and self.group == group_of(venue))

    def is_inside(self, table: BaseTable) -> bool:
        return self.is_at(table.venue)

    def manages(self, lobby: Lobby) -> bool:
        """A lobby belongs to whoever opened it, and to the group's admins."""
        return (self.sender is not None and self.id == lobby.opener) or self.is_admin(lobby.group)
