"""A call to a lobby, and how often a person may get one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from bot.clock import DAY, MINUTE
from bot.model.seat import Player

CALLS_COUNT_FOR = DAY
_MOST_CALLS = 3

GROUP_CALLS_A_DAY = 2
REGULARS_PLAYED_WITHIN = 60 * DAY
MOST_REGULARS = 500
_TIME_TO_ANSWER = 15 * MINUTE

Occasion: TypeAlias = Literal["invitation", "rematch", "roll_call", "planned_start", "table_ready"]


@dataclass(frozen=True, repr=False)
class StandingCall:
    """One that its person has not answered. It lasts no longer than its lobby, where a seat may be kept for them."""

    user: int
    language: str
    occasion: Occasion
    caller: Player | None
    at: float

    @property
    def had_sat_down(self) -> bool:
        return self.occasion in ("roll_call", "planned_start", "table_ready")


class Call(NamedTuple):
    """One of the last day's, that its person has not come to."""

    caller: int | None
    """None if the end of a game made it."""
    declined: bool
    at: float


class StoppedSource(NamedTuple):
    """A group, or outside groups a caller, that a person has asked not to be called by."""

    id: int
    name: str


def may_call(earlier: Sequence[Call], caller: int | None) -> bool:
    return len(earlier) < _MOST_CALLS and not any(call.declined and call.caller == caller for call in earlier)


def may_call_with_everyone(earlier: Sequence[Call], now: float) -> bool:
    """Not someone who has said "Not today" to anyone there, or who has only just been called."""
    return len(earlier) < _MOST_CALLS and not any(call.declined or now - call.at < _TIME_TO_ANSWER for call in earlier)
