"""One page that has signed in. It is always sent the newest state, so a slow one skips some and queues none.

One task listens, and only takes notes. The other acts on them in turn, so a page is never moved during a request.
"""

import asyncio
import contextlib
import logging
from dataclasses import dataclass

from bot.i18n import Words, words_in
from bot.live import game_frames, replies
from bot.live.following import FollowedTables
from bot.live.frames import CloseSocket, Code, Json
from bot.live.gateway import Gateway
from bot.live.hub import Hub
from bot.live.lease import HandLease
from bot.live.navigator import Navigator
from bot.live.page_commands import ONLY_ASK
from bot.live.page_frames import Heartbeat, Hello, Request
from bot.live.sign_in import SignIn
from bot.live.socket import Closed, Socket
from bot.live.state_sender import StateSender
from bot.metrics import Metrics
from bot.model import commands, outcomes
from bot.model.lobby.solo import SoloMenu
from bot.model.outcomes import Outcome
from bot.model.phrase import Phrase
from bot.model.refusal import Refusal
from bot.model.seat import Presence
from bot.model.snapshot import Snapshot
from bot.service.actor import LookUp
from bot.service.unit_of_work import Service
from bot.storage.database.engine import Unavailable
from bot.wording import phrases
from bot.wording.game_text import GameText

log = logging.getLogger(__name__)

SILENT_AFTER = 30.0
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
        self._clock, self._config, self._pacer = service.clock, service.config, service.pacer
        self._gateway = Gateway(sign_in, words, service, shared.look_up)
        self._navigator = Navigator(self, self._gateway, self._hub, self._clock)
        self._lease, self._states = HandLease(service, self.user), StateSender(socket, service)
        asked_for = sign_in.start_param if hello.table is None else hello.table
        self._asked_for = asked_for and asked_for.removeprefix(commands.REPLAY_LINK)  # The page then asks for that.
        self._drawn_from: tuple[Snapshot, Snapshot | None, list[Snapshot]] | None = None
        self._request: Request | None = None
        self._review: Json | None = None
        self._goodbye: CloseSocket | None = None
        self._wake = asyncio.Event()

    @property
    def words(self) -> Words:
        return self._gateway.words

    def offer(self, table: Snapshot) -> None:
        if self.tables.take(table):
            self._wake.set()

    def offer_review(self, table_id: str, review: outcomes.Reviewed | outcomes.Refused) -> None:
        self._review = replies.review(review, table_id, self.words)
        self._wake.set()

    def look_again(self) -> None:
        self._navigator.look_again_soon()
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
        await self._navigator.open(self._asked_for)
        while True:
            await self._follow()
            await self._wake.wait()
            self._wake.clear()
            if self._goodbye:
                raise self._goodbye
            if review := self._review:
                self._review = None
                await self._socket.send(review)
            await self._navigator.look_again_if_due()
            if self._request:
                await self._answer(self._request)
            else:
                await self._show()  # They see how one table ends before they go to the next.

    async def _follow(self) -> None:
        if not self._request:
            await self._navigator.go_where_called()
        await self._show()
        self._navigator.stop_following_old_tables()
        if not self._request:  # It changes the lease in its own transaction.
            await self._lease.hold(self.tables.seat_id)

    async def _show(self) -> None:
        table, last_game, sent = self.tables.shown, self.tables.last_game, self._states.table
        others = self.tables.others
        elsewhere = [other.view(self.user) for other in others]
        if table is None:
            self._drawn_from, notices = None, [phrases.plain(each, self.words) for each in self._navigator.notices]
            await self._states.send_start_menu(self._navigator.start_menu, notices, elsewhere, self.words)
        elif (table, last_game, others) != self._drawn_from:
            view = table.view(self.user)
            if sent and sent.id == view.id and (sent.me is None) != (view.me is None):
                if sent.game:  # Nothing else takes a seat in a game away.
                    raise Refusal("socket-erased")
                await self._navigator.change_place()
                self._states.table = None
                return await self._show()
            if view.my_seat and view.my_seat.presence is Presence.KICKED:
                raise Refusal("you-were-kicked")
            if view.my_seat and table.stage.open:
                self._gateway.words = words_in(view.display.language, view.display.outline_suits)
            if not table.stage.open:
                self._lease.void(table.id)
            self._drawn_from = table, last_game, others
            self.tables.answer(view)
            await self._states.send_table(view, last_game.view(self.user) if last_game else None, elsewhere, self.words)
        return None

    async def _answer(self, request: Request) -> None:
        """A request with no reply is sent again, and holds up the page's moves. So only an outage leaves it without."""
        began = self._clock.ticks()
        try:
            outcome = await self._carry_out(request)
            reply = await self._reply(outcome)
        except (Refusal, Unavailable):
            raise
        except CloseSocket as not_now:
            outcome, reply = None, await self._reply(outcomes.Refused(not_now.refusal.why))
        except Exception:
            log.exception("A page's request at table %s failed.", request.table)
            outcome, reply = None, await self._reply(outcomes.Refused(Phrase("went-wrong")))
        if not isinstance(request.command, commands.OnHand):  # A move is answered at the table where it was made.
            await self._show()
            await self._navigator.go_where_called()
        await self._show()
        self._request = None
        await self._socket.send(reply | {"id": request.id})
        self._metrics.request_seconds.observe(self._clock.ticks() - began)
        if isinstance(outcome, outcomes.Later) and request.table:
            self._hub.await_review(self, request.table, outcome)

    async def _carry_out(self, request: Request) -> Outcome:
        navigator = self._navigator
        # What a watcher can change is to take a seat, for which they must be a member of the group just then.
        if navigator.watches_from and not isinstance(request.command, ONLY_ASK):
            await navigator.look_again()
        outcome = await self._gateway.ask(request, self._lease.changes(self.tables.seat_id), navigator.watches_from)
        if isinstance(outcome, outcomes.GoToTable):
            await navigator.enter(outcome.table)
        elif isinstance(outcome, SoloMenu):
            await navigator.go_to_start_menu(outcome)
        return outcome

    async def _reply(self, outcome: Outcome) -> Json:
        reply = replies.reply(outcome, self.words, self._config.timing, self._config.username)
        if isinstance(outcome, outcomes.Replayed):
            steps = game_frames.replay(GameText(outcome.table, self.words), outcome.steps)
            reply["replay"] = await self._pacer.collect(steps)
        return reply
