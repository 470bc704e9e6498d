"""Waits, and how they are printed. One that has not ended counts for as long as it has lasted."""

import math
import time
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from bot.sandbox import Tap

Line: TypeAlias = tuple[str, str]
"""What was measured, and its figures."""

_REFUSAL = "too busy"


class Wait(NamedTuple):
    seconds: float
    ended: bool = True


def spread(waits: Sequence[Wait]) -> str:
    """Percentiles by nearest rank. Of fewer than a hundred waits, the p99 is just the slowest."""
    if not waits:
        return "none"
    ranked = sorted(waits)

    def percentile(share: float) -> str:
        rank = math.ceil(share * len(ranked))
        exact = all(wait.ended for wait in ranked[:rank])
        return f"{'' if exact else '>'}{ranked[rank - 1].seconds * 1000:.0f} ms"

    return f"p50 {percentile(0.5)}, {'p99' if len(ranked) >= 100 else 'slowest'} {percentile(0.99)}"


def latency(taps: Sequence[Tap]) -> str:
    now = time.time()
    return spread([Wait(now - tap.at, ended=False) if tap.latency is None else Wait(tap.latency) for tap in taps])


def summary(taps: Sequence[Tap]) -> str:
    """One spread over all of them, so that neither a refusal nor silence can hide."""
    _, refused, unanswered = _sort(taps)
    return f"{len(taps)} taps, {latency(taps)}; {len(refused)} refused, {len(unanswered)} unanswered"


def outcomes(taps: Sequence[Tap]) -> list[Line]:
    served, refused, unanswered = _sort(taps)
    kinds = {"served": served, "refused": refused, "unanswered": unanswered}
    return [(f"its taps {kind}", f"{len(some)}, {latency(some)}" if some else "0") for kind, some in kinds.items()]


def _sort(taps: Sequence[Tap]) -> tuple[list[Tap], list[Tap], list[Tap]]:
    return (
        [tap for tap in taps if tap.answer and _REFUSAL not in tap.answer.text.lower()],
        [tap for tap in taps if tap.answer and _REFUSAL in tap.answer.text.lower()],
        [tap for tap in taps if not tap.answer],
    )
