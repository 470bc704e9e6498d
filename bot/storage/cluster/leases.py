"""Which worker sends to which chats. PostgreSQL only; every time here is on the database's clock."""

import math
from typing import NamedTuple

from sqlalchemy import delete, func, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database.engine import insert
from bot.storage.database.schema import SHARDS, leases, workers

# A worker that freezes while preparing a statement is not idle to the server, so no time-out ends its locks.
_END_FROZEN_SESSIONS = (
    "SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity"
    " WHERE datname = current_database() AND usename = current_user"
    " AND application_name = current_setting('application_name')"
    " AND state = 'active' AND wait_event = 'ClientRead' AND state_change < now() - interval '4 seconds'"
)
# It waits for no lock: a row that has not run out is its own worker's alone.
_HEARTBEAT = text(f"""
    WITH clock AS (SELECT CAST(extract(epoch FROM clock_timestamp()) AS float) AS now),
    alive AS (UPDATE workers SET until = now + :lasts FROM clock WHERE id = :worker AND until > now),
    held AS (
        UPDATE leases SET until = now + :lasts FROM clock
        WHERE worker = :worker AND until > now AND shard = ANY(:shards) RETURNING shard
    )
    SELECT ({_END_FROZEN_SESSIONS}) = 0
        AND (SELECT count(*) FROM held) = cardinality(:shards)
        AND (SELECT count(*) FROM workers WHERE until > now) = :workers
        AND NOT EXISTS (SELECT FROM leases WHERE until < now)
        AND NOT EXISTS (SELECT FROM updates WHERE :workers > 1 AND handled_at > :quiet_since)
        AND NOT EXISTS (SELECT FROM screens WHERE wanted > shown)
        AND NOT EXISTS (SELECT FROM replies)
        AND NOT EXISTS (SELECT FROM parked)
        AND NOT EXISTS (SELECT FROM erasures)
        AND NOT EXISTS (SELECT FROM taps)
    FROM clock
""")


class Renewal(NamedTuple):
    now: float
    held: dict[int, float]
    """Each shard now held, and when the lease before this one ended or would have."""
    workers: int


async def renew(sql: AsyncConnection, worker: str, lasts: float) -> Renewal:
    """Hold a fair share of the shards for `lasts` seconds. Any beyond that share are left to run out."""
    await sql.execute(text(_END_FROZEN_SESSIONS))
    now = await _now(sql)
    until = now + lasts
    alive = insert(sql, workers).values(id=worker, until=until)
    await sql.execute(alive.on_conflict_do_update(index_elements=["id"], set_={"until": until}))
    gone = select(workers.c.id).where(workers.c.until < now).with_for_update(skip_locked=True)
    await sql.execute(delete(workers).where(workers.c.id.in_(gone)))
    count = await sql.scalar(select(func.count()).where(workers.c.until > now)) or 1
    share = math.ceil(SHARDS / count)

    open_to_me = select(leases).where((leases.c.worker == worker) | (leases.c.until < now))
    rows = await sql.execute(
        open_to_me.order_by(leases.c.worker != worker, leases.c.shard).limit(share).with_for_update(skip_locked=True)
    )
    held = rows.all()
    mine = leases.c.shard.in_([row.shard for row in held])
    await sql.execute(update(leases).where(mine).values(worker=worker, until=until))
    return Renewal(now, {row.shard: row.until for row in held}, count)


async def heartbeat(sql: AsyncConnection, worker: str, lasts: float, last: Renewal, quiet_since: float) -> bool:
    """Extend the last renewal, in one statement. Returns whether all is as it was then, and no work waits.

    Among several workers, an update handled after `quiet_since` on the game clock counts as work: more will follow.
    """
    values = {"worker": worker, "lasts": lasts, "shards": list(last.held), "workers": last.workers}
    return bool(await sql.scalar(_HEARTBEAT, values | {"quiet_since": quiet_since}))


async def release(sql: AsyncConnection, worker: str) -> None:
    now = await _now(sql)
    await sql.execute(update(leases).where(leases.c.worker == worker).values(until=now))
    await sql.execute(delete(workers).where(workers.c.id == worker))


async def _now(sql: AsyncConnection) -> float:
    return float((await sql.execute(text("SELECT extract(epoch FROM clock_timestamp())"))).scalar_one())
