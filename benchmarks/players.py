"""Simulated people, who know only their screens and act when one changes."""

import asyncio
import re
import time
from collections.abc import Callable
from random import Random
from typing import TypeVar

from bot.sandbox import Button, Change, Chat, Message, Sandbox, Tap, User

T = TypeVar("T")

CARD = re.compile(r"(?:10|[2-9JQKA])[♠♥♦♣]")
PILES = re.compile(r"stock (\d+) · discards (\d+)")
PLAY_AGAIN = "Play again"
_MOVE_TOAST = re.compile(r"You played |Beaten with |Transferred with |You take$|Done$")
_TAPS_AGAIN_AFTER = 5.0
_EAGERNESS = 0.9  # Players who take as often as they beat make games that drag on.


def is_move(tap: Tap) -> bool:
    """Whether the tap was answered as a move made, and not with a question or a refusal."""
    return (
        tap.data.startswith(("move ", "pass "))
        and tap.answer is not None
        and _MOVE_TOAST.match(tap.answer.text) is not None
    )


def table_of(message: Message) -> str | None:
    """The table that a message's buttons name."""
    data = message.keyboard[0][0].data if message.keyboard else None
    return data.split()[1] if data else None


def labelled(message: Message, label: str) -> Button | None:
    return next((button for button in message.buttons if button.label == label), None)


def newest(chat: Chat, fits: Callable[[Message], object]) -> Message | None:
    """The bot's latest message of some kind."""
    return next((each for each in reversed(chat.by_id.values()) if each.from_bot and fits(each)), None)


async def until(predicate: Callable[[], T | None], seconds: float) -> T | None:
    """The predicate's first true value, or None once the time is up. Cheap enough for hundreds to wait in."""
    deadline = time.monotonic() + seconds
    while not (value := predicate()) and time.monotonic() < deadline:  # noqa: ASYNC110 (any screen may matter)
        await asyncio.sleep(0.05)
    return value or None


class Crowd:
    """Shows each player their private chat, and keeps every tap."""

    def __init__(self, sandbox: Sandbox, seed: int) -> None:
        self.sandbox = sandbox
        self.random = Random(seed)
        self.players: dict[int, Player] = {}
        self.taps: list[Tap] = []
        self.resting = False
        sandbox.listen(self._show)

    def press(self, user: User, message: Message, button: Button) -> Tap:
        self.taps.append(user.press(message, button))
        return self.taps[-1]

    def command(self, name: str, *words: str) -> str:
        """As it is typed in a group."""
        return " ".join([f"/{name}@{self.sandbox.username}", *words])

    def _show(self, change: Change, message: Message) -> None:
        if change != "deleted" and message.from_bot and (player := self.players.get(message.chat.id)):
            player.see(message)


class Player:
    """Taps a highlighted button whenever a hand says that it is their turn, and again if nothing happens."""

    def __init__(self, crowd: Crowd, name: str) -> None:
        self.crowd = crowd
        self.user = crowd.sandbox.add_user(name)
        self.hands: dict[str, Message] = {}
        """By table, the hand that changed last. A twin never changes again, so it gives way."""
        self._plans: dict[str, asyncio.TimerHandle] = {}
        crowd.players[self.user.id] = self

    def see(self, message: Message) -> None:
        table = table_of(message)
        if table and (PILES.search(message.text) or labelled(message, PLAY_AGAIN)):
            self.hands[table] = message
            self.look(table)

    def look(self, table: str) -> None:
        if plan := self._plans.pop(table, None):
            plan.cancel()
        hand = self.hands[table]
        if not (self.crowd.resting or hand.deleted) and (button := self.choose(hand)):
            self._plan(table, self.pause(button), lambda: self._act(table, button))

    def choose(self, hand: Message) -> Button | None:
        if "👉" not in hand.text:
            return labelled(hand, "I'm back")
        random = self.crowd.random
        lit = [button for button in hand.buttons if button.style]
        answers = [button for button in lit if button.label.startswith(("Beat", "Transfer", "Play"))]
        cards = [button for button in lit if CARD.fullmatch(button.label)]
        choices = answers or (cards if cards and random.random() < _EAGERNESS else lit or hand.buttons)
        return random.choice(choices)

    def pause(self, button: Button) -> float:
        """Seconds to think before pressing it."""
        return 0.0

    def press(self, message: Message, button: Button) -> Tap:
        return self.crowd.press(self.user, message, button)

    def _act(self, table: str, button: Button) -> None:
        if not self.crowd.resting:
            self.press(self.hands[table], button)
            if button.label != PLAY_AGAIN:
                self._plan(table, _TAPS_AGAIN_AFTER, lambda: self.look(table))

    def _plan(self, table: str, seconds: float, action: Callable[[], None]) -> None:
        self._plans[table] = asyncio.get_running_loop().call_later(seconds, action)
