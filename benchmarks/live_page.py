"""The live table's page on a slow phone line: `python -m benchmarks.live_page`. It needs `chromium` on PATH."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.sandbox.process import BotProcess
from tests.support.player import Player
from tests.support.table_page import AT_REST, Phones, TablePage, chromium_phones
from tests.support.turns import to_act
from tests.support.waiting import within
from tests.support.world import World

ROUNDS = 10
SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
"""Lighthouse's figures."""
_DOWN_SECONDS = 3
_NOTE_WHEN_PLAYABLE = f"""new MutationObserver(() => {{
    if (!document.querySelector('{AT_REST}')) window.restsSince = undefined;
    else window.restsSince ??= performance.timeOrigin + performance.now();
}}).observe(document, {{ subtree: true, attributeFilter: ["aria-busy"] }});"""


class Trial:
    """Anna plays on the page, and Boris in the chat. Each measurement has a new game and an empty cache."""

    def __init__(self, world: World, phones: Phones, bot: BotProcess) -> None:
        self.world, self.phones, self.bot = world, phones, bot
        self.load_bytes: list[int] = []
        self.load_seconds: list[float] = []
        self.wrong_moves = 0

    async def playing_again_after(self, outage: Callable[[TablePage], Awaitable[float]]) -> float:
        """Seconds from the outage's end until the page shows that the move made during it is confirmed."""
        (anna, boris), _, _ = await self.world.game()
        while await to_act([anna, boris]) is boris:
            await boris.move()
        before = await self._moves()
        table = await self._load(anna)
        ended = await outage(table)
        await table.page.locator(AT_REST).wait_for()
        seconds = await self._rests_since(table) - ended
        self.wrong_moves += await self._moves() != before + 1
        await table.page.context.close()
        await boris.resign()
        await self.world.settle()
        return seconds

    async def dropped_connection(self, table: TablePage) -> float:
        self.phones.line.loses = lambda frame: frame["type"] != "request"
        await table.make_a_move()
        await asyncio.sleep(0.5)
        ended = time.time()
        await self.phones.line.cut()
        return ended

    async def restart(self, table: TablePage) -> float:
        await self.bot.kill()
        await table.make_a_move()
        await asyncio.sleep(_DOWN_SECONDS)
        self.bot.launch()
        assert await within(self._listens, 60, every=0.02)
        return time.time()

    async def _load(self, player: Player) -> TablePage:
        table, sizes = await self.phones.blank(390, 720, reduced_motion="no-preference"), []
        table.devtools.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        await table.devtools.send("Network.enable")
        await table.devtools.send("Network.emulateNetworkConditions", SLOW_4G)
        await table.page.add_init_script(_NOTE_WHEN_PLAYABLE)
        await table.page.goto(self.phones.address(player.user))
        await table.my_turn.wait_for()
        began = await table.page.evaluate("performance.timeOrigin / 1000")
        self.load_seconds.append(await self._rests_since(table) - began)
        self.load_bytes.append(sum(sizes))
        return table

    async def _rests_since(self, table: TablePage) -> float:
        return float(await table.page.evaluate("restsSince / 1000"))

    async def _moves(self) -> int:
        return sum("done" not in move for move in await self.world.db.moves())

    async def _listens(self) -> bool:
        try:
            _, writer = await asyncio.open_connection(*self.phones.line.listen.split(":"))
        except OSError:
            return False
        writer.close()
        return True


def _spread(seconds: list[float]) -> str:
    return f"median {median(seconds):.2f} s, worst {max(seconds):.2f} s of {len(seconds)}"


async def main() -> None:
    with TemporaryDirectory() as folder:
        async with (
            chromium_phones() as phones,
            World(f"{folder}/durak.db", Path(folder)) as world,
            world.process(**phones.settings) as bot,
        ):
            trial = Trial(world, phones, bot)
            drops = [await trial.playing_again_after(trial.dropped_connection) for _ in range(ROUNDS)]
            restarts = [await trial.playing_again_after(trial.restart) for _ in range(ROUNDS)]
    print(f"First load: {max(trial.load_bytes) / 1000:.0f} kB; playable after {_spread(trial.load_seconds)}")
    print(f"Playing again after a dropped connection: {_spread(drops)}")
    print(f"Playing again once a killed bot listens: {_spread(restarts)}")
    print(f"Moves lost or doubled: {trial.wrong_moves}")


if __name__ == "__main__":
    asyncio.run(main())
