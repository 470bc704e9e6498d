"""Tables of two, each in a group of its own: some play to a beat, and some let their first turn run out."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from random import Random
from typing import TypeVar

from benchmarks.isolation.figures import Wait
from bot.sandbox import Button, Change, Message, Sandbox, Tap
from tests.support.player import Player
from tests.support.screens import PLAY_AGAIN, labelled, newest, shows_a_game
from tests.support.waiting import until

T = TypeVar("T")

BEAT = 1.5
SHORT_TURN = 2.0
"""The bot's default for the run, as no table can choose less than 30 s. Tables that play choose the usual 60 s."""
_PATIENCE = 60.0


async def see(predicate: Callable[[], T | None]) -> T:
    return await until(predicate, _PATIENCE, every=0.1)


async def beats(seconds: float) -> AsyncIterator[None]:
    """At once, and then at this interval without drifting."""
    due = time.monotonic()
    while True:
        yield
        due += seconds
        await asyncio.sleep(max(0, due - time.monotonic()))


class Table:
    lobby: Message

    def __init__(self, sandbox: Sandbox, random: Random) -> None:
        self.players = [Player(sandbox.add_user(name), random) for name in ("Anna", "Boris")]
        self.group = sandbox.add_group("Club", [player.user for player in self.players])
        self.taps: list[Tap] = []

    async def open(self, *, usual_pace: bool = True) -> None:
        anna, boris = (player.user for player in self.players)
        anna.start()
        boris.start()
        await see(lambda: all(player.sees() for player in self.players))
        if usual_pace:
            anna.send(self.group, "/settings pace 60s")
            await see(lambda: newest(self.group, bool))
        anna.send(self.group, "/new")
        self.lobby = await see(lambda: newest(self.group, lambda message: labelled(message, "Join")))
        await boris.press(self.lobby, "Join").answered(_PATIENCE)

    def deal(self) -> None:
        self.players[0].user.press(self.lobby, "Deal")

    async def begin(self) -> None:
        await self.open()
        self.deal()
        await see(lambda: any(player.choices for player in self.players))

    async def play(self, beat: float, after: float = 0, *, from_my_cards: bool = False) -> None:
        """One tap a beat, the last one again if no hand offers another.

        People who waited for the bot would make their fewest taps just when it is slowest, and flatter it.
        """
        await asyncio.sleep(after)
        choice = None
        async for _ in beats(beat):
            if choice := self._choose() or choice:
                player, hand, button = choice
                # The copy in the group has the same buttons, but the group's flood limit keeps it seconds behind.
                pressed = self.my_cards(player) if from_my_cards else None
                self.taps.append(player.user.press(pressed or hand, button))

    def my_cards(self, player: Player) -> Message | None:
        return newest(self.group, lambda message: message.only_for == player.id)

    def _choose(self) -> tuple[Player, Message, Button] | None:
        for player in self.players[:: 1 if len(self.taps) % 2 else -1]:  # A rematch needs both.
            hand = newest(player.user.chat, lambda message: shows_a_game(message) or labelled(message, PLAY_AGAIN))
            if hand and (button := labelled(hand, PLAY_AGAIN) or player.choose(hand)):
                return player, hand, button
        return None


class Sleepers:
    """Tables that are dealt one by one, and where nobody moves. A turn starts when its hand arrives."""

    EVERY = 0.5

    def __init__(self, sandbox: Sandbox, random: Random, seconds: float) -> None:
        self.tables = [Table(sandbox, random) for _ in range(int(seconds / self.EVERY))]
        self._table_of = {player.id: table for table in self.tables for player in table.players}
        self._deadlines: dict[Table, float] = {}
        self._timed_out: dict[Table, float] = {}
        sandbox.listen(self._watch)

    async def play(self) -> None:
        for table in self.tables:
            table.deal()
            await asyncio.sleep(self.EVERY)

    def lateness(self, began: float, ended: float) -> list[Wait]:
        """From each deadline in this stretch to the hand that says that the time ran out."""
        return [
            Wait(self._timed_out.get(table, time.time()) - deadline, table in self._timed_out)
            for table, deadline in self._deadlines.items()
            if began <= deadline < ended
        ]

    def _watch(self, change: Change, message: Message) -> None:
        if change != "deleted" and (table := self._table_of.get(message.chat.id)):
            if "time ran out" in message.text and table not in self._timed_out:
                self._timed_out[table] = time.time()
                for player in table.players:  # Or later time-outs would add up to a load that the quiet did not have.
                    player.user.send(table.group, "/cancel")
            elif "👉" in message.text:
                self._deadlines.setdefault(table, time.time() + SHORT_TURN)
