"""Which page follows which tables. A commit hands each of them the new state; nobody waits for a page."""

import asyncio
import contextlib
import logging
from collections import Counter
from collections.abc import Collection
from typing import Generic, Protocol, TypeVar

from bot.clock import MINUTE
from bot.live.following import FollowedTables
from bot.live.frames import CloseSocket, Code
from bot.model.outcomes import Later, Refused, Reviewed
from bot.model.refusal import Refusal
from bot.model.snapshot import Snapshot
from bot.service.play import live_rows
from bot.service.unit_of_work import Service
from bot.storage.database.engine import Unavailable
from bot.storage.database.transaction import Changes

log = logging.getLogger(__name__)

Key = TypeVar("Key")

PAGES = 10_000
PAGES_A_PERSON = 4
WATCHERS_A_TABLE = 50
_COMPARE_EVERY = 3.0


class OpenPage(Protocol):
    @property
    def user(self) -> int: ...
    @property
    def tables(self) -> FollowedTables: ...
    def offer(self, table: Snapshot) -> None: ...
    def offer_review(self, table_id: str, review: Reviewed | Refused) -> None: ...
    def look_again(self) -> None: ...
    def send_away(self, goodbye: CloseSocket) -> None: ...


class _PageIndex(Generic[Key]):
    def __init__(self) -> None:
        self._pages: dict[Key, dict[OpenPage, None]] = {}
        self._keys: dict[OpenPage, set[Key]] = {}

    def __len__(self) -> int:
        return len(self._keys)

    @property
    def keys(self) -> Collection[Key]:
        return self._pages.keys()

    def pages(self, key: Key) -> Collection[OpenPage]:
        """The oldest first."""
        return self._pages.get(key, ())

    def link(self, page: OpenPage, keys: Collection[Key]) -> None:
        """To these keys, and no others."""
        for key in self._keys.pop(page, set()).difference(keys):
            del self._pages[key][page]
            if not self._pages[key]:
                del self._pages[key]
        for key in keys:
            self._pages.setdefault(key, {})[page] = None
            self._keys.setdefault(page, set()).add(key)


class Hub:
    def __init__(self, service: Service, frames_a_minute: int) -> None:
        self._service, self._clock, self._frames_a_minute = service, service.clock, frames_a_minute
        self._people, self._followed, self._watched = _PageIndex[int](), _PageIndex[str](), _PageIndex[str]()
        self._frames: Counter[int] = Counter()
        self._minute_ends_at = 0.0
        self._to_read: set[str] = set()
        self._wake, self._tasks = asyncio.Event(), asyncio.TaskGroup()

    def __len__(self) -> int:
        return len(self._people)

    def count_frames(self, user: int, frames: int = 1) -> None:
        """A person's pages share one allowance, and opening a page takes from it."""
        if (now := self._clock.ticks()) >= self._minute_ends_at:
            self._frames, self._minute_ends_at = Counter(), now + MINUTE
        self._frames[user] += min(frames, 1 + self._frames_a_minute // 4)  # Or a low limit could never admit a replay.
        if self._frames[user] > self._frames_a_minute:
            raise CloseSocket(Code.TOO_FAST, Refusal("too-fast"))

    def add(self, page: OpenPage) -> None:
        """The person's oldest page gives way, since it is the likeliest to be dead."""
        if len(self) >= PAGES:
            raise CloseSocket(Code.UNAVAILABLE, Refusal("socket-full"))
        self._people.link(page, [page.user])
        for old in list(self._people.pages(page.user))[:-PAGES_A_PERSON]:
            old.send_away(CloseSocket(Code.REPLACED, Refusal("socket-replaced")))

    def remove(self, page: OpenPage) -> None:
        for index in (self._people, self._followed, self._watched):
            index.link(page, [])

    def follow(self, page: OpenPage, table_ids: Collection[str]) -> None:
        """It is offered each change of these tables, and of any where its person has a seat."""
        self._followed.link(page, table_ids)

    def watch(self, page: OpenPage, table_id: str | None) -> None:
        """Takes one of the table's places for watchers, and gives up any other."""
        watchers = self._watched.pages(table_id) if table_id else ()
        if page not in watchers and len(watchers) >= WATCHERS_A_TABLE:
            raise CloseSocket(Code.UNAVAILABLE, Refusal("socket-too-many-watchers", limit=WATCHERS_A_TABLE))
        self._watched.link(page, [table_id] if table_id else [])

    def notice(self, changes: Changes) -> None:
        if self._people:
            self._offer({table for table, _ in changes.screens})

    def hear(self, table_id: str, version: int) -> None:
        """Another worker has changed a table."""
        known = (page.tables.by_id.get(table_id) for page in self._followed.pages(table_id))
        if any(table is None or table.version < version for table in known):
            self._read_soon(table_id)

    def await_review(self, asker: OpenPage, table_id: str, later: Later) -> None:
        """A search cannot be stopped once begun. So its review goes to whichever pages the person has by then."""

        async def deliver() -> None:
            try:
                review = await later.work()
            except Exception:
                log.exception("The review of table %s failed.", table_id)
                review = Reviewed(None)
            if isinstance(review, Reviewed):
                for page in self._people.pages(asker.user):
                    page.offer_review(table_id, review)
            elif isinstance(review, Refused):
                asker.offer_review(table_id, review)

        self._tasks.create_task(deliver())

    async def run(self) -> None:
        async with self._tasks:
            self._tasks.create_task(self._read_news())
            self._tasks.create_task(self._check_rows())

    def _read_soon(self, table_id: str) -> None:
        self._to_read.add(table_id)
        self._wake.set()

    async def _read_news(self) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            ids, self._to_read = self._to_read, set()
            with contextlib.suppress(Unavailable):
                self._offer(await live_rows.read(self._service, ids))

    async def _check_rows(self) -> None:
        """For what no commit here tells of."""
        compare_at = 0.0
        while True:
            await self._clock.sleep(1)
            with contextlib.suppress(Unavailable):
                for user, why in (await live_rows.shut_out(self._service) if self._people else {}).items():
                    for page in self._people.pages(user):
                        page.send_away(CloseSocket(Code.FORBIDDEN, why))
                if self._people and self._clock.ticks() >= compare_at:
                    compare_at = self._clock.ticks() + _COMPARE_EVERY
                    await self._compare_versions()
                    await self._find_new_seats()

    async def _compare_versions(self) -> None:
        """News from another worker may be lost, and a table that is set aside sends none."""
        followed = list(self._followed.keys)
        versions = await live_rows.versions(self._service, followed)
        for table_id in followed:
            if table_id in versions:
                self.hear(table_id, versions[table_id])
                continue
            for page in self._followed.pages(table_id):
                if (table := page.tables.by_id.get(table_id)) and table.stage.open:
                    page.look_again()

    async def _find_new_seats(self) -> None:
        for user, table_id in await live_rows.seats_given_elsewhere(self._service, self._people.keys):
            if any(table_id not in page.tables.by_id for page in self._people.pages(user)):
                self._read_soon(table_id)

    def _offer(self, tables: Collection[Snapshot]) -> None:
        for table in tables:
            seated = (page for user in table.users_by_seat if user for page in self._people.pages(user))
            for page in {*self._followed.pages(table.id), *seated}:
                page.offer(table)
