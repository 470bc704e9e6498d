"""Searching, in a small pool of low-priority processes, so that no tap ever waits for a computer."""

import asyncio
import logging
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from random import SystemRandom
from typing import Any, TypeVar

from bot.service import search_process
from engine.moves import Move
from engine.players import Level, choose
from engine.players.review import Verdict
from engine.record import Record
from engine.view import View

log = logging.getLogger(__name__)

T = TypeVar("T")

MOVE_SECONDS = 1.4
HINT_SECONDS = 0.7
REVIEW_SECONDS = 8.0
_QUEUE_A_WORKER = 16
_PATIENCE = 2.0


class Thinker:
    def __init__(self) -> None:
        self._workers = max(2, min(4, os.cpu_count() or 1))  # Two, so that a review holds up no game.
        self._pool: ProcessPoolExecutor | None = None
        self._queued = 0
        self._reviewing = asyncio.Lock()

    @property
    def reviewing(self) -> bool:
        return self._reviewing.locked()

    async def move(self, level: Level, view: View, seconds: float = MOVE_SECONDS) -> Move:
        """Always gives a move: the more are waiting the less it thinks, down to the `normal` move."""
        if level is Level.STRONG and len(view.moves) > 1 and self._queued < _QUEUE_A_WORKER * self._workers:
            effort = 1 / (1 + self._queued // self._workers)
            try:
                return await self._run(search_process.move, seconds * effort, view, effort)
            except TimeoutError:
                log.warning("The search is late, so the computer plays its normal move.")
            except Exception:
                log.exception("The search failed, so the computer plays its normal move.")
        return choose(Level.NORMAL if level is Level.STRONG else level, view, SystemRandom())

    async def review(self, record: Record, seat: int) -> Verdict | None:
        """None if the solver is busy or fails. One at a time, since each can take seconds."""
        if self.reviewing:
            return None
        async with self._reviewing:
            try:
                return await self._run(search_process.review, REVIEW_SECONDS, record.write(), seat)
            except Exception:
                log.exception("The review of a game failed.")
                return None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
            for child in multiprocessing.active_children():
                child.kill()

    async def _run(self, work: Callable[..., T], seconds: float, *arguments: Any) -> T:
        if self._pool is None:  # Started on first use: most bots are idle most of the time.
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._workers, context, initializer=search_process.start)
        pool = self._pool
        self._queued += 1
        try:
            async with asyncio.timeout(seconds + _PATIENCE):
                return await asyncio.wrap_future(pool.submit(work, seconds, *arguments))
        except BrokenExecutor:
            if pool is self._pool:
                self.close()
            raise
        finally:
            self._queued -= 1
