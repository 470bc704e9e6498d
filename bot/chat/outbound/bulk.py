"""Lets a group's call go out to hundreds of chats within Telegram's limit for bulk messages, and only to its members.

Each message waits for its turn in a task of its own, so its chat's other messages pass it.
"""

import asyncio
from collections.abc import Callable

from bot.clock import Clock
from bot.service.actor import LookUp
from bot.storage.cluster.interface import Cluster
from bot.storage.database.schema import SHARDS

BULK_A_SECOND = 20
"""Of all workers together. Telegram allows about 30."""
_ASK_AGAIN_AFTER = 30.0


class _Queue:
    """First come, first served. Time that is lost is not made up for by a burst."""

    def __init__(self, clock: Clock, cluster: Cluster) -> None:
        self._clock, self._cluster, self._lock = clock, cluster, asyncio.Lock()
        self._next_at = float("-inf")

    async def turn(self, still_wanted: Callable[[], bool]) -> None:
        async with self._lock:
            if still_wanted():
                if (wait := self._next_at - self._clock.ticks()) > 0:
                    await self._clock.sleep(wait)
                share = max(len(self._cluster.leases), 1) / SHARDS
                self._next_at = self._clock.ticks() + 1 / (BULK_A_SECOND * share)


class BulkGate:
    def __init__(self, clock: Clock, cluster: Cluster, look_up: LookUp) -> None:
        self._clock, self._look_up = clock, look_up
        self._look_ups, self._messages = _Queue(clock, cluster), _Queue(clock, cluster)

    async def is_member(self, group: int, user: int, still_wanted: Callable[[], bool]) -> bool:
        """Someone of whom Telegram will not say counts as gone."""
        while True:
            await self._look_ups.turn(still_wanted)
            if not still_wanted():
                return True
            if status := await self._look_up(group, user):
                return status.is_member
            await self._clock.sleep(_ASK_AGAIN_AFTER)

    async def turn(self, still_wanted: Callable[[], bool]) -> None:
        await self._messages.turn(still_wanted)
