"""Long work on the event loop, done in slices so that no tap waits for it.

A thread would be worse: the loop would wait 5 ms for the interpreter's lock after each of its system calls.
"""

import asyncio
import time
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

_SLICE = 0.001
_SHARE = 1 / 5
"""Of the loop's time, for all such work together."""


class Pacer:
    def __init__(self) -> None:
        self._next_slice_at = 0.0

    async def collect(self, items: Iterable[T]) -> list[T]:
        """`list(items)`, for a generator that does some work for each."""
        found, began = [], time.monotonic()
        for item in items:
            found.append(item)
            if time.monotonic() - began >= _SLICE:
                await self._rest(began)
                began = time.monotonic()
        return found

    async def call(self, work: Callable[[], T]) -> T:
        """For work that cannot be sliced."""
        began, result = time.monotonic(), work()
        await self._rest(began)
        return result

    async def _rest(self, since: float) -> None:
        """In proportion to the work done since then. Those who rest wake one at a time."""
        now = time.monotonic()
        self._next_slice_at = max(self._next_slice_at, since) + (now - since) / _SHARE
        await asyncio.sleep(self._next_slice_at - now)
