"""Statistics, and how they are printed."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean, stdev
from typing import TypeAlias

Figures: TypeAlias = dict[str, float]
"""By name, with the unit in the name."""

_Z_95 = 1.96


def percentile(values: Iterable[float], share: float) -> float:
    """By nearest rank, so the p99 of fewer than a hundred values is the largest."""
    ranked = sorted(values)
    return ranked[math.ceil(share * len(ranked)) - 1] if ranked else math.nan


def latencies(name: str, seconds: Sequence[float]) -> Figures:
    shares = {"p50": 0.5, "p99": 0.99, "slowest": 1}
    ranks = {f"{name}, {rank} (ms)": percentile(seconds, share) * 1000 for rank, share in shares.items()}
    return {f"{name}, samples": len(seconds), **ranks}


def mean_with_margin(samples: Sequence[float]) -> tuple[float, float]:
    """The margin is that of a 95% interval."""
    spread = stdev(samples) if len(samples) > 1 else math.nan
    return fmean(samples), _Z_95 * spread / math.sqrt(len(samples))


def side_by_side(ours: Figures, theirs: Figures | None) -> str:
    lines = [f"{'':56}{'this':>12}{'against':>12}{'ratio':>12}"] if theirs else []
    for name, value in ours.items():
        row = [value]
        if theirs:
            row += [theirs[name], value / theirs[name] if theirs[name] else math.nan]
        lines.append(f"{name:56}" + "".join(f"{cell:12,.2f}" for cell in row))
    return "\n".join(lines)
