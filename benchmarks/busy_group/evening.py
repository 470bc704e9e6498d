"""One group's evening: its people sit down, play game after game, look at their cards and ask for the count."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from itertools import islice

from benchmarks.busy_group.watch import MY_CARDS, Watch
from benchmarks.isolation.tables import see
from bot.sandbox import Button, Message, Tap
from tests.support.crowd import Autoplayer, Crowd
from tests.support.screens import PLAY_AGAIN, labelled, makes_a_move, newest, table_of

EVENINGS = {"4+4+4": (4, 4, 4), "6+5": (11,), "5x3": (3, 3, 3, 3, 3), "4": (4,)}
"""How many join each lobby. Eleven are dealt to two tables, and only a table on its own has a picture in the group."""
_THINKING = 3.0
_LOOKS_EVERY = 15.0
_COUNT_EVERY = 60.0


class Friend(Autoplayer):
    def __init__(self, evening: "Evening", name: str) -> None:
        super().__init__(evening.crowd, name)
        self.plays_in_the_group = False
        self._evening = evening

    def choose(self, hand: Message) -> Button | None:
        return labelled(hand, PLAY_AGAIN) or super().choose(hand)

    def pause(self, button: Button) -> float:
        """Picking a card that has two uses is part of thinking."""
        return self.random.uniform(0.5, 1.5) * (_THINKING if makes_a_move(button.data) else _THINKING / 3)

    def touch(self, message: Message, button: Button) -> Tap:
        """They choose from the private hand even so: people who waited for the group would slow down and flatter it."""
        in_the_group = self.hand_in_the_group() if self.plays_in_the_group else None
        tap = super().touch(in_the_group or message, button)
        self._evening.watch.tapped(message, tap)
        return tap

    def hand_in_the_group(self) -> Message | None:
        table = table_of(self.hand) if self.playing else None
        return newest(self._evening.group, lambda each: each.only_for == self.id and table_of(each) == table)


class Evening:
    def __init__(self, crowd: Crowd, lobbies: tuple[int, ...]) -> None:
        self.crowd, self._lobbies = crowd, lobbies
        self._friends = [Friend(self, f"Friend{chr(ord('A') + n)}") for n in range(sum(lobbies))]
        self.group = crowd.sandbox.add_group("Club", [friend.user for friend in self._friends])
        self.watch = Watch(crowd.sandbox, self.group, [friend.user for friend in self._friends])

    async def play(self, ends_at: float) -> None:
        """Of every four people, one plays from the hand in the group, and one presses My cards again and again."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(ends_at - time.time()), asyncio.TaskGroup() as tasks:
                for friend in self._friends[1::4]:
                    friend.plays_in_the_group = True
                for friend in self._friends[1::2]:
                    tasks.create_task(self._look_at_cards(friend))
                tasks.create_task(self._ask_for_the_count())
                await self._sit_down()

    async def _sit_down(self) -> None:
        await asyncio.sleep(self.crowd.random.uniform(0, 5))
        for friend in self._friends:
            friend.user.start()
        await see(lambda: all(friend.sees() for friend in self._friends))
        waiting = iter(self._friends)
        for size in self._lobbies:
            await self._deal(list(islice(waiting, size)))

    async def _deal(self, friends: list[Friend]) -> None:
        host = friends[0]
        host.user.send(self.group, self.crowd.command("new"))
        lobby = await see(lambda: newest(self.group, lambda each: labelled(each, "Join") and host.name in each.text))
        for friend in friends[1:]:
            await friend.tap(lobby, "Join")
        await asyncio.sleep(_THINKING)
        await host.tap(lobby, "Deal")
        await see(lambda: host.playing)

    async def _look_at_cards(self, friend: Friend) -> None:
        async for _ in self._about_every(_LOOKS_EVERY):
            board = newest(self.group, lambda message: labelled(message, MY_CARDS))
            if board and friend.playing and not (friend.plays_in_the_group and friend.hand_in_the_group()):
                self.watch.asked_for_cards(friend.user.press(board, MY_CARDS))

    async def _ask_for_the_count(self) -> None:
        async for _ in self._about_every(_COUNT_EVERY):
            self.crowd.random.choice(self._friends).user.send(self.group, self.crowd.command("duraks"))
            self.watch.asked_for_the_count()

    async def _about_every(self, seconds: float) -> AsyncIterator[None]:
        while True:
            await asyncio.sleep(self.crowd.random.uniform(0.5, 1.5) * seconds)
            yield
