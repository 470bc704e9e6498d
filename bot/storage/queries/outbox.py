"""The sender's rows: which screens are out of date, what they show, and which replies wait."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, delete, exists, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database.schema import STILL_TALKING, replies, screens, tables, updates

_screen = screens.c
_THIS = (_screen.table_id == bindparam("of_table"), _screen.chat == bindparam("in_chat"))
_SHARDS: Any = bindparam("shards", expanding=True)
_READ = select(_screen.table_id, _screen.shown, _screen.messages, _screen.seen_turn, _screen.seen_at).where(_THIS[1])
# A worker that was frozen must not overwrite what the chat's next sender has drawn since.
_WRITE = text(
    "WITH drawn (table_id, chat, shown, messages, seen_turn, seen_at)"
    " AS (VALUES (:table_id, :chat, :shown, :messages, :seen_turn, :seen_at))"
    " UPDATE screens"
    " SET shown = drawn.shown, messages = drawn.messages, seen_turn = drawn.seen_turn, seen_at = drawn.seen_at"
    " FROM drawn WHERE screens.table_id = drawn.table_id AND screens.chat = drawn.chat AND screens.shown <= drawn.shown"
).bindparams(
    *(bindparam(column.name, type_=column.type) for column in _screen if column.name not in ("shard", "wanted"))
)
_FINISH = delete(screens).where(*_THIS, _screen.wanted <= bindparam("version"), ~STILL_TALKING)
_STALE = select(_screen.table_id, _screen.chat, _screen.wanted).where(
    _screen.wanted > _screen.shown, _screen.shard.in_(_SHARDS)
)
_REPLIES = (
    select(replies.c.id, replies.c.chat, replies.c.body).where(replies.c.shard.in_(_SHARDS)).order_by(replies.c.id)
)
_VERSIONS = (
    select(_screen.table_id, func.max(_screen.wanted))
    .where(_screen.table_id.in_(bindparam("ids", expanding=True)))
    .group_by(_screen.table_id)
)
_IDS_AT_ONCE = 500


class ScreenRow(NamedTuple):
    shown: int
    messages: str
    seen_turn: int
    seen_at: float


class Drawn(NamedTuple):
    table: str
    chat: int
    row: ScreenRow
    final: bool
    """Nothing more will be drawn here, unless the table has changed again meanwhile."""


async def stale(sql: AsyncConnection, shards: Collection[int]) -> Sequence[tuple[str, int, int]]:
    """The table, chat and wanted version of each screen that is out of date."""
    return (await sql.execute(_STALE, {"shards": list(shards)})).all()


async def waiting_replies(sql: AsyncConnection, shards: Collection[int]) -> Sequence[tuple[int, int, str]]:
    return (await sql.execute(_REPLIES, {"shards": list(shards)})).all()


async def states(sql: AsyncConnection, ids: list[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for start in range(0, len(ids), _IDS_AT_ONCE):
        query = select(tables.c.id, tables.c.state).where(tables.c.id.in_(ids[start : start + _IDS_AT_ONCE]))
        found.update((await sql.execute(query)).all())
    return found


async def versions(sql: AsyncConnection, ids: list[str]) -> dict[str, int]:
    """Of those tables that still have a screen, without reading the tables themselves."""
    found: dict[str, int] = {}
    for start in range(0, len(ids), _IDS_AT_ONCE):
        found.update((await sql.execute(_VERSIONS, {"ids": ids[start : start + _IDS_AT_ONCE]})).all())
    return found


async def screens_in(sql: AsyncConnection, chat: int) -> dict[str, ScreenRow]:
    """By table."""
    return {table: ScreenRow(*row) for table, *row in await sql.execute(_READ, {"in_chat": chat})}


async def table_showing(sql: AsyncConnection, chat: int, message: int) -> str | None:
    """The table whose screen has that message."""
    has_it = _screen.messages.contains(f'{{"id":{message},')
    table: str | None = await sql.scalar(select(_screen.table_id).where(_screen.chat == chat, has_it))
    return table


async def record(sql: AsyncConnection, drawn: list[Drawn], sent_replies: list[int]) -> None:
    rows, finished = [], []
    for table, chat, row, final in drawn:
        rows.append({"table_id": table, "chat": chat, **row._asdict()})
        if final:
            finished.append({"of_table": table, "in_chat": chat, "version": row.shown})
    if rows:
        await sql.execute(_WRITE, rows)
    if finished:
        await sql.execute(_FINISH, finished)
    if sent_replies:
        await sql.execute(
            delete(replies).where(replies.c.id == bindparam("sent")), [{"sent": id_} for id_ in sent_replies]
        )


async def was_used(sql: AsyncConnection) -> bool:
    """Whether an earlier run may have just been sending messages."""
    return bool(await sql.scalar(select(exists(select(updates.c.id)) | exists(select(tables.c.id)))))
