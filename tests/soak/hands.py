"""The promise that nobody is left without cards, judged by the hands in the chats. A check yields its breaches."""

import time
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from bot.tools.sandbox import Change, Message, Sandbox
from tests.soak.sabotage import LEASE_SECONDS
from tests.soak.witness import Witness
from tests.support.screens import labelled, shows_a_game

TIMED_OUT = "Your time ran out"
AWAY = "💤"
_CLOCK = "⏰"
"""A hand with neither sign is an ordinary one: no reminder, and no news of what came after one."""
_LATE_BY = 15.0
"""For the hand's delivery, and a loaded machine."""
_STEP = 0.25


@dataclass
class _Rest:
    user: int
    table: str
    began: float
    ended: float | None = None


class Hands:
    def __init__(self, sandbox: Sandbox, witness: Witness) -> None:
        self._witness = witness
        self._signs: defaultdict[int, list[float]] = defaultdict(list)
        self._rests: list[_Rest] = []
        self._resting: dict[tuple[int, str], _Rest] = {}
        self._ordinary: set[Message] = set()
        self._time_outs: dict[Message, bool] = {}
        """Each hand that told of one, and whether it had been posted as that turn's reminder."""
        sandbox.listen(self._note)

    def note_sign(self, user: int) -> None:
        """They have opened or touched a page that works."""
        self._signs[user].append(time.time())

    def rests(self, set_aside: set[str], found: Counter[str]) -> Iterator[str]:
        for rest in self._rests:
            if rest.table in set_aside or rest.user in self._witness.erased:
                continue
            unattended = self._longest_unattended(rest)
            found["rests"] += 1
            found["longest unattended in ms"] = max(found["longest unattended in ms"], round(1000 * unattended))
            if not bisect(self._signs[rest.user], rest.began):
                yield f"the hand of {rest.user} rested at table {rest.table}, though no page of theirs had drawn"
            elif unattended > LEASE_SECONDS + _LATE_BY:
                yield f"the hand of {rest.user} rested at table {rest.table} for {unattended:.0f} s with nobody there"
        if not found["rests"]:
            yield "no hand rested"

    def reminders(self, found: Counter[str]) -> Iterator[str]:
        """It goes by the order of what a chat showed, and so needs no allowance for delays."""
        for hand, reminded in self._time_outs.items():
            found["time-outs after a page" if self._signs[hand.chat.id] else "other time-outs"] += 1
            if not reminded:
                yield f"the time of {hand.chat.id} ran out at table {self._witness.trails[hand].table} with no reminder"
        if not found["time-outs after a page"]:
            yield "no time ran out for someone who had used a page"

    def _longest_unattended(self, rest: _Rest) -> float:
        """Time in which a fault may have kept the hand from its chat does not count."""
        signs, at, unattended, longest = self._signs[rest.user], rest.began, 0.0, 0.0
        while (at := at + _STEP) < (rest.ended or time.time()):
            if bisect(signs, at) > bisect(signs, at - _STEP):
                unattended = 0.0
            elif not self._witness.was_held_up([rest.user], at - _STEP, at):
                unattended += _STEP
            longest = max(longest, unattended)
        return longest

    def _note(self, change: Change, message: Message) -> None:
        trail, user = self._witness.trails.get(message), message.chat.id
        if change == "deleted" or user < 0 or not (trail and trail.table):
            return
        if labelled(message, "Play here instead"):
            if (user, trail.table) not in self._resting:
                self._rests.append(rest := _Rest(user, trail.table, time.time()))
                self._resting[user, trail.table] = rest
            return
        if ended := self._resting.pop((user, trail.table), None):
            ended.ended = time.time()
        if TIMED_OUT in message.text:
            self._time_outs[message] = message not in self._ordinary
        elif shows_a_game(message) and _CLOCK not in message.text and AWAY not in message.text:
            self._ordinary.add(message)
