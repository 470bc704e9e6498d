"""How smoothly the live table's cards move on a slow phone."""

from benchmarks.harness.club import Club
from benchmarks.harness.figures import Figures, percentile
from benchmarks.harness.stage import Stage
from tests.support.staged_table import Case, StagedTable
from tests.support.table_page import AT_REST, chromium_phones
from tests.support.telegram_client import launched

_LONG_MS = 50
_REST_MS = 1000
_TIME_FRAMES = """() => {
    window.frameTimes = [];
    const note = () => {
        frameTimes.push(performance.now());
        requestAnimationFrame(note);
    };
    requestAnimationFrame(note);
    window.frameLengths = (since) => frameTimes.flatMap((at, index) => (at > since ? at - frameTimes[index - 1] : []));
}"""
_UNTIL_STILL = f"""async () => {{
    do await new Promise((next) => setTimeout(next, 300));
    while (!document.querySelector('{AT_REST}') || document.getAnimations().length);
    return frameLengths(deliveredAt);
}}"""


async def animation(stage: Stage, rounds: int = 10, slowdown: int = 4) -> Figures:
    """A newly opened page shows a deal to six, then takes twelve cards. It needs `chromium` on PATH."""
    phones = await stage.cleanup.enter_async_context(chromium_phones())
    await stage.start_bot(**phones.settings)
    stage.crowd.resting = True
    club = Club(stage, pace=0)
    await club.deal()
    await (await phones.open(club.users[0])).page.context.close()
    *_, real = (frame for frame in phones.line.frames if frame["type"] == "state")
    newcomer = Club(stage, pace=0).users[0]

    deals, takes, full_bout = [], [], Case(seats=6, hand=6)
    for _ in range(rounds):
        staged = StagedTable(await phones.blank(390, 720, reduced_motion="no-preference"))
        staged.real, page = real | {"me": 0}, staged.table.page
        await staged.install()
        await page.goto(launched(f"{phones.url}/table/", newcomer.init_data()))
        await page.locator(AT_REST).wait_for()
        await staged.table.devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        await page.evaluate(_TIME_FRAMES)
        await page.wait_for_timeout(_REST_MS)
        deals.append(await staged.deal(full_bout.seats, _UNTIL_STILL))
        await staged.show(full_bout, _UNTIL_STILL)
        await page.wait_for_timeout(_REST_MS)
        takes.append(await staged.take(full_bout, _UNTIL_STILL))
        await page.context.close()
    return _frames("a deal", deals) | _frames("a take", takes)


def _frames(name: str, rounds: list[list[float]]) -> Figures:
    lengths = [length for frames in rounds for length in frames]
    return {
        f"{name}, frames": len(lengths),
        f"{name}, frames over {_LONG_MS} ms": sum(length > _LONG_MS for length in lengths),
        f"{name}, median frame (ms)": percentile(lengths, 0.5),
        f"{name}, longest frame of the median round (ms)": percentile(map(max, rounds), 0.5),
        f"{name}, longest frame (ms)": max(lengths),
    }
