"""How fast a person, and a whole chat, may tap and write. Beyond that they are refused without the database."""

from collections import Counter
from typing import NamedTuple

from bot.chat.inbound.updates import Envelope
from bot.clock import MINUTE, Clock

CHAT_RATE = 600
"""A minute, unless the operator lets one person have over half of that."""
_CHAT_BURST = 6.0
"""A chat may use this many seconds of its rate at once."""


class Excess(NamedTuple):
    reason: str
    first: bool
    """The first in a while, and so worth a message."""


class RateLimits:
    def __init__(self, user_rate: int, clock: Clock) -> None:
        self._user_rate, self._clock = user_rate, clock
        self._interval = MINUTE / max(CHAT_RATE, 2 * user_rate)
        self._minute_began: dict[int, float] = {}
        self._used: Counter[int] = Counter()
        self._full_again_at: dict[tuple[int, int | None], float] = {}
        self._told: set[int] = set()
        self._tidy_at = 0.0

    def check(self, update: Envelope, *, seated: bool) -> Excess | None:
        """Count one more. Someone `seated` at the table they tap has a share to themselves, apart from the crowd's."""
        now = self._clock.ticks()
        self._forget_the_past(now)
        self._minute_began.setdefault(update.user, now)
        self._used[update.user] += 1
        if (used := self._used[update.user]) > self._user_rate:
            return Excess("too-fast", first=used == self._user_rate + 1)
        share = (update.chat, update.user if seated else None)  # A token bucket, kept as the time when it is full.
        full_again_at = max(self._full_again_at.get(share, now), now) + self._interval
        if full_again_at - now <= _CHAT_BURST + 1e-6:
            self._full_again_at[share] = full_again_at
            return None
        first = not update.tap and update.chat not in self._told
        if first:
            self._told.add(update.chat)
        return Excess("too-busy", first)

    def _forget_the_past(self, now: float) -> None:
        while self._minute_began and now - self._minute_began[oldest := next(iter(self._minute_began))] >= MINUTE:
            del self._minute_began[oldest], self._used[oldest]
        if now > self._tidy_at:
            self._full_again_at = {share: at for share, at in self._full_again_at.items() if at > now}
            self._tidy_at, self._told = now + MINUTE, set()
