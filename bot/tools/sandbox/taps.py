"""A press of a button, and the bot's answer to it."""

import asyncio
import time
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TapAnswer:
    text: str = ""
    alert: bool = False
    url: str | None = None


class Tap:
    def __init__(self, query_id: str, user_id: int, chat_id: int, data: str, at: float) -> None:
        self.id = query_id
        self.user_id = user_id
        self.chat_id = chat_id
        self.data = data
        self.at = at
        self.answer: TapAnswer | None = None
        self.latency: float | None = None  # Real seconds, whatever the sandbox's clock does.
        self._pressed = time.perf_counter()
        self._answered = asyncio.Event()

    def resolve(self, answer: TapAnswer) -> None:
        self.answer = answer
        self.latency = time.perf_counter() - self._pressed
        self._answered.set()

    async def answered(self, timeout: float = 5) -> TapAnswer:
        async with asyncio.timeout(timeout):
            await self._answered.wait()
        assert self.answer is not None
        return self.answer
