"""Two people who play game after game on their pages, and what they waited for."""

import asyncio
import contextlib
import re
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import partial

import aiohttp

from tests.support.crowd import Crowd
from tests.support.screens import labelled, newest
from tests.support.socket_page import Dropped, Json, SocketPage, request
from tests.support.waiting import until

PACE = 3.0
_RETRY = 0.7
"""As the page does, give or take a third."""
_PATIENCE = 120


@dataclass
class Findings:
    shown: list[tuple[float, float]] = field(default_factory=list)
    """When each move was sent, and how long it took to reach the other page."""
    back: list[tuple[float, float]] = field(default_factory=list)
    """When a page lost its socket, and when it had a state again, and the reply to any request under way."""
    confirmed: Counter[str] = field(default_factory=Counter)
    """By table, the moves other than Done."""


class Pair:
    def __init__(self, crowd: Crowd, findings: Findings) -> None:
        self._crowd, self._findings = crowd, findings
        self.users = [crowd.sandbox.add_user(name) for name in ("Anna", "Boris")]
        self.pages: list[SocketPage] = []
        self.drops_next_move = False
        self._phase = crowd.random.uniform(0, PACE)
        self._unseen: dict[SocketPage, float] = {}
        """When the move that each has yet to see was sent."""

    async def sit_down(self, *, in_a_group: bool) -> None:
        (anna, boris), sandbox, see = self.users, self._crowd.sandbox, partial(until, timeout=_PATIENCE, every=0.1)
        for user in self.users:
            user.start()
        await see(lambda: all(sandbox.sent[user.id] for user in self.users))
        chat = sandbox.add_group("Club", self.users) if in_a_group else anna.chat
        anna.send(chat, self._crowd.command("new"))
        lobby = await see(lambda: newest(chat, lambda message: labelled(message, "Deal")))
        if in_a_group:
            boris.press(lobby, "Join")
        else:
            boris.open_link(re.findall(r"https://\S+", lobby.text)[0])
        await see(lambda: "2. Boris" in lobby.text)
        await anna.press(lobby, "Deal").answered(_PATIENCE)

    async def open_pages(self, session: aiohttp.ClientSession, listen: str) -> None:
        self.pages = [SocketPage(session, listen, user, None) for user in self.users]
        for page in self.pages:
            page.on_frame = partial(self._see, page)
            await page.connect()

    async def play(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for page in self.pages:
                tasks.create_task(self._play_on(page))
                tasks.create_task(page.keep_beating())

    async def _play_on(self, page: SocketPage) -> None:
        while True:
            page.changed.clear()
            if not page.connected:
                await self._come_back(page, None)
            elif page.state["stage"] == "finished":
                await self._ask(page, {"do": "play-again"})
            elif page.moves and not self._crowd.resting:
                due = time.time() + (self._phase - time.time()) % PACE
                while page.connected and (left := due - time.time()) > 0:
                    page.changed.clear()
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(page.changed.wait(), left)
                if page.connected and page.moves:
                    await self._move(page, page.moves[0])
            else:
                await page.changed.wait()

    async def _move(self, page: SocketPage, move: Json) -> None:
        table = page.state["table"]
        self._unseen |= {other: time.time() for other in self.pages if other is not page}
        if (await self._ask(page, move))["ok"] and move["do"] != "done":
            self._findings.confirmed[table] += 1

    async def _ask(self, page: SocketPage, command: Json) -> Json:
        frame = request(page.state["table"], command)
        if self.drops_next_move:
            self.drops_next_move = False
            asyncio.get_running_loop().call_soon(page.cut_off)
        try:
            return await page.send(frame)
        except Dropped:
            return await self._come_back(page, frame)

    async def _come_back(self, page: SocketPage, unanswered: Json | None) -> Json:
        lost_at = time.time()
        while True:
            with contextlib.suppress(Dropped, aiohttp.ClientError, OSError):
                if (await page.connect()).connected:
                    reply = await page.send(unanswered) if unanswered else {}
                    self._findings.back.append((lost_at, time.time()))
                    return reply
            await asyncio.sleep(_RETRY * self._crowd.random.uniform(0.7, 1.3))

    def _see(self, page: SocketPage, frame: Json) -> None:
        if frame["type"] == "state" and (sent_at := self._unseen.pop(page, None)):
            self._findings.shown.append((sent_at, time.time() - sent_at))

    def unseen_since(self, began: float) -> list[float]:
        """Moves that never arrived count as arriving now."""
        return [time.time() - sent_at for sent_at in self._unseen.values() if sent_at >= began]
