"""The live table's first load."""

import asyncio
import shutil

from playwright.async_api import Browser, async_playwright

from benchmarks.harness.club import Club
from benchmarks.harness.figures import Figures, latencies
from benchmarks.harness.slow_network import slow_network
from benchmarks.harness.stage import Stage, eventually, free_address
from bot.tools.sandbox import User
from tests.support.browser import CHROMIUM_FLAGS, PATIENCE_MS
from tests.support.table_page import AT_REST
from tests.support.telegram_client import launched

_NOTE_WHEN_PLAYABLE = f"""window.playableAfter = new Promise((settle) => {{
    const look = () => document.querySelector('{AT_REST} #hand .card') && settle(performance.now() / 1000);
    new MutationObserver(look).observe(document, {{ subtree: true, attributeFilter: ["aria-busy"] }});
}});"""


async def first_load(stage: Stage, rounds: int = 20) -> Figures:
    """Chromium opens the page over HTTPS on slow 4G, with an empty cache. It needs `chromium` on PATH."""
    listen = free_address()
    network = await stage.cleanup.enter_async_context(slow_network(listen))
    await stage.start_bot(listen=listen, public_url=network.url)
    stage.crowd.resting = True
    playwright = await stage.cleanup.enter_async_context(async_playwright())
    flags = [*CHROMIUM_FLAGS, "--ignore-certificate-errors"]
    browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
    stage.cleanup.push_async_callback(browser.close)
    seconds, sizes = [], []
    for _ in range(rounds):
        club, before = Club(stage, pace=0), network.down.carried
        await club.deal()
        seconds.append(await _until_playable(browser, club.users[0]))
        sizes.append(network.down.carried - before)
    return {"downloaded (kB)": max(sizes) / 1000, **latencies("until the hand is playable", seconds)}


async def _until_playable(browser: Browser, user: User) -> float:
    [url, *_] = await eventually(
        lambda: [button.web_app for message in user.sees() for button in message.buttons if button.web_app] or None
    )
    async with await browser.new_context(viewport={"width": 390, "height": 720}) as fresh:
        page = await fresh.new_page()
        await page.add_init_script(_NOTE_WHEN_PLAYABLE)
        await page.goto(launched(url, user.init_data()))
        seconds: float = await asyncio.wait_for(page.evaluate("playableAfter"), PATIENCE_MS / 1000)
        return seconds
