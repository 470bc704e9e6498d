"""Seats that are played through the live table's socket, on any worker, by pages that drop, come back, or fail."""

import asyncio
import json
import re
from collections.abc import Sequence
from functools import partial

import aiohttp

from bot.tools.sandbox import Change, Message
from engine.cards import CardSet, card_set, parse_cards
from tests.soak.hands import Hands
from tests.soak.party import Guest
from tests.soak.witness import Frame, PageMove, Witness, cards_named
from tests.support.crowd import Crowd
from tests.support.screens import labelled, shows_a_game
from tests.support.socket_page import Dropped, Json, SocketPage, request, table_opened_by

_SHARE = 0.3
"""Of the seats. In a game against computers no reminder brings a hand back, so each has a page, which fails."""
_CARD_NAME = re.compile(r'(?<=[" ])(?:10|[2-9JQKA])[shdc](?=[" ])')
_EAGERNESS, _ANSWERS_AHEAD, _DROPS, _LOOKS_AWAY = 0.9, 0.15, 0.03, 0.02
_NEVER_DRAWS, _IS_MINIMISED, _IS_CLOSED = "page that never draws", "page minimised unawares", "page closed in mid-game"
_FATES = (None, None, None, _NEVER_DRAWS, _IS_MINIMISED, _IS_MINIMISED, _IS_MINIMISED, _IS_CLOSED)
_FAILS_WITHIN = 6
"""Requests."""


class Pages:
    def __init__(self, crowd: Crowd, witness: Witness, hands: Hands, listeners: Sequence[str]) -> None:
        self._crowd, self._witness, self._listeners, self._random = crowd, witness, listeners, crowd.random
        self._hands = hands
        self._decided: set[tuple[int, str]] = set()
        self._sent: dict[SocketPage, Json] = {}
        """The request that awaits its reply."""

    async def run(self) -> None:
        connector, timeout = aiohttp.TCPConnector(limit=0), aiohttp.ClientTimeout(total=5)
        async with aiohttp.ClientSession(connector=connector, timeout=timeout) as session, asyncio.TaskGroup() as tasks:

            def notice(change: Change, message: Message) -> None:
                guest = self._crowd.players.get(message.chat.id)
                if isinstance(guest, Guest) and shows_a_game(message) and labelled(message, "Open table"):
                    seat = guest.id, table_opened_by(message)
                    solo = any("hint" in (button.data or "").split() for button in message.buttons)
                    if seat not in self._decided and (solo or self._random.random() < _SHARE):
                        fate = _IS_MINIMISED if solo else self._random.choice(_FATES)
                        tasks.create_task(self._play(guest, SocketPage(session, "", guest.user, seat[1]), fate))
                    self._decided.add(seat)

            stop_listening = self._crowd.sandbox.listen(notice)
            try:
                await asyncio.Event().wait()
            finally:
                stop_listening()

    async def _play(self, guest: Guest, page: SocketPage, fate: str | None) -> None:
        """Until the game is over, or the bot sends the page away or to another table."""
        self._witness.staged["seat on a page"] += 1
        self._witness.pages.add(page)
        page.on_frame, table = partial(self._see, page), page.table
        failed = False
        requests_left = 0 if fate == _NEVER_DRAWS else self._random.randint(1, _FAILS_WITHIN)
        while page.state.get("stage", "playing") == "playing" and page.table == table:
            if page.goodbye and not page.goodbye["retry"]:
                self._witness.staged[f"page sent away with {page.goodbye['code']}"] += 1
                break
            if fate and not (failed or requests_left):
                self._witness.staged[fate] += 1
                failed = True
                if page.state.get("clock"):
                    guest.overlooks.add(table)
            if failed and fate == _IS_CLOSED:
                page.cut_off()
                break
            try:
                requests_left -= await self._step(guest, page, attended=not failed)
            except (Dropped, aiohttp.ClientError, OSError):
                await page.close()
                await asyncio.sleep(0.2)
        self._witness.pages.remove(page)
        await page.close()

    async def _step(self, guest: Guest, page: SocketPage, *, attended: bool) -> bool:
        """Returns whether it made a new request."""
        page.changed.clear()
        if not page.connected:
            page.listen = self._random.choice(self._listeners)
            if not (await page.connect(here=False)).connected:
                raise Dropped
            if attended and not guest.absent:
                await self._touch(page)
        elif page in self._sent:
            self._witness.staged["request sent again"] += 1
            self._hands.note_sign(guest.id)
            await page.send(self._sent[page])
        elif attended and not guest.absent and (command := self._choose(page)):
            await self._ask(page, command)
            await asyncio.sleep(self._random.uniform(0, guest.longest_pause))
            return True
        else:
            try:
                await asyncio.wait_for(page.changed.wait(), 0.5)
            except TimeoutError:
                await page.beat()
        return False

    async def _touch(self, page: SocketPage) -> None:
        self._hands.note_sign(page.user.id)
        await page.beat(here=True)

    async def _ask(self, page: SocketPage, command: Json) -> None:
        assert page.socket
        table = page.table
        if self._random.random() < _LOOKS_AWAY:  # The chat has the hand meanwhile.
            await page.beat(here=False)
            await asyncio.sleep(self._random.random())
            await self._touch(page)
        self._hands.note_sign(page.user.id)
        self._sent[page] = frame = request(table, command)
        if command["do"] in ("move", "pass"):
            self._witness.page_moves[frame["id"]] = PageMove(page.user.id, frame["table"], command)
        if self._random.random() < _DROPS:
            await page.socket.send_json(frame)
            page.cut_off()
            raise Dropped
        await page.send(frame)

    def _choose(self, page: SocketPage) -> Json | None:
        if moves := page.moves:
            cards = [move for move in moves if move["do"] == "move"]
            return self._random.choice(cards if cards and self._random.random() < _EAGERNESS else moves)
        offers = [use for uses in page.state["game"]["uses"].values() for use in uses]
        offers += [each for each in page.state["buttons"] if each["name"] in ("done", "ahead", "undone", "back")]
        chosen: Json | None = self._random.choice(offers)["command"] if offers else None
        return chosen if self._random.random() < _ANSWERS_AHEAD else None

    def _see(self, page: SocketPage, frame: Json) -> None:
        """A reply may repeat the cards that its request named."""
        cards, game = _cards_in(frame), page.state.get("game")
        if frame["type"] == "reply":
            sent = self._sent.pop(page)
            cards &= ~_cards_in(sent)
            if frame["ok"] and (move := self._witness.page_moves.get(sent["id"])):
                move.confirmed = _is_sure_to_be_played(move.command, game if page.table == move.table else None)
        if cards:
            table = past["table"] if (past := page.state.get("pastGame")) else page.table or ""
            self._witness.frames[Frame(page.user.id, table, game["bout"] if game else 0, cards)] += 1


def _cards_in(frame: Json) -> CardSet:
    text = json.dumps(frame, ensure_ascii=False)
    return cards_named(text) | card_set(parse_cards(" ".join(_CARD_NAME.findall(text))))


def _is_sure_to_be_played(command: Json, game: Json | None) -> bool:
    """A card that is thrown in may only have been lined up, so it counts if it is seen on the table."""
    if command.get("action") != "attack":
        return True
    return game is not None and game["bout"] == int(command["bout"]) and command["cards"].split()[0] not in game["hand"]
