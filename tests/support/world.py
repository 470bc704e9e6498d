"""The real application against the sandbox, with a clock that tests move and players who know only their screens."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any, Self

from bot import app
from bot.clock import GameClock
from bot.config.settings import Settings
from bot.tools.sandbox import Chat, Group, Message, Sandbox, User
from bot.tools.sandbox.api.server import LoggedCall
from bot.tools.sandbox.process import BotProcess
from tests.support.clock import MovableClock
from tests.support.database import Database
from tests.support.player import Player
from tests.support.screens import newest, shows_a_game
from tests.support.waiting import PATIENCE, until

NAMES = ["Anna", "Boris", "Clara", "Dima", "Elena", "Fedor", "Galya", "Hanna", "Igor", "Julia", "Kirill", "Lena"]
UNHURRIED: dict[str, Any] = {"group_rate": 1e6, "private_rate": 1e6, "user_rate": 10**6, "computer_pause": 0}
UNHURRIED |= {"throw_in_seconds": 0, "double_tap_seconds": 0}


class World:
    def __init__(self, database: str, folder: Path) -> None:
        self.database, self.db, self.folder = database, Database(database), folder
        self.clock = MovableClock()
        self.sandbox = Sandbox(now=self.clock.date, log_calls=True)
        # asyncpg leaves this behind if a bot, perhaps an earlier test's, is stopped while it is connecting.
        self.expected_errors = ["unexpected connection_lost() call"]
        """Parts of the error lines that the bot may log in this test."""
        self.random = Random(1)
        self.running: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        await self.sandbox.__aenter__()
        self.sandbox.answer_window = float("inf")
        return self

    async def __aexit__(self, *error: object) -> None:
        try:
            await self.stop()
        finally:
            await self.db.close()
            await self.sandbox.__aexit__(*error)

    # The bot.

    def run(self, stop: asyncio.Event, **settings: Any) -> asyncio.Task[None]:
        """The application in this process. It has no rate limits, pauses or backups unless `settings` give them."""
        own = {"token": self.sandbox.token, "api_url": self.sandbox.url, "database": self.database}
        chosen: dict[str, Any] = UNHURRIED | own | {"backups": 0} | settings
        return asyncio.create_task(app.run(Settings(**chosen), stop, self.clock))

    async def start(self, **settings: Any) -> None:
        self._stop = asyncio.Event()
        self.clock.game = GameClock(lambda: self.clock.ticks())  # As in a new process.

        def starts() -> int:
            return self.sandbox.counts["deleteWebhook"] + self.sandbox.counts["setWebhook"]

        before = starts()
        self.running = self.run(self._stop, **settings)
        await self.until(lambda: starts() > before)

    async def stop(self) -> None:
        if self.running:
            running, self.running = self.running, None
            self._stop.set()
            await running

    def process(self, **settings: Any) -> BotProcess:
        """The application as a process of its own, on the real clock. Use it with `async with`."""
        return BotProcess(self.sandbox, self.folder, **(UNHURRIED | {"database": self.database} | settings))

    # Waiting.

    async def until(self, predicate: Callable[[], object], timeout: float = PATIENCE) -> Any:
        """Raises what the bot raised, if it ends meanwhile."""

        def watched() -> object:
            if self.running and self.running.done():
                running, self.running = self.running, None
                running.result()
            return predicate()

        return await until(watched, timeout)

    async def settle(self) -> None:
        """Wait until every update is handled and everything it changed is shown."""

        async def idle() -> bool:
            if self.sandbox.updates.pending():
                return False
            self.clock.nudge()
            return await self.db.idle()

        await self.until(idle)

    async def pass_time(self, seconds: float, *, settle: bool = True) -> None:
        """Jump ahead, and wait until all that fell due has happened. Do not `settle` while a fault holds up screens."""
        if settle:
            await self.settle()
            await self.until(lambda: self.clock.game.running)
        self.clock.advance(seconds)
        # A table that is due again within a second is still waiting to hear from Telegram.
        game = self.clock.game
        await self.until(
            lambda: self.db.nothing_due(game.now() + 0.5 * game.running, self.clock.date() + 0.5 if game.running else 0)
        )
        if settle:
            await self.settle()

    # People, groups and games.

    def person(self, user: User) -> Player:
        return Player(user, self.random, self.settle)

    async def player(self, name: str = "Anna", *, started: bool = True, **details: Any) -> Player:
        player = self.person(self.sandbox.add_user(name, **details))
        if started:
            await player.ask("/start")
        return player

    async def players(self, count: int) -> list[Player]:
        return list(await asyncio.gather(*(self.player(name) for name in NAMES[:count])))

    def group(
        self, players: Sequence[Player], admins: Sequence[Player] = (), title: str = "Friday club", **details: Any
    ) -> Group:
        """A group that the bot has not heard from yet."""
        owners = [admin.user for admin in admins] or [self.sandbox.add_user("Owner")]
        members = [player.user for player in players]
        return self.sandbox.add_group(title, members + [a for a in owners if a not in members], owners, **details)

    async def text_group(self, players: Sequence[Player], **details: Any) -> Group:
        """An empty group whose boards have no picture, which would only slow a test down."""
        group = self.group(players, **details)
        before = set(group.messages)
        await self.person(group.owner).say("/settings look text", group)
        for message in set(group.messages) - before:
            group.owner.delete(message)
        del self.sandbox.sent[group.id]
        return group

    async def club(
        self, count: int = 2, *, admin: int | None = None, pictures: bool = False, **details: Any
    ) -> tuple[list[Player], Group]:
        """New players and their group. `admin` is the number of the one who runs it."""
        players = await self.players(count)
        details["admins"] = [] if admin is None else [players[admin]]
        return players, self.group(players, **details) if pictures else await self.text_group(players, **details)

    async def lobby(self, players: Sequence[Player], group: Group, command: str = "/new", **details: Any) -> Message:
        """The first player opens a table in the group, and the others join it."""
        lobby = await players[0].ask(command, group, **details)
        for player in players[1:]:
            await player.tap(lobby, "Join")
        return lobby

    async def deal(
        self, players: Sequence[Player], group: Group, command: str = "/new", *, settle: bool = True, **details: Any
    ) -> Message:
        """A game in the group, and its board. Without `settle`, only that and the hands are sure to be shown."""
        lobby = await self.lobby(players, group, command, **details)
        await players[0].tap(lobby, "Deal")
        await self.until(lambda: all(player.playing for player in players))
        if settle:
            await self.settle()
        board: Message = await self.until(lambda: newest(group, lambda each: each.id > lobby.id and shows_a_game(each)))
        return board

    async def game(self, count: int = 2, command: str = "/new", **details: Any) -> tuple[list[Player], Group, Message]:
        """A new `club`, and the board of its game."""
        players, group = await self.club(count, **details)
        return players, group, await self.deal(players, group, command)

    # What the bot did.

    def writes(self, chat: Chat, since: int = 0) -> list[LoggedCall]:
        """The calls that count against a chat's flood limit."""
        calls = (call for call in self.sandbox.calls[since:] if call.params.get("chat_id") == chat.id)
        return [call for call in calls if call.method.startswith(("send", "edit", "delete"))]

    def everything_shown(self) -> list[object]:
        """Every message of the bot in every chat, to compare before and after."""
        chats = self.sandbox.chats.values()
        return [(chat.id, each.id, each.content) for chat in chats for each in chat.messages if each.from_bot]
