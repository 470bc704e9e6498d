"""The wait loop. It polls, in real seconds, because a predicate may look at anything."""

import asyncio
import inspect
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, overload

T = TypeVar("T")

PATIENCE = 20.0


@overload
async def within(predicate: Callable[[], Awaitable[T | None]], seconds: float, *, every: float = ...) -> T | None: ...
@overload
async def within(predicate: Callable[[], T | None], seconds: float, *, every: float = ...) -> T | None: ...
async def within(predicate: Callable[[], Any], seconds: float, *, every: float = 0.05) -> Any:
    """The predicate's first true value, or None once the time is up. Cheap enough for hundreds to wait in."""
    deadline = time.monotonic() + seconds
    while True:
        value = predicate()
        found = await value if inspect.iscoroutine(value) else value
        if found or time.monotonic() >= deadline:
            return found or None
        await asyncio.sleep(every)


async def until(predicate: Callable[[], T | None], timeout: float = PATIENCE, *, every: float = 0.003) -> T:
    """The same, for what must happen."""
    found: T | None = await within(predicate, timeout, every=every)
    if found is None:
        raise TimeoutError(f"It did not happen within {timeout:g} s.")
    return found
