"""Telling the other workers at once which tables have changed, by PostgreSQL's LISTEN and NOTIFY.

It is a short cut, sent after the commit. What it loses, a look at the rows finds a few seconds later.
"""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from bot.clock import Clock
from bot.storage.database import postgres
from bot.storage.database.engine import describe
from bot.storage.database.transaction import Changes

log = logging.getLogger(__name__)

_CHANNEL = "durak_tables"
_TABLES_A_NOTICE = 300  # A payload holds 8,000 bytes.
_NOTIFY = f"SELECT pg_notify('{_CHANNEL}', $1)"


class Notifications:
    def __init__(self, location: str, clock: Clock, heard: Callable[[str, int], None]) -> None:
        """`heard` is given a table's id and its new version."""
        self._arguments, self._clock, self._heard = postgres.connect_arguments(location), clock, heard
        self._untold: dict[str, int] = {}
        self._wake = asyncio.Event()

    def notice(self, changes: Changes) -> None:
        if changes.screens:
            self._untold |= {table.id: table.version for table, _ in changes.screens}
            self._wake.set()

    async def run(self) -> None:
        import asyncpg  # type: ignore[import-untyped]  # It is an extra, and has no annotations.

        while True:
            try:
                connection = await asyncpg.connect(**self._arguments)
                try:
                    await self._exchange(connection)
                finally:
                    connection.terminate()
            except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError) as error:
                log.debug("Notifications between workers are interrupted: %s", describe(error))
            self._untold = {}
            await self._clock.sleep(1)

    async def _exchange(self, connection: Any) -> None:
        def receive(_connection: object, sender: int, _channel: str, payload: str) -> None:
            for entry in payload.split() if sender != connection.get_server_pid() else ():
                id_, _, version = entry.partition(":")
                self._heard(id_, int(version))

        connection.add_termination_listener(lambda _: self._wake.set())
        await connection.add_listener(_CHANNEL, receive)
        while not connection.is_closed():
            await self._wake.wait()
            self._wake.clear()
            entries, self._untold = [f"{id_}:{version}" for id_, version in self._untold.items()], {}
            for start in range(0, len(entries), _TABLES_A_NOTICE):
                await connection.execute(_NOTIFY, " ".join(entries[start : start + _TABLES_A_NOTICE]))
