"""Carries out the planner's steps for one chat, one call at a time, and passes on what their outcomes teach."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from bot.chat import replies
from bot.chat.api_errors import ApiError, Failure
from bot.chat.double_taps import NEW_MESSAGE, DoubleTaps
from bot.chat.outbound import outcomes, planner, reports
from bot.chat.outbound.budget import Budget
from bot.chat.outbound.bulk import BulkGate
from bot.chat.outbound.client import MessageClient
from bot.chat.outbound.outcomes import ReaderImpact
from bot.chat.outbound.planner import ApiCall, Bottom, Delete, Edit, Post, ScreenMessage, Step
from bot.chat.outbound.screen_sync import ScreenSync, newest_message
from bot.chat.outbound.state import NEVER, Delivery, Posted, Screen, WaitingReply
from bot.chat.outbound.turnstile import Turnstile
from bot.chat.picture.spec import PictureSpec
from bot.chat.replies import Reply
from bot.chat.screens.content import BULK_KEY, BotInfo
from bot.clock import DAY, MINUTE
from bot.metrics import Metrics
from bot.model import events
from bot.model.outcomes import Report
from bot.model.snapshot import Snapshot
from bot.model.stage import Stage
from bot.model.venue_id import is_inline_chat
from bot.service import execute
from bot.service.unit_of_work import Service, UnitOfWork
from bot.storage.cluster.interface import Lease
from bot.storage.database.engine import Unavailable
from bot.storage.queries import outbox

log = logging.getLogger(__name__)

REPLIES_WAITING = 20
_GREETING_WAITS = 1.5
"""For news that the group is not new, but upgraded."""
HELD_AFTER = 3.0
"""Telegram serves a short flood wait by holding the call, so one that takes this long counts as such."""


@dataclass(frozen=True)
class Shared:
    """What all chats have in common."""

    client: MessageClient
    service: Service
    bot: BotInfo
    double_taps: DoubleTaps
    metrics: Metrics
    tasks: asyncio.TaskGroup
    screen_changed: Callable[[ScreenSync, bool], None]
    """Its row is to be written; at once if a new message's id is in it."""
    reply_done: Callable[[int], None]
    bulk: BulkGate
    turnstile: Turnstile = field(default_factory=Turnstile)


class ChatQueue:
    def __init__(self, id_: int, budget: Budget, lease: Lease, shared: Shared) -> None:
        self.id, self.lease = id_, lease
        self.screens: dict[str, ScreenSync] = {}
        self.replies: dict[int, WaitingReply] = {}
        self.task: asyncio.Task[None] | None = None
        self.calling = False
        self.active_at = shared.service.clock.ticks()
        self.budget, self._shared, self._service, self._clock = budget, shared, shared.service, shared.service.clock
        self._replied_at = 0.0
        self._bottom = Bottom()
        self._lowest_hand: str | None = None
        """The table whose hand is the last message that we posted here."""
        self._rechecks: dict[str, tuple[float, ...]] = {}
        self._wording = False
        self._painted: tuple[PictureSpec, bytes | None] | None = None
        """Kept until it is delivered, so that a retry does not draw it again."""
        self._changed = asyncio.Event()

    def add_reply(self, id_: int, reply: Reply | Report) -> None:
        """A twin of a waiting reply is dropped. An edit replaces an earlier one, and the oldest reply gives way."""
        replaces = reply.replaces
        if not replaces and any(other.what == reply for other in self.replies.values()):
            self._shared.reply_done(id_)
            return
        for other in list(self.replies.values()):
            same_message = replaces and other.what.replaces == replaces
            if same_message or len(self.replies) >= REPLIES_WAITING:
                self._finish(other)
        now, greets = self._clock.game.now(), isinstance(reply, Report) and reply.kind == "greeting"
        self.replies[id_] = WaitingReply(id_, reply, Delivery(now, retry_at=now + _GREETING_WAITS * greets))

    def wake(self) -> None:
        self._changed.set()
        self.task = self.task or self._shared.tasks.create_task(self._serve())

    async def _serve(self) -> None:
        try:
            wait = NEVER
            while True:
                if wait:
                    await self._shared.turnstile.go_through()
                self._changed.clear()
                try:
                    wait = await self._advance()
                except Unavailable:
                    wait = 1.0
                except Exception:  # One chat's trouble must not stop the bot.
                    log.exception("Sending to chat %d failed, and will go on in a minute.", self.id)
                    wait = MINUTE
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
            await self._read(unread)
        ticks, now = self._clock.ticks(), self._clock.game.now()
        for sync in self.screens.values() if self.id < 0 else ():
            sync.share_venue(tuple(other.table for other in self._at_the_venue_of(sync)), now)
        waits = self.budget.waits(ticks)
        current, postponed = [], NEVER
        # A board is worded at once: its rest must start with a change that it shows, not with a hidden one before that.
        until_a_call = waits.at_the_pace if self.id > 0 else 0
        for sync in self.screens.values():
            if not sync.is_projected and (wait := max(sync.not_before - ticks, until_a_call)) > 0:
                postponed = min(postponed, wait)
            else:
                sync.project(self._shared.bot)
                current.append(sync)
        steps = list(planner.reply_steps(self.replies.values(), now, self._replied_at))
        by_screen = planner.chat_steps([sync.screen for sync in current], steps, self._bottom, now)
        steps = [] if self._wording else steps
        for sync in current:
            steps += by_screen[sync.screen]
            # A game may be shown on the board of another, and is not drawn until that is.
            games = (other for other in self._at_the_venue_of(sync) if other.table.stage is Stage.PLAYING)
            drawn = all(step.optional for step in by_screen[sync.screen]) and all(
                game in current and all(step.optional for step in by_screen[game.screen]) for game in games
            )
            if sync.note_progress(now, all_drawn=drawn):
                self._shared.screen_changed(sync, False)
        step = planner.next_step(steps, now, waits) if steps else NEVER
        if not isinstance(step, Step):
            return min(step, postponed)
        if not self.lease.allows_sending():
            return 0.25
        await self._take(step.call, step.target)
        return 0

    async def _take(self, call: ApiCall | Report, target: ScreenMessage | WaitingReply) -> None:
        if isinstance(call, Report):
            assert isinstance(target, WaitingReply)
            if call.kind == "table-set-aside" and self.id < 0:
                await self._forget_lost_tables()
            self._wording = True
            self._shared.tasks.create_task(self._word_report(target, call))
        elif isinstance(target, WaitingReply):
            await self._make(call, target)
        elif not self._waits_its_turn(call, *target):
            if isinstance(call, Post) and await self._is_lost(target.screen):
                self.screens.pop(target.screen.table_id, None)
            else:
                await self._make(call, target)

    def _waits_its_turn(self, call: ApiCall, screen: Screen, key: str) -> bool:
        """Sends a bulk message to the gate. One that goes while the rest stand was answered, and needs no turn."""
        table = self.screens[screen.table_id].table
        if not key.startswith(BULK_KEY) or (self.id not in table.calls_without_a_seat and table.calls_without_a_seat):
            return False
        delivery = screen.deliveries.setdefault(key, Delivery())
        if delivery.has_its_turn:
            delivery.has_its_turn = False
            return False
        delivery.retry_at = self._clock.game.now() + DAY  # The gate cuts this short.
        self._shared.tasks.create_task(
            self._pass_the_gate(screen, key, table.group if isinstance(call, Post) else None)
        )
        return True

    async def _pass_the_gate(self, screen: Screen, key: str, member_of: int | None) -> None:
        gate, delivery = self._shared.bulk, screen.deliveries[key]

        def still_wanted() -> bool:
            return screen.deliveries.get(key) is delivery and screen.table_id in self.screens

        if member_of and not await gate.is_member(member_of, self.id, still_wanted):
            with contextlib.suppress(Unavailable):
                await execute.run(self._service, events.CalledAnOutsider(screen.table_id, self.id))
            delivery.retry_at = self._clock.game.now() + MINUTE  # By then it is withdrawn, or is looked up again.
        else:
            await gate.turn(still_wanted)
            delivery.has_its_turn, delivery.retry_at = True, 0.0
        self.wake()

    async def _is_lost(self, screen: Screen) -> bool:
        """A table that is set aside sends no last state, and its hand must not be brought down below that news."""
        if self.screens[screen.table_id].stale:
            return False
        async with self._service.writer.database.reading() as sql:
            return screen.table_id not in await outbox.screens_in(sql, self.id)

    async def _forget_lost_tables(self) -> None:
        """Or a game that was set aside would stay on the board that its venue shares."""
        open_before = {id_ for id_, sync in self.screens.items() if sync.table.stage.open}
        async with self._service.writer.database.reading() as sql:
            rows = await outbox.screens_in(sql, self.id)
        for id_ in open_before - rows.keys():
            self.screens.pop(id_, None)

    async def _read(self, sync: ScreenSync) -> None:
        """Its row, and what it must know of the chat's other screens, which after a start are not in memory."""
        offered = sync.table
        async with self._service.writer.database.reading() as sql:
            rows = await outbox.screens_in(sql, self.id)
            others = [id_ for id_ in rows if id_ not in self.screens]
            states = await outbox.states(sql, others)
        if offered.id not in rows:  # All was drawn and forgotten. To draw a later change would post it all again.
            if sync.table is offered:  # A newer state may have brought a row with it.
                self.screens.pop(offered.id, None)
            return
        sync.load(rows[offered.id])
        if self.id > 0 and not self._bottom.message:
            self._bottom = Bottom(newest_message(rows[id_] for id_ in others))
        for id_, state in states.items():
            table = self._service.writer.cache.load(id_, state)
            if not table or id_ in self.screens:
                continue
            # Games share a board in a group, and take turns to be last in private.
            at_the_venue = table.stage.open and table.venue == sync.table.venue
            if at_the_venue if self.id < 0 else table.stage is Stage.PLAYING:
                self.screens[id_] = ScreenSync(Snapshot(table), self.id, self._clock.game.now())
                self.screens[id_].load(rows[id_])

    def _at_the_venue_of(self, sync: ScreenSync) -> list[ScreenSync]:
        """The screens of the open tables at its venue, if this is that venue's public chat."""
        same_venue = (other for other in self.screens.values() if other.table.venue == sync.table.venue)
        return [other for other in same_venue if other.table.stage.open and other.table.public_chat == self.id]

    async def _word_report(self, reply: WaitingReply, report: Report) -> None:
        """A task of its own, so that a slow query holds up none of this chat's screens."""
        try:
            word = partial(reports.worded, report=report, chat=self.id, service=self._service, bot=self._shared.bot)
            reply.worded = await self._service.read(word)
            reply.worded_at = self._clock.game.now()
            if reply.worded is None:
                self._finish(reply)
        except Unavailable:
            await self._clock.sleep(1)
        except Exception:
            log.exception("A reply to chat %d could not be worded.", self.id)
            self._finish(reply)
        self._wording = False
        self.wake()

    async def _make(self, call: ApiCall, target: ScreenMessage | WaitingReply) -> None:
        began = self._clock.game.now()
        outcome = await self._call(call)
        error, posted = (outcome, None) if isinstance(outcome, ApiError) else (None, outcome)
        now, run = self._clock.game.now(), partial(execute.run, self._service)
        if posted and isinstance(call, Post) and self.id > 0:
            self._note_lowest(posted, target)
        if isinstance(target, WaitingReply):
            self._replied_at = now
            if error and error.failure is Failure.MIGRATED:
                await self._service.run(partial(self._follow_group, error.new_chat, target.what))
            elif error and error.failure is Failure.CLOSED and self.id > 0:
                await run(events.PersonUnreachable(self.id))
            self._note_bottom(call, posted)
            if outcomes.reply_is_over(target, self.id, call, error, began, now):
                self._finish(target)
        else:
            await self._after_screen_call(*target, call, outcome, began)
        if error and error.failure is Failure.FLOOD and self.id > 0:
            await run(events.ChatDelayed(self.id, now, now + error.retry_after))

    async def _call(self, call: ApiCall) -> Posted | ApiError | None:
        picture = call.picture if isinstance(call, Post | Edit) else None
        if picture and (self._painted is None or self._painted[0] != picture):
            self._painted = (picture, await self._shared.client.paint(picture))
        photo = self._painted[1] if picture and self._painted else None
        if picture and not photo:
            return ApiError(Failure.REJECTED, "it could not be drawn")
        self.calling, began = True, time.monotonic()
        changed = call.message.id if isinstance(call, Edit | Delete) else NEW_MESSAGE
        self._shared.double_taps.changing(self.id, changed, done=False)
        outcome: Posted | ApiError | None
        try:
            await asyncio.sleep(0)  # Wording all due chats and then calling them all takes about 10% less CPU.
            outcome = await self._shared.client.make(self.id, call, photo)
            self._painted = None if picture else self._painted
        except ApiError as error:
            outcome = error
        except Exception as error:
            log.exception("A message to chat %d failed.", self.id)
            outcome = ApiError(Failure.REJECTED, type(error).__name__)
        finally:
            self.calling = False
            self._shared.double_taps.changing(self.id, changed, done=True)
        if isinstance(outcome, Posted):
            self._shared.double_taps.changing(self.id, outcome.id, done=True)
        self.budget.spend(self._clock.ticks())
        if not isinstance(outcome, ApiError):
            if time.monotonic() - began > HELD_AFTER:
                self._shared.metrics.held.inc()
                self.budget.slow_down(self._clock.ticks())
        elif outcome.failure is Failure.FLOOD:
            log.warning("Telegram asks for %g seconds of quiet in chat %d. Slowing down.", outcome.retry_after, self.id)
            self.budget.slow_down(self._clock.ticks(), outcome.retry_after)
        elif outcome.temporary:
            self._clock.game.check_wanted.set()  # If it is an outage, the clocks are to stop now.
        return outcome

    async def _after_screen_call(
        self, screen: Screen, key: str, call: ApiCall, outcome: Posted | ApiError | None, began: float
    ) -> None:
        sync, now, run = self.screens.get(screen.table_id), self._clock.game.now(), partial(execute.run, self._service)
        reader = ReaderImpact.UNAFFECTED
        if isinstance(outcome, ApiError):
            reader = outcomes.failed(screen, key, call, outcome, began, now)
            if outcome.failure is Failure.MIGRATED:
                await run(events.GroupMoved(self.id, outcome.new_chat))
            elif is_inline_chat(self.id) and not outcome.temporary and outcome.failure is not Failure.UNCHANGED:
                await run(events.InlineMessageLost(screen.table_id))
        else:
            shown = screen.deliveries[key].shown if key in screen.deliveries else None
            if isinstance(call, Edit) and shown and call.content.surprises_after(shown):
                self._shared.double_taps.note_appeared_under_finger(self.id, call.message.id)
            outcomes.succeeded(screen, key, call, outcome, now)
            if outcome and not screen.needs_reader and sync and not sync.table.stage.open:  # It will be forgotten.
                self._bottom = Bottom(outcome.id)
        if isinstance(call, Edit) and call.message.inline and (delivery := screen.deliveries.get(key)):
            self._share_rechecks(call.message.inline, delivery, now)
        if sync:
            # A delivered turn starts its clock now, not when the budget allows another call.
            sync.note_progress(now, all_drawn=False)
            self._shared.screen_changed(sync, isinstance(outcome, Posted))
        if reader is ReaderImpact.KEPT_WAITING:
            await run(events.ChatDelayed(self.id, began, screen.deliveries[key].retry_at))
        elif reader is ReaderImpact.NOT_GETTING_IT:
            await run(events.HandUndeliverable(screen.table_id, self.id))
        elif reader is ReaderImpact.UNREACHABLE:
            await run(events.PersonUnreachable(self.id))

    def _share_rechecks(self, message: str, delivery: Delivery, now: float) -> None:
        """An unconfirmed edit may land after its inline message has passed to the next table."""
        delivery.recheck_at = tuple(at for at in delivery.recheck_at or self._rechecks.get(message, ()) if at > now)
        shared = self._rechecks | {message: delivery.recheck_at}
        self._rechecks = {each: times for each, times in shared.items() if times and times[-1] > now}

    def _note_lowest(self, posted: Posted, target: ScreenMessage | WaitingReply) -> None:
        """A hand that takes its own place, as a reminder does, has its keys where they were."""
        hand = target.screen.table_id if isinstance(target, ScreenMessage) and target.key.startswith("hand") else None
        if hand and hand != self._lowest_hand:
            self._shared.double_taps.note_appeared_under_finger(self.id, posted.id)
        self._lowest_hand = hand

    def _note_bottom(self, call: ApiCall, posted: Posted | None) -> None:
        if posted and isinstance(call, Post):
            self._bottom = Bottom(posted.id, is_a_question=bool(call.content.keyboard))
        elif isinstance(call, Edit) and call.message.id == self._bottom.message:
            self._bottom = Bottom(call.message.id, is_a_question=bool(call.content.keyboard))

    async def _follow_group(self, new_chat: int, undelivered: Reply | Report, work: UnitOfWork) -> None:
        await execute.execute(work, events.GroupMoved(self.id, new_chat))
        if not undelivered.replaces:
            work.tx.add_reply(new_chat, replies.dump(undelivered))

    def _finish(self, reply: WaitingReply) -> None:
        if self.replies.pop(reply.id, None):
            self._shared.reply_done(reply.id)
