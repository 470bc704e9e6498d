"""The rows that most batches need, as the last commit left them. With these at hand, a batch of taps reads nothing."""

from dataclasses import dataclass, field

from sqlalchemy import func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import updates
from bot.tables.people import Group, Person
from bot.tables.table import Table

_MOST_ROWS = 20_000
_COMMITS_BY_OTHERS = text("PRAGMA data_version")


@dataclass(repr=False)
class Memory:
    tables: dict[str, Table] = field(default_factory=dict)
    """Open ones only."""
    people: dict[int, Person | None] = field(default_factory=dict)
    groups: dict[int, Group | None] = field(default_factory=dict)
    blocked: frozenset[int] | None = None
    newest_update: float = float("inf")
    """No update with a higher id has been handled."""
    commits_by_others: int | None = None

    async def if_still_true(self, sql: AsyncConnection) -> "Memory":
        """Or else an empty one. Only SQLite can tell that nobody else has written since."""
        if sql.dialect.name != "sqlite":
            return Memory()
        commits = await sql.scalar(_COMMITS_BY_OTHERS)
        if commits == self.commits_by_others and len(self.tables) + len(self.people) + len(self.groups) < _MOST_ROWS:
            return self
        return Memory(newest_update=await sql.scalar(select(func.max(updates.c.id))) or 0, commits_by_others=commits)
