"""The bot's database, read from outside."""

import contextlib
import json
from collections.abc import AsyncIterator
from typing import Any

import aiosqlite
from sqlalchemy import NullPool, Row, make_url, text
from sqlalchemy.ext.asyncio import create_async_engine


class Database:
    def __init__(self, location: str, *, pooled: bool = True) -> None:
        """A `pooled` one keeps its connections until it is closed."""
        self.location, self.is_postgres = location, "://" in location
        url = make_url(location if self.is_postgres else f"sqlite:///{location}?timeout=30")
        driver = "postgresql+asyncpg" if self.is_postgres else "sqlite+aiosqlite"
        pool = None if pooled else NullPool
        self._engine = create_async_engine(url.set(drivername=driver), poolclass=pool, pool_pre_ping=self.is_postgres)

    async def close(self) -> None:
        await self._engine.dispose()

    async def sql(self, statement: str, **parameters: object) -> list[Row[*tuple[Any, ...]]]:
        async with self._engine.begin() as connection:
            result = await connection.execute(text(statement), parameters)
            return list(result) if result.returns_rows else []

    async def records(self) -> list[Any]:
        """Of the finished games, oldest first."""
        return [json.loads(record) for (record,) in await self.sql("SELECT record FROM games ORDER BY finished_at")]

    async def moves(self) -> Any:
        """Of the one game in progress."""
        [(state,)] = await self.sql("SELECT state FROM tables WHERE stage = 'playing'")
        return json.loads(state)["game"]["moves"]

    async def seats(self) -> Any:
        """At the one open table."""
        [(state,)] = await self.sql("SELECT state FROM tables WHERE venue IS NOT NULL")
        return json.loads(state)["seats"]

    async def parked(self) -> int:
        """How many updates are stored and not yet handled."""
        return len(await self.sql("SELECT 1 FROM parked"))

    async def idle(self) -> bool:
        """No update is parked, and no message waits to be sent or edited."""
        work = "SELECT 1 FROM screens WHERE wanted > shown UNION SELECT 1 FROM replies UNION SELECT 1 FROM parked"
        return not await self.sql(work)

    async def nothing_due(self, before: float, date: float = 0) -> bool:
        due = "SELECT 1 FROM tables WHERE due_at < :before OR due_date < :date"
        return not await self.sql(due, before=before, date=date)

    @contextlib.asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        """Another program holds the SQLite file's write lock."""
        async with aiosqlite.connect(self.location, isolation_level=None, timeout=30) as other:
            await other.execute("BEGIN IMMEDIATE")
            yield
