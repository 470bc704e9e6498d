"""Keeps every chat's messages in step with the database.

A commit marks screens as out of date, and hands this process their new state as a short cut. Whatever that
misses, after a restart or on another worker, a scan of the marks finds. Scans and the writing of what was
drawn take turns in one task, so a scan never sees a row that is about to be finished.
"""

import asyncio
import contextlib
import logging
from collections import deque
from collections.abc import Sequence

from bot.clock import MINUTE, Clock
from bot.handlers.call import NOTE
from bot.screens.content import Site
from bot.storage import codec, outbox
from bot.storage.database import Unavailable
from bot.storage.schema import shard_of
from bot.storage.store import Store
from bot.storage.transaction import Changes
from bot.tables.table import Stage, Table
from bot.transport.budget import Budget
from bot.transport.chat import Chat, Post
from bot.transport.courier import Courier
from bot.transport.reports import Reports
from bot.transport.screen import Screen
from bot.transport.shards import Lease, Shards

log = logging.getLogger(__name__)

REPAINTS_A_SECOND = 25
"""After a start or a takeover; Telegram allows about 30 for bulk messages."""
_AFTER_THE_ANSWERS = 0.005
"""Drawing waits this long, so that a commit's answers and the next poll go out first."""
_RECORD_EVERY = 0.25
_SCAN_SHARED_EVERY = 0.1
_SCAN_EVERY = 10.0
_FORGET_CHAT_AFTER = 10 * MINUTE
_STALLED_AFTER = 15.0


class Sender:
    def __init__(
        self,
        store: Store,
        shards: Shards,
        courier: Courier,
        reports: Reports,
        site: Site,
        rates: tuple[float, float],
        clock: Clock,
        tasks: asyncio.TaskGroup,
    ) -> None:
        """`rates` are the calls a minute in a group and in a private chat."""
        self._store, self._shards, self._reports, self._site = store, shards, reports, site
        self._rates, self._clock, self._tasks = rates, clock, tasks
        self._post = Post(courier, reports, store.database, clock, self._screen_changed, self._note_done)
        self._held: dict[int, Lease] = {}
        self._chats: dict[int, Chat] = {}
        self._unrecorded: set[Screen] = set()
        self._notes_done: set[int] = set()
        self._in_doubt: set[str] = set()
        self._commits: deque[Changes] = deque()
        self._committed = asyncio.Event()
        self._pressing = asyncio.Event()
        self._turn = asyncio.Lock()
        self._scan_at = self._tidy_at = self._worked_at = clock.ticks()

    @property
    def healthy(self) -> bool:
        return self._clock.ticks() - self._worked_at < _STALLED_AFTER

    @property
    def backlog(self) -> int:
        busy = [chat for chat in self._chats.values() if chat.task]
        return sum(len(chat.notes) + sum(bool(screen.table) for screen in chat.screens.values()) for chat in busy)

    def notice(self, changes: Changes) -> None:
        if changes.tables or changes.notes:
            self._commits.append(changes)
            self._committed.set()

    async def _follow_commits(self) -> None:
        while True:
            await self._committed.wait()
            await asyncio.sleep(_AFTER_THE_ANSWERS)
            self._committed.clear()
            while self._commits:
                self._take_changes(self._commits.popleft())

    def _take_changes(self, changes: Changes) -> None:
        offers = [(table, chat) for table, chats in changes.tables.values() for chat in chats]
        for table, chat in sorted(offers, key=_acting_first):
            self._offer(table, chat)
        if changes.notes:
            self._scan_at = float("-inf")
            self._pressing.set()

    async def run(self) -> None:
        self._tasks.create_task(self._follow_commits())
        shared = self._store.database.shared
        while True:
            with contextlib.suppress(Unavailable):
                async with self._turn:
                    self._follow_leases()
                    await self._record()
                    if shared or self._clock.ticks() >= self._scan_at:
                        self._scan_at = self._clock.ticks() + _SCAN_EVERY
                        await self._scan()
                self._worked_at = self._clock.ticks()
            self._forget_idle_chats()
            await self._clock.wait(self._pressing, _SCAN_SHARED_EVERY if shared else _RECORD_EVERY)

    async def finish(self, seconds: float) -> None:
        """Send what can be sent in the time, and record it. The rest stays marked for the next start."""
        busy = [chat.task for chat in self._chats.values() if chat.task]
        if busy:
            await asyncio.wait(busy, timeout=seconds / 2)
        for lease in self._held.values():
            lease.closing = True
        with contextlib.suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(seconds):
                while any(chat.calling for chat in self._chats.values()):  # noqa: ASYNC110 (many sources, once)
                    await asyncio.sleep(0.02)
        with contextlib.suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(seconds / 2), self._turn:
                await self._record()

    def _offer(self, table: Table, chat_id: int, not_before: float = float("-inf")) -> None:
        if chat := self._chat(chat_id):
            screen = chat.screens.get(table.id)
            if screen is None:
                screen = chat.screens[table.id] = Screen(table, chat_id, self._site, self._clock)
            screen.offer(table)
            screen.not_before = not_before
            chat.wake(self._tasks)

    def _chat(self, id_: int) -> Chat | None:
        if id_ not in self._chats and (lease := self._held.get(shard_of(id_))):
            self._chats[id_] = Chat(id_, Budget(self._rates[id_ > 0], lease.busy_until), lease, self._post)
        return self._chats.get(id_)

    def _screen_changed(self, screen: Screen, pressing: bool) -> None:
        self._unrecorded.add(screen)
        if pressing:  # Until its id is stored, a crash would leave the message a twin.
            self._pressing.set()

    def _note_done(self, id_: int) -> None:
        self._notes_done.add(id_)
        self._pressing.set()

    def _follow_leases(self) -> None:
        held = self._shards.held
        if held == self._held:
            return
        self._held = held
        for chat in [chat for chat in self._chats.values() if chat.lease is not held.get(shard_of(chat.id))]:
            del self._chats[chat.id]
            if chat.task:
                chat.task.cancel()
            self._in_doubt |= {
                id_ for id_, screen in chat.screens.items() if chat.calling or screen in self._unrecorded
            }

    async def _record(self) -> None:
        for table_id in list(self._in_doubt):
            await self._reports.in_doubt(table_id)
            self._in_doubt.remove(table_id)
        screens = [screen for screen in self._unrecorded if self._known(screen.table_id, screen.chat) is screen]
        notes, self._unrecorded = list(self._notes_done), set()
        if not screens and not notes:
            return
        drawn = [screen.drawn() for screen in screens]
        try:
            await self._store.write(lambda tx: outbox.record(tx.sql, drawn, notes))
        except BaseException:
            self._unrecorded.update(screens)
            raise
        self._notes_done.difference_update(notes)
        for screen in screens:
            if screen.final and screen not in self._unrecorded:
                del self._chats[screen.chat].screens[screen.table_id]

    async def _scan(self) -> None:
        held = self._held
        async with self._store.database.reading() as sql:
            notes = await outbox.waiting_notes(sql, held)
            stale = [
                (id_, chat) for id_, chat, version in await outbox.stale(sql, held) if self._is_news(id_, chat, version)
            ]
            states = await outbox.states(sql, list({id_ for id_, _ in stale}))
        self._take_notes(notes)
        tables = {id_: codec.read_table(id_, state) for id_, state in states.items()}
        offers = [(table, chat) for id_, chat in stale if (table := tables.get(id_))]
        repaint_at = self._clock.ticks()
        for table, chat in sorted(offers, key=_acting_first):
            if held[shard_of(chat)].repainted:
                self._offer(table, chat)
            else:
                self._offer(table, chat, not_before=repaint_at)
                repaint_at += 1 / REPAINTS_A_SECOND
        for lease in held.values():
            lease.repainted = True
        for id_ in [id_ for id_, table in tables.items() if table is None]:
            await self._reports.unreadable(id_)

    def _take_notes(self, notes: Sequence[tuple[int, int, str]]) -> None:
        for id_, chat_id, body in notes:
            if (chat := self._chat(chat_id)) and id_ not in chat.notes and id_ not in self._notes_done:
                try:
                    chat.add_note(id_, NOTE.load(body))
                except ValueError:
                    log.error("A reply to chat %d cannot be read, and is dropped.", chat_id)
                    self._note_done(id_)
                chat.wake(self._tasks)

    def _known(self, table_id: str, chat_id: int) -> Screen | None:
        chat = self._chats.get(chat_id)
        return chat.screens.get(table_id) if chat else None

    def _is_news(self, table_id: str, chat_id: int, version: int) -> bool:
        screen = self._known(table_id, chat_id)
        return screen is None or screen.version < version

    def _forget_idle_chats(self) -> None:
        now = self._clock.ticks()
        if now > self._tidy_at and not self._store.failing:
            self._tidy_at = now + MINUTE
            since = now - _FORGET_CHAT_AFTER
            self._chats = {id_: chat for id_, chat in self._chats.items() if chat.task or chat.active_at > since}


def _acting_first(offer: tuple[Table, int]) -> bool:
    table, chat = offer
    return table.stage is not Stage.PLAYING or table.seats[table.game.to_act].user != chat
