"""What one chat's trouble costs the others."""

import asyncio
import contextlib
import math
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle
from typing import Literal, TypeAlias

from benchmarks import history
from benchmarks.harness.club import Club, seat_clubs
from benchmarks.harness.figures import Figures, latencies
from benchmarks.harness.meter import measure, waited
from benchmarks.harness.stage import NO_PAUSES, Stage
from bot.tools.sandbox import Message, Tap
from tests.support.waiting import within

Trouble: TypeAlias = Literal["presses", "lookups", "sends", "counts", "newcomers", "calls"]

_PACE = 1.5
_QUIET_SECONDS = 4
_REGULARS = 200


async def isolation(stage: Stage, trouble: Trouble = "presses", groups: int = 66, seconds: int = 7) -> Figures:
    """Pairs play in groups of their own, first in quiet and then while there is trouble elsewhere."""
    troubled = Club(stage, _PACE)
    if trouble == "counts":
        people = {user.id: user.name for user in (troubled.add_onlooker() for _ in range(1500))}
        history.build(stage.database, [history.Club(troubled.group.id, people, games=100_000)])
    called_at = _add_regulars(troubled) if trouble == "calls" else []
    await stage.start_bot(**NO_PAUSES)
    stage.sandbox.flood.enable()
    lobby = await troubled.open_lobby()
    bystanders = {user.id for club in await seat_clubs(stage, groups, _PACE) for user in club.users}

    quiet = await measure(stage, _QUIET_SECONDS)
    disturbing = asyncio.create_task(_TROUBLES[trouble](troubled, lobby))
    disturbed = await measure(stage, seconds, warm_up=0)
    disturbing.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await disturbing
    await asyncio.sleep(_QUIET_SECONDS)  # For the last answers to arrive.

    taps = [tap for tap in stage.crowd.taps if tap.user_id in bystanders]
    return {
        **latencies("tap answered in quiet", [waited(tap) for tap in taps if quiet.covers(tap.at)]),
        **latencies("tap answered in trouble", [waited(tap) for tap in taps if disturbed.covers(tap.at)]),
        "calls left hanging": stage.sandbox.faults.injected["stall"],
        **(_bulk_figures(called_at) if trouble == "calls" else {}),
        **disturbed.usage(),
    }


async def _presses(club: Club, lobby: Message) -> None:
    """200 people press Rules seven times each, again and again, and a look-up of a member takes 100 ms."""
    club.stage.sandbox.faults.slow(0.1, method="getChatMember", chat=club.group)
    rules = lobby.button("Rules")
    while True:
        taps = []
        for user in [club.add_onlooker() for _ in range(200)] * 7:
            taps.append(user.press(lobby, rules))
            await asyncio.sleep(0)  # The sandbox serves meanwhile, or this loop would pass for the bot's latency.
        await within(partial(_all_answered, taps), 2)


async def _lookups(club: Club, lobby: Message) -> None:
    """Five people a second press Rules, and the group's look-ups hang."""
    club.stage.sandbox.faults.next("stall", math.inf, method="getChatMember", chat=club.group)
    await _repeat(5, lambda: club.add_onlooker().press(lobby, "Rules"))


async def _sends(club: Club, lobby: Message) -> None:
    """The group's calls hang, while it plays and five people a second ask for help."""
    club.users[0].press(lobby, "Deal")
    club.stage.sandbox.faults.next("stall", math.inf, chat=club.group)
    await _repeat(5, lambda: club.add_onlooker().send(club.group, club.stage.crowd.command("help")))


async def _counts(club: Club, lobby: Message) -> None:
    """Forty people a second ask for the counts of a group that has played 100,000 games."""
    members = cycle(club.onlookers)
    commands = cycle([club.stage.crowd.command("duraks"), club.stage.crowd.command("stats")])
    await _repeat(40, lambda: next(members).send(club.group, next(commands)))


async def _newcomers(club: Club, lobby: Message) -> None:
    """600 people start the bot at once, and every send to them hangs."""
    for _ in range(600):
        user = club.stage.sandbox.add_user("Newcomer")
        club.stage.sandbox.faults.next("stall", math.inf, chat=user.chat)
        user.start()
        await asyncio.sleep(0)


async def _calls(club: Club, lobby: Message) -> None:
    """200 regulars are called, and a look-up of a member takes 100 ms."""
    club.stage.sandbox.faults.slow(0.1, method="getChatMember", chat=club.group)
    club.users[0].press(lobby, "Call everyone")


def _add_regulars(club: Club) -> list[float]:
    """Returns a list that gains the instant of each message to them."""
    people = {user.id: user.name for user in (club.add_onlooker() for _ in range(_REGULARS))}
    history.build(club.stage.database, [history.Club(club.group.id, people, games=2000, days=50)])
    for user in club.onlookers:
        user.known = user.started = True
    called_at: list[float] = []
    club.stage.sandbox.listen(lambda _, message: called_at.append(time.time()) if message.chat.id in people else None)
    return called_at


def _bulk_figures(called_at: list[float]) -> Figures:
    return {
        "people called": len(called_at),
        "seconds to call them": max(called_at, default=0) - min(called_at, default=0),
        "most called in a second": max(
            (sum(0 <= at - start < 1 for at in called_at) for start in called_at), default=0
        ),
    }


_TROUBLES = {
    "calls": _calls,
    "presses": _presses,
    "lookups": _lookups,
    "sends": _sends,
    "counts": _counts,
    "newcomers": _newcomers,
}


async def _repeat(times_a_second: int, action: Callable[[], object]) -> None:
    while True:
        for _ in range(times_a_second):
            action()
        await asyncio.sleep(1)


def _all_answered(taps: list[Tap]) -> bool:
    return all(tap.answer for tap in taps)
