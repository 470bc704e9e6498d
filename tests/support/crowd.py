"""Players left to themselves, who act when a screen changes. Nothing polls, so thousands cost little."""

import asyncio
from collections.abc import Callable
from random import Random

from bot.tools.sandbox import Button, Change, Message, Sandbox, Tap, User
from tests.support.player import Player
from tests.support.screens import PILES, PLAY_AGAIN, labelled, table_of

_TAPS_AGAIN_AFTER = 5.0


class Crowd:
    """Shows each player their private chat, and keeps every tap."""

    def __init__(self, sandbox: Sandbox, seed: int) -> None:
        self.sandbox = sandbox
        self.random = Random(seed)
        self.players: dict[int, Autoplayer] = {}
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


class Autoplayer(Player):
    """Taps a highlighted button whenever a hand says that it is their turn, and again if nothing happens."""

    def __init__(self, crowd: Crowd, name: str) -> None:
        super().__init__(crowd.sandbox.add_user(name), crowd.random)
        self.crowd = crowd
        self.hand_at: dict[str, Message] = {}
        """By table, the hand that changed last. A twin never changes again, so it gives way."""
        self._plans: dict[str, asyncio.TimerHandle] = {}
        crowd.players[self.user.id] = self

    def see(self, message: Message) -> None:
        table = table_of(message)
        if table and (PILES.search(message.text) or labelled(message, PLAY_AGAIN)):
            self.hand_at[table] = message
            self.look(table)

    def look(self, table: str) -> None:
        if plan := self._plans.pop(table, None):
            plan.cancel()
        hand = self.hand_at[table]
        if not (self.crowd.resting or hand.deleted) and (button := self.choose(hand)):
            self._plan(table, self.pause(button), lambda: self._act(table, button))

    def pause(self, button: Button) -> float:
        """Seconds to think before pressing it."""
        return 0.0

    def touch(self, message: Message, button: Button) -> Tap:
        """Press it, and wait for nothing."""
        return self.crowd.press(self.user, message, button)

    def _act(self, table: str, button: Button) -> None:
        if not self.crowd.resting:
            self.touch(self.hand_at[table], button)
            if button.label != PLAY_AGAIN:
                self._plan(table, _TAPS_AGAIN_AFTER, lambda: self.look(table))

    def _plan(self, table: str, seconds: float, action: Callable[[], None]) -> None:
        self._plans[table] = asyncio.get_running_loop().call_later(seconds, action)
