"""Time, behind one object so that tests can move it. Instants are UTC epoch seconds; durations are seconds."""

import asyncio
import contextlib
import time

MINUTE = 60.0
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Clock:
    def __init__(self) -> None:
        self._offset = 0.0

    def now(self) -> float:
        return time.time() + self._offset

    def align(self, now: float) -> None:
        """Follow another clock, so that all workers keep their database's time."""
        self._offset = now - time.time()

    def ticks(self) -> float:
        """Seconds that never step back, for budgets and leases."""
        return time.monotonic()

    async def wait(self, event: asyncio.Event, seconds: float) -> None:
        """Sleep until `event` is set or the time is up, and clear the event."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await event.wait()
        event.clear()

    async def sleep(self, seconds: float) -> None:
        await self.wait(asyncio.Event(), seconds)
