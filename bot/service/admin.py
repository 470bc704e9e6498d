"""What the bot's owners may do. A block or a maintenance stops nothing that is dealt already."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import DAY
from bot.service.access import Actor
from bot.service.work import Work, use_case
from bot.storage import admin, ledger
from bot.storage.people import read_group, read_people
from bot.tables import lifecycle, lobby
from bot.tables.overview import Overview
from bot.tables.refusal import Refusal
from bot.tables.stage import Stage

_GROUPS_LISTED = 5
_BLOCKS_LISTED = 20


def require_owner(work: Work, by: Actor) -> None:
    if by.id not in work.config.owners:
        raise Refusal("admin-not-owner", id=by.id)


async def overview(sql: AsyncConnection, date: float) -> Overview:
    return Overview(
        await admin.figures(sql, date - DAY),
        await admin.maintenance_reason(sql),
        {id_: await _called(sql, id_) for id_ in await admin.busiest_groups(sql, _GROUPS_LISTED)},
        {id_: await _called(sql, id_) for id_ in await admin.last_blocked(sql, _BLOCKS_LISTED)},
    )


@use_case
async def block(work: Work, whom: int | str, by: Actor) -> int:
    """`whom` is an id or a username. A person loses their seats in lobbies, and a group its lobbies."""
    require_owner(work, by)
    id_ = (await _ids_of(work, whom))[0]
    if id_ in work.config.owners:
        raise Refusal("admin-is-owner")
    await ledger.note(work.tx, "block", id_)
    await work.tx.block(id_, work.date)
    for table in await (work.tables_in(id_) if id_ < 0 else work.tables_of(id_)):
        if table.stage is Stage.LOBBY and id_ < 0:
            lifecycle.cancel(table)
        elif table.stage is Stage.LOBBY:
            lobby.remove(table, id_, work.now)
    return id_


@use_case
async def unblock(work: Work, whom: int | str, by: Actor) -> int:
    require_owner(work, by)
    ids = await _ids_of(work, whom)
    if (await work.tx.blocked()).isdisjoint(ids):
        raise Refusal("admin-not-blocked", id=ids[0])
    for id_ in ids:
        await ledger.note(work.tx, "unblock", id_)
    await work.tx.unblock(ids)
    return ids[0]


@use_case
async def set_maintenance(work: Work, reason: str | None, by: Actor) -> None:
    require_owner(work, by)
    await admin.set_maintenance(work.tx, reason)


async def _ids_of(work: Work, whom: int | str) -> tuple[int, ...]:
    """The present id first. An upgraded group also has the one it had before."""
    if isinstance(whom, str):
        if people := await work.tx.people_with_username(whom):
            return (people[0].id,)
        raise Refusal("admin-unknown-username")
    group = await work.tx.group(whom) if whom < 0 else None
    if group and group.moved_to:
        return group.moved_to, whom
    return group.ids if group else (whom,)


async def _called(sql: AsyncConnection, id_: int) -> str:
    if id_ < 0:
        return group.title if (group := await read_group(sql, id_)) else ""
    return person.name if (person := (await read_people(sql, [id_])).get(id_)) else ""
