"""What open pages need from the rows, because no commit in this process tells of it. All is read off the writer."""

from collections.abc import Collection, Sequence

from bot.model.refusal import Refusal
from bot.model.snapshot import Snapshot
from bot.service.unit_of_work import Service
from bot.storage.queries import admin, outbox, seats


async def versions(service: Service, ids: Collection[str]) -> dict[str, int]:
    async with service.writer.database.reading() as sql:
        return await outbox.versions(sql, list(ids))


async def seats_given_elsewhere(service: Service, users: Collection[int]) -> Sequence[tuple[int, str]]:
    """The users' seats, as user and table, if another worker can have given one."""
    if service.writer.database.file:
        return []
    async with service.writer.database.reading() as sql:
        return await seats.of_users(sql, list(users))


async def read(service: Service, ids: Collection[str]) -> list[Snapshot]:
    """Those that still have a row, and can be read."""
    async with service.writer.database.reading() as sql:
        states = await outbox.states(sql, list(ids))
    return [Snapshot(table) for id_, state in states.items() if (table := service.writer.cache.load(id_, state))]


async def shut_out(service: Service) -> dict[int, Refusal]:
    """Those whose pages are to be closed, by user."""
    async with service.writer.database.reading() as sql:
        blocked, erasing = await admin.blocked_or_erasing(sql)
    refusals = dict.fromkeys(blocked - service.config.owners, Refusal("socket-blocked"))
    return refusals | dict.fromkeys(erasing, Refusal("socket-erased"))
