"""One page that has signed in. It is always sent the newest state, so a slow one skips some and queues none.

A state is sent only if it differs from the last. So a change that the reader cannot see sends nothing, and the timing
of frames tells no more than their content.
"""

import asyncio
import contextlib
import re
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from pydantic_core import to_json

from bot.clock import MINUTE
from bot.i18n import Words, words_in
from bot.live import game_frames, handlers
from bot.live.commands import Beat, Hello, Request
from bot.live.frames import Code, Goodbye, Json
from bot.live.handlers import Context, Dependencies, Outcome
from bot.live.hub import Hub
from bot.live.sign_in import SignIn
from bot.live.socket import Closed, Socket
from bot.live.state import Countdown, countdown, state
from bot.metrics import Metrics
from bot.service import visiting
from bot.service.access import Actor, StatusNeeded
from bot.service.work import Service, Work
from bot.storage.database import Unavailable
from bot.storage.transaction import Prefetch
from bot.tables.people import MemberStatus
from bot.tables.refusal import Refusal
from bot.tables.seat import Presence
from bot.tables.snapshot import Snapshot
from bot.tables.view import ID, TableView
from bot.wording.game_text import GameText

T = TypeVar("T")

SILENT_AFTER = 30.0
WATCHERS_CHECKED_EVERY = 5 * MINUTE
_TAKE_A_SEAT = ("join", "play-again")
"""A watcher who sends one of these must be a member of the group just then."""
_FRAMES_A_REPLAY = 20
"""It takes about as much work."""


@dataclass(frozen=True)
class Shared:
    """What all pages have in common."""

    service: Service
    hub: Hub
    deps: Dependencies
    metrics: Metrics


@dataclass(frozen=True, repr=False)
class _Sent:
    """What the page has."""

    table: str
    body: bytes
    clock: Countdown | None
    events: int | None
    """How many of the game's; None before the deal."""
    seated: bool


class Connection:
    def __init__(self, socket: Socket, sign_in: SignIn, hello: Hello, words: Words, shared: Shared) -> None:
        self.user, self.words = sign_in.user, words
        self.table: Snapshot | None = None
        self._socket, self._sign_in, self._shared, self._service = socket, sign_in, shared, shared.service
        self._id, self._asked_for = secrets.token_hex(4), hello.table or sign_in.start_param
        self._visible, self._noted_as_visible, self._beaten = hello.visible, False, False
        self._table_id: str | None = None
        self._watches_from: int | None = None
        self._look_again_at = float("inf")
        self._request: Request | None = None
        self._shown: Snapshot | None = None
        self._sent: _Sent | None = None
        self._goodbye: Goodbye | None = None
        self._wake, self._tasks = asyncio.Event(), asyncio.TaskGroup()

    def offer(self, table: Snapshot) -> None:
        if self.table is None or self.table.version < table.version:
            self.table = table
            self._wake.set()

    def look_again(self) -> None:
        self._look_again_at = float("-inf")
        self._wake.set()

    def send_away(self, goodbye: Goodbye) -> None:
        self._goodbye = self._goodbye or goodbye
        self._wake.set()

    async def serve(self) -> None:
        """Ends by raising `Goodbye`, `Closed` or `Unavailable`."""
        self._shared.hub.count_frames(self.user)
        if self._asked_for and not re.fullmatch(ID, self._asked_for):
            raise Goodbye(Code.GONE, visiting.TableGone())
        self._shared.hub.add(self)
        try:
            async with self._tasks:
                self._tasks.create_task(self._work())
                await self._listen()
        except ExceptionGroup as ended:
            raise ended.exceptions[0] from None
        finally:
            self._shared.hub.remove(self)

    async def leave(self) -> None:
        """Their hand in the chat catches up."""
        if self._table_id and (self.table is None or self._has_a_seat):  # Entering may have been cut short.
            with contextlib.suppress(Unavailable):
                await self._note(partial(visiting.leave, socket=self._id))

    @property
    def _has_a_seat(self) -> bool:
        return self.table is not None and self.table.stage.open and self.user in self.table.users_by_seat

    async def _listen(self) -> None:
        while True:
            try:
                frame = await self._socket.receive(SILENT_AFTER)
            except TimeoutError:
                raise Closed from None
            heavy = isinstance(frame, Request) and frame.command.do in ("replay", "review")
            self._shared.hub.count_frames(self.user, _FRAMES_A_REPLAY if heavy else 1)
            if self._service.clock.date() > self._sign_in.expires_at:
                raise Goodbye(Code.NOT_SIGNED_IN, Refusal("socket-stale"))
            if isinstance(frame, Beat):
                self._visible, self._beaten = frame.visible, True
                await self._socket.send({"type": "pong"})
            elif isinstance(frame, Request) and self._request is None:
                self._request = frame
            elif frame:
                raise Goodbye(Code.MALFORMED, Refusal("socket-malformed"))
            self._wake.set()

    async def _work(self) -> None:
        await self._enter(self._asked_for)
        while True:
            await self._show()
            await self._wake.wait()
            self._wake.clear()
            if self._goodbye:
                raise self._goodbye
            asks_for_a_seat = self._watches_from and self._request and self._request.command.do in _TAKE_A_SEAT
            if self.table and (asks_for_a_seat or self._service.clock.ticks() >= self._look_again_at):
                await self._enter(self.table.id)
            await self._note_presence()
            if self._request:
                await self._answer(self._request)

    async def _enter(self, table_id: str | None) -> None:
        """A table is followed before it is read, so that no change falls in between."""
        hub, visible, watched = self._shared.hub, self._visible, self._watches_from and self._table_id
        self._watches_from, self._look_again_at = None, float("inf")

        async def enter(work: Work, by: Actor) -> tuple[Snapshot, Actor]:
            return await visiting.enter(work, table_id, self._id if visible else None, by), by

        while True:
            self.table, self._table_id = None, table_id
            hub.follow(self, table_id)
            table, by = await self._run(enter, Prefetch(table_id, self.user))
            if table.id == table_id:
                break
            table_id = table.id
        self.offer(table)
        self.words, self._noted_as_visible = words_in(by.person.language, by.person.outline_suits), visible
        if self.user not in table.users_by_seat:
            if table.id != watched:
                hub.require_room_to_watch(table)
            self._watches_from = table.group
            self._look_again_at = self._service.clock.ticks() + WATCHERS_CHECKED_EVERY

    async def _note_presence(self) -> None:
        beaten, self._beaten = self._beaten, False
        if not (self.table and self._has_a_seat):
            return
        if self._visible != self._noted_as_visible:
            self._noted_as_visible = self._visible
            await self._note(partial(visiting.arrive if self._visible else visiting.leave, socket=self._id))
        elif beaten and self._visible and self.table.waits_for(self.user):
            await self._note(visiting.stay)

    async def _note(self, presence: Callable[..., Awaitable[None]]) -> None:
        await self._service.run(partial(presence, table_id=self._table_id, user=self.user), Prefetch(self._table_id))

    async def _answer(self, request: Request) -> None:
        began = self._service.clock.ticks()

        async def handle(work: Work, by: Actor) -> Outcome:
            if self._visible and self._table_id == request.table:
                await visiting.arrive(work, request.table, self.user, self._id)
            return await handlers.handle(Context(work, self._shared.deps, request.table, by, self.words), request)

        outcome = await self._run(handle, Prefetch(request.table, self.user, handlers.key_of(request, self.user)))
        if outcome.later:
            outcome = await outcome.later()
        if outcome.go_to:
            await self._enter(outcome.go_to)
        if not outcome.leaves:
            await self._show()
        self._request = None
        reply = {"type": "reply", "id": request.id, "ok": outcome.ok, "text": outcome.text}
        await self._socket.send(reply | outcome.more)
        self._shared.metrics.request_seconds.observe(self._service.clock.ticks() - began)
        if outcome.follow_up:
            self._tasks.create_task(self._follow_up(outcome.follow_up))
        if outcome.leaves:
            raise Goodbye(Code.GONE, Refusal("toast-left"))

    async def _follow_up(self, frame: Callable[[], Awaitable[Json]]) -> None:
        """A review that has begun cannot be stopped, so it keeps its place in the line if the page goes."""
        await self._socket.send(await asyncio.shield(frame()))

    async def _run(self, action: Callable[[Work, Actor], Awaitable[T]], prefetch: Prefetch) -> T:
        """No transaction waits on Telegram, so after a look-up it is run again."""
        statuses: dict[tuple[int, int], MemberStatus] = {}

        async def job(work: Work) -> T:
            by = await visiting.visitor(work, self.user, self._sign_in.language_code, self._watches_from, statuses)
            return await action(work, by)

        while True:
            try:
                return await self._service.run(job, prefetch)
            except Refusal as why:  # Of the person. That of a command is its outcome.
                raise Goodbye(Code.GONE if isinstance(why, visiting.TableGone) else Code.FORBIDDEN, why) from None
            except StatusNeeded as needed:
                if (status := await self._shared.deps.member_status(*needed.member)) is None:
                    raise Goodbye(Code.UNAVAILABLE, Refusal("try-again")) from None
                statuses[needed.member] = status

    async def _show(self) -> None:
        if self.table is self._shown:
            return
        table, self._shown = await self._view(), self.table
        sent = self._sent if self._sent and self._sent.table == table.id else None
        if table.my_seat:
            self.words = words_in(table.display.language, table.display.outline_suits)
        frame, clock = state(table, self.words), countdown(table, self._service.config.timing)
        events = len(table.game.history) if table.game else None
        self._sent = _Sent(table.id, to_json(frame), clock, events, seated=table.me is not None)
        if sent is None or (sent.body, sent.clock) != (self._sent.body, clock):
            now = self._service.clock.game.now()
            led_here = self._events(table, sent) if frame["game"] else []
            await self._socket.send(frame | {"events": led_here, "clock": clock and clock.at(now)})

    async def _view(self) -> TableView:
        """What they may see of the newest state, which may be that their place is elsewhere now, or nowhere."""
        assert self.table
        view, sent = self.table.view(self.user), self._sent
        if sent and sent.table == view.id and sent.seated != (view.me is not None):
            if sent.events is not None:  # Nothing else takes a seat in a game away.
                raise Goodbye(Code.FORBIDDEN, Refusal("socket-erased"))
            await self._enter(view.id)
            view = self.table.view(self.user)
        if view.my_seat and view.my_seat.presence is Presence.KICKED:
            raise Goodbye(Code.FORBIDDEN, Refusal("you-were-kicked"))
        return view

    def _events(self, table: TableView, sent: _Sent | None) -> list[Json]:
        told = GameText(table, self.words)
        history = told.view.history
        if sent and sent.events is not None:
            return game_frames.events(told, history, sent.events)
        return [game_frames.deal(told), *game_frames.events(told, history, 0)] if sent or not history else []
