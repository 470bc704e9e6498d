"""The real application against the sandbox, with a clock that tests move and players who know only their screens."""

import asyncio
import copy
import json
import re
import time
from random import Random

from sqlalchemy import make_url, text
from sqlalchemy.ext.asyncio import create_async_engine

from bot import app
from bot.clock import Clock
from bot.sandbox import Sandbox
from bot.sandbox.process import BotProcess
from bot.settings import Settings

CARD = re.compile(r"(?:10|[2-9JQKAВДКТ])[♠♥♦♣]")
NAMES = ["Anna", "Boris", "Clara", "Dima", "Elena", "Fedor", "Galya"]
UNHURRIED = {"group_rate": 1e6, "private_rate": 1e6, "user_rate": 10**6, "computer_pause": 0}
PATIENCE = 20


class MovableClock(Clock):
    """Runs `speed` times as fast as the real one (set it before the bot starts), and can jump."""

    def __init__(self):
        self.speed = 1
        self._began, self._epoch = time.monotonic(), time.time()
        self._waiting = {}
        self._sleeping = set()

    def ticks(self):
        return (time.monotonic() - self._began) * self.speed

    def now(self):
        return self._epoch + self.ticks()

    def align(self, now):
        pass

    def advance(self, seconds):
        self._epoch += seconds
        for event in self._waiting:
            event.set()

    def nudge(self):
        """Wake the loops that look for work several times a second. No time passes, and no sleep is cut short."""
        for event, seconds in self._waiting.items():
            if seconds < 0.3 and event not in self._sleeping:
                event.set()

    async def wait(self, event, seconds):
        self._waiting[event] = seconds
        try:
            await super().wait(event, seconds / self.speed)
        finally:
            self._waiting.pop(event, None)

    async def sleep(self, seconds):
        self._sleeping.add(event := asyncio.Event())
        try:
            await self.wait(event, seconds)
        finally:
            self._sleeping.discard(event)


class World:
    def __init__(self, database, folder):
        self.database, self.folder = database, folder
        self.clock = MovableClock()
        self.sandbox = Sandbox(now=self.clock.now, log_calls=True)
        # asyncpg leaves this behind if a bot, perhaps an earlier test's, is stopped while it is connecting.
        self.expected_errors = ["unexpected connection_lost() call"]
        """Parts of the error lines that the bot may log in this test."""
        self.random = Random(1)
        self.running = None
        url = f"sqlite+aiosqlite:///{database}"
        if "://" in database:
            url = make_url(database).set(drivername="postgresql+asyncpg")
        self._engine = create_async_engine(url)

    async def __aenter__(self):
        await self.sandbox.__aenter__()
        self.sandbox.answer_window = float("inf")
        return self

    async def __aexit__(self, *error):
        try:
            await self.stop()
        finally:
            await self._engine.dispose()
            await self.sandbox.__aexit__(*error)

    async def start(self, **settings):
        """Start the application in this process. It has no rate limits or pauses unless `settings` give them."""
        own = {"token": self.sandbox.token, "api_url": self.sandbox.url, "database": self.database}
        self._stop = asyncio.Event()
        started = self.sandbox.counts["setMyCommands"]
        chosen = Settings(_env_file=None, **(UNHURRIED | own | settings))
        self.running = asyncio.create_task(app.run(chosen, self._stop, self.clock))
        await self.until(lambda: self.sandbox.counts["setMyCommands"] > started)

    async def stop(self):
        if self.running:
            running, self.running = self.running, None
            self._stop.set()
            await running

    def process(self, **settings):
        """The application as a process of its own, on the real clock. Use it with `async with`."""
        return BotProcess(self.sandbox, self.folder, **(UNHURRIED | {"database": self.database} | settings))

    async def sql(self, statement, **parameters):
        async with self._engine.begin() as connection:
            result = await connection.execute(text(statement), parameters)
            return result.all() if result.returns_rows else None

    async def records(self):
        return [json.loads(record) for (record,) in await self.sql("SELECT record FROM games ORDER BY finished_at")]

    async def moves(self):
        """The stored moves of the one game in progress."""
        [(state,)] = await self.sql("SELECT state FROM tables WHERE stage = 'playing'")
        return json.loads(state)["match"]["record"]["moves"]

    async def until(self, predicate, timeout=PATIENCE):
        """The first true value of `predicate`, which may be a coroutine function."""
        deadline = time.monotonic() + timeout
        while True:
            value = predicate()
            if value := await value if asyncio.iscoroutine(value) else value:
                return value
            if self.running and self.running.done():
                running, self.running = self.running, None
                running.result()
            assert time.monotonic() < deadline, "it never happened"
            await asyncio.sleep(0.003)

    async def settle(self):
        """Wait until every update is handled and everything it changed is shown."""
        work = "SELECT (SELECT count(*) FROM screens WHERE wanted > shown) + (SELECT count(*) FROM notes)"
        work += " + (SELECT count(*) FROM parked)"

        async def idle():
            if self.sandbox.updates.pending():
                return False
            self.clock.nudge()
            return await self.sql(work) == [(0,)]

        await self.until(idle)

    async def pass_time(self, seconds):
        """Jump ahead, and wait until all that fell due has happened."""
        await self.settle()
        self.clock.advance(seconds)

        async def nothing_due():
            # A table that is due again within a second is still waiting to hear from Telegram.
            return not await self.sql("SELECT 1 FROM tables WHERE due_at < :soon", soon=self.clock.now() + 0.5)

        await self.until(nothing_due)
        await self.settle()

    async def player(self, name="Anna", *, started=True, **details):
        player = Player(self, self.sandbox.add_user(name, **details))
        if started:
            await player.ask("/start")
        return player

    async def players(self, count):
        return list(await asyncio.gather(*(self.player(name) for name in NAMES[:count])))

    def group(self, players, admins=(), title="Friday club", **details):
        admins = [admin.user for admin in admins] or [self.sandbox.add_user("Owner")]
        members = [player.user for player in players]
        return self.sandbox.add_group(title, members + [a for a in admins if a not in members], admins, **details)

    async def lobby(self, players, group, command="/new", **details):
        """The first player opens a table in the group, and the others join it."""
        lobby = await players[0].ask(command, group, **details)
        for player in players[1:]:
            await player.tap(lobby, "Join")
        return lobby

    async def deal(self, players, group, command="/new", **details):
        """A game in the group, dealt and shown. Returns its board."""
        board = await self.lobby(players, group, command, **details)
        await players[0].tap(board, "Deal")
        await self.until(lambda: all(player.playing for player in players))
        return board

    async def game(self, count=2, command="/new"):
        """New players in a new group, and the board of their game."""
        players = await self.players(count)
        group = self.group(players)
        return players, group, await self.deal(players, group, command)

    async def to_act(self, players):
        return await self.until(lambda: next((player for player in players if player.choices), None))

    async def play(self, players, moves=None):
        """Make random moves until the game is over, or `moves` of them."""
        made = 0
        while made != moves:
            await self.until(lambda: any(p.choices for p in players) or not any(p.playing for p in players))
            player = next((player for player in players if player.choices), None)
            if player is None:
                break
            await player.move()
            made += 1
        return made


class Player:
    def __init__(self, world, user):
        self.world, self.user, self.id, self.name = world, user, user.id, user.name

    def sees(self, chat=None):
        """The bot's messages in a chat, by default the private one."""
        return [message for message in self.user.sees(chat or self.user.chat) if message.from_bot]

    @property
    def hands(self):
        return [m for m in self.sees() if re.search(r"stock \d|колода \d", m.text)]

    @property
    def hand(self):
        return self.hands[-1]

    @property
    def playing(self):
        return bool(self.hands)

    @property
    def cards(self):
        return [button.label for button in self.hand.buttons if CARD.fullmatch(button.label)]

    @property
    def choices(self):
        """The highlighted buttons of their hand, if it says that it is their turn."""
        if not self.playing or "👉" not in self.hand.text or "💤" in self.hand.text:
            return []
        return [button for button in self.hand.buttons if button.style]

    async def ask(self, command, chat=None, **details):
        """Send a command, and return the first new message from the bot."""
        chat = chat or self.user.chat
        before = {message.id for message in self.sees(chat)}
        self.user.send(chat, command, **details)
        return await self.world.until(lambda: next((m for m in self.sees(chat) if m.id not in before), None))

    async def tap(self, message, label):
        """Wait for a button, press it, and return the answer."""
        if isinstance(label, str):
            await self.world.until(lambda: any(label in button.label for button in message.buttons))
        return await self.user.press(message, label).answered(PATIENCE)

    async def move(self, button=None):
        """Tap a highlighted button, more often a card than not, and wait for the hand to change."""
        hand, choices = self.hand, self.choices
        if button is None:
            follow_ups = [choice for choice in choices if choice.label.startswith(("Beat", "Transfer"))]
            cards = [choice for choice in choices if CARD.fullmatch(choice.label)]
            eager = self.world.random.random() < 0.9
            button = self.world.random.choice(follow_ups or (eager and cards) or choices)
        before = copy.copy(hand)
        answer = await self.tap(hand, button)
        await self.world.until(lambda: hand.deleted or (hand.text, hand.buttons) != (before.text, before.buttons))
        return answer
