"""From a raw update to its commit, and then to the tap's answer.

`submit` gives a future that is done only once the update is safe in the database, or can never matter.
Updates from one chat are handled in order. One that has to wait for Telegram is parked in the database
meanwhile, as are those behind it in its chat, so that it can be confirmed and holds up no other chat.
"""

import asyncio
import contextlib
import json
import logging
import zlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from telegram import Update

from bot.clock import Clock
from bot.handlers.call import Answer, AskTelegram, Call, Services, Standing
from bot.handlers.command import Command
from bot.handlers.incoming import Incoming, Talk
from bot.handlers.press import Press
from bot.host.hosting import Host
from bot.metrics import Metrics
from bot.screens.words import language_for, words_in
from bot.storage import inbox
from bot.storage.database import Unavailable
from bot.storage.transaction import Needs, Transaction, UpdateKey
from bot.tables.refusal import Refusal
from bot.transport import queries
from bot.transport.api import Api
from bot.transport.budget import Allowance

log = logging.getLogger(__name__)

T = TypeVar("T")

MOST_IN_FLIGHT = 1000
_ABANDONED_AFTER = 15.0
_PRESSED_MESSAGE = ("message_id", "date", "chat", "message_thread_id", "is_topic_message", "reply_to_message")


@dataclass(repr=False)
class _Entry:
    key: UpdateKey
    raw: Any
    incoming: Incoming
    parked: bool
    safe: asyncio.Future[None] = field(default_factory=asyncio.Future)
    handled: asyncio.Future[None] = field(default_factory=asyncio.Future)

    def confirm(self) -> None:
        if not self.safe.done():
            self.safe.set_result(None)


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
        self._in_flight: dict[UpdateKey, tuple[_Entry, asyncio.Task[None]]] = {}
        self._last_in_chat: dict[int, _Entry] = {}

    @property
    def full(self) -> bool:
        return len(self._in_flight) >= MOST_IN_FLIGHT

    @property
    def stuck(self) -> bool:
        return self._services.store.failing and bool(self._last_in_chat)

    def submit(self, raw: Any, *, parked: bool = False) -> asyncio.Future[None]:
        parsed = self._parse(raw)
        if parsed is None:
            ignored: asyncio.Future[None] = asyncio.Future()
            ignored.set_result(None)
            return ignored
        key, incoming = parsed
        if key not in self._in_flight:
            entry = _Entry(key, raw, incoming, parked)
            task = self._tasks.create_task(self._take(entry))
            task.add_done_callback(lambda _: self._in_flight.pop(key))
            self._in_flight[key] = (entry, task)
        return self._in_flight[key][0].safe

    def when_all_handled(self, then: Callable[[], None]) -> None:
        """Call `then` once every update submitted so far has had its effect."""
        if waiting := [entry.handled for entry, _ in self._in_flight.values() if not entry.handled.done()]:
            asyncio.gather(*waiting).add_done_callback(lambda _: then())
        else:
            then()

    async def resume_parked(self) -> None:
        """Take up what an earlier run left parked, and from then on what a dead worker leaves."""
        before = float("inf")
        while True:
            with contextlib.suppress(Unavailable):
                async with self._services.store.database.reading() as sql:
                    bodies = await inbox.parked_before(sql, before)
                for body in bodies:
                    with contextlib.suppress(ValueError):  # A damaged row stops no other.
                        self.submit(json.loads(body), parked=True)
            await self._clock.sleep(_ABANDONED_AFTER / 3)
            before = self._clock.now() - _ABANDONED_AFTER

    async def drain(self, seconds: float) -> None:
        if self._in_flight:
            await asyncio.wait([task for _, task in self._in_flight.values()], timeout=seconds)

    def _parse(self, raw: Any) -> tuple[UpdateKey, Incoming] | None:
        try:
            if (query := raw.get("callback_query")) and (message := query.get("message")):
                # The pressed message comes whole, and to parse its keyboard would cost more than the move.
                query["message"] = {name: message[name] for name in _PRESSED_MESSAGE if name in message}
            update = Update.de_json(raw, self._api.bot)
            incoming = Incoming.of(update, self._services.site.username)
            if incoming is None:
                return None
            mark = f"{incoming.origin.query} {incoming.origin.chat} {update.message and update.message.id}"
            return (int(update.update_id), zlib.crc32(mark.encode())), incoming
        except Exception as error:  # Whatever is wrong with it, it must not hold up the others.
            log.warning("An update that cannot be parsed was skipped (%s).", type(error).__name__)
            return None

    async def _take(self, entry: _Entry) -> None:
        received = self._clock.ticks()
        outcome = await self._decide(entry)
        entry.confirm()
        entry.handled.set_result(None)
        try:
            answer = outcome.answer if isinstance(outcome, Call) else outcome
            if query := entry.incoming.origin.query:
                answer = answer if isinstance(answer, Answer) else await answer()
                await queries.answer_tap(self._api, self._clock, query, answer)
                self._metrics.tap_seconds.observe(self._clock.ticks() - received)
            if entry.parked:
                await self._write(lambda tx: inbox.unpark(tx.sql, entry.key))
            if isinstance(outcome, Call) and outcome.afterwards:
                await outcome.afterwards()
        except Exception:
            log.exception("Update %d was handled, but its answer failed.", entry.key[0])

    async def _decide(self, entry: _Entry) -> Call | Answer:
        incoming = entry.incoming
        counted = isinstance(incoming.what, Press | Command | Talk)
        if excess := counted and self._allowance.excess(incoming.user.id if incoming.user else incoming.chat):
            return await self._refuse(entry, Refusal("too-fast"), in_writing=excess == 1)  # Once is enough.
        try:
            if isinstance(incoming.what, Talk):  # Its order is of no account, and its text is never stored.
                return await self._commit(entry, incoming)
            return await self._in_order(entry)
        except Exception:
            log.exception("Update %d failed, and changed nothing.", entry.key[0])
            return await self._refuse(entry, Refusal("went-wrong"), in_writing=True)

    async def _refuse(self, entry: _Entry, refusal: Refusal, *, in_writing: bool) -> Answer:
        """A tap is refused without the database. A command needs a reply, which is a row."""
        incoming = entry.incoming
        if in_writing and isinstance(incoming.what, Command):
            try:
                await self._commit(entry, replace(incoming, what=refusal))
            except Exception:
                log.exception("The refusal of update %d failed.", entry.key[0])
        language = language_for(incoming.user.language_code if incoming.user else None, self._services.language)
        return Answer(words_in(language).plain(refusal.key))

    async def _in_order(self, entry: _Entry) -> Call | Answer:
        chat = entry.incoming.chat
        earlier, self._last_in_chat[chat] = self._last_in_chat.get(chat), entry
        try:
            if earlier:
                await asyncio.wait([earlier.safe])
                if not earlier.handled.done():
                    await self._park(entry)
                    await asyncio.wait([earlier.handled])
            return await self._commit(entry, entry.incoming)
        finally:
            if self._last_in_chat.get(chat) is entry:
                del self._last_in_chat[chat]

    async def _commit(self, entry: _Entry, incoming: Incoming) -> Call | Answer:
        standings: dict[tuple[int, int], Standing] = {}

        async def handle(tx: Transaction) -> Call | Answer | AskTelegram:
            if tx.was_handled(entry.key):
                return Answer()
            host = self._host(tx)
            try:
                call = await incoming.handle(host, self._services, standings)
            except AskTelegram as question:
                return question
            tx.mark_handled(entry.key, host.now)
            return call

        table = incoming.what.table if isinstance(incoming.what, Press) else None
        needs = Needs(table, incoming.user.id if incoming.user else None, entry.key)
        while isinstance(outcome := await self._write(handle, needs), AskTelegram):
            await self._park(entry)
            standings[outcome.about] = await queries.standing(self._api, *outcome.about)
        return outcome

    async def _park(self, entry: _Entry) -> None:
        if not entry.parked and not self.full:  # When full, Telegram keeps the rest.
            await self._write(lambda tx: inbox.park(tx.sql, entry.key, json.dumps(entry.raw), self._clock.now()))
            entry.parked = True
        if entry.parked:
            entry.confirm()

    async def _write(self, job: Callable[[Transaction], Awaitable[T]], needs: Needs | None = None) -> T:
        """Waits out an unavailable database."""
        while True:
            try:
                return await self._services.store.write(job, needs or Needs())
            except Unavailable:
                await self._clock.sleep(0.5)
