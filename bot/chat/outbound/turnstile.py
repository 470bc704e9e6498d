"""Lets only a few chats start drawing in each turn of the event loop.

A tap takes about a dozen turns from its poll to its answer. If each of them held all the drawing that is due, a crowd's
screens would keep everyone's taps waiting. This way the screens wait, and their edits merge meanwhile.
"""

import asyncio
from collections import deque

_A_TURN = 16
"""Fewer would cost CPU: code that runs many times in a row stays in the processor's caches."""


class Turnstile:
    def __init__(self) -> None:
        self._passed = 0
        self._waiting: deque[asyncio.Future[None]] = deque()

    async def go_through(self) -> None:
        """First come, first served."""
        if self._passed < _A_TURN:
            self._count_one()
        else:
            self._waiting.append(place := asyncio.get_running_loop().create_future())
            await place

    def _count_one(self) -> None:
        if not self._passed:
            asyncio.get_running_loop().call_soon(self._next_turn)
        self._passed += 1

    def _next_turn(self) -> None:
        self._passed = 0
        while self._waiting and self._passed < _A_TURN:
            if not (place := self._waiting.popleft()).cancelled():
                place.set_result(None)
                self._count_one()
