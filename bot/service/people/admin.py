"""What the bot's owners may do. A block or a maintenance stops nothing that is dealt already."""

import re
import sys

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import DAY
from bot.model import commands
from bot.model.lobby import seating
from bot.model.lobby.lobby import Lobby
from bot.model.outcomes import Notice, Outcome, Report
from bot.model.overview import Overview
from bot.model.people import tidy
from bot.model.phrase import Phrase
from bot.model.refusal import Refusal
from bot.model.results.closing import close
from bot.model.stage import Stage
from bot.service.actor import Actor
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.maintenance import ledger
from bot.storage.queries import admin
from bot.storage.queries.people import read_group, read_people
from bot.wording.names import as_text

_LONGEST_REASON = 120
"""It has to fit in a toast."""
_GROUPS_LISTED = 5
_BLOCKS_LISTED = 20


@use_case.register
async def give_order(command: commands.Admin, work: UnitOfWork, by: Actor) -> Outcome:
    """Its words are English in every language, as the settings are."""
    if by.id not in work.config.owners:
        raise Refusal("admin-not-owner", id=by.id)
    match command.order, command.rest.lower():
        case "", _:
            return Report("admin")
        case "block", whom:
            return await _block(work, (await _ids_of(work, command.mentioned or whom))[0])
        case "unblock", whom:
            return await _unblock(work, await _ids_of(work, command.mentioned or whom))
        case "maintenance", "off":
            await admin.set_maintenance(work.tx, None)
            return Notice(Phrase("admin-maintenance-off"))
        case "maintenance", _:
            reason = tidy(command.rest, sys.maxsize)
            if not 0 < len(reason) <= _LONGEST_REASON:
                raise Refusal("admin-reason-needed", limit=_LONGEST_REASON)
            await admin.set_maintenance(work.tx, as_text(reason))
            return Notice(Phrase("admin-maintenance-on", reason=as_text(reason)))
    raise Refusal("admin-unclear")


async def overview(sql: AsyncConnection, date: float) -> Overview:
    return Overview(
        await admin.figures(sql, date - DAY),
        await admin.maintenance_reason(sql),
        {id_: await _called(sql, id_) for id_ in await admin.busiest_groups(sql, _GROUPS_LISTED)},
        {id_: await _called(sql, id_) for id_ in await admin.last_blocked(sql, _BLOCKS_LISTED)},
    )


async def _block(work: UnitOfWork, id_: int) -> Outcome:
    """A person loses their seats in lobbies, and a group its lobbies."""
    if id_ in work.config.owners:
        raise Refusal("admin-is-owner")
    await ledger.note(work.tx, "block", id_)
    await work.tx.block(id_, work.date)
    for table in await work.tx.tables_in(id_) if id_ < 0 else await work.tx.tables_of(id_):
        if isinstance(table, Lobby):
            work.save(close(table, Stage.CANCELLED) if id_ < 0 else seating.remove(table, id_, work.now))
    return Notice(Phrase("admin-blocked", id=id_))


async def _unblock(work: UnitOfWork, ids: tuple[int, ...]) -> Outcome:
    if (await work.tx.blocked()).isdisjoint(ids):
        raise Refusal("admin-not-blocked", id=ids[0])
    for id_ in ids:
        await ledger.note(work.tx, "unblock", id_)
    await work.tx.unblock(ids)
    return Notice(Phrase("admin-unblocked", id=ids[0]))


async def _ids_of(work: UnitOfWork, whom: int | str) -> tuple[int, ...]:
    """Of an id or a username, the present id first. An upgraded group also has the one it had before."""
    if re.fullmatch(r"@\w+", str(whom)):
        if people := await work.tx.people_with_username(str(whom)[1:]):
            return (people[0].id,)
        raise Refusal("admin-unknown-username")
    if not re.fullmatch(r"-?[1-9][0-9]{0,15}", str(whom)):
        raise Refusal("admin-whom")
    whom = int(whom)
    group = await work.tx.group(whom) if whom < 0 else None
    if group and group.moved_to:
        return group.moved_to, whom
    return group.ids if group else (whom,)


async def _called(sql: AsyncConnection, id_: int) -> str:
    if id_ < 0:
        return group.title if (group := await read_group(sql, id_)) else ""
    return person.name if (person := (await read_people(sql, [id_])).get(id_)) else ""
