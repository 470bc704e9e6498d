"""What the soak keeps, reads and spoils in the bot's database."""

import json
import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import event

from bot.storage.database.schema import metadata
from tests.soak.stored import StoredTable
from tests.support.database import Database

_MOVES = """{find}(substr(ROW.state, nullif({find}(ROW.state, '"moves"'), 0)), ']')"""
"""The length of the record's list of moves, wherever in the document the record is. NULL if there is none."""
_KEPT = {
    # Closing a table drops what only a game in play needs, and a cancelled game itself.
    "soak_last_open": (
        "id TEXT, state TEXT",
        "UPDATE ON tables",
        "old.id, {state}",
        "old.venue IS NOT NULL AND new.venue IS NULL",
    ),
    # The bot deletes a closed table's row. The audit needs them all.
    "soak_closed": ("id TEXT, state TEXT", "DELETE ON tables", "old.id, {state}", "true"),
    # An erasure rewrites a closed table's row, whose messages may already be drawn.
    "soak_rewritten": ("state TEXT", "UPDATE ON tables", "{state}", "old.venue IS NULL AND old.state <> new.state"),
    # To tell how long turns took, and when a table closed. The bot's own wall clock jumps, so the database's is read.
    "soak_saves": (
        "id TEXT, at FLOAT, clock FLOAT, due_at FLOAT, moves INTEGER",
        "UPDATE ON tables",
        "new.id, {now}, (SELECT seconds FROM game_clock), new.due_at, "
        f"coalesce({_MOVES.replace('ROW', 'new')}, {_MOVES.replace('ROW', 'old')})",
        "old.venue IS NOT NULL",
    ),
}
# States are kept in hex, or the soak's own copies would hold the names of people who erased themselves.
_IN_SQLITE = {"state": "hex(old.state)", "now": "(julianday('now') - 2440587.5) * 86400", "find": "instr"}
_IN_POSTGRES = {
    "state": "encode(convert_to(old.state, 'UTF8'), 'hex')",
    "now": "extract(epoch FROM clock_timestamp())",
    "find": "strpos",
}
_DAMAGE = "garbage"
"""Put in front of a row's state, so that the bot cannot read it and the audit still can."""


class Save(NamedTuple):
    """One write of a game's row."""

    at: float
    clock: float
    """The game clock, as it was last saved."""
    due_in: float
    moves: int
    """It grows with each move."""


class Books(Database):
    def __init__(self, location: str) -> None:
        super().__init__(location, pooled=False)
        if not self.is_postgres:  # As the bot does, or a row that the soak rewrites would leave a copy behind.
            event.listen(self._engine.sync_engine, "begin", lambda sql: sql.exec_driver_sql("PRAGMA secure_delete=ON"))

    async def keep_closed_tables(self) -> None:
        for name, (columns, change, template, condition) in _KEPT.items():
            values = template.format_map(_IN_POSTGRES if self.is_postgres else _IN_SQLITE)
            await self.sql(f"CREATE TABLE {name} ({columns})")
            body = f"BEGIN INSERT INTO {name} VALUES ({values}); {'RETURN old; ' * self.is_postgres}END"
            if self.is_postgres:
                await self.sql(f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ {body} $$")
                body = f"EXECUTE FUNCTION {name}()"
            await self.sql(f"CREATE TRIGGER keep_{name} AFTER {change} FOR EACH ROW WHEN ({condition}) {body}")

    async def damage_a_game(self) -> str | None:
        """Spoil the row of a game that the bot is about to look at, if there is one, and return its id."""
        busy = f"stage = 'playing' AND due_at < (SELECT seconds + 5 FROM game_clock) AND state NOT LIKE '{_DAMAGE}%'"
        rows = await self.sql(
            f"UPDATE tables SET state = '{_DAMAGE}' || state"
            f" WHERE {busy} AND id = (SELECT min(id) FROM tables WHERE {busy}) RETURNING id"
        )
        return rows[0].id if rows else None

    async def tables(self) -> dict[str, StoredTable]:
        """The last state of every table there has been."""
        rows = [(id_, _unhex(state)) for id_, state in await self.sql("SELECT id, state FROM soak_closed")]
        rows += [(id_, state) for id_, state in await self.sql("SELECT id, state FROM tables")]
        last_open = {id_: _unhex(state) for id_, state in await self.sql("SELECT id, state FROM soak_last_open")}
        return {id_: _table(state, last_open.get(id_)) for id_, state in rows}

    async def rewritten_tables(self) -> list[StoredTable]:
        """Each state of a closed table that another replaced."""
        return [_table(_unhex(state)) for (state,) in await self.sql("SELECT state FROM soak_rewritten")]

    async def open_tables(self) -> list[StoredTable]:
        rows = await self.sql("SELECT state FROM tables WHERE venue IS NOT NULL")
        return [_table(state) for (state,) in rows]

    async def saves(self) -> dict[str, list[Save]]:
        """By game, oldest first."""
        saves = defaultdict(list)
        columns = "id, at, clock, coalesce(due_at - clock, 0), moves"
        for id_, *save in await self.sql(f"SELECT {columns} FROM soak_saves WHERE moves IS NOT NULL ORDER BY at"):
            saves[id_].append(Save(*save))
        return saves

    async def last_open_at(self) -> dict[str, float]:
        """By table. For a closed one, that is when it closed."""
        return {row.id: row.at for row in await self.sql("SELECT id, max(at) AS at FROM soak_saves GROUP BY id")}

    async def traces_of(self, users: Collection[int]) -> set[str]:
        """Where their ids are: in any row and, on SQLite, anywhere in the files, as text or as an integer."""
        places = {f"a row of {name}": str(await self.sql(f"SELECT * FROM {name}")).encode() for name in metadata.tables}
        if not self.is_postgres:
            places |= _files_of(Path(self.location))
        return {
            f"{user} is still in {place}"
            for user in users
            for place, data in places.items()
            if user.to_bytes(6) in data or (b"%d" % user in data and re.search(rb"(?<![.-])%d" % user, data))
        }

    async def records_by_table(self) -> dict[str, Any]:
        return {id_: json.loads(record) for id_, record in await self.sql("SELECT id, record FROM games")}

    async def results(self) -> set[tuple[str, int, int, bool]]:
        """The game, seat, person and whether they were the durak, for each seat that is counted."""
        rows = await self.sql(
            "SELECT game_id, seat, user_id, durak FROM results WHERE kind = 'counted' AND user_id IS NOT NULL"
        )
        return {(game, seat, user, bool(durak)) for game, seat, user, durak in rows}

    async def pairs(self) -> dict[tuple[int, int], tuple[int, int]]:
        """For two people, their counted games against each other and as partners."""
        rows = await self.sql("SELECT user_id, rival, sum(games), sum(together) FROM rivals GROUP BY user_id, rival")
        return {(user, other): (against, together) for user, other, against, together in rows}

    async def titles(self) -> list[tuple[str, int]]:
        """Each championship with each of its champions."""
        return [(cup, user) for cup, user in await self.sql("SELECT cup, user_id FROM titles")]


def _files_of(database: Path) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in (database, Path(f"{database}-wal")) if file.exists()}


def _unhex(state: str) -> str:
    return bytes.fromhex(state).decode()


def _table(state: str, last_open_state: str | None = None) -> StoredTable:
    return StoredTable(state.removeprefix(_DAMAGE), last_open_state)
