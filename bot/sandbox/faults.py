"""Which calls and updates go wrong. The server and the update queue act the faults out."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from .messages import Chat

CallFault = Literal["429", "5xx", "drop", "lose", "hang"]
UpdateFault = Literal["repeat", "reorder", "restart_ids", "unparsable"]
Fault = CallFault | UpdateFault

CALL_FAULTS: tuple[Fault, ...] = get_args(CallFault)
UPDATE_FAULTS: tuple[Fault, ...] = get_args(UpdateFault)


@dataclass(frozen=True, slots=True)
class _Target:
    method: str | None
    chat: Chat | None

    def matches(self, method: str, chat_id: int | None) -> bool:
        # Polling never pauses, so it would use up every fault that does not name a method.
        named = method != "getUpdates" if self.method is None else method == self.method
        return named and (self.chat is None or self.chat.id == chat_id)


@dataclass(slots=True)
class _Scripted:
    fault: Fault
    target: _Target
    left: int


class Faults:
    def __init__(self) -> None:
        self.outage = False
        self.delay = 0.0
        self.retry_after = 1
        self.injected: Counter[Fault] = Counter()
        self._scripted: list[_Scripted] = []
        self._slow: dict[_Target, float] = {}
        self._rates: dict[Fault, float] = {}
        self._random = random.Random(0)

    def next(self, fault: Fault, times: int = 1, *, method: str | None = None, chat: Chat | None = None) -> None:
        """Spoil the next matching calls, or the next updates."""
        _check_name(fault)
        if times > 0:
            self._scripted.append(_Scripted(fault, _Target(method, chat), times))

    def randomly(self, rates: Mapping[Fault, float], *, seed: int) -> None:
        """Spoil each call and update with these probabilities."""
        for fault in rates:
            _check_name(fault)
        self._rates = dict(rates)
        self._random.seed(seed)

    def slow(self, seconds: float, *, method: str | None = None, chat: Chat | None = None) -> None:
        """Hold matching calls before they take effect, which they do even if the caller has given up."""
        self._slow[_Target(method, chat)] = seconds

    def clear(self) -> None:
        self.outage = False
        self.delay = 0.0
        self._scripted.clear()
        self._slow.clear()
        self._rates.clear()

    def slowness(self, method: str, chat_id: int | None) -> float:
        return sum(seconds for target, seconds in self._slow.items() if target.matches(method, chat_id))

    def draw(self, among: tuple[Fault, ...], method: str = "", chat_id: int | None = None) -> Fault | None:
        fault = self._draw_scripted(among, method, chat_id) or self._draw_random(among)
        if fault:
            self.injected[fault] += 1
        return fault

    def _draw_scripted(self, among: tuple[Fault, ...], method: str, chat_id: int | None) -> Fault | None:
        for index, script in enumerate(self._scripted):
            if script.fault in among and script.target.matches(method, chat_id):
                script.left -= 1
                if not script.left:
                    del self._scripted[index]
                return script.fault
        return None

    def _draw_random(self, among: tuple[Fault, ...]) -> Fault | None:
        roll = self._random.random()
        for fault in among:
            roll -= self._rates.get(fault, 0)
            if roll < 0:
                return fault
        return None


def _check_name(fault: Fault) -> None:
    if fault not in CALL_FAULTS + UPDATE_FAULTS:
        raise ValueError(f"{fault!r} is none of {CALL_FAULTS + UPDATE_FAULTS}")
