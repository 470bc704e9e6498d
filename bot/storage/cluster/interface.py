"""What a process needs from the others on its database. `lone_process.py` and `worker.py` each provide it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database.transaction import Transaction

SEND_MARGIN = 2.5
"""Sending stops this long before a lease ends, so that the last calls land and are recorded within it."""


@dataclass(eq=False)
class Lease:
    """One unbroken hold on a shard."""

    until: float
    """In `time.monotonic` seconds, since the lease runs on the database's clock, which tests do not move."""
    busy_until: float
    """When an earlier sender may last have written to these chats, in ticks."""
    repainted: bool = False
    closing: bool = False

    def allows_sending(self) -> bool:
        return not self.closing and self.until - time.monotonic() > SEND_MARGIN


class Intervals(NamedTuple):
    """The most seconds between two looks at the rows, for what no commit in this process tells of."""

    screens: float
    deadlines: float
    game_clock: float


class Cluster(Protocol):
    @property
    def intervals(self) -> Intervals: ...

    @property
    def leases(self) -> dict[int, Lease]:
        """The shards whose chats this process sends to. A chat's budget needs a single sender."""

    async def join(self) -> None: ...

    async def run(self) -> None: ...

    async def leave(self) -> None: ...

    async def until_work_may_wait(self) -> None:
        """Returns at once, unless the rows are known to hold no parked update and no unfinished erasure."""

    def share_tap(self, tx: Transaction, tap: str) -> None:
        """The second tap of a double tap may reach another process."""

    async def shared_taps(self, sql: AsyncConnection) -> Sequence[str]:
        """Those shared since the last call."""

    async def exchange_changes(self, heard: Callable[[str, int], None]) -> None:
        """Tells the others which tables change here, and gives `heard` the id and version of each that they change."""
