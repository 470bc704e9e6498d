"""What the soak keeps, reads and spoils in the bot's database."""

import json
from dataclasses import replace
from typing import Any

from bot.storage.documents import TABLE
from bot.tables.table import Table
from tests.support.database import Database

_KEPT = {
    # The bot deletes a closed table's row, and a cancelled game with it. The audit needs them all.
    "soak_closed": ("id TEXT, state TEXT", "DELETE ON tables", "old.id, old.state", "true"),
    # An erasure rewrites a closed table's row, whose messages may already be drawn.
    "soak_rewritten": ("state TEXT", "UPDATE ON tables", "old.state", "old.venue IS NULL AND old.state <> new.state"),
    # To turn an instant on the game clock into the witness's time.
    "soak_clock": ("seconds FLOAT, ran_at FLOAT", "UPDATE ON game_clock", "new.seconds, new.ran_at", "true"),
}
_DAMAGE = "garbage"
"""Put in front of a row's state, so that the bot cannot read it and the audit still can."""


class Books(Database):
    async def keep_closed_tables(self) -> None:
        for name, (columns, event, values, condition) in _KEPT.items():
            await self.sql(f"CREATE TABLE {name} ({columns})")
            body = f"BEGIN INSERT INTO {name} VALUES ({values}); {'RETURN old; ' * self.is_postgres}END"
            if self.is_postgres:
                await self.sql(f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ {body} $$")
                body = f"EXECUTE FUNCTION {name}()"
            await self.sql(f"CREATE TRIGGER keep_{name} AFTER {event} FOR EACH ROW WHEN ({condition}) {body}")

    async def damage_a_game(self) -> str | None:
        """Spoil the row of a game that the bot is about to look at, if there is one, and return its id."""
        busy = f"stage = 'playing' AND due_at < (SELECT seconds + 5 FROM game_clock) AND state NOT LIKE '{_DAMAGE}%'"
        rows = await self.sql(
            f"UPDATE tables SET state = '{_DAMAGE}' || state"
            f" WHERE {busy} AND id = (SELECT min(id) FROM tables WHERE {busy}) RETURNING id"
        )
        return rows[0].id if rows else None

    async def tables(self) -> dict[str, Table]:
        """The last state of every table there has been, with `since` in epoch seconds."""
        rows = await self.sql("SELECT id, state FROM soak_closed UNION ALL SELECT id, state FROM tables")
        readings = await self.sql("SELECT seconds, ran_at FROM soak_clock WHERE ran_at > 0 ORDER BY seconds")

        def dated(table: Table) -> Table:
            seconds, ran_at = min(readings, key=lambda reading: abs(reading.seconds - table.since))
            return replace(table, since=ran_at + table.since - seconds)

        return {id_: dated(_table(state)) for id_, state in rows}

    async def rewritten_tables(self) -> list[Table]:
        """Each state of a closed table that another replaced."""
        return [_table(state) for (state,) in await self.sql("SELECT state FROM soak_rewritten")]

    async def games_in_play(self) -> list[Table]:
        rows = await self.sql("SELECT state FROM tables WHERE stage = 'playing'")
        return [_table(state) for (state,) in rows]

    async def records_by_table(self) -> dict[str, Any]:
        return {id_: json.loads(record) for id_, record in await self.sql("SELECT id, record FROM games")}

    async def results(self) -> set[tuple[str, int, int, bool]]:
        """The game, seat, person and whether they were the durak, for each seat that is counted."""
        rows = await self.sql(
            "SELECT game_id, seat, user_id, durak FROM results WHERE kind = 'counted' AND user_id IS NOT NULL"
        )
        return {(game, seat, user, bool(durak)) for game, seat, user, durak in rows}


def _table(state: str) -> Table:
    return TABLE.load(state.removeprefix(_DAMAGE))
