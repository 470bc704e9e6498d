"""Friends who sit down together and play game after game."""

import asyncio
import re
import time
from collections import deque
from typing import Literal, NamedTuple, TypeAlias

from benchmarks.harness.stage import PATIENCE, Stage, eventually
from bot.tools.sandbox import Button, Message, Tap, User
from tests.support.crowd import Autoplayer
from tests.support.screens import PLAY_AGAIN, labelled, makes_a_move, newest, seated

Venue: TypeAlias = Literal["group", "private"]

_PROMPTS = ("👉", "You have nothing to add")
"""The second is for `--against`: some versions show a thrower with no match the move without asking for an answer."""


class Handover(NamedTuple):
    """From the press of a move to the arrival of the call that shows the other player their turn."""

    tap: Tap
    shown_at: float
    allowed_at: float
    """The earliest that the flood limit would have let that call through."""


class Club:
    """A table moves every `pace` seconds, or at once if that is 0. More than six people make several tables."""

    def __init__(self, stage: Stage, pace: float, people: int = 2) -> None:
        if people < 2:
            raise SystemExit("A game needs two people.")
        self.stage, self.pace = stage, pace
        self._phase = stage.crowd.random.uniform(0, pace)
        self.members = [Member(self) for _ in range(people)]
        self.users = [member.user for member in self.members]
        self.group = stage.sandbox.add_group("Club", self.users)
        self.onlookers: list[User] = []
        self.unshown_move: Tap | None = None
        self.handovers: list[Handover] = []
        """Only a pair has them, since only there is it plain who is next."""

    def add_onlooker(self) -> User:
        """A new member of the group, for whom the bot has no rate limit running and nothing in a cache."""
        user = self.stage.sandbox.add_user(f"Onlooker {len(self.onlookers)}")
        self.group.statuses[user.id] = "member"
        self.onlookers.append(user)
        return user

    def until_next_beat(self) -> float:
        return (self._phase - time.time()) % self.pace if self.pace else 0

    async def open_lobby(self, venue: Venue = "group", *, pictures: bool = True) -> Message:
        """Returns it with everyone seated."""
        host, *guests = self.users
        chat, command = self.group if venue == "group" else host.chat, self.stage.crowd.command
        await asyncio.sleep(self._phase)
        for user in self.users:
            user.start()
        await eventually(lambda: all(self.stage.sandbox.sent[user.id] for user in self.users))
        if not pictures:
            host.send(chat, command("settings", "look", "text"))
        host.send(chat, command("new"))
        lobby = await eventually(lambda: newest(chat, lambda message: labelled(message, "Invite")))
        if venue == "group":
            await asyncio.gather(*(guest.press(lobby, "Join").answered(PATIENCE) for guest in guests))
        else:
            for guest in guests:
                guest.open_link(re.findall(r"https://\S+", lobby.text)[0])
            await eventually(lambda: len(seated(lobby)) == len(self.users))
        await eventually(lambda: labelled(lobby, "Deal"))
        return lobby

    async def deal(self, venue: Venue = "group", *, pictures: bool = True) -> None:
        lobby = await self.open_lobby(venue, pictures=pictures)
        while (key := labelled(lobby, "Deal")) and not lobby.deleted:  # A tap may be refused as a slip.
            if "dealt" in (await self.users[0].press(lobby, key).answered(PATIENCE)).text:
                break
            await asyncio.sleep(1)
        await eventually(lambda: all(member.hand_at for member in self.members))


class Member(Autoplayer):
    def __init__(self, club: Club) -> None:
        super().__init__(club.stage.crowd, f"Player {len(club.stage.crowd.players)}")
        self._club = club
        self._calls_at: deque[float] = deque(maxlen=120)

    def see(self, message: Message) -> None:
        club = self._club
        if club.unshown_move and (any(words in message.text for words in _PROMPTS) or labelled(message, PLAY_AGAIN)):
            club.handovers.append(Handover(club.unshown_move, time.time(), self._flood_limit_ends_at()))
            club.unshown_move = None
        self._calls_at.append(time.time())
        super().see(message)

    def choose(self, hand: Message) -> Button | None:
        return labelled(hand, PLAY_AGAIN) or super().choose(hand)

    def pause(self, button: Button) -> float:
        """Only moves keep to the beat. Picking a card that has two uses is part of thinking."""
        return self._club.until_next_beat() if makes_a_move(button.data) else self._club.pace / 3

    def touch(self, message: Message, button: Button) -> Tap:
        tap = super().touch(message, button)
        if makes_a_move(button.data) and len(self._club.members) == 2:
            self._club.unshown_move = tap
        return tap

    def _flood_limit_ends_at(self) -> float:
        """Each call to a private chat runs up a debt of one second, and the chat may owe a burst of them."""
        paid_off_at = 0.0
        for at in self._calls_at:
            paid_off_at = max(paid_off_at, at) + 1
        burst = self.crowd.sandbox.flood.burst
        return paid_off_at + 1 - burst if burst else 0


async def seat_clubs(stage: Stage, count: int, pace: float, people: int = 2, *, pictures: bool = True) -> list[Club]:
    clubs = [Club(stage, pace, people) for _ in range(count)]
    await asyncio.gather(*(club.deal(pictures=pictures) for club in clubs))
    return clubs
