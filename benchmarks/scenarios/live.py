"""The live table."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable
from functools import partial

import aiohttp

from benchmarks.harness import long_game
from benchmarks.harness.club import Club, Venue
from benchmarks.harness.figures import Figures, latencies, percentile
from benchmarks.harness.meter import Stretch, measure
from benchmarks.harness.stage import NO_PAUSES, NO_RATE_LIMITS, Stage, free_address
from benchmarks.scenarios.load import PACE
from bot.tools.sandbox import User
from tests.support.socket_page import Json, SocketPage, request

_SEATED_AT_ONCE = 100


async def live(stage: Stage, venue: Venue = "group", tables: int = 300, seconds: int = 20) -> Figures:
    """Pairs play on their pages at a human pace, with default settings."""
    pages = await _start_bot(stage)
    stage.imitate_telegram()
    async with _playing(stage, pages, venue, tables) as waits_in:
        stretch = await measure(stage, seconds)
    return stretch.cost_of_a_move() | latencies("a move reaches the other page", waits_in(stretch))


async def looking_back(stage: Stage, moves: int = 3000, tables: int = 100, seconds: int = 15) -> Figures:
    """Pairs play on their pages while someone asks, over and over, for the replay or the review of a long game."""
    pages = await _start_bot(stage, **NO_RATE_LIMITS, **NO_PAUSES)
    table, durak = await long_game.archive(stage, moves)
    page, reviews = pages(durak), asyncio.Queue[Json]()
    page.on_frame = lambda frame: reviews.put_nowait(frame) if frame["type"] == "review" else None

    async def ask_over_and_over(command: str, took: list[float]) -> None:
        await page.connect()
        while True:
            began, reply = time.time(), await page.send(request(table, {"do": command}))
            if not reply["ok"]:
                raise RuntimeError(f"The bot refused the {command}: {reply['text']}")
            if command == "review":
                await reviews.get()
            took.append(time.time() - began)

    figures: Figures = {}
    async with _playing(stage, pages, "private", tables) as waits_in, asyncio.TaskGroup() as tasks:
        stretches = {"alone": await measure(stage, seconds)}
        for command in ("replay", "review"):
            took: list[float] = []
            asking = tasks.create_task(ask_over_and_over(command, took))
            stretches[f"beside {command}s"] = await measure(stage, seconds, warm_up=1)
            asking.cancel()
            figures[f"a {command}, p50 (ms)"] = 1000 * percentile(took, 0.5)
    for name, stretch in stretches.items():
        figures |= latencies(f"a move, {name}", waits_in(stretch))
    return figures


async def _start_bot(stage: Stage, **settings: object) -> Callable[[User], SocketPage]:
    """Returns what makes a page of that bot's."""
    listen = free_address()
    await stage.start_bot(listen=listen, public_url=f"http://{listen}", **settings)
    session = await stage.cleanup.enter_async_context(aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)))
    return lambda user: SocketPage(session, listen, user, None)


@contextlib.asynccontextmanager
async def _playing(
    stage: Stage, pages: Callable[[User], SocketPage], venue: Venue, tables: int
) -> AsyncIterator[Callable[[Stretch], list[float]]]:
    """Gives what tells, afterwards, how long each move of a stretch took to reach the other page."""
    stage.crowd.resting = True  # Nobody plays in the chat.
    pairs = [_Pair(Club(stage, PACE), pages) for _ in range(tables)]
    seating = asyncio.Semaphore(_SEATED_AT_ONCE)
    async with asyncio.TaskGroup() as tasks:
        playing = [tasks.create_task(pair.play(venue, seating)) for pair in pairs]
        for pair in pairs:
            await pair.seated.wait()
        yield lambda stretch: [wait for pair in pairs for sent_at, wait in pair.waits() if stretch.covers(sent_at)]
        await asyncio.sleep(PACE)  # For the last moves to arrive.
        for task in playing:
            task.cancel()


class _Pair:
    def __init__(self, club: Club, pages: Callable[[User], SocketPage]) -> None:
        self.seated = asyncio.Event()
        self._club = club
        self._pages = list(map(pages, club.users))
        self._unseen: dict[SocketPage, float] = {}
        """When the move that a page has yet to see was sent."""
        self._seen: list[tuple[float, float]] = []

    def waits(self) -> list[tuple[float, float]]:
        """When each move was sent, and how long it took to arrive. One that has not arrived counts as arriving now."""
        return self._seen + [(sent_at, time.time() - sent_at) for sent_at in self._unseen.values()]

    async def play(self, venue: Venue, seating: asyncio.Semaphore) -> None:
        async with seating:
            await self._club.deal(venue)
            for page in self._pages:
                page.on_frame = partial(self._see, page)
                await page.connect()
        self.seated.set()
        async with asyncio.TaskGroup() as tasks:
            for page, other in (self._pages, self._pages[::-1]):
                tasks.create_task(self._play_on(page, other))
                tasks.create_task(page.keep_beating())

    async def _play_on(self, page: SocketPage, other: SocketPage) -> None:
        while page.connected:
            page.changed.clear()
            if page.state["stage"] == "finished":
                await page.ask({"do": "again"})
            elif page.state["stage"] == "lobby" and page.state["seats"][page.state["me"]]["role"] == "expected":
                await page.ask({"do": "join"})
            elif page.moves:
                await asyncio.sleep(self._club.until_next_beat())
                if page.moves:
                    self._unseen[other] = time.time()
                    await page.ask(page.moves[0])
            else:
                await page.changed.wait()
        raise RuntimeError(f"The bot closed a page's socket: {page.goodbye}")

    def _see(self, page: SocketPage, frame: Json) -> None:
        if frame["type"] == "state" and (sent_at := self._unseen.pop(page, None)):
            self._seen.append((sent_at, time.time() - sent_at))
