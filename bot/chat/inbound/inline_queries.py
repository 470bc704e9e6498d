"""Answers what people type after the bot's name. A query comes for every few letters, so it stores nothing."""

import asyncio
import contextlib
import logging
from typing import Any

from telegram import InlineQuery

from bot.chat.api import Api
from bot.chat.api_errors import ApiError
from bot.chat.handlers import parsing, typed_times
from bot.chat.inbound.updates import author_of
from bot.chat.keyboard_json import keyboard_json
from bot.chat.screens import inline
from bot.chat.screens.content import BotInfo
from bot.i18n import Words, words_in
from bot.model.options import PRESETS, Options
from bot.model.people import Author
from bot.service.lobby.inline import host
from bot.service.unit_of_work import Service
from bot.storage.database.engine import Unavailable
from bot.wording.rules import game_name, rules_line

log = logging.getLogger(__name__)

_UNLESS_TYPED = (PRESETS["podkidnoy"], PRESETS["perevodnoy"])
_CACHE_SECONDS = 10
"""Short, so that a change of language or of who is served soon shows."""
_TIMEOUT = 4.0


class InlineQueries:
    """One of a person's queries is answered at a time, and of those that come meanwhile only the last."""

    def __init__(self, api: Api, service: Service, bot: BotInfo, tasks: asyncio.TaskGroup) -> None:
        self._api, self._service, self._bot, self._tasks = api, service, bot, tasks
        self._latest: dict[int, InlineQuery] = {}

    def add(self, raw: Any) -> None:
        query = InlineQuery.de_json(raw)
        if author := author_of(query.from_user):
            if author.id not in self._latest:
                self._tasks.create_task(self._serve(author))
            self._latest[author.id] = query

    async def _serve(self, author: Author) -> None:
        answered = None
        while (query := self._latest[author.id]) is not answered:
            try:
                with contextlib.suppress(ApiError, Unavailable):  # Their next letter asks again.
                    await self._answer(query, author)
            except Exception:
                log.exception("An inline query could not be answered.")
            answered = query
        del self._latest[author.id]

    async def _answer(self, query: InlineQuery, author: Author) -> None:
        language, may_offer = await host(self._service, author)
        words = words_in(language)
        answer: dict[str, object] = {"inline_query_id": query.id, "cache_time": _CACHE_SECONDS, "is_personal": True}
        if may_offer:
            answer["results"] = self._results(query.query, author.id, words)
        else:  # The private chat says why.
            answer |= {"results": [], "button": {"text": words.plain("inline-not-for-you"), "start_parameter": "game"}}
        await self._api.post("answerInlineQuery", answer, timeout=_TIMEOUT)

    def _results(self, typed: str, host: int, words: Words) -> list[dict[str, object]]:
        rules, left_out = parsing.rules(typed)
        games = [Options().with_changes(rules)] if rules else _UNLESS_TYPED
        remark = [words.plain("inline-left-out", words=left_out)] if left_out else []
        if typed_times.speaks_of_time(typed):
            remark = [words.plain("inline-no-time")]
        results: list[dict[str, object]] = []
        for number, options in enumerate(games):
            content = inline.offer(host, options, words, self._bot)
            results.append(
                {
                    "type": "article",
                    "id": str(number),
                    "title": words.plain("inline-offer", game=game_name(options, words)),
                    "description": "\n".join([*remark, rules_line(options, words, self._bot.timing)]),
                    "input_message_content": {"message_text": content.html, "parse_mode": "HTML"},
                    "reply_markup": keyboard_json(content.keyboard),
                }
            )
        return results
