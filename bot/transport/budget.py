"""How fast the bot may write to a chat, and how fast a person may write to the bot."""

from collections import Counter

from bot.clock import MINUTE, Clock

_BURST = 3
_SLOW_BURST = 5
"""Where the pace is slow, as in a group, a lobby needs more in hand. It is spent at about one a second."""
_ONE_A_SECOND = 1.05
_WINDOW = MINUTE + 1  # A second to spare, since Telegram's minute is not ours.
_SLOWER = 1.8  # Two steps take a private chat's pace down to a group's.
_SLOWEST = 10.0
_SLOWED_FOR = 10 * MINUTE
_LONGEST_PAUSE = 5.0


class Budget:
    """A short burst and then an even pace, which together never pass `rate` calls in any minute."""

    def __init__(self, rate: float, busy_until: float) -> None:
        """An earlier sender may have used up the burst as late as `busy_until`."""
        self._burst = max(1, min(_BURST if rate >= MINUTE else _SLOW_BURST, int(rate // 4)))
        self._usual = self._interval = _WINDOW / (rate - self._burst + 1)
        self._rested_at = busy_until + self._burst * self._interval
        self._calm_at = self.flood_ends = self._held_until = float("-inf")
        self._troubles = 0

    def wait(self, now: float, *, urgent: bool) -> float:
        """Seconds until the next call. What is not urgent leaves some of the burst for what is."""
        ahead = self._burst - 1 if urgent else int(self._burst > 2)
        in_a_rush = self._calm_at - (_BURST - 1) * min(_ONE_A_SECOND, self._interval)
        return max(self._rested_at - ahead * self._interval, in_a_rush, self._held_until) - now

    def spend(self, now: float) -> None:
        """Called when the reply is in, which is never before Telegram counted the call."""
        if now > self.flood_ends + _SLOWED_FOR:
            self._interval = self._usual
        self._rested_at = max(self._rested_at, now) + self._interval
        self._calm_at = max(self._calm_at, now) + min(_ONE_A_SECOND, self._interval)

    def went_through(self) -> None:
        self._troubles = 0

    def flooded(self, now: float, retry_after: float) -> None:
        self.flood_ends = self._held_until = now + retry_after
        self._interval = max(self._usual, min(self._interval * _SLOWER, _SLOWEST))
        self._rested_at = max(self._rested_at, self._held_until + (self._burst - 1) * self._interval)

    def troubled(self, now: float) -> None:
        self._held_until = now + min(0.2 * 2**self._troubles, _LONGEST_PAUSE)
        self._troubles = min(self._troubles + 1, 10)


class Allowance:
    """Each person's taps and commands, counted in minutes that start with their first."""

    def __init__(self, rate: int, clock: Clock) -> None:
        self._rate, self._clock = rate, clock
        self._began: dict[int, float] = {}
        self._used: Counter[int] = Counter()

    def excess(self, user: int) -> int:
        """Count one more, and return by how many that passes the rate."""
        now = self._clock.ticks()
        while self._began and now - self._began[oldest := next(iter(self._began))] >= MINUTE:
            del self._began[oldest], self._used[oldest]
        self._began.setdefault(user, now)
        self._used[user] += 1
        return max(0, self._used[user] - self._rate)
