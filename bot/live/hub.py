"""Which page shows which table. A commit hands each of them the new state; nobody waits for a page."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Collection
from typing import Protocol

from bot.clock import MINUTE
from bot.live.frames import CloseSocket, Code
from bot.model.refusal import Refusal
from bot.model.snapshot import Snapshot
from bot.service.play import live_access
from bot.service.unit_of_work import Service
from bot.storage.database.engine import Unavailable
from bot.storage.database.transaction import Changes

PAGES = 10_000
PAGES_A_PERSON = 4
WATCHERS_A_TABLE = 50
_COMPARE_EVERY = 3.0


class OpenPage(Protocol):
    @property
    def user(self) -> int: ...
    @property
    def table(self) -> Snapshot | None: ...
    def offer(self, table: Snapshot) -> None: ...
    def look_again(self) -> None: ...
    def send_away(self, goodbye: CloseSocket) -> None: ...


class Hub:
    def __init__(self, service: Service, frames_a_minute: int) -> None:
        self._service, self._clock, self._frames_a_minute = service, service.clock, frames_a_minute
        self._of_user: dict[int, list[OpenPage]] = {}
        self._at_table: dict[str, set[OpenPage]] = {}
        self._table_of: dict[OpenPage, str | None] = {}
        self._frames: Counter[int] = Counter()
        self._minute_ends_at = 0.0
        self._to_read: set[str] = set()
        self._wake = asyncio.Event()

    def __len__(self) -> int:
        return len(self._table_of)

    def count_frames(self, user: int, frames: int = 1) -> None:
        """A person's pages share one allowance, and opening a page takes from it."""
        if (now := self._clock.ticks()) >= self._minute_ends_at:
            self._frames, self._minute_ends_at = Counter(), now + MINUTE
        self._frames[user] += frames
        if self._frames[user] > self._frames_a_minute:
            raise CloseSocket(Code.TOO_FAST, Refusal("too-fast"))

    def add(self, page: OpenPage) -> None:
        """The person's oldest page gives way, since it is the likeliest to be dead."""
        if len(self) >= PAGES:
            raise CloseSocket(Code.UNAVAILABLE, Refusal("socket-full"))
        self._table_of[page] = None
        pages = self._of_user.setdefault(page.user, [])
        pages.append(page)
        for old in pages[:-PAGES_A_PERSON]:
            old.send_away(CloseSocket(Code.REPLACED, Refusal("socket-replaced", limit=PAGES_A_PERSON)))

    def remove(self, page: OpenPage) -> None:
        self.follow(page, None)
        del self._table_of[page]
        self._of_user[page.user].remove(page)
        if not self._of_user[page.user]:
            del self._of_user[page.user]

    def follow(self, page: OpenPage, table_id: str | None) -> None:
        if before := self._table_of[page]:
            self._at_table[before].remove(page)
            if not self._at_table[before]:
                del self._at_table[before]
        self._table_of[page] = table_id
        if table_id:
            self._at_table.setdefault(table_id, set()).add(page)

    def require_room_to_watch(self, table: Snapshot) -> None:
        if sum(page.user not in table.users_by_seat for page in self._at_table[table.id]) > WATCHERS_A_TABLE:
            raise CloseSocket(Code.UNAVAILABLE, Refusal("socket-too-many-watchers", limit=WATCHERS_A_TABLE))

    def notice(self, changes: Changes) -> None:
        self._offer({table for table, _ in changes.screens if table.id in self._at_table})

    def hear(self, table_id: str, version: int) -> None:
        """Another worker has changed a table."""
        if self._is_news(table_id, version):
            self._to_read.add(table_id)
            self._wake.set()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._read_news())
            tasks.create_task(self._check_rows())

    async def _read_news(self) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            ids, self._to_read = self._to_read, set()
            with contextlib.suppress(Unavailable):
                self._offer(await live_access.read(self._service, ids))

    async def _check_rows(self) -> None:
        """For what no commit here tells of."""
        compare_at = 0.0
        while True:
            await self._clock.sleep(1)
            with contextlib.suppress(Unavailable):
                for user, why in (await live_access.shut_out(self._service) if self._of_user else {}).items():
                    for page in self._of_user.get(user, ()):
                        page.send_away(CloseSocket(Code.FORBIDDEN, why))
                if self._at_table and self._clock.ticks() >= compare_at:
                    compare_at = self._clock.ticks() + _COMPARE_EVERY
                    await self._compare_versions()

    async def _compare_versions(self) -> None:
        """News from another worker may be lost, and a table that is set aside sends none."""
        shown = {page: table.id for page in self._table_of if (table := page.table) and table.stage.open}
        versions = await live_access.versions(self._service, set(shown.values()))
        for table_id, version in versions.items():
            self.hear(table_id, version)
        for page, table_id in shown.items():
            if table_id not in versions and page.table and page.table.stage.open:
                page.look_again()

    def _is_news(self, table_id: str, version: int) -> bool:
        return any(page.table is None or page.table.version < version for page in self._at_table.get(table_id, ()))

    def _offer(self, tables: Collection[Snapshot]) -> None:
        for table in tables:
            for page in self._at_table.get(table.id, ()):
                page.offer(table)
