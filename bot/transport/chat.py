"""All that is to be sent to one chat, one call at a time and within its budget."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from bot.clock import Clock
from bot.screens.content import Note
from bot.storage import outbox
from bot.storage.database import Database, Unavailable
from bot.transport.api import ApiError, Failure
from bot.transport.budget import Budget
from bot.transport.courier import Courier
from bot.transport.reports import Reports
from bot.transport.screen import Screen, Step
from bot.transport.shards import Lease

log = logging.getLogger(__name__)

NOTES_WAITING = 20
_HEAD_START = 6.0
"""Urgent messages go first, unless another has waited this much longer."""


@dataclass(frozen=True)
class Post:
    """What all chats share."""

    courier: Courier
    reports: Reports
    database: Database
    clock: Clock
    screen_changed: Callable[[Screen, bool], None]
    """Its row is to be written; at once if a new message's id is in it."""
    note_done: Callable[[int], None]


class Chat:
    def __init__(self, id_: int, budget: Budget, lease: Lease, post: Post) -> None:
        self.id, self.lease = id_, lease
        self.screens: dict[str, Screen] = {}
        self.notes: dict[int, Note] = {}
        self.task: asyncio.Task[None] | None = None
        self.calling = False
        self.active_at = post.clock.ticks()
        self._budget, self._post = budget, post
        self._note_tried = float("-inf")
        self._changed = asyncio.Event()

    def add_note(self, id_: int, note: Note) -> None:
        """A note replaces its twin and an earlier edit of the same message, and the oldest gives way to it."""
        for other_id, other in list(self.notes.items()):
            same_message = note.replaces is not None and note.replaces == other.replaces
            if same_message or other == note or len(self.notes) >= NOTES_WAITING:
                self._finish_note(other_id)
        self.notes[id_] = note

    def wake(self, tasks: asyncio.TaskGroup) -> None:
        self._changed.set()
        if self.task is None:
            self.task = tasks.create_task(self._serve())

    async def _serve(self) -> None:
        clock = self._post.clock
        try:
            while self.notes or any(screen.table for screen in self.screens.values()):
                self._changed.clear()
                try:
                    wait = await self._advance()
                except Unavailable:
                    wait = 1.0
                if wait > 0:
                    await clock.wait(self._changed, wait)
        finally:
            self.task, self.active_at = None, clock.ticks()

    async def _advance(self) -> float:
        """Make the most pressing call, or return how long to wait for it."""
        clock = self._post.clock
        # Another table's screen may arrive while one is being read.
        while unread := next((screen for screen in self.screens.values() if screen.row is None), None):
            async with self._post.database.reading() as sql:
                unread.load(await outbox.screen(sql, unread.table_id, self.id))
        now = clock.ticks()
        if not self.lease.allows_sending(now):
            return 0.25
        stale = [screen for screen in self.screens.values() if screen.table]
        if now < self._budget.flood_ends:
            for screen in stale:
                screen.stop_clock()
                self._post.screen_changed(screen, False)
            return self._budget.flood_ends - now
        if (wait := self._budget.wait(now, urgent=True)) > 0:
            await clock.sleep(wait)  # Without drawing the states that come and go meanwhile.
            return 0

        choices: list[tuple[Screen | None, Step]] = [
            (screen, step) for screen in stale if screen.not_before <= now for step in self._steps(screen)
        ]
        if self.notes:
            choices.insert(0, (None, Step("note", True, self._note_tried)))
        if not choices:
            return min((screen.not_before - now for screen in stale if screen.table), default=0)
        if not any(step.urgent for _, step in choices) and (wait := self._budget.wait(now, urgent=False)) > 0:
            return wait
        screen_or_note, step = min(choices, key=lambda choice: (_rank(choice[1]), not choice[1].urgent))
        await self._take(screen_or_note, step)
        return 0

    def _steps(self, screen: Screen) -> list[Step]:
        before = screen.row
        try:
            steps = screen.steps()
        except Exception:
            log.exception("Table %s could not be drawn.", screen.table_id)
            screen.give_up()
            steps = []
        if screen.row != before:
            self._post.screen_changed(screen, False)
        return steps

    async def _take(self, screen: Screen | None, step: Step) -> None:
        post, failure, posted = self._post, None, False
        self.calling = True
        try:
            if screen:
                posted = await screen.take(step, post.courier, post.reports)
            else:
                await self._send_note()
        except ApiError as error:
            failure = error
        except Unavailable:
            raise
        except Exception:
            log.exception("A message to chat %d failed.", self.id)
            if screen:
                screen.give_up()
            elif self.notes:
                self._finish_note(next(iter(self.notes)))
        finally:
            self.calling = False
            self._budget.spend(post.clock.ticks())
            if screen:
                post.screen_changed(screen, posted)

        if failure is None:
            self._budget.went_through()
        elif failure.failure is Failure.FLOOD:
            log.warning(
                "Telegram asks for %g seconds of quiet in chat %d. Slowing down.",
                failure.retry_after,
                self.id,
            )
            self._budget.flooded(post.clock.ticks(), failure.retry_after)
        else:
            log.debug("A call to chat %d will be tried again: %s", self.id, failure)
            self._budget.troubled(post.clock.ticks())
        if screen and screen.table:
            self._steps(screen)  # A delivered turn starts its clock now, not when the budget is back.

    async def _send_note(self) -> None:
        id_, note = next(iter(self.notes.items()))
        self._note_tried = self._post.clock.ticks()
        try:
            await self._post.courier.deliver(self.id, note)
        except ApiError as error:
            if error.passing:
                raise
            if error.failure is Failure.MIGRATED:
                await self._post.reports.migrated(self.id, error.new_chat, note)
            elif error.failure is Failure.CLOSED and self.id > 0:
                await self._post.reports.unreachable(self.id)
            elif error.failure is Failure.REJECTED:
                log.warning("A reply to chat %d was refused: %s", self.id, error)
        self._finish_note(id_)

    def _finish_note(self, id_: int) -> None:
        if self.notes.pop(id_, None):
            self._post.note_done(id_)


def _rank(step: Step) -> float:
    return step.last_tried - _HEAD_START * step.urgent
