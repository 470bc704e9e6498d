"""Measure the real bot against the sandbox. `SCENARIO --help` lists a scenario's options."""

import argparse
import inspect
import os
import platform
import resource
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, TypeAlias, get_args

import uvloop

from benchmarks.harness.figures import Figures, side_by_side
from benchmarks.harness.stage import open_stage
from benchmarks.scenarios import animation, first_load, isolation, live, load, solo, storage

Scenario: TypeAlias = Callable[..., Awaitable[Figures]]
"""It takes a `Stage`. Its other parameters become options, and its docstring becomes its help."""

SCENARIOS: dict[str, Scenario] = {
    "busy": load.busy,
    "saturation": load.saturation,
    "idle": load.idle,
    "webhook": load.webhook,
    "workers": load.workers,
    "isolation": isolation.isolation,
    "counts": storage.counts,
    "migration": storage.migration,
    "live": live.live,
    "looking-back": live.looking_back,
    "first-load": first_load.first_load,
    "animation": animation.animation,
    "solo": solo.solo,
}
_THIS_CHECKOUT = Path(__file__).resolve().parent.parent


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("it must be a whole number above 0")
    return int(text)


def _checkout(text: str) -> Path:
    if not Path(text, "bot", "__main__.py").is_file():
        raise argparse.ArgumentTypeError(f"{text} is not a checkout of the bot")
    return Path(text).resolve()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    commands = parser.add_subparsers(dest="scenario", metavar="SCENARIO", required=True)
    for name, scenario in SCENARIOS.items():
        command = commands.add_parser(name, help=scenario.__doc__, description=scenario.__doc__)
        command.add_argument("--against", type=_checkout, metavar="CHECKOUT", help="then measure its bot too")
        _, *options = inspect.signature(scenario).parameters.values()
        for option in options:
            words = get_args(option.annotation)
            kind: dict[str, Any] = {"choices": words} if words else {"type": _positive}
            command.add_argument(f"--{option.name}", default=option.default, help="(%(default)s)", **kind)
    return parser


async def _run(scenario: Scenario, checkout: Path, options: dict[str, Any]) -> Figures:
    async with open_stage(checkout) as stage:
        return await scenario(stage, **options)


def main() -> None:
    options = vars(_parser().parse_args())
    name, against = options.pop("scenario"), options.pop("against")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # Each page and hanging call holds a socket.
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")
    print(name, *(f"--{option} {value}" for option, value in options.items()), flush=True)
    ours = uvloop.run(_run(SCENARIOS[name], _THIS_CHECKOUT, options))
    theirs = uvloop.run(_run(SCENARIOS[name], against, options)) if against else None
    print(side_by_side(ours, theirs))


if __name__ == "__main__":
    main()
