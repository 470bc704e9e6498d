"""Time, behind one object so that tests can move it. Instants and durations are seconds."""

import asyncio
import time
from collections.abc import Callable
from typing import NamedTuple

MINUTE = 60.0
HOUR = 60 * MINUTE
DAY = 24 * HOUR

LONG_GAP = 10.0
"""After a longer interruption, players get time to find their place again."""
_FROZEN_AFTER = 3.0


class Check(NamedTuple):
    """When the bot asked for waiting updates."""

    at: float
    stops: int


class GameClock:
    """The time that every table's deadlines are kept in. It runs only while taps can reach the bot.

    So an outage, a restart or a frozen process costs nobody any time, and the host's wall clock plays no part.
    It starts stopped, and must be read about once a second: a longer silence means that the process was frozen.
    """

    def __init__(self, ticks: Callable[[], float]) -> None:
        self.handled_until = 0.0
        """Every move that was tapped before then has been handled."""
        self.resumed_at = 0.0
        """When the last long gap ended."""
        self.check_wanted = asyncio.Event()
        """Set to have the intake find out at once whether Telegram is there, and whether a tap is waiting."""
        self._ticks = ticks
        self._seconds, self._read_at, self._really_read_at = 0.0, ticks(), time.monotonic()
        self._stopped_at: float | None = ticks()
        self._stops = 0

    @property
    def running(self) -> bool:
        return self._stopped_at is None

    def now(self) -> float:
        ticks, real = self._ticks(), time.monotonic()
        if self.running and real - self._really_read_at > _FROZEN_AFTER:
            self._stopped_at, self._stops = self._read_at, self._stops + 1
            self.check_wanted.set()
        if self.running:
            self._seconds += ticks - self._read_at
        self._read_at, self._really_read_at = ticks, real
        return self._seconds

    def catch_up_to(self, seconds: float, resumed_at: float) -> None:
        """Take over the readings of an earlier run, or of a worker that is ahead."""
        self._seconds, self.resumed_at = max(self.now(), seconds), max(self.resumed_at, resumed_at)

    def stop(self, gap_so_far: float = 0.0) -> None:
        self.now()
        began = self._read_at - gap_so_far
        self._stopped_at = began if self._stopped_at is None else min(began, self._stopped_at)
        self._stops += 1

    def begin_check(self) -> Check:
        return Check(self.now(), self._stops)

    def end_check(self, check: Check, in_transit: float = 0.0) -> None:
        """All that was waiting when `check` began has been handled. That ends a gap, unless one began since."""
        now = self.now()
        if check.stops == self._stops:
            if self._stopped_at is not None and self._read_at - self._stopped_at > LONG_GAP:
                self.resumed_at = now
            self._stopped_at, self.handled_until = None, max(self.handled_until, check.at - in_transit)


class Clock:
    def __init__(self) -> None:
        self.game = GameClock(self.ticks)

    def date(self) -> float:
        """UTC epoch seconds. The host may set this back or ahead at any moment."""
        return time.time()

    def ticks(self) -> float:
        """Seconds that never jump, for rates and pauses."""
        return time.monotonic()

    async def wait(self, event: asyncio.Event, seconds: float) -> None:
        """Sleep until `event` is set or the time is up, and clear the event."""
        timer = asyncio.get_running_loop().call_later(seconds, event.set)
        try:
            await event.wait()
        finally:
            timer.cancel()
        event.clear()

    async def sleep(self, seconds: float) -> None:
        await self.wait(asyncio.Event(), seconds)
