"""Inline mode: what someone types after the bot's name, and the bot's answer to it."""

import asyncio
from dataclasses import dataclass

from bot.tools.sandbox.messages import Chat, MessageBody


@dataclass(frozen=True, slots=True)
class InlineResult:
    title: str
    description: str
    content: MessageBody


@dataclass(frozen=True, slots=True)
class InlineAnswer:
    results: tuple[InlineResult, ...]
    button: str | None = None
    """The label of the one above the results."""


class InlineQuery:
    def __init__(self, query_id: str, user_id: int, chat: Chat, text: str, at: float) -> None:
        self.id, self.user_id, self.chat, self.text, self.at = query_id, user_id, chat, text, at
        self.answer: InlineAnswer | None = None
        self._answered = asyncio.Event()

    def resolve(self, answer: InlineAnswer) -> None:
        self.answer = answer
        self._answered.set()

    async def answered(self, timeout: float = 5) -> InlineAnswer:
        async with asyncio.timeout(timeout):
            await self._answered.wait()
        assert self.answer is not None
        return self.answer


class AnswerCache:
    """Telegram repeats an answer without asking the bot, and to anyone unless it is personal."""

    def __init__(self) -> None:
        self._kept: dict[tuple[str, int | None], tuple[InlineAnswer, float]] = {}

    def keep(self, query: InlineQuery, answer: InlineAnswer, seconds: int, *, personal: bool) -> None:
        self._kept = {key: kept for key, kept in self._kept.items() if kept[1] > query.at}
        self._kept[query.text, query.user_id if personal else None] = answer, query.at + seconds

    def find(self, query: InlineQuery) -> InlineAnswer | None:
        found = filter(None, (self._kept.get((query.text, user)) for user in (query.user_id, None)))
        return next((answer for answer, until in found if until > query.at), None)
