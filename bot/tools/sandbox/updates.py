"""The queue of updates. One stays until it is confirmed or expires."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, takewhile

from bot.tools.sandbox.errors import ApiError, Json, conflict
from bot.tools.sandbox.faults import UPDATE_FAULTS, Faults

PRESS_LIFETIME = 150
LIFETIME = 24 * 3600
MAX_QUEUED = 100_000
MAX_BATCH = 100
MAX_POLL_SECONDS = 50
OFFSET_SLACK = 10
OVERTAKING_SECONDS = 0.2


@dataclass(slots=True)
class Update:
    kind: str
    payload: Json
    lane: tuple[str, int]  # A webhook keeps order within a lane only.
    expires: float
    repeat: bool = False
    id: int = 0

    def to_json(self) -> Json:
        return {"update_id": self.id, self.kind: self.payload}


class UpdateQueue:
    def __init__(self, now: Callable[[], float], faults: Faults) -> None:
        self.allowed: list[str] = []
        self.on_queued: Callable[[Update], None] | None = None
        self._now = now
        self._faults = faults
        self._queue: OrderedDict[int, Update] = OrderedDict()  # A plain dict is slow to take from the front.
        self._repeats: list[Update] = []
        self._held: list[Update] = []
        self._first_id = self._next_id = 2_000_000_000
        self._restart_ids = False
        self._poller: asyncio.Future[ApiError | None] | None = None

    def pending(self, limit: int | None = None) -> list[Update]:
        """Oldest first. It costs what it returns, however long the queue is."""
        now = self._now()
        while expired := [update for update in islice(self._queue.values(), limit) if update.expires <= now]:
            for update in expired:
                self.remove(update)
        return list(islice(self._queue.values(), limit))

    def remove(self, update: Update) -> None:
        self._queue.pop(update.id, None)

    def push(self, kind: str, payload: Json, chat_id: int) -> None:
        if self.allowed and kind not in self.allowed:
            return
        press = kind == "callback_query"
        lane = (kind, payload["from"]["id"]) if press else ("chat", chat_id)
        update = Update(kind, payload, lane, self._now() + (PRESS_LIFETIME if press else LIFETIME))
        match self._faults.draw(UPDATE_FAULTS, "", {"chat_id": chat_id}):
            case "repeat":
                update.repeat = True
            case "restart_ids":
                self._restart_ids = True
            case "unparsable":
                self._enqueue(Update("message", {"chat": "?", "date": "?"}, ("junk", 0), update.expires))
            case "reorder":
                self._held.append(update)
                asyncio.get_running_loop().call_later(OVERTAKING_SECONDS, self._release_held)
                return
        self._enqueue(update)
        self._release_held()

    async def poll(self, offset: int, limit: int, timeout: int) -> list[Json]:
        self.interrupt(
            conflict("terminated by other getUpdates request; make sure that only one bot instance is running")
        )
        self._confirm(offset)
        if timeout > 0 and not self._repeats and not self.pending(1):
            self._poller = poller = asyncio.get_running_loop().create_future()
            with suppress(TimeoutError):
                if error := await asyncio.wait_for(poller, min(timeout, MAX_POLL_SECONDS)):
                    raise error
        batch = [*self._repeats, *self.pending(MAX_BATCH)]
        self._repeats.clear()
        return [update.to_json() for update in islice(batch, max(1, min(limit, MAX_BATCH)))]

    def interrupt(self, error: ApiError | None = None) -> None:
        """End the waiting poll, if there is one."""
        if self._poller and not self._poller.done():
            self._poller.set_result(error)

    def _confirm(self, offset: int) -> None:
        if offset > self._next_id + OFFSET_SLACK:
            return  # An offset from the future falls back to the head of the queue.
        for update in list(takewhile(lambda update: update.id < offset, self._queue.values())):
            self.remove(update)
            if update.repeat:
                self._repeats.append(update)

    def _release_held(self) -> None:
        while self._held:
            self._enqueue(self._held.pop())

    def _enqueue(self, update: Update) -> None:
        if len(self._queue) >= MAX_QUEUED:
            return
        # Telegram renumbers only after a quiet week, so never with updates waiting.
        if self._restart_ids and not self._queue and not self._repeats:
            self._restart_ids = False
            self._first_id = self._next_id = self._first_id - MAX_QUEUED
        update.id = self._next_id
        self._next_id += 1
        self._queue[update.id] = update
        self.interrupt()
        if self.on_queued:
            self.on_queued(update)
