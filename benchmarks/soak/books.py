"""What the soak keeps, reads and spoils in the bot's database."""

import json
import time
from typing import Any

from bot.storage import codec
from bot.tables.table import Table
from tests.support.database import Database

# The bot deletes a closed table's row, and a cancelled game with it. The audit needs them all.
_KEEP = "INSERT INTO soak_closed VALUES (old.id, old.state)"
_SQLITE_TRIGGER = (f"CREATE TRIGGER soak_keep AFTER DELETE ON tables BEGIN {_KEEP}; END",)
_POSTGRES_TRIGGER = (
    f"CREATE FUNCTION soak_keep() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {_KEEP}; RETURN old; END $$",
    "CREATE TRIGGER soak_keep AFTER DELETE ON tables FOR EACH ROW EXECUTE FUNCTION soak_keep()",
)
_DAMAGE = "garbage"
"""Put in front of a row's state, so that the bot cannot read it and the audit still can."""


class Books(Database):
    async def keep_closed_tables(self) -> None:
        trigger = _POSTGRES_TRIGGER if self.is_postgres else _SQLITE_TRIGGER
        for statement in ("CREATE TABLE soak_closed (id TEXT, state TEXT)", *trigger):
            await self.sql(statement)

    async def damage_a_game(self) -> str | None:
        """Spoil the row of a game that the bot is about to look at, if there is one, and return its id."""
        busy = f"stage = 'playing' AND due_at < {time.time() + 5} AND state NOT LIKE '{_DAMAGE}%'"
        rows = await self.sql(
            f"UPDATE tables SET state = '{_DAMAGE}' || state"
            f" WHERE {busy} AND id = (SELECT min(id) FROM tables WHERE {busy}) RETURNING id"
        )
        return rows[0].id if rows else None

    async def tables(self) -> dict[str, Table]:
        """The last state of every table there has been."""
        rows = await self.sql("SELECT id, state FROM soak_closed UNION ALL SELECT id, state FROM tables")
        return {id_: _table(state) for id_, state in rows}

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
    return codec.TABLE.load(state.removeprefix(_DAMAGE))
