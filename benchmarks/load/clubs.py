"""Friends who play game after game, and how long each waited to see the next turn."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from bot.sandbox import Button, Message, Tap
from bot.sandbox.flood import WINDOW, Flood
from tests.support.crowd import Autoplayer, Crowd
from tests.support.screens import PLAY_AGAIN, is_move, labelled, makes_a_move, newest
from tests.support.waiting import T, until

_PATIENCE = 120
_LEFT_ALONE = 0.6
"""With default settings, for how long after a tap the bot changes nothing in that chat."""
_ASKED = ("👉", "You have nothing to add")
"""A thrower with no match is shown the move too. The wait that follows is on purpose, and is not timed."""


class Handover(NamedTuple):
    """From the press of a move to the arrival of the call that shows the next player their turn."""

    tap: Tap
    shown_at: float
    allowed_at: float
    """The earliest that the flood limits, and the pause after a tap, would have let that call through."""


class Regular(Autoplayer):
    def __init__(self, club: "Club", name: str) -> None:
        super().__init__(club.crowd, name)
        self._club = club
        self._calls: deque[float] = deque(maxlen=2 * WINDOW)
        self._tapped_at = 0.0

    def see(self, message: Message) -> None:
        now, club = time.time(), self._club
        if club.last_move and (any(words in message.text for words in _ASKED) or labelled(message, PLAY_AGAIN)):
            allowed_at = max(allowed_after(self._calls, self.crowd.sandbox.flood), self._tapped_at + _LEFT_ALONE)
            club.handovers.append(Handover(club.last_move, now, allowed_at))
            club.last_move = None
        self._calls.append(now)
        super().see(message)

    def choose(self, hand: Message) -> Button | None:
        return labelled(hand, PLAY_AGAIN) or super().choose(hand)

    def pause(self, button: Button) -> float:
        """Only moves keep to the beat. Picking a card that has two uses is part of thinking."""
        pace = self._club.pace
        if not pace:
            return 0.0
        return (self._club.phase - time.time()) % pace if makes_a_move(button.data) else pace / 3

    def touch(self, message: Message, button: Button) -> Tap:
        tap = super().touch(message, button)
        self._tapped_at = tap.at
        if makes_a_move(button.data) and self._club.pace and len(self._club.players) == 2:
            self._club.last_move = tap
        return tap


class Club:
    """People in one group, who move every `pace` seconds, or at once if that is 0."""

    def __init__(self, crowd: Crowd, pace: float, people: int = 2) -> None:
        self.crowd, self.pace = crowd, pace
        self.phase = crowd.random.uniform(0, pace)
        self.last_move: Tap | None = None
        self.handovers: list[Handover] = []
        self.players = [Regular(self, f"Player {len(crowd.players)}") for _ in range(people)]

    async def sit_down_in_a_group(self, *, pictures: bool) -> None:
        crowd, users = self.crowd, [player.user for player in self.players]
        anna, *others = users
        group = crowd.sandbox.add_group(f"Club of {anna.name}", users)
        await asyncio.sleep(self.phase)
        for user in users:
            user.start()
        await _see(lambda: all(crowd.sandbox.sent[user.id] for user in users))
        if not pictures:
            anna.send(group, crowd.command("settings", "look", "text"))
        anna.send(group, crowd.command("new"))
        lobby = await _see(lambda: newest(group, lambda message: labelled(message, "Join")))
        await asyncio.gather(*(user.press(lobby, "Join").answered(_PATIENCE) for user in others))
        anna.press(lobby, "Deal")
        await _see(lambda: all(player.hand_at for player in self.players))

    async def sit_down_at_the_baseline(self) -> None:
        anna, boris = self.players
        boris.user.start()
        anna.user.send(anna.user.chat, f"/deal {boris.user.id}")
        await _see(lambda: anna.hand_at)

    def handovers_between(self, began: float, ended: float) -> list[Handover]:
        """A move whose next turn was never shown counts as shown now."""
        unshown = [Handover(self.last_move, time.time(), 0.0)] if self.last_move else []
        return [each for each in self.handovers + unshown if began <= each.tap.at < ended and is_move(each.tap)]


def allowed_after(calls: deque[float], flood: Flood) -> float:
    """When a private chat's limits allow one more call, after calls that arrived at these times."""
    allowed_at = 0.0
    if flood.burst:
        rested_at = 0.0
        for at in calls:
            rested_at = max(rested_at, at) + 1
        allowed_at = rested_at + 1 - flood.burst
    if flood.private and len(calls) >= flood.private:
        allowed_at = max(allowed_at, calls[-flood.private] + WINDOW)
    return allowed_at


async def _see(predicate: Callable[[], T | None]) -> T:
    return await until(predicate, _PATIENCE, every=0.05)
