"""One page that has signed in. It is always sent the newest state, so a slow one skips some and queues none.

One task listens, and only takes notes. The other acts on them in turn, so a page is never moved during a request.
"""

import asyncio
import contextlib
import logging
import re
from dataclasses import dataclass
from math import inf

from bot.clock import MINUTE
from bot.i18n import Words, words_in
from bot.live import game_frames, replies
from bot.live.following import FollowedTables, Need
from bot.live.frames import CloseSocket, Code, Json
from bot.live.hub import Hub
from bot.live.lease import Lease
from bot.live.page_commands import ONLY_ASK
from bot.live.page_frames import Heartbeat, Hello, Request
from bot.live.sign_in import SignIn
from bot.live.socket import Closed, Socket
from bot.live.state_sender import StateSender
from bot.live.visitor import LookUp, Visitor
from bot.metrics import Metrics
from bot.model import commands, outcomes
from bot.model.lobby.solo import SoloMenu
from bot.model.outcomes import Outcome
from bot.model.phrase import Phrase
from bot.model.refusal import Refusal
from bot.model.seat import Presence
from bot.model.snapshot import Snapshot
from bot.model.view import ID
from bot.service import pacing
from bot.service.play.live_access import TableGone
from bot.service.unit_of_work import Service
from bot.storage.database.engine import Unavailable
from bot.wording import phrases
from bot.wording.game_text import GameText

log = logging.getLogger(__name__)

SILENT_AFTER = 30.0
WATCHERS_CHECKED_EVERY = 5 * MINUTE
_HEAVY = commands.AskForReplay, commands.AskForReview
_FRAMES_A_REPLAY = 20
"""It takes about as much work."""


@dataclass(frozen=True)
class PageDependencies:
    """What all pages have in common."""

    service: Service
    hub: Hub
    look_up: LookUp
    metrics: Metrics


class Connection:
    def __init__(self, socket: Socket, sign_in: SignIn, hello: Hello, words: Words, shared: PageDependencies) -> None:
        service = shared.service
        self.user, self.tables = sign_in.user, FollowedTables(sign_in.user, service.config.timing)
        self._socket, self._sign_in, self._hub, self._metrics = socket, sign_in, shared.hub, shared.metrics
        self._clock, self._config = service.clock, service.config
        self._visitor = Visitor(sign_in, words, service, shared.look_up)
        self._lease, self._states = Lease(service, self.user), StateSender(socket, service)
        self._asked_for = sign_in.start_param if hello.table is None else hello.table
        self._watches_from: int | None = None
        self._look_again_at = inf
        self._drawn_from: tuple[Snapshot, Snapshot | None] | None = None
        self._start_menu: tuple[SoloMenu, list[Phrase]] = SoloMenu(), []
        self._request: Request | None = None
        self._review: Json | None = None
        self._goodbye: CloseSocket | None = None
        self._wake = asyncio.Event()

    @property
    def words(self) -> Words:
        return self._visitor.words

    def offer(self, table: Snapshot) -> None:
        if self.tables.take(table):
            self._wake.set()

    def offer_review(self, table_id: str, review: outcomes.Reviewed) -> None:
        self._review = replies.review(review, table_id, self.words)
        self._wake.set()

    def look_again(self) -> None:
        self._look_again_at = -inf
        self._wake.set()

    def send_away(self, goodbye: CloseSocket) -> None:
        self._goodbye = self._goodbye or goodbye
        self._wake.set()

    async def serve(self) -> None:
        """Ends by raising `CloseSocket`, `Closed`, `Unavailable`, or the `Refusal` that turns the person away."""
        self._hub.count_frames(self.user)
        self._hub.add(self)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._work())
                await self._listen()
        except ExceptionGroup as ended:
            raise ended.exceptions[0] from None
        finally:
            self._hub.remove(self)

    async def leave(self) -> None:
        """Their hand returns to the chat without waiting for the lease to run out."""
        with contextlib.suppress(Unavailable):
            await self._lease.hold(None)

    async def _listen(self) -> None:
        while True:
            try:
                frame = await self._socket.receive(SILENT_AFTER)
            except TimeoutError:
                raise Closed from None
            heavy = isinstance(frame, Request) and isinstance(frame.command, _HEAVY)
            self._hub.count_frames(self.user, _FRAMES_A_REPLAY if heavy else 1)
            if self._clock.date() > self._sign_in.expires_at:
                raise CloseSocket(Code.NOT_SIGNED_IN, Refusal("socket-stale"))
            if isinstance(frame, Heartbeat):
                if frame.here is not None:
                    self._lease.note(here=frame.here)
                await self._socket.send({"type": "pong"})
            elif isinstance(frame, Request) and self._request is None:
                self._lease.note(here=True)
                self._request = frame
            elif frame:
                raise CloseSocket(Code.MALFORMED, Refusal("socket-malformed"))
            self._wake.set()

    async def _work(self) -> None:
        await self._enter(await self._visitor.latest_table() if self._asked_for is None else self._asked_for or None)
        self.tables.dismiss_calls(up_to=Need.SLOW_TURN)  # They knew of those when they chose what to open.
        while True:
            await self._follow()
            await self._wake.wait()
            self._wake.clear()
            if self._goodbye:
                raise self._goodbye
            if review := self._review:
                self._review = None
                await self._socket.send(review)
            # What a watcher can change is to take a seat, for which they must be a member of the group just then.
            joins = self._watches_from and self._request and not isinstance(self._request.command, ONLY_ASK)
            if joins or self._clock.ticks() >= self._look_again_at:
                await self._enter(self.tables.shown_id)
            if self._request:
                await self._answer(self._request)
            else:
                await self._show()  # They see how one table ends before they go to the next.

    async def _follow(self) -> None:
        if not self._request:
            await self._go_where_called()
        await self._show()
        self.tables.forget_old()
        self._hub.follow(self, self.tables.by_id.keys())
        if not self._request:  # It renews the lease in its own transaction.
            await self._lease.hold(self.tables.seat_id)

    async def _enter(self, table_id: str | None) -> None:
        """Or the start menu, if there is no such table."""
        notices = []
        try:
            shown = await self._read(table_id)
        except TableGone as gone:
            shown, notices = await self._read(None), [gone.why]
        if shown is None:
            self._start_menu = await self._visitor.start_menu(), notices
        watched = shown if shown and self.user not in shown.users_by_seat else None
        self._hub.watch(self, watched.id if watched else None)
        self._watches_from = watched.group if watched else None
        self._look_again_at = self._clock.ticks() + WATCHERS_CHECKED_EVERY if watched else inf

    async def _read(self, table_id: str | None) -> Snapshot | None:
        """A table is followed before it is read, so that no change falls in between."""
        if table_id and not re.fullmatch(ID, table_id):
            raise TableGone
        self.tables.by_id.clear()
        self._hub.follow(self, [table_id] if table_id else [])
        shown, others = await self._visitor.arrive(table_id)
        for table in [shown, *others] if shown else others:
            self.tables.take(table)
        self.tables.shown_id = shown.id if shown else None
        return shown

    async def _show(self) -> None:
        table, last_game, sent = self.tables.shown, self.tables.last_game, self._states.table
        if table is None:
            menu, notices = self._start_menu
            self._drawn_from = None
            await self._states.send_start_menu(menu, [phrases.plain(each, self.words) for each in notices], self.words)
        elif (table, last_game) != self._drawn_from:
            view = table.view(self.user)
            if sent and sent.id == view.id and (sent.me is None) != (view.me is None):
                return await self._change_place(table.id, was_dealt=sent.game is not None)
            if view.my_seat and view.my_seat.presence is Presence.KICKED:
                raise Refusal("you-were-kicked")
            if view.my_seat and table.stage.open:
                self._visitor.words = words_in(view.display.language, view.display.outline_suits)
            if not table.stage.open:
                self._lease.void(table.id)
            self._drawn_from = table, last_game
            self.tables.answer(view)
            await self._states.send_table(view, last_game.view(self.user) if last_game else None, self.words)
        return None

    async def _change_place(self, table_id: str, *, was_dealt: bool) -> None:
        """They have gained or lost a seat, so they play, watch, sit elsewhere, or have no table."""
        if was_dealt:  # Nothing else takes a seat in a game away.
            raise Refusal("socket-erased")
        try:
            await self._enter(table_id)
        except Refusal:
            await self._enter(None)
        self._states.table = None
        await self._show()

    async def _answer(self, request: Request) -> None:
        began = self._clock.ticks()
        try:
            outcome = await self._visitor.ask(request, self._lease.renewal(self.tables.seat_id), self._watches_from)
            reply = await self._reply(outcome)
        except (CloseSocket, Refusal, Unavailable):
            raise
        except Exception:  # Without a reply the page would send it again for ever.
            log.exception("A page's request at table %s failed.", request.table)
            outcome, reply = None, await self._reply(outcomes.Refused(Phrase("went-wrong")))
        if isinstance(outcome, outcomes.GoToTable):
            await self._enter(outcome.table)
        elif isinstance(outcome, SoloMenu):
            await self._enter(None)
            self._start_menu = outcome, []
            self.tables.dismiss_calls(up_to=Need.FAST_TURN)
        if not isinstance(request.command, commands.OnHand):  # A move is answered at the table where it was made.
            await self._show()
            await self._go_where_called()
        await self._show()
        self._request = None
        await self._socket.send(reply | {"id": request.id})
        self._metrics.request_seconds.observe(self._clock.ticks() - began)
        if isinstance(outcome, outcomes.Later) and request.table:
            self._hub.await_review(self.user, request.table, outcome)

    async def _go_where_called(self) -> None:
        while table_id := self.tables.take_call():
            await self._enter(table_id)

    async def _reply(self, outcome: Outcome) -> Json:
        reply = replies.reply(outcome, self.words, self._config.timing, self._config.username)
        if isinstance(outcome, outcomes.Replayed):
            reply["replay"] = await pacing.collect(
                game_frames.replay(GameText(outcome.table, self.words), outcome.steps)
            )
        return reply
