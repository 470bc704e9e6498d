"""Finding and deleting what names a person. Documents are searched as text, so that no field can be overlooked."""

import re
from collections.abc import Sequence

from sqlalchemy import delete, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.table import Table
from bot.storage.cluster.locks import Lock
from bot.storage.database.documents import TABLE
from bot.storage.database.engine import upsert
from bot.storage.database.schema import (
    barred,
    call_stops,
    calls,
    closed_screens,
    erasures,
    parked,
    replies,
    results,
    screens,
    set_aside,
    tables,
    taps,
    titles,
)
from bot.storage.database.transaction import Transaction, UpdateKey
from bot.storage.queries import flags, totals

_FILES_UNWIPED = "erased rows may be left in the files"
_SEATS_AT_ONCE = 1000


async def tables_naming(tx: Transaction, user: int) -> list[Table]:
    query = select(tables.c.id).where(tables.c.state.contains(str(user)))
    return await tx.find_tables(query, lambda table: _names(TABLE.dump(table), user))


async def begin(tx: Transaction, user: int, now: float) -> None:
    await tx.locks.take(Lock.UPKEEP, "")  # Two people who played each other share rows.
    for table in (barred, calls, titles):
        await tx.write(delete(table).where(table.c.user_id == user))
    await tx.write(update(calls).where(calls.c.caller == user).values(caller=None))
    await tx.write(delete(call_stops).where((call_stops.c.user_id == user) | (call_stops.c.source == user)))
    tx.delete_person(user)
    await clear_seats(tx, user, now)
    await totals.erase(tx, user)
    await _delete_documents(tx, user)
    await tx.write(upsert(erasures), [{"user_id": user, "erased_at": now}])


async def clear_seats(tx: Transaction, user: int, erased_at: float) -> bool:
    """Make their latest seats anonymous, so few that no move waits long. Returns whether any are left."""
    result = results.c
    until = erased_at if await tx.person(user) else float("inf")  # They may have come back, and played again.
    theirs = select(result.game_id, result.seat).where(result.user_id == user, result.finished_at <= until)
    latest = theirs.order_by(result.finished_at.desc()).limit(_SEATS_AT_ONCE).correlate(None)
    await tx.write(update(results).where(tuple_(result.game_id, result.seat).in_(latest)).values(user_id=None))
    return (await tx.sql.execute(theirs.limit(1))).first() is not None


async def unfinished(sql: AsyncConnection) -> Sequence[tuple[int, float]]:
    return (await sql.execute(select(erasures.c.user_id, erasures.c.erased_at))).all()


async def finish(tx: Transaction, user: int) -> bool:
    """Delete what was kept to clear their chat, unless they have come back meanwhile. Returns whether they are gone."""
    if gone := await tx.person(user) is None:
        await tx.locks.take(Lock.UPKEEP, "")
        await tx.locks.take(Lock.TABLE, *await tx.sql.scalars(select(screens.c.table_id).where(screens.c.chat == user)))
        await _delete_documents(tx, user)
        await tx.write(delete(screens).where(screens.c.chat == user))
    await tx.write(delete(erasures).where(erasures.c.user_id == user))
    return gone


async def files_unwiped_since(sql: AsyncConnection) -> float | None:
    return await flags.raised_at(sql, _FILES_UNWIPED)


async def set_files_unwiped(tx: Transaction, unwiped: bool, date: float) -> None:
    await flags.put(tx, _FILES_UNWIPED, unwiped, date)


async def is_still_parked(sql: AsyncConnection, key: UpdateKey) -> bool:
    """An erasure deletes the parked updates that name the person."""
    return await sql.scalar(select(parked.c.id).where(parked.c.id == key[0], parked.c.mark == key[1])) is not None


async def _delete_documents(tx: Transaction, user: int) -> None:
    for table in (replies, closed_screens):
        await tx.write(delete(table).where(table.c.chat == user))
    for column in (replies.c.body, parked.c.body, set_aside.c.state, taps.c.body):
        candidates = await tx.sql.scalars(select(column).where(column.contains(str(user))))
        if naming := [text for text in candidates if _names(text, user)]:
            await tx.write(delete(column.table).where(column.in_(naming)))
    tx.changes.replies = True


def _names(text: str, user: int) -> bool:
    return re.search(rf"(?<![\w.-]){user}(?![\w.])", text) is not None
