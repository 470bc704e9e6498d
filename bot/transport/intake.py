"""From a raw update to its commit, and then to the tap's answer.

`submit` gives a future that is done only once the update is safe in the database, or can never matter.
Updates from one chat are handled in order, and those from different chats never wait for each other.
"""

import asyncio
import logging
import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from telegram import ChatMember, Update

from bot.clock import Clock
from bot.handlers.call import Answer, AskTelegram, Call, Services, Standing
from bot.handlers.command import Command
from bot.handlers.incoming import Incoming, Talk, TooFast
from bot.handlers.press import Press
from bot.host.hosting import Host
from bot.metrics import Metrics
from bot.screens.words import language_for, words_in
from bot.storage.database import Unavailable
from bot.storage.transaction import Needs, Transaction, UpdateKey
from bot.transport.api import Api, ApiError
from bot.transport.budget import Allowance

log = logging.getLogger(__name__)

_ANSWER_LENGTH = 200
_ANSWER_ATTEMPTS = 3
_LOOKUP_SECONDS = 3.0
_PRESSED_MESSAGE = ("message_id", "date", "chat", "message_thread_id", "is_topic_message", "reply_to_message")


class Intake:
    def __init__(
        self,
        api: Api,
        services: Services,
        host: Callable[[Transaction], Host],
        allowance: Allowance,
        clock: Clock,
        metrics: Metrics,
        tasks: asyncio.TaskGroup,
    ) -> None:
        self._api, self._services, self._host, self._allowance = api, services, host, allowance
        self._clock, self._metrics, self._tasks = clock, metrics, tasks
        self._in_flight: dict[UpdateKey, tuple[asyncio.Future[None], asyncio.Task[None]]] = {}
        self._last_in_chat: dict[int, asyncio.Future[None]] = {}

    @property
    def in_flight(self) -> int:
        return len(self._in_flight)

    @property
    def stuck(self) -> bool:
        return self._services.store.failing and bool(self._last_in_chat)

    def submit(self, raw: Any) -> asyncio.Future[None]:
        safe: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        parsed = self._parse(raw)
        if parsed is None:
            safe.set_result(None)
            return safe
        key, incoming = parsed
        if key in self._in_flight:
            return self._in_flight[key][0]
        task = self._tasks.create_task(self._take(key, incoming, safe))
        task.add_done_callback(lambda _: self._in_flight.pop(key))
        self._in_flight[key] = (safe, task)
        return safe

    async def drain(self, seconds: float) -> None:
        if self._in_flight:
            await asyncio.wait([task for _, task in self._in_flight.values()], timeout=seconds)

    def _parse(self, raw: Any) -> tuple[UpdateKey, Incoming] | None:
        try:
            if (query := raw.get("callback_query")) and (message := query.get("message")):
                # The pressed message comes whole, and to parse its keyboard would cost more than the move.
                query["message"] = {field: message[field] for field in _PRESSED_MESSAGE if field in message}
            update = Update.de_json(raw, self._api.bot)
            incoming = Incoming.of(update, self._services.site.username)
            if incoming is None:
                return None
            mark = f"{incoming.origin.query} {incoming.origin.chat} {update.message and update.message.id}"
            return (int(update.update_id), zlib.crc32(mark.encode())), incoming
        except Exception as error:  # Whatever is wrong with it, it must not hold up the others.
            log.warning("An update that cannot be parsed was skipped (%s).", type(error).__name__)
            return None

    async def _take(self, key: UpdateKey, incoming: Incoming, safe: asyncio.Future[None]) -> None:
        received = self._clock.ticks()
        call, answer = None, Answer()
        try:
            excess = self._excess(incoming)
            if not excess:
                call = await self._in_order(key, incoming, safe)
            elif excess == 1 and isinstance(incoming.what, Command):  # One refusal, not one for each.
                await self._in_order(key, replace(incoming, what=TooFast()), safe)
            else:
                answer = self._refusal("too-fast", incoming)
        except Exception:
            log.exception("Update %d failed, and changed nothing.", key[0])
            answer = self._refusal("went-wrong", incoming)
        safe.set_result(None)
        try:
            if call:
                answer = call.answer if isinstance(call.answer, Answer) else await call.answer()
            if incoming.origin.query:
                await self._answer(incoming.origin.query, answer)
                self._metrics.tap_seconds.observe(self._clock.ticks() - received)
            if call and call.afterwards:
                await call.afterwards()
        except Exception:
            log.exception("Update %d was handled, but its answer failed.", key[0])

    def _excess(self, incoming: Incoming) -> int:
        if not isinstance(incoming.what, Press | Command | Talk):
            return 0
        return self._allowance.excess(incoming.user.id if incoming.user else incoming.origin.chat or 0)

    async def _in_order(self, key: UpdateKey, incoming: Incoming, safe: asyncio.Future[None]) -> Call | None:
        chat = incoming.origin.chat or (incoming.user.id if incoming.user else 0)
        earlier, self._last_in_chat[chat] = self._last_in_chat.get(chat), safe
        try:
            if earlier:
                await asyncio.shield(earlier)
            return await self._commit(key, incoming)
        finally:
            if self._last_in_chat.get(chat) is safe:
                del self._last_in_chat[chat]

    async def _commit(self, key: UpdateKey, incoming: Incoming) -> Call | None:
        """None if the update was handled before."""
        standings: dict[tuple[int, int], Standing] = {}
        table = incoming.what.table if isinstance(incoming.what, Press) else None
        needs = Needs(table, incoming.user.id if incoming.user else None, key)
        while True:
            try:
                outcome = await self._services.store.write(
                    partial(self._handle, key, incoming, standings), needs
                )
            except Unavailable:
                await self._clock.sleep(0.5)
                continue
            if not isinstance(outcome, AskTelegram):
                return outcome
            standings[outcome.about] = await self._standing(*outcome.about)

    async def _handle(
        self, key: UpdateKey, incoming: Incoming, standings: dict[tuple[int, int], Standing], tx: Transaction
    ) -> Call | AskTelegram | None:
        if tx.was_handled(key):
            return None
        host = self._host(tx)
        try:
            call = await incoming.handle(host, self._services, standings)
        except AskTelegram as question:
            return question
        tx.mark_handled(key, host.now)
        return call

    async def _standing(self, chat: int, user: int) -> Standing:
        for _ in range(2):
            try:
                raw = await self._api.call(
                    "getChatMember", within=_LOOKUP_SECONDS, chat_id=chat, user_id=user
                )
            except ApiError as error:
                if error.passing:
                    continue
                return Standing.UNKNOWN
            return _standing_of(raw)
        return Standing.NO_ANSWER

    async def _answer(self, query: str, answer: Answer) -> None:
        # Cut by UTF-16 units, which is never more than Telegram's count of characters.
        text = answer.text.encode("utf-16-le")[: 2 * _ANSWER_LENGTH].decode("utf-16-le", "ignore")
        parameters = {"text": text or None, "show_alert": answer.alert or None, "url": answer.url}
        for _ in range(_ANSWER_ATTEMPTS):
            try:
                await self._api.call("answerCallbackQuery", within=4.0, callback_query_id=query, **parameters)
            except ApiError as error:
                if error.passing and error.retry_after < 5:
                    await self._clock.sleep(error.retry_after or 0.2)
                    continue
                log.debug("A tap could not be answered: %s", error)
            return

    def _refusal(self, key: str, incoming: Incoming) -> Answer:
        code = incoming.user.language_code if incoming.user else None
        return Answer(words_in(language_for(code, self._services.language)).plain(key))


def _standing_of(member: dict[str, Any]) -> Standing:
    """Read from the raw reply, since the library refuses a member that lacks any field it knows of."""
    match member.get("status"):
        case ChatMember.OWNER | ChatMember.ADMINISTRATOR:
            return Standing.ANONYMOUS_ADMIN if member.get("is_anonymous") else Standing.ADMIN
        case ChatMember.BANNED:
            return Standing.BANNED
        case ChatMember.LEFT:
            return Standing.OUTSIDER
    return Standing.MEMBER if member.get("is_member", True) else Standing.OUTSIDER
