"""One page that has signed in. It is always sent the newest state, so a slow one skips some and queues none.

A state is sent only if it differs from the last. So a change that the reader cannot see sends nothing, and the timing
of frames tells no more than their content.
"""

import asyncio
import contextlib
import hashlib
import re
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from pydantic_core import to_json

from bot.clock import MINUTE
from bot.i18n import Words, words_in
from bot.live import game_frames, replies
from bot.live.frames import CloseSocket, Code, Json
from bot.live.hub import Hub
from bot.live.page_frames import Heartbeat, Hello, Request
from bot.live.sign_in import SignIn
from bot.live.socket import Closed, Socket
from bot.live.state import Countdown, countdown, state
from bot.metrics import Metrics
from bot.model import commands, events, outcomes
from bot.model.outcomes import Outcome
from bot.model.people import Author, MemberStatus
from bot.model.refusal import Refusal
from bot.model.seat import Presence
from bot.model.snapshot import Snapshot
from bot.model.stage import Stage
from bot.model.view import ID, TableView
from bot.service import execute
from bot.service.actor import Actor, Caller, StatusNeeded
from bot.service.play import live_access
from bot.service.unit_of_work import Service, UnitOfWork
from bot.storage.database.engine import Unavailable
from bot.storage.database.transaction import Prefetch
from bot.wording.game_text import GameText

T = TypeVar("T")
LookUp: TypeAlias = Callable[[int, int], Awaitable[MemberStatus | None]]
"""By group and user. None if Telegram does not answer."""

SILENT_AFTER = 30.0
WATCHERS_CHECKED_EVERY = 5 * MINUTE
_TAKE_A_SEAT = commands.Join, commands.PlayAgain
"""A watcher who sends one of these must be a member of the group just then."""
_SEATED_ALREADY = ("already-seated", "already-playing", "next-game-running")
"""Perhaps by the chat's button. The page is then taken to that seat."""
_HEAVY = commands.AskForReplay, commands.AskForReview
_ONLY_ASK = (
    *_HEAVY,
    commands.AskForHint,
    commands.ShowTableRules,
    commands.AskWhichToWatch,
    commands.Watch,
    commands.AskWhomToKick,
)
"""They change nothing, and if one is sent again its answer is still wanted."""
_FRAMES_A_REPLAY = 20
"""It takes about as much work."""


@dataclass(frozen=True)
class PageDependencies:
    """What all pages have in common."""

    service: Service
    hub: Hub
    look_up: LookUp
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
    def __init__(self, socket: Socket, sign_in: SignIn, hello: Hello, words: Words, shared: PageDependencies) -> None:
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
        self._goodbye: CloseSocket | None = None
        self._wake, self._tasks = asyncio.Event(), asyncio.TaskGroup()

    def offer(self, table: Snapshot) -> None:
        if self.table is None or self.table.version < table.version:
            self.table = table
            self._wake.set()

    def look_again(self) -> None:
        self._look_again_at = float("-inf")
        self._wake.set()

    def send_away(self, goodbye: CloseSocket) -> None:
        self._goodbye = self._goodbye or goodbye
        self._wake.set()

    async def serve(self) -> None:
        """Ends by raising `CloseSocket`, `Closed` or `Unavailable`."""
        self._shared.hub.count_frames(self.user)
        if self._asked_for and not re.fullmatch(ID, self._asked_for):
            raise CloseSocket(Code.GONE, live_access.TableGone())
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
                await execute.run(self._service, events.PageHidden(self._table_id, self.user, self._id))

    @property
    def _has_a_seat(self) -> bool:
        return self.table is not None and self.table.stage.open and self.user in self.table.users_by_seat

    async def _listen(self) -> None:
        while True:
            try:
                frame = await self._socket.receive(SILENT_AFTER)
            except TimeoutError:
                raise Closed from None
            heavy = isinstance(frame, Request) and isinstance(frame.command, _HEAVY)
            self._shared.hub.count_frames(self.user, _FRAMES_A_REPLAY if heavy else 1)
            if self._service.clock.date() > self._sign_in.expires_at:
                raise CloseSocket(Code.NOT_SIGNED_IN, Refusal("socket-stale"))
            if isinstance(frame, Heartbeat):
                self._visible, self._beaten = frame.visible, True
                await self._socket.send({"type": "pong"})
            elif isinstance(frame, Request) and self._request is None:
                self._request = frame
            elif frame:
                raise CloseSocket(Code.MALFORMED, Refusal("socket-malformed"))
            self._wake.set()

    async def _work(self) -> None:
        await self._enter(self._asked_for)
        while True:
            await self._show()
            await self._wake.wait()
            self._wake.clear()
            if self._goodbye:
                raise self._goodbye
            asks_for_a_seat = self._watches_from and self._request and isinstance(self._request.command, _TAKE_A_SEAT)
            if self.table and (asks_for_a_seat or self._service.clock.ticks() >= self._look_again_at):
                await self._enter(self.table.id)
            await self._note_presence()
            if self._request:
                await self._answer(self._request)

    async def _enter(self, table_id: str | None) -> None:
        """A table is followed before it is read, so that no change falls in between."""
        hub, visible, watched = self._shared.hub, self._visible, self._watches_from and self._table_id
        self._watches_from, self._look_again_at = None, float("inf")

        async def enter(work: UnitOfWork, by: Actor) -> tuple[Snapshot, Actor]:
            table = await live_access.table_to_show(work, table_id, by)
            if table.id == table_id:  # If it is hidden, it may have been in view when it lost its last socket.
                shown, hidden = events.PageShown(table.id, by.id, self._id), events.PageHidden(table.id, by.id, None)
                await execute.execute(work, shown if visible else hidden)
            return table, by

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
        here = self.table.id, self.user
        if self._visible != self._noted_as_visible:
            self._noted_as_visible = self._visible
            await execute.run(
                self._service, (events.PageShown if self._visible else events.PageHidden)(*here, self._id)
            )
        elif beaten and self._visible and self.table.waits_for(self.user):
            await execute.run(self._service, events.PageStillShown(*here))

    async def _answer(self, request: Request) -> None:
        began, command = self._service.clock.ticks(), request.command
        key = None if isinstance(command, _ONLY_ASK) else _key_of(request, self.user)

        async def handle(work: UnitOfWork, by: Actor) -> Outcome:
            if self._visible and self._table_id == request.table:
                await execute.execute(work, events.PageShown(request.table, self.user, self._id))
            outcome = (await execute.execute(work, command, by.caller, key)).outcome
            seated = isinstance(outcome, outcomes.Accepted | None) or (
                isinstance(outcome, outcomes.Refused) and outcome.text.key in _SEATED_ALREADY
            )
            if seated and isinstance(command, _TAKE_A_SEAT):
                table = await live_access.next_table(work, request.table, by)
                return outcomes.GoToTable(table) if table else None
            return outcome

        unseen_by_others = self.table and self.table.stage is Stage.LOBBY and self.table.group is None
        outcome = await self._run(handle, Prefetch(request.table, self.user, key))
        if isinstance(outcome, outcomes.Later) and outcome.meanwhile is None:
            outcome = await outcome.work()
        if isinstance(outcome, outcomes.GoToTable):
            await self._enter(outcome.table)
        left = unseen_by_others and isinstance(command, commands.AskToLeave) and isinstance(outcome, outcomes.Notice)
        if not left:
            await self._show()
        self._request = None
        await self._socket.send(replies.reply(outcome, self.words, self._service.config.timing) | {"id": request.id})
        self._shared.metrics.request_seconds.observe(self._service.clock.ticks() - began)
        if isinstance(outcome, outcomes.Later):
            self._tasks.create_task(self._send_review(outcome, request.table))
        if left:
            raise CloseSocket(Code.GONE, Refusal("toast-left"))

    async def _send_review(self, later: outcomes.Later, table: str) -> None:
        """A review that has begun cannot be stopped, so it keeps its place in the line if the page goes."""
        outcome = await asyncio.shield(later.work())
        assert isinstance(outcome, outcomes.Reviewed)
        await self._socket.send(replies.review(outcome, table, self.words))

    async def _run(self, action: Callable[[UnitOfWork, Actor], Awaitable[T]], prefetch: Prefetch) -> T:
        """No transaction waits on Telegram, so after a look-up it is run again."""
        statuses: dict[tuple[int, int], MemberStatus] = {}

        async def job(work: UnitOfWork) -> T:
            author, group = Author(self.user, "", self._sign_in.language_code), self._watches_from
            caller = Caller(author, group, in_private=group is None, on_a_page=True, statuses=statuses)
            return await action(work, await live_access.visitor(work, caller))

        while True:
            try:
                return await self._service.run(job, prefetch)
            except Refusal as why:  # Of the person. That of a command is its outcome.
                raise CloseSocket(
                    Code.GONE if isinstance(why, live_access.TableGone) else Code.FORBIDDEN, why
                ) from None
            except StatusNeeded as needed:
                if (status := await self._shared.look_up(*needed.member)) is None:
                    raise CloseSocket(Code.UNAVAILABLE, Refusal("try-again")) from None
                statuses[needed.member] = status

    async def _show(self) -> None:
        if self.table is self._shown:
            return
        table, self._shown = await self._view(), self.table
        sent = self._sent if self._sent and self._sent.table == table.id else None
        if table.my_seat:
            self.words = words_in(table.display.language, table.display.outline_suits)
        timing = self._service.config.timing
        frame, clock = state(table, self.words, timing), countdown(table, timing)
        happened = len(table.game.history) if table.game else None
        self._sent = _Sent(table.id, to_json(frame), clock, happened, seated=table.me is not None)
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
                raise CloseSocket(Code.FORBIDDEN, Refusal("socket-erased"))
            await self._enter(view.id)
            view = self.table.view(self.user)
        if view.my_seat and view.my_seat.presence is Presence.KICKED:
            raise CloseSocket(Code.FORBIDDEN, Refusal("you-were-kicked"))
        return view

    def _events(self, table: TableView, sent: _Sent | None) -> list[Json]:
        told = GameText(table, self.words)
        history = told.view.history
        if sent and sent.events is not None:
            return game_frames.events(told, history, sent.events)
        return [game_frames.deal(told), *game_frames.events(told, history, 0)] if sent or not history else []


def _key_of(request: Request, user: int) -> tuple[int, int]:
    """What it is remembered by among the handled updates, whose own ids are positive. It names nobody."""
    digest = hashlib.sha256(f"{user} {request.id}".encode()).digest()
    return -int.from_bytes(digest[:7]) - 1, int.from_bytes(digest[7:14])
