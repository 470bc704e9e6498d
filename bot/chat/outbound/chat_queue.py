"""Carries out the planner's steps for one chat, one call at a time, and passes on what their outcomes teach."""

import asyncio
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.chat import replies
from bot.chat.api import ApiError, Failure
from bot.chat.outbound import outcomes, planner, reports
from bot.chat.outbound.budget import Budget
from bot.chat.outbound.client import MessageClient
from bot.chat.outbound.outcomes import Reader
from bot.chat.outbound.planner import Call, Edit, Post, PostPlaceholder, Step
from bot.chat.outbound.screen_sync import ScreenSync
from bot.chat.outbound.shards import Lease
from bot.chat.outbound.state import NEVER, Delivery, Posted, Screen, WaitingReply
from bot.chat.replies import Reply, Report
from bot.chat.screens.content import BotInfo
from bot.chat.screens.picture_spec import PictureSpec
from bot.service import membership, timers, viewing
from bot.service.work import Service, Work
from bot.storage import outbox
from bot.storage.database import Unavailable

log = logging.getLogger(__name__)

REPLIES_WAITING = 20
HELD_AFTER = 3.0
"""Telegram serves a short flood wait by holding the call, so one that takes this long counts as such."""


@dataclass(frozen=True)
class Shared:
    """What all chats have in common."""

    client: MessageClient
    service: Service
    bot: BotInfo
    ephemeral_fact: str
    tasks: asyncio.TaskGroup
    screen_changed: Callable[[ScreenSync, bool], None]
    """Its row is to be written; at once if a new message's id is in it."""
    reply_done: Callable[[int], None]


class ChatQueue:
    def __init__(self, id_: int, budget: Budget, lease: Lease, shared: Shared) -> None:
        self.id, self.lease = id_, lease
        self.screens: dict[str, ScreenSync] = {}
        self.replies: dict[int, WaitingReply] = {}
        self.task: asyncio.Task[None] | None = None
        self.calling = False
        self.active_at = shared.service.clock.ticks()
        self._budget, self._shared, self._service, self._clock = budget, shared, shared.service, shared.service.clock
        self._replied_at = 0.0
        self._wording = False
        self._painted: tuple[PictureSpec, bytes | None] | None = None
        """Kept until it is delivered, so that a retry does not draw it again."""
        self._changed = asyncio.Event()

    def add_reply(self, id_: int, reply: Reply | Report) -> None:
        """A reply replaces its twin and an earlier edit of the same message, and the oldest gives way to it."""
        for other in list(self.replies.values()):
            edits = [each.replaces for each in (reply, other.what) if isinstance(each, Reply) and each.replaces]
            if (
                other.what == reply
                or (len(edits) == 2 and edits[0] == edits[1])
                or len(self.replies) >= REPLIES_WAITING
            ):
                self._finish(other)
        self.replies[id_] = WaitingReply(id_, reply, Delivery(waiting_since=self._clock.game.now()))

    def wake(self) -> None:
        self._changed.set()
        self.task = self.task or self._shared.tasks.create_task(self._serve())

    async def _serve(self) -> None:
        try:
            while True:
                self._changed.clear()
                try:
                    wait = await self._advance()
                except Unavailable:
                    wait = 1.0
                if wait == NEVER and not self._changed.is_set():
                    return
                if wait:  # Retries are timed on the game clock, so they rest while Telegram is out of reach.
                    await self._clock.wait(self._changed, wait if self._clock.game.running else max(wait, 0.25))
        finally:
            self.task, self.active_at = None, self._clock.ticks()

    async def _advance(self) -> float:
        """Take the next step, or return how long to wait for it."""
        # Another table's screen may arrive while one is being read.
        while unread := next((sync for sync in self.screens.values() if sync.row is None), None):
            async with self._service.writer.database.reading() as sql:
                unread.load(await outbox.screen(sql, unread.table.id, self.id))
        ticks, now = self._clock.ticks(), self._clock.game.now()
        waits = self._budget.waits(ticks)
        steps = [] if self._wording else list(planner.reply_steps(self.replies.values(), now, self._replied_at))
        postponed = NEVER
        for sync in self.screens.values():
            if sync.stale and (wait := max(sync.not_before - ticks, waits.at_the_limit)) > 0:
                postponed = min(postponed, wait)
            else:
                steps += self._steps_of(sync, now)
        step = planner.next_step(steps, now, waits) if steps else NEVER
        if not isinstance(step, Step):
            return min(step, postponed)
        if not self.lease.allows_sending():
            return 0.25
        if isinstance(step.call, Report):
            assert isinstance(step.target, WaitingReply)
            self._wording = True
            self._shared.tasks.create_task(self._word(step.target, step.call))
        else:
            await self._make(step.call, step.target)
        return 0

    def _steps_of(self, sync: ScreenSync, now: float) -> list[Step]:
        try:
            sync.project(self._shared.bot)
            steps = list(planner.screen_steps(sync.screen, now))
        except Exception:
            log.exception("Table %s could not be drawn.", sync.table.id)
            steps = []
        if sync.note_progress(now, all_drawn=all(step.optional for step in steps)):
            self._shared.screen_changed(sync, False)
        return steps

    async def _word(self, reply: WaitingReply, report: Report) -> None:
        """A task of its own, so that a slow query holds up none of this chat's screens."""
        try:
            word = partial(reports.pages, report=report, chat=self.id, service=self._service, bot=self._shared.bot)
            reply.pages = await self._service.read(word)
            reply.worded_at = self._clock.game.now()
            reply.pages_sent = min(reply.pages_sent, len(reply.pages) - 1)
        except Unavailable:
            await self._clock.sleep(1)
        except Exception:
            log.exception("A reply to chat %d could not be worded.", self.id)
            self._finish(reply)
        self._wording = False
        self.wake()

    async def _make(self, call: Call, target: tuple[Screen, str] | WaitingReply) -> None:
        began = self._clock.game.now()
        outcome = await self._call(call)
        error, posted = (outcome, None) if isinstance(outcome, ApiError) else (None, outcome)
        now, learn = self._clock.game.now(), self._service.run
        if isinstance(target, WaitingReply):
            self._replied_at = now
            if error and error.failure is Failure.MIGRATED:
                await learn(partial(self._follow_group, error.new_chat, target.what))
            elif error and error.failure is Failure.CLOSED and self.id > 0:
                await learn(partial(membership.lose_person, user=self.id))
            if outcomes.reply_is_over(target, self.id, call, error, began, now):
                self._finish(target)
        else:
            await self._after_screen_call(*target, call, outcome, began)
        if error and error.failure is Failure.FLOOD and self.id > 0:
            await learn(partial(timers.pause_turns, user=self.id, start=now, end=now + error.retry_after))
        if posted and isinstance(call, PostPlaceholder):
            await learn(partial(viewing.learn, name=self._shared.ephemeral_fact, holds=posted.for_seat is not None))

    async def _call(self, call: Call) -> Posted | ApiError | None:
        picture = call.picture if isinstance(call, Post | Edit) else None
        if picture and (self._painted is None or self._painted[0] != picture):
            self._painted = (picture, await self._shared.client.paint(picture))
        photo = self._painted[1] if picture and self._painted else None
        if picture and not photo:
            return ApiError(Failure.REJECTED, "it could not be drawn")
        self.calling, began = True, time.monotonic()
        outcome: Posted | ApiError | None
        try:
            outcome = await self._shared.client.make(self.id, call, photo)
            self._painted = None if picture else self._painted
        except ApiError as error:
            outcome = error
        except Exception as error:
            log.exception("A message to chat %d failed.", self.id)
            outcome = ApiError(Failure.REJECTED, type(error).__name__)
        finally:
            self.calling = False
        self._budget.spend(self._clock.ticks())
        if not isinstance(outcome, ApiError):
            if time.monotonic() - began > HELD_AFTER:
                self._budget.slow_down(self._clock.ticks())
        elif outcome.failure is Failure.FLOOD:
            log.warning("Telegram asks for %g seconds of quiet in chat %d. Slowing down.", outcome.retry_after, self.id)
            self._budget.slow_down(self._clock.ticks(), outcome.retry_after)
        elif outcome.temporary:
            self._clock.game.check_wanted.set()  # If it is an outage, the clocks are to stop now.
        return outcome

    async def _after_screen_call(
        self, screen: Screen, key: str, call: Call, outcome: Posted | ApiError | None, began: float
    ) -> None:
        sync, now, learn = self.screens.get(screen.table_id), self._clock.game.now(), self._service.run
        reader = Reader.UNAFFECTED
        if isinstance(outcome, ApiError):
            reader = outcomes.failed(screen, key, call, outcome, began, now)
            if outcome.failure is Failure.MIGRATED:
                await learn(partial(self._follow_group, outcome.new_chat, None))
        else:
            outcomes.succeeded(screen, key, call, outcome, now)
        if sync:
            # A delivered turn starts its clock now, not when the budget allows another call.
            sync.note_progress(now, all_drawn=all(step.optional for step in planner.screen_steps(screen, now)))
            self._shared.screen_changed(sync, isinstance(outcome, Posted))
        if reader is Reader.KEPT_WAITING:
            await learn(partial(timers.pause_turns, user=self.id, start=began, end=screen.deliveries[key].retry_at))
        elif reader is Reader.NOT_GETTING_IT:
            await learn(partial(timers.give_up_on, table_id=screen.table_id, user=self.id))
        elif reader is Reader.UNREACHABLE:
            await learn(partial(membership.lose_person, user=self.id))

    async def _follow_group(self, new_chat: int, undelivered: Reply | Report | None, work: Work) -> None:
        await membership.move_group(work, self.id, new_chat)
        if undelivered and not (isinstance(undelivered, Reply) and undelivered.replaces):
            work.tx.add_reply(new_chat, replies.dump(undelivered))

    def _finish(self, reply: WaitingReply) -> None:
        if self.replies.pop(reply.id, None):
            self._shared.reply_done(reply.id)
