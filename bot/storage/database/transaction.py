"""One database transaction, shared by a batch of jobs.

Rows are read once and written back together, so a batch of moves costs the same few statements as one.
Saving a table also marks its screens as out of date: that is the transactional outbox.
"""

import contextlib
import logging
from collections.abc import AsyncIterator, Callable, Collection
from dataclasses import asdict, dataclass, field
from itertools import chain, islice
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Executable, Select, bindparam, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncTransaction

from bot.model.lobby.lobby import Lobby
from bot.model.outcomes import Report
from bot.model.people import Group, Person
from bot.model.play.game_table import GameTable
from bot.model.results.closed_table import ClosedTable
from bot.model.snapshot import Snapshot
from bot.model.stage import Stage
from bot.model.table import Table
from bot.model.venue_id import VenueId
from bot.storage.cluster.locks import Lock, Locks
from bot.storage.database import schema
from bot.storage.database.documents import GROUP, REPORT, TABLE, TableCache
from bot.storage.database.engine import is_database_error, upsert
from bot.storage.database.schema import screens, seats, shard_of, tables, updates
from bot.storage.queries.people import read_group, read_people
from bot.storage.queries.venue_keys import parse_venue, venue_key

log = logging.getLogger(__name__)

UpdateKey: TypeAlias = tuple[int, int]
Row: TypeAlias = dict[str, Any]

_IDS: Any = bindparam("ids", expanding=True)
_READ_TABLES = select(tables.c.id, tables.c.state).where(tables.c.id.in_(_IDS))
_READ_UPDATES = select(updates.c.id, updates.c.mark).where(updates.c.id.in_(_IDS))
_READ_SEATS = select(seats.c.user_id, seats.c.table_id).where(seats.c.user_id.in_(_IDS))
_READ_BLOCKED = select(schema.blocked.c.id)
_TABLES_AT = select(tables.c.id).where(tables.c.venue == bindparam("venue"))
_LOBBY_AT = _TABLES_AT.where(tables.c.stage == Stage.LOBBY)
_TABLES_IN = select(tables.c.id).where(
    tables.c.chat == bindparam("chat"),
    exists().where(screens.c.table_id == tables.c.id, screens.c.chat == tables.c.chat),
)
_DELETE_PERSON = delete(schema.people).where(schema.people.c.id == bindparam("id"))
_ADD_UPDATE, _ADD_REPLY, _SEAT = updates.insert(), schema.replies.insert(), seats.insert()
_UNSEAT = delete(seats).where(seats.c.table_id == bindparam("table_id"), seats.c.user_id == bindparam("user_id"))
_WRITE_TABLE, _WRITE_PERSON, _MARK_SCREEN = upsert(tables), upsert(schema.people), upsert(screens, "shard", "wanted")
_MARK_UNFINISHED_SCREENS = update(screens).where(screens.c.table_id == bindparam("of_table"))


class Prefetch(NamedTuple):
    """What a job is going to read, so that a whole batch can be read at once."""

    table: str | None = None
    person: int | None = None
    update: UpdateKey | None = None
    lock: int | None = None
    """One that it needs for rows that it does not read this way."""

    @property
    def locks(self) -> list[int]:
        keys = self.table and Lock.TABLE.key(self.table), self.person and Lock.PERSON.key(self.person), self.lock
        return [key for key in keys if key]


UPKEEP = Prefetch(lock=Lock.UPKEEP.key(""))


@dataclass
class Changes:
    """What a transaction did, for those who act on it after the commit."""

    screens: list[tuple[Snapshot, int]] = field(default_factory=list)
    """Each table to be drawn again, with a chat to draw it in."""
    replies: bool = False
    moves: int = 0
    due_at: float = float("inf")


@dataclass
class _State:
    """All that is rolled back in memory."""

    saved: dict[str, tuple[Table, float | None]] = field(default_factory=dict)
    people: dict[int, Person | None] = field(default_factory=dict)
    """Those that were changed; None for one who was deleted."""
    groups: dict[int, Group | None] = field(default_factory=dict)
    blocked: frozenset[int] | None = None
    handled: frozenset[UpdateKey] = frozenset()
    deferred: tuple[tuple[Executable, Row], ...] = ()

    def copy(self) -> "_State":
        return _State(dict(self.saved), dict(self.people), dict(self.groups), self.blocked, self.handled, self.deferred)


class Transaction:
    def __init__(self, connection: AsyncConnection, cache: TableCache) -> None:
        self.sql = connection
        """To read with. What is written through it directly is not undone by `atomic`."""
        self.changes = Changes()
        self.locks = Locks(connection)
        self._cache = cache
        self._state = _State()
        self._stored_people: dict[int, Person | None] = {}
        self._stored: dict[str, Table | None] = {}
        self._stored_seats: dict[int, set[str]] = {}
        self._stored_at: dict[VenueId, set[str]] = {}
        self._batch_people: set[int] = set()
        self._damaged: dict[str, str] = {}
        self._savepoints: list[AsyncTransaction | None] = []

    @contextlib.asynccontextmanager
    async def atomic(self) -> AsyncIterator[None]:
        """If the block raises, all that it changed is undone. A block that only defers its writes costs no SQL."""
        before, locks, tables_read = self._state.copy(), self.locks.held, len(self._stored)
        self._savepoints.append(None)
        try:
            yield
        except Exception as error:
            self._state = before
            if (savepoint := self._savepoints.pop()) and not is_database_error(error):  # That ends the transaction.
                await savepoint.rollback()  # This frees the locks taken since, so their rows must be read again.
                self.locks.held, self._stored = locks, dict(islice(self._stored.items(), tables_read))
                self._stored_people, self._stored_seats, self._stored_at = {}, {}, {}
                self._savepoints = [None if other is savepoint else other for other in self._savepoints]
            raise
        if (savepoint := self._savepoints.pop()) and savepoint not in self._savepoints:
            await savepoint.commit()

    async def write(self, statement: Executable, rows: list[Row] | None = None) -> None:
        """At once, so that later reads see it."""
        if None in self._savepoints:  # The blocks that have written nothing yet can all share one.
            shared = await self.sql.begin_nested()
            self._savepoints = [savepoint or shared for savepoint in self._savepoints]
        await self.sql.execute(statement, rows)

    def defer(self, statement: Executable, row: Row) -> None:
        """Written at the end of the batch, with the other rows of the same statement."""
        self._state.deferred += ((statement, row),)

    async def prefetch(self, wanted: Collection[Prefetch], locks: Collection[int]) -> None:
        # The locks come first, so that of two workers given one update the second sees it handled.
        await self.locks.wait_for(chain(locks, (key for each in wanted for key in each.locks)))
        await self._read_tables({each.table for each in wanted if each.table})
        self._batch_people = {each.person for each in wanted if each.person}
        await self._read_people(self._batch_people)
        if ids := [each.update[0] for each in wanted if each.update]:
            self._state.handled = frozenset((await self.sql.execute(_READ_UPDATES, {"ids": ids})).all())

    def was_handled(self, key: UpdateKey) -> bool:
        """`key` must have been prefetched."""
        return key in self._state.handled

    def mark_handled(self, key: UpdateKey, now: float) -> None:
        self._state.handled |= {key}
        self.defer(_ADD_UPDATE, {"id": key[0], "mark": key[1], "handled_at": now})

    def add_reply(self, chat: int, body: str) -> None:
        self.defer(_ADD_REPLY, {"chat": chat, "shard": shard_of(chat), "body": body})
        self.changes.replies = True

    def add_report(self, chat: int, report: Report) -> None:
        self.add_reply(chat, REPORT.dump(report))

    async def table(self, id_: str) -> Table | None:
        """The table, locked until the commit."""
        if id_ not in self._state.saved:
            await self._read_tables({id_})
        return self.loaded_table(id_)

    def loaded_table(self, id_: str) -> Table | None:
        """One that this transaction has read or saved."""
        return self._state.saved[id_][0] if id_ in self._state.saved else self._stored.get(id_)

    def save_table(self, table: Table, due_at: float | None) -> None:
        self._state.saved[table.id] = (table, due_at)

    async def tables_at(self, venue: VenueId) -> list[Lobby | GameTable]:
        if venue not in self._stored_at:
            await self.locks.take(Lock.VENUE, venue_key(venue))
            self._stored_at[venue] = set(await self.sql.scalars(_TABLES_AT, {"venue": venue_key(venue)}))
        return _open(await self.find_tables(self._stored_at[venue], lambda table: table.venue == venue))

    async def lobby_at(self, venue: VenueId) -> Lobby | None:
        """Locks none of the venue's games, in which other workers may be making moves."""
        await self.locks.take(Lock.VENUE, venue_key(venue))
        ids = set(await self.sql.scalars(_LOBBY_AT, {"venue": venue_key(venue)}))
        found = await self.find_tables(ids, lambda table: table.venue == venue)
        return next((table for table in found if isinstance(table, Lobby) and not table.stands_apart), None)

    async def tables_in(self, group: int) -> list[Table]:
        """A group's tables, with closed ones whose last messages there are not drawn yet."""
        await self.locks.take(Lock.GROUP, group)
        ids = set(await self.sql.scalars(_TABLES_IN, {"chat": group}))
        return await self.find_tables(ids, lambda table: table.group == group)

    async def tables_of(self, user: int) -> list[Lobby | GameTable]:
        if user not in self._stored_seats:  # Others in the batch are likely to ask too.
            await self.locks.take(Lock.PERSON, user)
            users = (self._batch_people | {user}) - self._stored_seats.keys()
            self._stored_seats |= {each: set() for each in users}
            for each, table_id in await self.sql.execute(_READ_SEATS, {"ids": list(users)}):
                self._stored_seats[each].add(table_id)
        return _open(await self.find_tables(self._stored_seats[user], lambda table: user in table.users))

    async def find_tables(self, ids: Select[str] | set[str], wanted: Callable[[Table], bool]) -> list[Table]:
        """The rows cannot tell of what this transaction has saved, so `wanted` has the last word."""
        found = ids if isinstance(ids, set) else set(await self.sql.scalars(ids))
        await self._read_tables(found)
        return [
            table
            for id_ in sorted(found | self._state.saved.keys())
            if (table := await self.table(id_)) and wanted(table)
        ]

    async def person(self, id_: int) -> Person | None:
        """The person, locked until the commit."""
        await self._read_people({id_})
        return self._state.people.get(id_, self._stored_people[id_])

    async def people(self, ids: Collection[int]) -> list[Person]:
        await self._read_people(set(ids))
        return [person for id_ in ids if (person := await self.person(id_))]

    async def people_with_username(self, username: str) -> list[Person]:
        stored = await self.sql.scalars(select(schema.people.c.id).where(schema.people.c.username == username))
        people = [await self.person(id_) for id_ in {*stored, *self._state.people}]
        return [person for person in people if person and person.username == username]

    async def save_person(self, person: Person) -> None:
        if person != await self.person(person.id):
            self._state.people[person.id] = person

    def delete_person(self, id_: int) -> None:
        self._state.people[id_] = None

    async def group(self, id_: int) -> Group | None:
        """The group, locked until the commit."""
        if id_ not in self._state.groups:
            await self.locks.take(Lock.GROUP, id_)
            self._state.groups[id_] = await read_group(self.sql, id_)
        return self._state.groups[id_]

    async def save_group(self, group: Group) -> None:
        await self.write(upsert(schema.groups), [{"id": group.id, "state": GROUP.dump(group)}])
        self._state.groups[group.id] = group

    async def blocked(self) -> frozenset[int]:
        """The people and groups that owners have blocked, one by one, so the list is short."""
        if self._state.blocked is None:
            self._state.blocked = frozenset(await self.sql.scalars(_READ_BLOCKED))
        return self._state.blocked

    async def block(self, id_: int, date: float) -> None:
        await self.write(upsert(schema.blocked), [{"id": id_, "blocked_at": date}])
        self._state.blocked = None

    async def unblock(self, ids: Collection[int]) -> None:
        await self.write(delete(schema.blocked).where(schema.blocked.c.id.in_(ids)))
        self._state.blocked = None

    async def flush(self) -> None:
        while self._damaged:
            await self._set_aside(*self._damaged.popitem())
        batches: dict[Executable, list[Row]] = {_WRITE_TABLE: []}
        # Lobbies go last, since a venue can have only one, and another may be making way.
        for table, due_at in sorted(self._state.saved.values(), key=lambda saved: _stage(saved[0]) == Stage.LOBBY):
            for statement, row in self._rows_for(table, due_at):
                batches.setdefault(statement, []).append(row)
        for user, person in sorted(self._state.people.items()):
            batches.setdefault(_WRITE_PERSON if person else _DELETE_PERSON, []).append(
                asdict(person) if person else {"id": user}
            )
        for statement, row in self._state.deferred:
            batches.setdefault(statement, []).append(row)
        for statement, rows in batches.items():
            if rows:
                await self.sql.execute(statement, rows)

    def _rows_for(self, table: Table, due_at: float | None) -> list[tuple[Executable, Row]]:
        before, state = self._stored.get(table.id), TABLE.dump(table)
        self._cache.keep(table, state)
        self.changes.moves += max(0, _moves(table) - _moves(before))
        due_date = table.plan.due if table.plan else None
        # A date cannot be compared with the game clock, so the timers are woken to look it up for themselves.
        self.changes.due_at = 0 if due_date else min(self.changes.due_at, due_at or float("inf"))
        columns: Row = {"venue": _open_at(table), "chat": table.group, "stage": _stage(table)}
        columns |= {"due_at": due_at, "due_date": due_date}
        rows: list[tuple[Executable, Row]] = [(_WRITE_TABLE, {"id": table.id, "state": state, **columns})]
        sat, sits = _users(before), _users(table)
        rows += [(_SEAT if user in sits else _UNSEAT, {"table_id": table.id, "user_id": user}) for user in sat ^ sits]
        if before and before.version == table.version:
            return rows
        snapshot, previous = Snapshot(table), Snapshot(before) if before else None
        earlier, called = (previous.chats, previous.calls_without_a_seat) if previous else (set(), {})
        chats = snapshot.chats | earlier | {chat for chat, _ in snapshot.calls_without_a_seat.items() ^ called.items()}
        self.changes.screens += [(snapshot, chat) for chat in chats]
        if before and not before.stage.open:  # To bring back a finished screen's row would repeat its messages.
            chats -= earlier
            rows.append((_MARK_UNFINISHED_SCREENS, {"of_table": table.id, "wanted": table.version}))
        mark = {"table_id": table.id, "wanted": table.version}
        return rows + [(_MARK_SCREEN, {"chat": chat, "shard": shard_of(chat), **mark}) for chat in chats]

    async def _read_tables(self, ids: set[str]) -> None:
        if missing := [id_ for id_ in ids if id_ not in self._stored]:
            await self.locks.take(Lock.TABLE, *missing)
            self._stored |= dict.fromkeys(missing)
            for id_, state in await self.sql.execute(_READ_TABLES, {"ids": missing}):
                self._stored[id_] = self._cache.load(id_, state)
                if self._stored[id_] is None:
                    self._damaged[id_] = state

    async def _read_people(self, ids: set[int]) -> None:
        if missing := [id_ for id_ in ids if id_ not in self._stored_people]:
            await self.locks.take(Lock.PERSON, *missing)
            self._stored_people |= dict.fromkeys(missing) | await read_people(self.sql, missing)

    async def _set_aside(self, id_: str, state: str) -> None:
        log.error("Table %s cannot be read. Its row was moved to set_aside, and its players were told.", id_)
        await self.sql.execute(upsert(schema.set_aside), [{"id": id_, "state": state}])
        venue = await self.sql.scalar(delete(tables).where(tables.c.id == id_).returning(tables.c.venue))
        if venue and (lobby := await self.lobby_at(parse_venue(venue))):  # Its clock calls whoever waited.
            await self.sql.execute(update(tables).where(tables.c.id == lobby.id).values(due_at=0))
            self.changes.due_at = 0
        await self.sql.execute(delete(seats).where(seats.c.table_id == id_))
        for chat in await self.sql.scalars(delete(screens).where(screens.c.table_id == id_).returning(screens.c.chat)):
            self.add_report(chat, Report("table-set-aside"))


def _open(tables: list[Table]) -> list[Lobby | GameTable]:
    return [table for table in tables if not isinstance(table, ClosedTable)]


def _stage(table: Table) -> str:
    """A lobby that stands apart has one of its own, since a venue may have those beside its one lobby."""
    return (table.state if isinstance(table, Lobby) and table.stands_apart else table.stage).value


def _open_at(table: Table) -> str | None:
    return venue_key(table.venue) if table.stage.open else None


def _users(table: Table | None) -> set[int]:
    return table.users if table and table.stage.open else set()


def _moves(table: Table | None) -> int:
    return len(table.game.moves) if isinstance(table, GameTable | ClosedTable) and table.game else 0
