"""Friends who play a few games in one place."""

import asyncio
import contextlib
import re
import time
from collections import deque
from dataclasses import dataclass
from random import Random
from typing import Self

from bot.chat.double_taps import Slip
from bot.i18n import words_in
from bot.tools.sandbox import Button, Chat, Group, Message, Tap
from bot.tools.sandbox.groups import Kind
from tests.soak.hands import AWAY, TIMED_OUT
from tests.soak.witness import Witness
from tests.support.crowd import Autoplayer, Crowd
from tests.support.screens import PLAY_AGAIN, labelled, newest, table_of
from tests.support.waiting import within

PATIENCE = 120.0
"""Nothing that is staged keeps the bot from answering for this long."""
A_MOMENT = 3.0
NAMES = (
    *("Anna", "Boris", "Clara", "Дима", "Sam", "Sam"),
    *("<b>A_*[ & </a>", "{ $name }", "\u200b\u2800", "\u202eanele", "🙂" * 64),
)
_PRESETS = ("podkidnoy", "perevodnoy", "classic", "no-draws")
GROUP_KINDS: tuple[Kind, ...] = ("basic", "basic", "supergroup", "forum")
_SIZES = (1, 2, 2, 2, 3, 3, 4, 5)
_ASKS_AGAIN_AFTER = 4.0
_SLOW_TO_ANSWER = ("Hint", "Where did I go wrong?")  # Each starts a search, which would starve the games.
_SLIP_TOASTS = [words_in("en").plain(slip.value) for slip in Slip]
_SLIPS = 0.04
_ANSWERS_AHEAD = 0.15
"""Or takes a card back, or presses Wait."""


class Guest(Autoplayer):
    """A player who may look away, and whose finger slips."""

    longest_pause = 0.05

    def __init__(self, crowd: Crowd, witness: Witness) -> None:
        super().__init__(crowd, crowd.random.choice(NAMES))
        self.absent = False
        self.overlooks: set[str | None] = set()
        """The tables at which they do nothing until their time has run out."""
        self._witness = witness
        self._seen: deque[tuple[Message, Button]] = deque(maxlen=100)
        self.user.start()

    def choose(self, hand: Message) -> Button | None:
        if TIMED_OUT in hand.text or AWAY in hand.text:
            self.overlooks.discard(table_of(hand))
        if self.absent or table_of(hand) in self.overlooks:
            return None
        ahead = [each for each in hand.buttons if each.style or (each.data or "").startswith(("ahead ", "wait "))]
        if ahead and self.crowd.random.random() < _ANSWERS_AHEAD:
            return self.crowd.random.choice(ahead)
        return super().choose(hand)

    def pause(self, button: Button) -> float:
        return self.crowd.random.uniform(0, self.longest_pause)

    def touch(self, message: Message, button: Button) -> Tap:
        random = self.crowd.random
        if (other := random.choice([button, *message.buttons])).data and other.label not in _SLOW_TO_ANSWER:
            self._seen.append((message, other))
        tap = super().touch(message, button)
        if random.random() < _SLIPS:
            self._witness.staged["double tap"] += 1
            super().touch(message, button)
        if random.random() < _SLIPS and self._seen:
            self._witness.staged["stale button"] += 1
            super().touch(*random.choice(self._seen))
        return tap

    def come_back(self) -> None:
        self.absent = False
        for table in self.hand_at:
            self.look(table)


@dataclass(frozen=True)
class Cast:
    """Who plays, and where."""

    size: int = 2
    kind: Kind | None = "supergroup"
    """None for a private table."""
    pictures: bool = False
    computer: bool = False
    levels: tuple[str, ...] = ("Easy", "Normal")
    gadabout: Guest | None = None
    """Sits at other tables too, and nothing else happens to them."""

    @classmethod
    def draw(cls, random: Random, gadabout: Guest, *, strong: bool) -> Self:
        """`strong` adds such a computer."""
        size = random.choice(_SIZES)
        return cls(
            size,
            random.choice((*GROUP_KINDS, None)),
            pictures=random.random() < 0.2,
            computer=strong or size == 1 or random.random() < 0.25,
            levels=("Strong",) if strong else cls.levels,
            gadabout=gadabout if size > 1 and random.random() < 0.1 else None,
        )


class Party:
    def __init__(self, crowd: Crowd, witness: Witness, cast: Cast) -> None:
        self.crowd, self.witness, self.random = crowd, witness, crowd.random
        self.people = [Guest(crowd, witness) for _ in range(cast.size)]
        """Those who still come."""
        self.group: Group | None = None
        self.topic: int | None = None
        self.played: list[str] = []
        self.patience = A_MOMENT
        """How long someone who behaves badly waits for a screen, before they give up."""
        self._cast, self._gadabouts = cast, [cast.gadabout] if cast.gadabout else []
        if kind := cast.kind:
            members = [guest.user for guest in self.people + self._gadabouts]
            admin = crowd.sandbox.add_user("Admin")
            self.group = crowd.sandbox.add_group(self.random.choice(NAMES), members, [admin], kind)
            if kind == "forum" and self.random.random() < 0.8:
                self.topic = self.group.add_topic("Cards")
            if not cast.pictures:
                admin.send(self.group, crowd.command("settings", "look", "text"))

    @property
    def place(self) -> Chat:
        """Where its lobbies are, and where its counts can be asked for."""
        return self.group or self.people[0].user.chat

    @property
    def table(self) -> str:
        return self.played[-1]

    @property
    def over(self) -> bool:
        return self.table in self.witness.closed

    async def deal(self) -> bool:
        """Keep asking until a new game is dealt."""
        deadline, sent = time.monotonic() + PATIENCE, self.crowd.sandbox.sent
        await within(lambda: all(sent[guest.user.id] for guest in self.people), PATIENCE)
        while not (table := self._new_game()):
            if time.monotonic() > deadline:
                self.witness.breaches.append(f"no game could be started in chat {self.place.id}")
                return False
            if (lobby := self._lobby()) and "🕘" in lobby.text:
                await self._start_early(lobby)
            elif lobby:
                await self._sit_down(lobby)
            else:
                self._open()
                await within(lambda: self._new_game() or self._lobby(), _ASKS_AGAIN_AFTER)
        self.played.append(table)
        return True

    async def see_it_out(self) -> None:
        """Wait for the game's end. Now and then someone taps a card, to hear whether it is still on."""
        while self.people and not await within(lambda: self.over, _ASKS_AGAIN_AFTER):
            guest = self.random.choice(self.people)
            if hand := guest.hand_at.get(self.table):
                await self.tap(guest, hand, next((button for button in hand.buttons if button.data), None))

    async def tap(self, guest: Guest, message: Message, button: Button | None) -> str | None:
        """Press the button, if it is there, and return the toast if that comes in a moment."""
        if button is None or button.data is None:
            return None
        with contextlib.suppress(TimeoutError):
            answer = await self.crowd.press(guest.user, message, button).answered(_ASKS_AGAIN_AFTER)
            if answer.text.startswith("That table is closed"):
                self.witness.closed.add(button.data.split()[1])
            return answer.text
        return None

    async def insist(self, guest: Guest, message: Message, button: Button | None) -> None:
        """Press again if the tap was taken for a slip, as one is that reaches the bot together with the last."""
        for _ in range(3):
            if await self.tap(guest, message, button) not in _SLIP_TOASTS:
                return
            await asyncio.sleep(0.3)

    def say(self, guest: Guest, command: str, *words: str) -> None:
        if self.group:
            guest.user.send(self.group, self.crowd.command(command, *words), thread=self.topic)
        else:
            guest.user.send(guest.user.chat, " ".join([f"/{command}", *words]))

    def rules(self) -> list[str]:
        """As they are typed after /new."""
        return [self.random.choice(_PRESETS)]

    def _new_game(self) -> str | None:
        return next((table for guest in self.people for table in guest.hand_at if table not in self.played), None)

    def _lobby(self) -> Message | None:
        def is_open(message: Message) -> bool:
            table = table_of(message)
            return (
                any(button.label in ("Join", "Deal", "Invite", "+ Easy") for button in message.buttons)
                and table not in self.witness.closed
                and table not in self.played
            )

        return newest(self.place, is_open)

    def _open(self) -> None:
        hands = [(guest, guest.hand_at.get(self.table)) for guest in self.people if self.played]
        again = [(guest, hand, key) for guest, hand in hands if hand and (key := labelled(hand, PLAY_AGAIN))]
        if again and self.random.random() < 0.6:
            self.witness.staged["play again"] += 1
            for guest, hand, key in again:
                guest.touch(hand, key)
        elif self.group and self.played and self.random.random() < 0.5:
            self.witness.staged["call everyone"] += 1
            self.say(self.people[0], "call")
        else:
            later = ["in 2 hours"] if self.random.random() < 0.25 else []
            self.say(self.people[0], "new", *self.rules(), *later)

    async def _start_early(self, lobby: Message) -> None:
        """A game that is set for later. If that fails, it is left standing beside the next."""
        host = self.people[0]
        await self.tap(host, lobby, labelled(lobby, "Time"))
        await self.tap(host, lobby, await within(lambda: labelled(lobby, "Start now"), _ASKS_AGAIN_AFTER))
        if await within(lambda: lobby.deleted or "🕘" not in lobby.text, _ASKS_AGAIN_AFTER):
            self.witness.staged["game set for later"] += 1
        else:
            self.say(host, "new")

    async def _sit_down(self, lobby: Message) -> None:
        host, *others = self.people + self._gadabouts
        if self.group:
            join = labelled(lobby, "Join")
            await asyncio.gather(*(self.tap(guest, lobby, join) for guest in (host, *others)))
        elif call := labelled(lobby, "Join"):  # It shows no link until it is answered.
            await self.tap(host, lobby, call)
            await within(lambda: self._new_game() or not labelled(lobby, "Join"), _ASKS_AGAIN_AFTER)
        if not self.group and (link := re.search(r"https://\S+", lobby.text)):
            for guest in others:
                guest.user.open_link(link[0])
            await within(lambda: f"\n{len(others) + 1}. " in lobby.text or self._new_game(), _ASKS_AGAIN_AFTER)
        if (self._cast.computer or not others) and "🤖" not in lobby.text and not self._new_game():
            await self.tap(host, lobby, labelled(lobby, "Add computer"))
            level = self.random.choice(self._cast.levels)
            if button := await within(lambda: labelled(lobby, f"+ {level}"), _ASKS_AGAIN_AFTER):
                self.witness.staged[f"{level.lower()} computer"] += 1
                await self.tap(host, lobby, button)
        await self.tap(host, lobby, await within(lambda: _deal_key(lobby), _ASKS_AGAIN_AFTER))
        if not await within(self._new_game, _ASKS_AGAIN_AFTER):  # The lobby may be a twin, which never changes.
            self.say(host, "table" if self.group else "hand")


def _deal_key(lobby: Message) -> Button | None:
    """With partners, one computer too many makes a table for six, which is dealt with yet another."""
    return labelled(lobby, "Deal") or labelled(lobby, "Deal with a computer")
