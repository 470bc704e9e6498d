"""Flood limits: one budget a chat, shared by sends, edits and deletes. A refused call spends nothing."""

import math
from collections import defaultdict, deque
from collections.abc import Callable

from bot.tools.sandbox.errors import too_many_requests

WINDOW = 60


class Flood:
    """`group` and `private` are calls a minute, `burst` is calls at once; `None` lifts a limit."""

    def __init__(self, now: Callable[[], float]) -> None:
        self.group: int | None = None
        self.private: int | None = None
        self.burst: int | None = None
        self.hold = 0  # Waits of up to this many seconds in all are slept through, and give no 429.
        self._now = now
        self._recent: defaultdict[int, deque[float]] = defaultdict(deque)
        self._rested_at: dict[int, float] = {}

    def enable(self) -> None:
        self.group, self.private, self.burst = 20, 60, 5

    def disable(self) -> None:
        self.group = self.private = self.burst = None

    def spend(self, chat_id: int) -> None:
        limit = self.private if chat_id > 0 else self.group
        if limit is None and self.burst is None:
            return
        now = self._now()
        recent = self._recent[chat_id]
        while recent and recent[0] <= now - WINDOW:
            recent.popleft()
        # Each call runs up a debt of one second, and a chat may owe `burst` of them.
        rested_at = max(self._rested_at.get(chat_id, now), now) + 1
        wait = 0.0 if self.burst is None else rested_at - now - self.burst
        if limit is not None and len(recent) >= limit:
            wait = max(wait, recent[-limit] + WINDOW - now)
        if wait > 0:
            raise too_many_requests(math.ceil(wait))
        recent.append(now)
        if self.burst is not None:
            self._rested_at[chat_id] = rested_at
