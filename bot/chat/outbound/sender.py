"""Keeps every chat's messages in step with the database.

A commit marks screens as out of date, and hands this process their new state as a short cut. Whatever that
misses, after a restart or on another worker, a scan of the marks finds. Scans and the writing of what was
drawn take turns in one task, so a scan never sees a row that is about to be finished.
"""

import asyncio
import contextlib
import logging
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.chat import replies
from bot.chat.double_taps import TOUCH, DoubleTaps
from bot.chat.outbound.budget import Budget
from bot.chat.outbound.bulk import BulkGate
from bot.chat.outbound.chat_queue import ChatQueue, Shared
from bot.chat.outbound.client import MessageClient
from bot.chat.outbound.screen_sync import ScreenSync
from bot.chat.screens.content import BotInfo
from bot.clock import MINUTE
from bot.metrics import Metrics
from bot.model.events import Redraw
from bot.model.snapshot import Snapshot
from bot.service import execute
from bot.service.unit_of_work import Service
from bot.storage.cluster.interface import Cluster, Lease
from bot.storage.cluster.locks import Lock
from bot.storage.database.engine import Unavailable
from bot.storage.database.schema import shard_of
from bot.storage.database.transaction import Changes, Prefetch
from bot.storage.queries import outbox

log = logging.getLogger(__name__)

REPAINTS_A_SECOND = 25
"""After a start or a takeover; Telegram allows about 30 for bulk messages."""
_AFTER_THE_ANSWERS = 0.005
"""Drawing waits this long, so that a commit's answers and the next poll go out first."""
_RECORD_EVERY = 0.25
_RECORDED_AT_ONCE = 1000
"""Each takes a lock, and PostgreSQL has room for a few thousand."""
_SHORTEST_PAUSE = 0.1
_FORGET_CHAT_AFTER = 10 * MINUTE
_STALLED_AFTER = 15.0


class Rates(NamedTuple):
    """Calls a minute in one chat."""

    group: float
    private: float


class Sender:
    def __init__(
        self,
        service: Service,
        cluster: Cluster,
        client: MessageClient,
        bot: BotInfo,
        double_taps: DoubleTaps,
        rates: Rates,
        bulk: BulkGate,
        metrics: Metrics,
        tasks: asyncio.TaskGroup,
    ) -> None:
        self._service, self._writer, self._clock = service, service.writer, service.clock
        self._cluster, self._rates = cluster, rates
        self._shared = Shared(
            client, service, bot, double_taps, metrics, tasks, self._screen_changed, self._reply_done, bulk
        )
        self._held: dict[int, Lease] = {}
        self._chats: dict[int, ChatQueue] = {}
        self._unrecorded: set[ScreenSync] = set()
        self._finished: set[ScreenSync] = set()
        self._replies_done: set[int] = set()
        self._replying: set[ChatQueue] = set()
        self._in_doubt: set[str] = set()
        self._hurry = asyncio.Event()
        self._turn = asyncio.Lock()
        self._scanned_at = float("-inf")
        self._tidy_at = self._worked_at = self._clock.ticks()

    @property
    def healthy(self) -> bool:
        return self._clock.ticks() - self._worked_at < _STALLED_AFTER

    @property
    def backlog(self) -> int:
        busy = [chat for chat in self._chats.values() if chat.task]
        return sum(len(chat.replies) + sum(sync.stale for sync in chat.screens.values()) for chat in busy)

    def flood_wait(self, chat: int) -> float:
        return self._chats[chat].budget.flood_wait(self._clock.ticks()) if chat in self._chats else 0.0

    def notice(self, changes: Changes) -> None:
        if changes.screens:
            self._shared.tasks.create_task(self._offer_soon(changes.screens))
        if changes.replies:
            self._scanned_at = float("-inf")
            self._hurry.set()

    async def run(self) -> None:
        while True:
            scan_every = self._cluster.intervals.screens
            with contextlib.suppress(Unavailable):
                async with self._turn:
                    self._follow_leases()
                    await self._record()
                    if self._clock.ticks() >= self._scanned_at + scan_every:
                        self._scanned_at = self._clock.ticks()
                        await self._scan()
                self._worked_at = self._clock.ticks()
            self._forget_what_is_over()
            await self._clock.wait(self._hurry, max(_SHORTEST_PAUSE, min(scan_every, _RECORD_EVERY)))

    async def finish(self, seconds: float) -> None:
        """Send what can be sent in the time, and record it. The rest stays marked for the next start."""
        await asyncio.sleep(2 * _AFTER_THE_ANSWERS)
        if busy := [chat.task for chat in self._chats.values() if chat.task]:
            await asyncio.wait(busy, timeout=seconds / 2)
        for lease in self._held.values():
            lease.closing = True
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while any(chat.calling for chat in self._chats.values()):  # noqa: ASYNC110 (many sources, once)
                    await asyncio.sleep(0.02)
        with contextlib.suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(seconds / 2), self._turn:
                await self._record()

    async def _offer_soon(self, screens: Iterable[tuple[Snapshot, int]]) -> None:
        await asyncio.sleep(_AFTER_THE_ANSWERS)
        self._offer(screens)

    def _offer(self, screens: Iterable[tuple[Snapshot, int]]) -> None:
        """Whoever must act comes first."""
        now, repaint_at = self._clock.game.now(), self._clock.ticks()
        for table, chat_id in sorted(screens, key=lambda screen: not screen[0].waits_for(screen[1])):
            if chat := self._chat(chat_id):
                sync = chat.screens.get(table.id) or chat.screens.setdefault(table.id, ScreenSync(table, chat_id, now))
                if self._shared.bot.page_url and sync.pass_over(table):
                    self._screen_changed(sync, False)
                    continue
                sync.offer(table, now)
                sync.not_before = 0.0 if chat.lease.repainted else repaint_at
                repaint_at += 0 if chat.lease.repainted else 1 / REPAINTS_A_SECOND
                chat.wake()

    def _chat(self, id_: int) -> ChatQueue | None:
        if id_ not in self._chats and (lease := self._held.get(shard_of(id_))):
            rate = self._rates.private if id_ > 0 else self._rates.group
            self._chats[id_] = ChatQueue(id_, Budget(rate, lease.busy_until), lease, self._shared)
        return self._chats.get(id_)

    def _screen_changed(self, sync: ScreenSync, posted: bool) -> None:
        self._unrecorded.add(sync)
        if posted:  # Until its id is stored, a crash would leave the message a twin.
            self._hurry.set()

    def _reply_done(self, id_: int) -> None:
        self._replies_done.add(id_)
        self._hurry.set()

    def _follow_leases(self) -> None:
        held = self._cluster.leases
        if held == self._held:
            return
        self._held, self._scanned_at = held, float("-inf")
        for chat in [chat for chat in self._chats.values() if chat.lease is not held.get(shard_of(chat.id))]:
            del self._chats[chat.id]
            if chat.task:
                chat.task.cancel()
            # A call of ours may land after the chat's next sender has drawn something newer.
            self._in_doubt |= {id_ for id_, sync in chat.screens.items() if chat.calling or sync in self._unrecorded}
            chat.screens, chat.replies = {}, {}

    async def _record(self) -> None:
        for table_id in list(self._in_doubt):
            await execute.run(self._service, Redraw(table_id))
            self._in_doubt.remove(table_id)
        screens = [sync for sync in self._unrecorded if self._known(sync.table.id, sync.chat) is sync]
        screens, self._unrecorded = screens[:_RECORDED_AT_ONCE], set(screens[_RECORDED_AT_ONCE:])
        sent = list(self._replies_done)
        if not screens and not sent:
            return
        drawn = [sync.drawn() for sync in screens]
        locks = [Prefetch(lock=Lock.TABLE.key(each.table)) for each in drawn]
        try:
            await self._writer.write(lambda tx: outbox.record(tx.sql, drawn, sent), *locks)
        except BaseException:
            self._unrecorded.update(screens)
            raise
        self._replies_done.difference_update(sent)
        self._finished.update(sync for sync in screens if sync.final)

    async def _scan(self) -> None:
        held = self._held
        async with self._writer.database.reading() as sql:
            waiting = await outbox.waiting_replies(sql, held)
            marks = await outbox.stale(sql, held)
            stale = [(id_, chat) for id_, chat, version in marks if self._is_news(id_, chat, version)]
            states = await outbox.states(sql, list({id_ for id_, _ in stale}))
            for tap in await self._cluster.shared_taps(sql):
                self._shared.double_taps.judge(TOUCH.load(tap))  # So that it knows the other workers' taps.
        self._take_replies(waiting)
        tables = {id_: self._writer.cache.load(id_, state) for id_, state in states.items()}
        self._offer((Snapshot(table), chat) for id_, chat in stale if (table := tables.get(id_)))
        for lease in held.values():
            lease.repainted = True
        for id_ in [id_ for id_, table in tables.items() if table is None]:
            await execute.run(self._service, Redraw(id_))  # The writer sets aside what it cannot read.

    def _take_replies(self, waiting: Sequence[tuple[int, int, str]]) -> None:
        ids = {id_ for id_, _, _ in waiting}
        for replying in self._replying:  # An erasure deletes rows, and what is gone must not be sent.
            replying.replies = {id_: reply for id_, reply in replying.replies.items() if id_ in ids}
        self._replying = set()
        for id_, chat_id, body in waiting:
            if chat := self._chat(chat_id):
                self._replying.add(chat)
            if chat and id_ not in chat.replies and id_ not in self._replies_done:
                try:
                    chat.add_reply(id_, replies.load(body))
                except ValueError:
                    log.error("A reply to chat %d cannot be read, and is dropped.", chat_id)
                    self._reply_done(id_)
                chat.wake()

    def _known(self, table_id: str, chat_id: int) -> ScreenSync | None:
        chat = self._chats.get(chat_id)
        return chat.screens.get(table_id) if chat else None

    def _is_news(self, table_id: str, chat_id: int, version: int) -> bool:
        sync = self._known(table_id, chat_id)
        return sync is None or sync.table.version < version

    def _forget_what_is_over(self) -> None:
        for sync in [sync for sync in self._finished if not sync.screen.awaits_recheck]:
            self._finished.remove(sync)
            if sync.final and sync not in self._unrecorded and self._known(sync.table.id, sync.chat) is sync:
                del self._chats[sync.chat].screens[sync.table.id]
        now = self._clock.ticks()
        if now > self._tidy_at and not self._writer.failing:
            self._tidy_at = now + MINUTE
            self._chats = {id_: chat for id_, chat in self._chats.items() if not self._is_idle(chat, now)}

    def _is_idle(self, chat: ChatQueue, now: float) -> bool:
        busy = chat.task or chat.replies or not self._unrecorded.isdisjoint(chat.screens.values())
        return not busy and now - chat.active_at > _FORGET_CHAT_AFTER
