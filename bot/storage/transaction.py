"""One database transaction, shared by a batch of jobs.

Tables, people and handled updates are read once and written back together, so a batch of moves costs the
same few statements as one. Each read of a table gives a fresh object: only `save` changes anything.
"""

import logging
from collections.abc import Awaitable, Callable, Collection
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import bindparam, delete, exists, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import codec, schema
from bot.storage.database import insert
from bot.storage.schema import shard_of
from bot.tables.people import Group, Person
from bot.tables.table import Table

log = logging.getLogger(__name__)

UpdateKey: TypeAlias = tuple[int, int]
OnSetAside: TypeAlias = Callable[["Transaction", int], Awaitable[None]]
"""Called for each chat of a table that had to be set aside."""

_tables, _people, _screens, _updates = schema.tables, schema.people, schema.screens, schema.updates
_IDS: Any = bindparam("ids", expanding=True)
_LOCK_TABLES = select(_tables.c.id, _tables.c.state).where(_tables.c.id.in_(_IDS)).order_by("id").with_for_update()
_READ_PEOPLE = select(_people).where(_people.c.id.in_(_IDS))
_READ_UPDATES = select(_updates.c.id, _updates.c.mark).where(_updates.c.id.in_(_IDS))
_ADD_UPDATES = _updates.insert()
# Plain SQL, which both databases read alike: SQLAlchemy would compile an upsert anew for every batch.
_WRITE_TABLES = text(
    "INSERT INTO tables (id, venue, chat, stage, due_at, state) VALUES (:id, :venue, :chat, :stage, :due_at, :state)"
    " ON CONFLICT (id) DO UPDATE SET venue = excluded.venue, chat = excluded.chat, stage = excluded.stage,"
    " due_at = excluded.due_at, state = excluded.state"
)
_MARK_SCREENS = text(
    "INSERT INTO screens (table_id, chat, shard, wanted) VALUES (:table_id, :chat, :shard, :wanted)"
    " ON CONFLICT (table_id, chat) DO UPDATE SET wanted = excluded.wanted"
)


class Needs(NamedTuple):
    """What a job is going to read, so that a whole batch can be read at once. Only a hint."""

    table: str | None = None
    person: int | None = None
    update: UpdateKey | None = None


@dataclass
class Changes:
    """What a transaction did, for those who act on it after the commit."""

    tables: dict[str, tuple[Table, set[int]]] = field(default_factory=dict)
    """Each table to be drawn again, and in which chats."""
    notes: bool = False
    moves: int = 0
    due_at: float = float("inf")


class _Before(NamedTuple):
    chats: set[int]
    moves: int
    live: bool


class Transaction:
    def __init__(self, connection: AsyncConnection, on_set_aside: OnSetAside) -> None:
        self.sql = connection
        self.changes = Changes()
        self._on_set_aside = on_set_aside
        self._states: dict[str, str | None] = {}
        self._before: dict[str, _Before] = {}
        self._people: dict[int, dict[str, Any] | None] = {}
        self._handled: set[UpdateKey] = set()
        self._table_rows: dict[str, dict[str, Any]] = {}
        self._screen_rows: dict[tuple[str, int], dict[str, Any]] = {}
        self._update_rows: list[dict[str, Any]] = []

    async def preload(self, needs: Collection[Needs]) -> None:
        # Tables are locked first, so that of two workers given one update the second sees it handled.
        await self._lock_tables({need.table for need in needs if need.table})
        await self._read_people({need.person for need in needs if need.person})
        if ids := [need.update[0] for need in needs if need.update]:
            self._handled = {(id_, mark) for id_, mark in await self.sql.execute(_READ_UPDATES, {"ids": ids})}

    async def flush(self) -> None:
        for statement, rows in (
            # Closed tables go first, since a new one may be taking over the venue.
            (_WRITE_TABLES, sorted(self._table_rows.values(), key=lambda row: row["venue"] is not None)),
            (_MARK_SCREENS, [row for _, row in sorted(self._screen_rows.items())]),
            (_ADD_UPDATES, self._update_rows),
        ):
            if rows:
                await self.sql.execute(statement, rows)
        self._table_rows, self._screen_rows, self._update_rows = {}, {}, []

    def was_handled(self, key: UpdateKey) -> bool:
        """`key` must have been among the job's needs."""
        return key in self._handled

    def mark_handled(self, key: UpdateKey, now: float) -> None:
        self._handled.add(key)
        self._update_rows.append({"id": key[0], "mark": key[1], "handled_at": now})

    async def table(self, id_: str) -> Table | None:
        """The table, locked until the commit."""
        await self._lock_tables({id_})
        if (state := self._states[id_]) is None:
            return None
        table = codec.read_table(id_, state)
        if table is None:
            await self._set_aside(id_, state)
        else:
            self._before.setdefault(id_, _before(table))
        return table

    def save(self, table: Table, due_at: float | None, *, redraw: bool = True) -> None:
        before, after = self._before.get(table.id, _Before(set(), 0, True)), _before(table)
        self._before[table.id] = after
        table.version += redraw
        self._states[table.id] = state = codec.TABLE.dump(table)
        self._table_rows[table.id] = {
            "id": table.id,
            "venue": table.venue if table.live else None,
            "chat": table.chat,
            "stage": table.stage.value,
            "due_at": due_at,
            "state": state,
        }
        self.changes.moves += after.moves - before.moves
        if due_at is not None:
            self.changes.due_at = min(self.changes.due_at, due_at)
        if redraw:
            # A closed table's finished screens are gone, and to mark them again would repeat their messages.
            chats = before.chats | after.chats if before.live else before.chats ^ after.chats
            for chat in chats:
                row = {"table_id": table.id, "chat": chat, "shard": shard_of(chat), "wanted": table.version}
                self._screen_rows[table.id, chat] = row
            _, earlier = self.changes.tables.get(table.id, (table, set()))
            self.changes.tables[table.id] = (table, chats | earlier)

    async def table_at(self, venue: str) -> Table | None:
        found = await self._tables_where(_tables.c.venue == venue)
        return found[0] if found and found[0].live else None

    async def tables_in(self, chat: int) -> list[Table]:
        """A group's tables, with closed ones whose last messages there are not drawn yet."""
        undrawn = exists().where(_screens.c.table_id == _tables.c.id, _screens.c.chat == chat)
        return await self._tables_where((_tables.c.chat == chat) & undrawn)

    async def tables_of(self, user: int) -> list[Table]:
        """The open tables that concern a person."""
        found = await self._tables_where(_tables.c.id.in_(select(_screens.c.table_id).where(_screens.c.chat == user)))
        return [table for table in found if table.live and user in table.chats]

    async def delivered(self, table: Table, user: int) -> float | None:
        """When `user` was shown the present turn."""
        seen: float | None = await self.sql.scalar(
            select(_screens.c.seen_at).where(
                _screens.c.table_id == table.id, _screens.c.chat == user, _screens.c.seen_turn == table.turn
            )
        )
        return seen

    async def person(self, id_: int) -> Person | None:
        await self._read_people({id_})
        row = self._people[id_]
        return Person(**row) if row else None

    async def save_person(self, person: Person) -> None:
        self._people[person.id] = row = asdict(person)
        await self._upsert(_people, row)

    async def delete_person(self, id_: int) -> None:
        self._people[id_] = None
        await self.sql.execute(delete(_people).where(_people.c.id == id_))
        await self.sql.execute(delete(schema.notes).where(schema.notes.c.chat == id_))
        await self.sql.execute(delete(schema.set_aside).where(schema.set_aside.c.state.contains(f'"user":{id_},')))

    async def group(self, id_: int) -> Group | None:
        """The group, locked until the commit."""
        state = await self.sql.scalar(select(schema.groups.c.state).where(schema.groups.c.id == id_).with_for_update())
        try:
            return codec.GROUP.load(state) if state else None
        except ValueError:
            log.error("The settings of group %d cannot be read, so it starts from the defaults.", id_)
            return None

    async def save_group(self, group: Group) -> None:
        await self._upsert(schema.groups, {"id": group.id, "state": codec.GROUP.dump(group)})

    async def add_note(self, chat: int, body: str) -> None:
        await self.sql.execute(schema.notes.insert(), {"chat": chat, "shard": shard_of(chat), "body": body})
        self.changes.notes = True

    async def fact(self, name: str, *, learnt_after: float) -> bool | None:
        facts = schema.facts.c
        holds: bool | None = await self.sql.scalar(
            select(facts.holds).where(facts.name == name, facts.learnt_at > learnt_after)
        )
        return holds

    async def learn(self, name: str, holds: bool, now: float) -> None:
        await self._upsert(schema.facts, {"name": name, "holds": holds, "learnt_at": now})

    async def _upsert(self, table: Any, row: dict[str, Any]) -> None:
        statement = insert(self.sql, table).values(row)
        await self.sql.execute(statement.on_conflict_do_update(index_elements=table.primary_key, set_=row))

    async def _tables_where(self, condition: Any) -> list[Table]:
        await self.flush()
        ids = list(await self.sql.scalars(select(_tables.c.id).where(condition).order_by("id")))
        await self._lock_tables(set(ids))
        return [table for id_ in ids if (table := await self.table(id_))]

    async def _lock_tables(self, ids: set[str]) -> None:
        if missing := [id_ for id_ in ids if id_ not in self._states]:
            self._states |= dict.fromkeys(missing)
            self._states.update((await self.sql.execute(_LOCK_TABLES, {"ids": missing})).all())

    async def _read_people(self, ids: set[int]) -> None:
        if missing := [id_ for id_ in ids if id_ not in self._people]:
            self._people |= dict.fromkeys(missing)
            self._people |= {row.id: row._asdict() for row in await self.sql.execute(_READ_PEOPLE, {"ids": missing})}

    async def _set_aside(self, id_: str, state: str) -> None:
        log.error("Table %s cannot be read. Its row was moved to set_aside, and its players were told.", id_)
        self._states[id_] = None
        await self._upsert(schema.set_aside, {"id": id_, "state": state})
        await self.sql.execute(delete(_tables).where(_tables.c.id == id_))
        chats = await self.sql.scalars(delete(_screens).where(_screens.c.table_id == id_).returning(_screens.c.chat))
        for chat in list(chats):
            await self._on_set_aside(self, chat)


def _before(table: Table) -> _Before:
    return _Before(table.chats, table.match.moves if table.match else 0, table.live)
