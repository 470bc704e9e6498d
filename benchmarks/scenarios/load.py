"""Many tables that play in the chat."""

import asyncio
import time

from benchmarks.harness.club import Club, Handover, seat_clubs
from benchmarks.harness.figures import Figures, latencies
from benchmarks.harness.meter import WARM_UP, Stretch, measure, waited
from benchmarks.harness.stage import NO_PAUSES, NO_RATE_LIMITS, ROUND_TRIP, Stage, free_address
from tests.support.postgres import Postgres
from tests.support.screens import is_move

PACE = 3
_WEBHOOK = {"webhook_url": "https://durak.invalid/updates", "webhook_secret": "the-benchmark-s-webhook-secret"}


async def busy(stage: Stage, groups: int = 300, people: int = 2, seconds: int = 25) -> Figures:
    """Groups play at a human pace, with default settings. Thirteen people make three tables."""
    await stage.start_bot()
    return await _keep_busy(stage, groups, people, seconds, update_delay=ROUND_TRIP)


async def saturation(stage: Stage, groups: int = 100, seconds: int = 25) -> Figures:
    """Pairs play as fast as they can, with text boards and no limits, pauses or delay."""
    await stage.start_bot(**NO_RATE_LIMITS, **NO_PAUSES)
    await seat_clubs(stage, groups, pace=0, pictures=False)
    return (await measure(stage, seconds)).cost_of_a_move()


async def idle(stage: Stage, seconds: int = 25) -> Figures:
    """Nobody writes to the bot."""
    await stage.start_bot()
    return (await measure(stage, seconds)).usage()


async def webhook(stage: Stage, groups: int = 300, seconds: int = 20) -> Figures:
    """The load of busy, by webhook."""
    await _start_workers(stage, 1, str(stage.database))
    return await _keep_busy(stage, groups, 2, seconds)


async def workers(stage: Stage, workers: int = 3, groups: int = 300, seconds: int = 20) -> Figures:
    """The load of busy, by webhook to workers on PostgreSQL, whose CPU is counted too."""
    postgres = stage.cleanup.enter_context(Postgres())
    await _start_workers(stage, workers, postgres.new_database())
    await asyncio.sleep(WARM_UP)  # For them to share out the chats.
    return await _keep_busy(stage, groups, 2, seconds, server=postgres.pid)


async def _start_workers(stage: Stage, count: int, database: str) -> None:
    addresses = [free_address() for _ in range(count)]
    stage.sandbox.webhook.spread([f"http://{address}/updates" for address in addresses])
    for address in addresses:
        await stage.start_bot(listen=address, database=database, **_WEBHOOK)


async def _keep_busy(
    stage: Stage, groups: int, people: int, seconds: int, update_delay: float = 0, server: int | None = None
) -> Figures:
    """`update_delay` is how late the sandbox hands over an update, which is not the bot's doing."""
    stage.imitate_telegram()
    began = time.time()
    clubs = await seat_clubs(stage, groups, PACE, people)
    seating = time.time() - began
    stretch = await measure(stage, seconds, server=server)
    await asyncio.sleep(2 * PACE)  # For the last answers and hands to arrive.

    taps = [tap for tap in stage.crowd.taps if stretch.covers(tap.at)]
    figures = {
        "until all are playing (s)": seating,
        **stretch.cost_of_a_move(),
        "taps unanswered": sum(tap.answer is None for tap in taps),
        **latencies("tap answered", [waited(tap) - update_delay for tap in taps]),
    }
    if people == 2:
        handovers = [handover for club in clubs for handover in _handovers(club, stretch)]
        whole = [shown_at - tap.at for tap, shown_at, _ in handovers]
        avoidable = [shown_at - max(tap.at + update_delay, allowed_at) for tap, shown_at, allowed_at in handovers]
        figures |= latencies("tap to next prompt", whole) | latencies("the same, less forced waits", avoidable)
    return figures


def _handovers(club: Club, stretch: Stretch) -> list[Handover]:
    """A move whose next turn was never shown counts as shown now."""
    unshown = [Handover(club.unshown_move, time.time(), 0)] if club.unshown_move else []
    return [each for each in club.handovers + unshown if stretch.covers(each.tap.at) and is_move(each.tap)]
