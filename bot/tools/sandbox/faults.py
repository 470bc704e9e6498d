"""Which calls and updates go wrong. The server and the update queue act the faults out."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from bot.tools.sandbox.errors import ApiError, Json
from bot.tools.sandbox.messages import Chat, Message

CallFault = Literal["429", "5xx", "502", "drop", "stall", "lose", "hang", "late"]
UpdateFault = Literal["repeat", "reorder", "restart_ids", "unparsable"]
Fault = CallFault | UpdateFault | ApiError

CALL_FAULTS: tuple[Fault, ...] = get_args(CallFault)
UPDATE_FAULTS: tuple[Fault, ...] = get_args(UpdateFault)


@dataclass(frozen=True, slots=True)
class _Target:
    method: str | None
    chat: Chat | None
    message: Message | None = None

    def matches(self, method: str, params: Json) -> bool:
        chat = self.message.chat if self.message else self.chat
        # Polling never pauses, so it would use up every fault that does not name a method.
        named = method != "getUpdates" if self.method is None else method == self.method
        if not named or chat is None:
            return named
        if inline_id := params.get("inline_message_id"):
            return any(each.inline_id == inline_id for each in ([self.message] if self.message else chat.messages))
        return chat.id == params.get("chat_id") and (not self.message or self.message.id == params.get("message_id"))


@dataclass(slots=True)
class _Scripted:
    fault: Fault
    target: _Target
    left: float


class Faults:
    def __init__(self) -> None:
        self.outage = False
        self.delay = 0.0
        self.retry_after = 1
        self.late_by = 1.0
        self.injected: Counter[str] = Counter()
        self._scripted: list[_Scripted] = []
        self._slow: dict[_Target, float] = {}
        self._rates: dict[Fault, float] = {}
        self._random = random.Random(0)

    def next(
        self,
        fault: Fault,
        times: float = 1,
        *,
        method: str | None = None,
        chat: Chat | None = None,
        message: Message | None = None,
    ) -> None:
        """Spoil the next matching calls, or the next updates. `times` may be `math.inf`."""
        if not isinstance(fault, ApiError):
            _check_names(fault)
        if times > 0:
            self._scripted.append(_Scripted(fault, _Target(method, chat, message), times))

    def randomly(self, rates: Mapping[Fault, float], *, seed: int) -> None:
        """Spoil each call and update with these probabilities."""
        _check_names(*rates)
        self._rates = dict(rates)
        self._random.seed(seed)

    def slow(self, seconds: float, *, method: str | None = None, chat: Chat | None = None) -> None:
        """Hold matching calls before they take effect, which they do even if the caller has given up."""
        self._slow[_Target(method, chat)] = seconds

    def clear(self) -> None:
        self.outage, self.delay = False, 0.0
        self._scripted, self._slow, self._rates = [], {}, {}

    def slowness(self, method: str, params: Json) -> float:
        return sum(seconds for target, seconds in self._slow.items() if target.matches(method, params))

    def draw(self, among: tuple[Fault, ...], method: str, params: Json) -> Fault | None:
        if fault := self._draw_scripted(among, method, params) or self._draw_random(among):
            self.injected[str(fault)] += 1
        return fault

    def _draw_scripted(self, among: tuple[Fault, ...], method: str, params: Json) -> Fault | None:
        for index, script in enumerate(self._scripted):
            fits = among is CALL_FAULTS if isinstance(script.fault, ApiError) else script.fault in among
            if fits and script.target.matches(method, params):
                script.left -= 1
                if script.left <= 0:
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


def _check_names(*faults: Fault) -> None:
    if unknown := set(faults).difference(CALL_FAULTS, UPDATE_FAULTS):
        raise ValueError(f"{unknown} is none of {CALL_FAULTS + UPDATE_FAULTS}")
