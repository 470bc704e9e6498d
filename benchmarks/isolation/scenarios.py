"""The kinds of trouble. Each goes on until it is cancelled, and its docstring is its heading in the report."""

import asyncio
import math
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from itertools import cycle
from pathlib import Path
from random import Random

from benchmarks import history
from benchmarks.isolation.figures import Line, outcomes, summary
from benchmarks.isolation.tables import Table, beats, see
from bot.sandbox import Message, Sandbox, Tap, User
from tests.support.screens import is_move, labelled, newest

_SLICE = 25
_SILENCE = 1.0


async def _at_once(count: int) -> AsyncIterator[int]:
    """Counts, and lets the sandbox serve between slices, or making a crowd would pass for the bot's latency."""
    for number in range(count):
        if number % _SLICE == 0:
            await asyncio.sleep(0)
        yield number


class Scenario(ABC):
    def __init__(self, sandbox: Sandbox, random: Random) -> None:
        self.sandbox = sandbox
        self.table = Table(sandbox, random)
        self.group = self.table.group
        self.taps: list[Tap] = []

    def write_history(self, database: Path, checkout: Path) -> None:  # noqa: B027 (most start with none)
        pass

    async def prepare(self) -> None:
        await self.table.open()

    @abstractmethod
    async def disturb(self) -> None: ...

    def report(self) -> list[Line]:
        return outcomes(self.taps)

    def _onlooker(self) -> User:
        """Always a new one, so that neither a person's rate limit nor a cache spares the bot."""
        user = self.sandbox.add_user("Onlooker")
        self.group.statuses[user.id] = "member"
        return user

    async def _stampede(self, message: Message, label: str, people: int, presses: int = 1) -> None:
        """Again as soon as the bot is through with them: it has answered all, or has taken all and is silent."""
        button = message.button(label)
        while True:
            crowd = [self._onlooker() async for _ in _at_once(people)]
            first = len(self.taps)
            async for number in _at_once(people * presses):
                self.taps.append(crowd[number % people].press(message, button))
            waiting, heard = self.taps[first:], time.monotonic()
            while waiting and (self.sandbox.updates.pending(1) or time.monotonic() < heard + _SILENCE):
                await asyncio.sleep(0.05)
                left = [tap for tap in waiting if not tap.answer]
                waiting, heard = left, time.monotonic() if len(left) < len(waiting) else heard

    def _stalled(self) -> Line:
        return "calls left hanging", str(self.sandbox.faults.injected["stall"])


class Crowd(Scenario):
    """2,000 onlookers press a board's My cards at once, again and again, while its players move from theirs."""

    async def prepare(self) -> None:
        await self.table.begin()
        self._board = await see(lambda: newest(self.group, lambda message: labelled(message, "My cards")))
        for player in self.table.players:
            await player.tap(self._board, "My cards")
        await see(lambda: all(map(self.table.my_cards, self.table.players)))

    async def disturb(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._stampede(self._board, "My cards", 2000))
            tasks.create_task(self.table.play(0.5, after=0.25, from_my_cards=True))

    def report(self) -> list[Line]:
        seated = self.table.taps
        return [*super().report(), ("its seated players", f"{summary(seated)}, {sum(map(is_move, seated))} moves made")]


class Rules(Scenario):
    """200 people press a lobby's Rules seven times each, again and again, and getChatMember takes 100 ms."""

    async def disturb(self) -> None:
        self.sandbox.faults.slow(0.1, method="getChatMember", chat=self.group)
        await self._stampede(self.table.lobby, "Rules", 200, presses=7)


class HangingLookups(Scenario):
    """Each second someone presses a lobby's Rules five times, and getChatMember hangs for that group."""

    async def disturb(self) -> None:
        self.sandbox.faults.next("stall", math.inf, method="getChatMember", chat=self.group)
        async for _ in beats(1):
            user = self._onlooker()
            self.taps += [user.press(self.table.lobby, "Rules") for _ in range(5)]

    def report(self) -> list[Line]:
        return [*super().report(), self._stalled()]


class HangingSends(Scenario):
    """Every send and edit in one group hangs, while its game goes on and five people a second ask for /help."""

    async def prepare(self) -> None:
        await self.table.begin()

    async def disturb(self) -> None:
        self.sandbox.faults.next("stall", math.inf, chat=self.group)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.table.play(1))
            async for _ in beats(0.2):
                self._onlooker().send(self.group, "/help")

    def report(self) -> list[Line]:
        return [("its seated players", summary(self.table.taps)), self._stalled()]


class ManyHangingSends(Scenario):
    """600 people start the bot at once, and every send to them hangs."""

    async def disturb(self) -> None:
        async for _ in _at_once(600):
            user = self.sandbox.add_user("Newcomer")
            self.sandbox.faults.next("stall", math.inf, chat=user.chat)
            user.start()

    def report(self) -> list[Line]:
        return [self._stalled()]


class Counts(Scenario):
    """Each second 40 people ask for /duraks or /stats, in a group of 1,500 that has played 100,000 games."""

    def write_history(self, database: Path, checkout: Path) -> None:
        self._members = [self.sandbox.add_user(f"Player {number}") for number in range(1500)]
        self.group.statuses.update({member.id: "member" for member in self._members})
        people = {member.id: member.name for member in self._members}
        history.build(database, [history.Club(self.group.id, people, games=100_000)], checkout)

    async def prepare(self) -> None:
        self._members[0].send(self.group, "/duraks")
        reply = await see(lambda: newest(self.group, bool))
        if "Player" not in reply.text:
            raise RuntimeError(f"The bot does not count the history. It says: {reply.text}")
        self._asked, self._sent_before = 0, self.sandbox.sent[self.group.id]

    async def disturb(self) -> None:
        members = cycle(self._members)
        async for _ in beats(1):  # The group's flood limit hides when the bot is through with them.
            async for number in _at_once(40):
                next(members).send(self.group, "/stats" if number % 2 else "/duraks")
                self._asked += 1

    def report(self) -> list[Line]:
        replies = self.sandbox.sent[self.group.id] - self._sent_before
        return [("its commands", f"{self._asked}, and {replies} replies within the group's flood limit")]


SCENARIOS: dict[str, type[Scenario]] = {
    "crowd": Crowd,
    "rules": Rules,
    "lookups": HangingLookups,
    "sends": HangingSends,
    "many-sends": ManyHangingSends,
    "counts": Counts,
}
