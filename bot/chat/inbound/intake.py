"""From a raw update to its commit, and then to the tap's answer.

`submit` gives a future that is done only once the update is safe in the database, or can never matter. A chat's
waiting updates are handled in order, in one job. One that needs a look-up is parked in a row meanwhile, so that it can
be confirmed. It holds back only its own sender's later requests in that chat, and never a move.
"""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias, TypeVar

from bot.chat import replies
from bot.chat.api import Api
from bot.chat.double_taps import TOUCH, DoubleTaps, Touch
from bot.chat.handlers.incoming import Incoming
from bot.chat.handlers.responses import Responder, Response, Toast
from bot.chat.inbound import updates
from bot.chat.inbound.inline_queries import InlineQueries
from bot.chat.inbound.limits import RateLimits
from bot.chat.inbound.replied_table import replied_table
from bot.chat.inbound.telegram_calls import RefusedTaps, answer_tap, member_status
from bot.chat.inbound.updates import Envelope
from bot.chat.screens.content import BotInfo
from bot.i18n import Words, language_for, words_in
from bot.metrics import Metrics
from bot.model.commands import AtTable, NotUnderstood, OnHand, SayAtMyTable, SeveralCards, Unread
from bot.model.events import Event, TurnedAway
from bot.model.outcomes import Refused
from bot.model.people import MemberStatus
from bot.model.refusal import Refusal
from bot.service.actor import Caller, StatusNeeded
from bot.service.execute import execute
from bot.service.unit_of_work import Service, UnitOfWork
from bot.storage.cluster.interface import Cluster
from bot.storage.database.documents import Document
from bot.storage.database.engine import Unavailable, is_database_error
from bot.storage.database.transaction import Prefetch, UpdateKey
from bot.storage.queries import erasure, parked_updates
from bot.wording.rules import duration

log = logging.getLogger(__name__)

T = TypeVar("T")

LOOKUPS_WITHIN = 8.0
_WORTH_TELLING = 2.0
_ABANDONED_AFTER = 15.0


@dataclass
class _Parked:
    update: dict[str, Any]


_PARKED = Document("update/1", _Parked)


class _Handled(NamedTuple):
    response: Response
    chat: int | None
    """Where its replies go."""
    words: Words
    refused: bool = False


_Outcome: TypeAlias = _Handled | Exception | None
"""None while it waits for an earlier update, or for its own look-up."""


@dataclass(eq=False, repr=False)
class _Entry:
    envelope: Envelope
    raw: Any
    incoming: Incoming
    received_at: float
    parked: bool
    touch: Touch | None
    looking_up: bool = False
    statuses: dict[tuple[int, int], MemberStatus] = field(default_factory=dict)
    safe: asyncio.Future[None] = field(default_factory=asyncio.Future)

    @property
    def prefetch(self) -> Prefetch:
        command = self.incoming.command
        return Prefetch(command.table if isinstance(command, AtTable) else None, self.envelope.user, self.envelope.key)

    @property
    def is_talk(self) -> bool:
        return isinstance(self.incoming.command, SayAtMyTable)

    @property
    def is_typed_command(self) -> bool:
        return not (self.envelope.tap or self.is_talk or isinstance(self.incoming.command, Event))

    @property
    def is_refused(self) -> bool:
        return isinstance(self.incoming.command, TurnedAway)

    def caller(self, replied_table: str | None) -> Caller:
        origin = self.incoming.origin
        return Caller(
            self.incoming.author,
            origin.chat if origin.in_group else None,
            origin.title,
            origin.topic,
            origin.topic_name,
            in_private=not origin.in_group,
            inline=origin.inline,
            anonymous_admin=origin.anonymous_admin,
            wrote=origin.message if not origin.in_group and (self.is_typed_command or self.is_talk) else None,
            replied_table=replied_table,
            maybe_not_for_us=self.incoming.maybe_not_for_us,
            statuses=self.statuses,
        )

    def refuse(self, reason: str) -> None:
        self.incoming = replace(self.incoming, command=TurnedAway(reason))


@dataclass
class _Line:
    entries: dict[UpdateKey, _Entry] = field(default_factory=dict)
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class Intake:
    def __init__(
        self,
        api: Api,
        service: Service,
        cluster: Cluster,
        bot: BotInfo,
        limits: RateLimits,
        double_taps: DoubleTaps,
        flood_wait: Callable[[int], float],
        metrics: Metrics,
        tasks: asyncio.TaskGroup,
    ) -> None:
        self._api, self._service, self._bot, self._limits = api, service, bot, limits
        self._clock, self._metrics, self._tasks = service.clock, metrics, tasks
        self._cluster, self._double_taps, self._flood_wait = cluster, double_taps, flood_wait
        self._refused = RefusedTaps(api, service.clock, tasks)
        self._inline_queries = InlineQueries(api, service, bot, tasks)
        self._lines: dict[int, _Line] = {}
        self._running: set[asyncio.Task[None]] = set()

    @property
    def stuck(self) -> bool:
        return self._service.writer.failing and bool(self._lines)

    def submit(self, raw: Any, *, parked: bool = False) -> asyncio.Future[None] | None:
        """None if the update needs no commit."""
        try:
            entry = self._admit(raw, parked)
        except Exception as error:  # Whatever is wrong with it, it must not hold up the others.
            log.warning("An update that cannot be parsed was skipped (%s).", type(error).__name__)
            return None
        if entry is None:
            return None
        chat = entry.envelope.chat
        if chat not in self._lines:
            self._lines[chat] = _Line()
            self._start(self._serve(chat))
        line = self._lines[chat]
        if entry.envelope.key not in line.entries and isinstance(entry.incoming.command, Unread):
            entry.looking_up = True
            self._start(self._read(line, entry, entry.incoming.command))
        line.changed.set()
        return line.entries.setdefault(entry.envelope.key, entry).safe

    async def resume_parked(self) -> None:
        """Take up what an earlier run left parked, and from then on what a dead worker leaves."""
        await self._resume(parked_before=float("inf"))
        while True:
            await self._clock.sleep(_ABANDONED_AFTER / 3)
            await self._cluster.until_work_may_wait()
            await self._resume(parked_before=self._clock.game.now() - _ABANDONED_AFTER)

    async def drain(self, seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._running:
                    await asyncio.wait(self._running)

    async def _resume(self, parked_before: float) -> None:
        with contextlib.suppress(Unavailable):
            async with self._service.writer.database.reading() as sql:
                bodies = await parked_updates.parked_before(sql, parked_before)
            for body in bodies:
                with contextlib.suppress(ValueError):  # A damaged row stops no other.
                    self.submit(_PARKED.load(body).update, parked=True)

    def _admit(self, raw: Any, parked: bool) -> _Entry | None:
        if query := raw.get("inline_query"):
            self._inline_queries.add(query)
        if (envelope := updates.envelope_of(raw)) is None:
            return None
        excess = None
        if envelope.is_request and not parked:
            excess = self._limits.check(envelope, seated=self._service.seems_seated(envelope.user, envelope.table))
        if excess and envelope.tap:
            self._refused.add(envelope.chat, envelope.tap, Toast(self._words_for(envelope).plain(excess.reason)))
            return None
        touch = updates.touch_of(raw, envelope) if envelope.tap and not parked else None
        if touch and (slip := self._double_taps.judge(touch)):
            self._refused.add(envelope.chat, touch.tap, Toast(self._words_for(envelope).plain(slip.value)))
            return None
        incoming = updates.parse(raw, self._bot) if not excess or excess.first else None
        if incoming is None:
            return None
        entry = _Entry(envelope, raw, incoming, self._clock.ticks(), parked, touch)
        if excess:
            if not entry.is_typed_command:
                return None
            entry.refuse(excess.reason)
        return entry

    async def _serve(self, chat: int) -> None:
        line = self._lines[chat]
        while line.entries:
            await line.changed.wait()
            line.changed.clear()
            for entry, outcome in await self._commit(list(line.entries.values())):
                self._follow_up(line, entry, outcome)
        del self._lines[chat]

    async def _commit(self, entries: list[_Entry]) -> list[tuple[_Entry, _Outcome]]:
        ready = {entry for entry in entries if not entry.looking_up}

        async def job(work: UnitOfWork) -> list[tuple[_Entry, _Outcome]]:
            outcomes, waiting = [], set[int]()
            for entry in entries:
                # Talk's order is of no account, and its text must never be stored.
                behind = entry.envelope.user in waiting and not (
                    entry.is_talk or isinstance(entry.incoming.command, OnHand)
                )
                outcome = await self._handle(work, entry) if entry in ready and not behind else None
                if outcome is None or isinstance(outcome, StatusNeeded):
                    waiting.add(entry.envelope.user)
                    if not entry.parked:
                        parked_updates.park(
                            work.tx,
                            entry.envelope.key,
                            _PARKED.dump(_Parked(updates.without_quotes(entry.raw))),
                            work.now,
                        )
                elif entry.parked and (isinstance(outcome, _Handled) or entry.is_refused):
                    parked_updates.unpark(work.tx, entry.envelope.key)
                outcomes.append((entry, outcome))
            return outcomes

        try:
            return await self._run(job, *(entry.prefetch for entry in ready))
        except Exception as error:
            return [(entry, error) for entry in entries if entry in ready]

    async def _handle(self, work: UnitOfWork, entry: _Entry) -> _Handled | Exception:
        """An update takes effect whole, with its reply and the mark that it was handled, or not at all."""
        if entry.parked and not await erasure.is_still_parked(work.tx.sql, entry.envelope.key):
            return _Handled(Response(), None, self._words_for(entry.envelope))
        try:
            async with work.tx.atomic():
                caller = entry.caller(await replied_table(work.tx.sql, entry.incoming.origin))
                outcome, person, group = await execute(work, entry.incoming.command, caller, entry.envelope.key)
                own = words_in(person.language, person.outline_suits) if person else words_in(work.config.language)
                responder = Responder(entry.incoming, self._bot, own, words_in(group.language) if group else own)
                chat = group.id if group else entry.incoming.origin.chat
                handled = _Handled(responder.respond(outcome), chat, own, isinstance(outcome, Refused))
                await _queue_reply(work, handled.chat, handled.response)
                if entry.touch:
                    self._cluster.share_tap(work.tx, TOUCH.dump(entry.touch))
        except Exception as error:
            if is_database_error(error):
                raise
            return error
        return handled

    def _follow_up(self, line: _Line, entry: _Entry, outcome: _Outcome) -> None:
        if isinstance(outcome, StatusNeeded):
            entry.parked = entry.looking_up = True
            self._tasks.create_task(self._look_up(line, entry, outcome.member))
        elif outcome is None:
            entry.parked = True
        else:
            if isinstance(outcome, Exception):
                log.error("Update %d failed, and changed nothing.", entry.envelope.key[0], exc_info=outcome)
                # To answer a command takes a row, and a parked update has one that must go.
                if entry.is_typed_command or (entry.parked and not entry.is_refused):
                    entry.refuse("went-wrong")
                    line.changed.set()
                    return
                words = self._words_for(entry.envelope)
                outcome = _Handled(Response(Toast(words.plain("went-wrong"))), None, words)
            if entry.touch and outcome.refused and isinstance(entry.incoming.command, SeveralCards):
                self._double_taps.note_lost(entry.touch)  # The cards that follow are meant as ticks.
            del line.entries[entry.envelope.key]
            self._start(self._answer(entry, outcome))
        if not entry.safe.done():
            entry.safe.set_result(None)

    async def _read(self, line: _Line, entry: _Entry, unread: Unread) -> None:
        """It waits as for a look-up."""
        try:
            entry.incoming = replace(entry.incoming, command=await asyncio.to_thread(unread.read))
        except Refusal as refusal:
            entry.incoming = replace(entry.incoming, command=NotUnderstood(refusal.why))
        except Exception as error:  # Its text may quote what was typed.
            log.error("Update %d could not be read (%s).", entry.envelope.key[0], type(error).__name__)
            entry.refuse("went-wrong")
        entry.looking_up = False
        line.changed.set()

    async def _look_up(self, line: _Line, entry: _Entry, member: tuple[int, int]) -> None:
        within = entry.received_at + LOOKUPS_WITHIN - self._clock.ticks()
        if status := await member_status(self._api, *member, max(within, 0.5)):
            for waiting in line.entries.values():
                waiting.statuses[member] = status
        else:
            entry.refuse("try-again")
        entry.looking_up = False
        line.changed.set()

    async def _answer(self, entry: _Entry, handled: _Handled) -> None:
        response = handled.response
        try:
            if response.later and response.toast is None:
                response = await response.later()
            if tap := entry.envelope.tap:
                toast = self._with_delay(response.toast or Toast(), handled.words, entry.envelope.chat)
                await answer_tap(self._api, self._clock, tap, toast)
                self._metrics.tap_seconds.observe(self._clock.ticks() - entry.received_at)
            if response.later:  # Nobody else waits for it, so it goes to the private chat.
                late = await response.later()
                await self._run(lambda work: _queue_reply(work, entry.envelope.user, late))
        except Exception:
            log.exception("Update %d was handled, but its answer failed.", entry.envelope.key[0])

    async def _run(self, action: Callable[[UnitOfWork], Awaitable[T]], *prefetch: Prefetch) -> T:
        """Waits out an unavailable database."""
        while True:
            try:
                return await self._service.run(action, *prefetch)
            except Unavailable:
                await self._clock.sleep(0.5)

    def _with_delay(self, toast: Toast, words: Words, chat: int) -> Toast:
        """If Telegram makes the bot wait in that chat, say when the screen will follow."""
        if toast.url or (seconds := self._flood_wait(chat)) < _WORTH_TELLING:
            return toast
        follows = words.plain("screen-follows", time=duration(seconds, words))
        return toast._replace(text=f"{toast.text}\n{follows}".strip())

    def _words_for(self, envelope: Envelope) -> Words:
        return words_in(language_for(envelope.language_code, self._service.config.language))

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._running.add(task := self._tasks.create_task(work))
        task.add_done_callback(self._running.discard)


async def _queue_reply(work: UnitOfWork, chat: int | None, response: Response) -> None:
    if chat and response.reply:
        work.tx.add_reply(chat, replies.dump(response.reply))
