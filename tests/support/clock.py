"""A clock that tests move."""

import asyncio
import time

from bot.clock import Clock


class MovableClock(Clock):
    """Runs `speed` times as fast as the real one (set it before the bot starts), and can skip ahead."""

    def __init__(self) -> None:
        self.speed = 1.0
        self._began, self._epoch = time.monotonic(), time.time()
        self._skipped = 0.0
        self._waiting: dict[asyncio.Event, float] = {}
        self._sleeping: set[asyncio.Event] = set()
        super().__init__()

    def ticks(self) -> float:
        return (time.monotonic() - self._began) * self.speed + self._skipped

    def date(self) -> float:
        return self._epoch + self.ticks()

    def set_date(self, epoch_seconds: float) -> None:
        """The host's wall clock is set. No time passes."""
        self._epoch = epoch_seconds - self.ticks()
        self.advance(0)

    def advance(self, seconds: float) -> None:
        self._skipped += seconds
        for event in self._waiting:
            event.set()

    def nudge(self) -> None:
        """Wake the loops that look for work several times a second. No time passes, and no sleep is cut short."""
        for event, seconds in self._waiting.items():
            if seconds < 0.3 and event not in self._sleeping:
                event.set()

    async def wait(self, event: asyncio.Event, seconds: float) -> None:
        self._waiting[event] = seconds
        try:
            await super().wait(event, seconds / self.speed)
        finally:
            self._waiting.pop(event, None)

    async def sleep(self, seconds: float) -> None:
        self._sleeping.add(event := asyncio.Event())
        try:
            await self.wait(event, seconds)
        finally:
            self._sleeping.discard(event)
