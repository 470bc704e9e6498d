"""Searching, in a small pool of low-priority processes, so that no tap ever waits for a computer."""

import asyncio
import logging
import multiprocessing
import os
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from random import SystemRandom
from typing import Any, TypeVar

from bot.metrics import Metrics
from bot.service.background import search_process
from engine.moves import Move
from engine.players import Level, choose
from engine.players.ending import Choice, Proof
from engine.players.habits import normal
from engine.players.hints import Hint, explain
from engine.players.review import Verdict
from engine.players.strong import searches
from engine.record import Record
from engine.view import View

log = logging.getLogger(__name__)

T = TypeVar("T")

_MOVE_SECONDS = 1.4
_HINT_SECONDS = 0.7
_REVIEW_SECONDS = 8.0
_PATIENCE = 2.0


class Thinker:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._workers = max(2, min(4, os.cpu_count() or 1))  # Two, so that a review holds up no game.
        self._pool: ProcessPoolExecutor | None = None
        self._endings = 0
        """In the pool. Any other move takes milliseconds."""
        self._reviewing = asyncio.Lock()
        self.awaiting_review: list[int] = []
        """People, in the order of their turns."""
        metrics.reviews.set_function(lambda: len(self.awaiting_review))

    async def move(self, level: Level, view: View) -> Move:
        if level is not Level.STRONG:
            return choose(level, view, SystemRandom())
        return (await self._choose(view, _MOVE_SECONDS)).move

    async def hint(self, view: View) -> Hint:
        return explain(view, await self._choose(view, _HINT_SECONDS))

    async def review(self, record: Record, seat: int, person: int) -> Verdict | None:
        """None if the solver fails. Each can take seconds, so they take turns and leave the other workers to games."""
        self.awaiting_review.append(person)
        try:
            async with self._reviewing:
                return await self._run(_REVIEW_SECONDS, search_process.review, _REVIEW_SECONDS, record.write(), seat)
        except Exception:
            log.exception("The review of a game failed.")
            return None
        finally:
            self.awaiting_review.remove(person)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
            for child in multiprocessing.active_children():
                child.kill()

    async def _choose(self, view: View, seconds: float) -> Choice:
        """Always gives a move. The more endings are waiting, the less the solver works on each."""
        if len(view.moves) == 1:
            return Choice(view.moves[0])
        ending, effort = searches(view), 1 / (1 + self._endings // self._workers)
        self._endings += ending
        try:
            choice, in_time = await self._run(seconds, search_process.move, time.monotonic() + seconds, view, effort)
        except TimeoutError:
            log.warning("The search is late, so the computer plays its normal move.")
        except Exception:
            log.exception("The search failed, so the computer plays its normal move.")
        else:
            full = not ending or choice.proof is Proof.WIN or (in_time and effort == 1)
            self._metrics.thoughts.labels("full" if full else "reduced").inc()
            return choice
        finally:
            self._endings -= ending
        self._metrics.thoughts.labels("normal").inc()
        return Choice(normal(view))

    async def _run(self, seconds: float, work: Callable[..., T], *arguments: Any) -> T:
        if self._pool is None:  # Started on first use: most bots are idle most of the time.
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._workers, context, initializer=search_process.start)
        pool = self._pool
        try:
            async with asyncio.timeout(seconds + _PATIENCE):
                return await asyncio.wrap_future(pool.submit(work, *arguments))
        except BrokenExecutor:
            if pool is self._pool:
                self.close()
            raise
