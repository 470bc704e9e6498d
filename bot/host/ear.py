"""Whether the bot is hearing Telegram. The intake keeps this up to date, and the clocks depend on it."""

import asyncio

from bot.clock import Clock
from bot.tables.clocks import Hearing

_UNHEALTHY_AFTER = 5.0


class Ear:
    def __init__(self, clock: Clock) -> None:
        self.hearing = Hearing()
        self.gaps = 0
        self.hurried = asyncio.Event()
        """Set when the intake should find out at once whether any update is waiting."""
        self._clock = clock
        self._failing_since: float | None = float("-inf")

    @property
    def healthy(self) -> bool:
        return self._failing_since is None or self._clock.ticks() - self._failing_since < _UNHEALTHY_AFTER

    def connected(self) -> None:
        self._failing_since = None

    def failed(self) -> None:
        if self._failing_since is None:
            self._failing_since = self._clock.ticks()
        self.gap()

    def gap(self) -> None:
        self.gaps += 1
        self.hearing = Hearing()

    def caught_up(self, until: float, gaps: int) -> None:
        """All that was sent before `until` is handled. `gaps` is the count when that was asked."""
        if gaps == self.gaps:
            self.hearing = Hearing(self.hearing.since or self._clock.now(), max(until, self.hearing.until))
