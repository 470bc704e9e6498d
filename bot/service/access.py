"""Who is asking, and the checks that many use cases share."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.service.work import Work
from bot.storage import admin
from bot.tables.people import Group, MemberStatus, Person
from bot.tables.refusal import Refusal
from bot.tables.stage import Stage
from bot.tables.table import Table


class StatusNeeded(Exception):
    """No transaction waits on the network. The front end looks the member up, and runs the use case again."""

    def __init__(self, group: int, user: int) -> None:
        self.member = (group, user)


@dataclass(frozen=True)
class Actor:
    sender: Person | None
    """None for someone who posts as a channel, or as the group itself."""
    group: int | None = None
    """The group that they are acting from."""
    in_private: bool = False
    """Neither this nor `group` is set if it is a group, but not known which."""
    anonymous_admin: bool = False
    statuses: Mapping[tuple[int, int], MemberStatus] = field(default_factory=dict)
    """What has been looked up for this request, by group and user."""

    @property
    def person(self) -> Person:
        if self.sender is None:
            raise Refusal("anonymous")
        return self.sender

    @property
    def id(self) -> int:
        return self.person.id

    def status(self, group: int, user: int) -> MemberStatus:
        if (group, user) not in self.statuses:
            raise StatusNeeded(group, user)
        return self.statuses[group, user]

    def is_admin(self, group: int | None) -> bool:
        if self.sender is None or group is None:
            return self.anonymous_admin
        return self.status(group, self.id) in (MemberStatus.ADMIN, MemberStatus.ANONYMOUS_ADMIN)

    def is_member(self, group: int | None) -> bool:
        members = MemberStatus.MEMBER, MemberStatus.ADMIN, MemberStatus.ANONYMOUS_ADMIN
        return group is not None and self.status(group, self.id) in members

    def is_inside(self, table: Table) -> bool:
        return self.group is not None and self.group == table.group

    def manages(self, lobby: Table) -> bool:
        """A lobby belongs to whoever opened it, and to the group's admins."""
        return (self.sender is not None and self.id == lobby.opener) or self.is_admin(lobby.group)


async def table_for(work: Work, table_id: str, by: Actor) -> Table:
    """The table, if `by` has anything to do with it."""
    table = await work.table(table_id)
    if table is None:
        raise Refusal("table-closed")
    if not by.is_inside(table) and by.id not in table.users:
        raise Refusal("not-your-game")
    return table


async def lobby_for(work: Work, table_id: str, by: Actor) -> Table:
    table = await table_for(work, table_id, by)
    table.require(Stage.LOBBY)
    return table


def serves(work: Work, person: Person) -> bool:
    return work.config.allowed_groups is None or person.guest


def require_served_person(work: Work, person: Person) -> None:
    if not serves(work, person):
        raise Refusal("person-not-served")


async def require_no_maintenance(work: Work) -> None:
    if reason := await admin.maintenance_reason(work.tx.sql):
        raise Refusal("maintenance", reason=reason)


async def is_blocked(work: Work, user: int) -> bool:
    return user not in work.config.owners and user in await work.tx.blocked()


async def require_served_group(work: Work, group: Group) -> None:
    allowed = work.config.allowed_groups
    if allowed is not None and allowed.isdisjoint(group.ids):
        raise Refusal("group-not-served", id=group.id)
    if not (await work.tx.blocked()).isdisjoint(group.ids):
        raise Refusal("group-blocked")


async def served_group(work: Work, id_: int) -> Group:
    group = await work.tx.group(id_) or Group(id_, "", work.config.language)
    await require_served_group(work, group)
    return group
