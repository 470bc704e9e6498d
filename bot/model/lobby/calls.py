"""How often a person may be called to one venue's lobby."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.clock import DAY

CALLS_COUNT_FOR = DAY
_MOST_CALLS = 3


class Call(NamedTuple):
    """One that its person has not come to."""

    caller: int | None
    """None if the end of a game made it."""
    declined: bool


def may_call(earlier: Sequence[Call], caller: int | None) -> bool:
    return len(earlier) < _MOST_CALLS and Call(caller, declined=True) not in earlier
