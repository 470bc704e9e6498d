"""Whom the bot serves, as its operator and owners have decided."""

from bot.model.people import Group, Person
from bot.model.refusal import Refusal
from bot.service.unit_of_work import UnitOfWork
from bot.storage.queries import admin


def serves(work: UnitOfWork, person: Person) -> bool:
    return work.config.allowed_groups is None or person.guest


def require_served_person(work: UnitOfWork, person: Person) -> None:
    if not serves(work, person):
        raise Refusal("person-not-served")


async def require_no_maintenance(work: UnitOfWork) -> None:
    if reason := await admin.maintenance_reason(work.tx.sql):
        raise Refusal("maintenance", reason=reason)


async def is_blocked(work: UnitOfWork, user: int) -> bool:
    return user not in work.config.owners and user in await work.tx.blocked()


async def require_served_group(work: UnitOfWork, group: Group) -> None:
    allowed = work.config.allowed_groups
    if allowed is not None and allowed.isdisjoint(group.ids):
        raise Refusal("group-not-served", id=group.id)
    if not (await work.tx.blocked()).isdisjoint(group.ids):
        raise Refusal("group-blocked")


async def served_group(work: UnitOfWork, id_: int) -> Group:
    group = await work.tx.group(id_) or Group(id_, "", work.config.language)
    await require_served_group(work, group)
    return group
