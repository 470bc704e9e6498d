"""How fast the bot may write to one chat. Every send, edit and delete is paced here."""

from typing import NamedTuple

from bot.clock import MINUTE

_BURST = 3
_SLOW_BURST = 5
"""Where the pace is slow, as in a group, a lobby needs more in hand. It is spent at about one a second."""
_ONE_A_SECOND = 1.05
_WINDOW = MINUTE + 1  # A second to spare, since Telegram's minute is not ours.
_SLOWER = 1.8  # Two steps take a private chat's pace down to a group's.
_SLOWEST = 10.0
_SLOWED_FOR = 10 * MINUTE


class Waits(NamedTuple):
    """Seconds until a call may be made."""

    leaving_a_reserve: float
    at_the_pace: float


class Budget:
    """A short burst and then an even pace, and never more than `rate` calls in any minute."""

    def __init__(self, rate: float, busy_until: float) -> None:
        """An earlier sender may have used up the burst as late as `busy_until`."""
        self._burst = max(1, min(_BURST if rate >= MINUTE else _SLOW_BURST, int(rate // 4)))
        self._usual = self._interval = _WINDOW / (int(rate) - self._burst + 1)
        self._burst_back_at = busy_until + self._burst * self._interval
        self._rush_over_at = self._held_until = self._slowed_at = float("-inf")

    def waits(self, now: float) -> Waits:
        rush_allows_at = self._rush_over_at - (_BURST - 1) * min(_ONE_A_SECOND, self._interval)

        def leaving(calls: int) -> float:
            burst_allows_at = self._burst_back_at - (self._burst - 1 - calls) * self._interval
            return max(burst_allows_at, rush_allows_at, self._held_until) - now

        return Waits(leaving(max(self._burst - 2, 1) if self._burst > 1 else 0), leaving(0))

    def flood_wait(self, now: float) -> float:
        """Seconds until the next call, if the wait is of Telegram's making."""
        return self.waits(now).at_the_pace if now < self._slowed_at + _SLOWED_FOR else 0.0

    def spend(self, now: float) -> None:
        """Called when the reply is in, which is never before Telegram counted the call."""
        if now > self._slowed_at + _SLOWED_FOR:
            self._interval = self._usual
        self._burst_back_at = max(self._burst_back_at, now) + self._interval
        self._rush_over_at = max(self._rush_over_at, now) + min(_ONE_A_SECOND, self._interval)

    def slow_down(self, now: float, retry_after: float = 0.0) -> None:
        """Telegram refused a call for flooding, or held it back instead."""
        self._slowed_at = self._held_until = now + retry_after
        self._interval = max(self._usual, min(self._interval * _SLOWER, _SLOWEST))
        self._burst_back_at = max(self._burst_back_at, self._held_until + (self._burst - 1) * self._interval)
