"""The live table in Chromium, worked by a finger. It is reached through the demo's proxy, whose line can be broken."""

import asyncio
import json
import shutil
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import web
from playwright.async_api import Browser, CDPSession, Locator, Page, async_playwright

from bot.tools.demo.live_proxy import LiveProxy, Socket
from bot.tools.sandbox import User
from tests.support.browser import CHROMIUM_FLAGS, PATIENCE_MS
from tests.support.telegram_client import TelegramClient, launched

AT_REST = '#felt[aria-busy="false"]'
"""It shows the newest state, and awaits no reply."""
SPOT = """async (node) => {
    for (;;) {
        await new Promise(requestAnimationFrame);
        if (!node.isConnected) return null;
        if (node.getAnimations().length) continue;
        const { left, top, width, height } = node.getBoundingClientRect();
        for (const down of [0.3, 0.15, 0.5]) {
            const row = [...Array(40).keys()].map((step) => [left + (width * step) / 40, top + height * down]);
            const open = row.filter(([x, y]) => node.contains(document.elementFromPoint(x, y)));
            if (open.length > 2) return open[open.length >> 1];
        }
    }
}"""
"""The middle of what can be touched of an element, once it lies still and nothing covers it."""


class Line(LiveProxy):
    def __init__(self) -> None:
        super().__init__()
        self.loses: Callable[[dict[str, Any]], bool] = lambda frame: False
        self.frames: list[dict[str, Any]] = []
        """Both ways, lost or not."""
        self._sockets: set[Socket] = set()

    async def pass_on(self, frame: str, target: Socket) -> None:
        self._sockets.add(target)
        self.frames.append(json.loads(frame))
        if not self.loses(self.frames[-1]):
            await super().pass_on(frame, target)

    async def cut(self) -> None:
        """Closes every socket. New ones lose nothing."""
        sockets, self._sockets = self._sockets, set()
        self.loses = lambda frame: False
        await asyncio.gather(*(socket.close() for socket in sockets))


class TablePage:
    def __init__(self, page: Page, devtools: CDPSession) -> None:
        self.page, self.devtools = page, devtools
        self.client = TelegramClient(page)
        self.hand = page.locator("#hand .card")
        self.playable = page.locator("#hand .playable")
        self.my_turn = page.locator(f"{AT_REST} #prompt.my-turn")
        self.toast = page.locator("#toast")
        self.panel = page.locator("#panel")
        self.summary = page.locator("#summary")

    def card(self, name: str) -> Locator:
        return self.page.locator(f'[data-card="{name}"]')

    def button(self, label: str) -> Locator:
        return self.page.get_by_role("button", name=label, exact=True)

    async def cards(self) -> list[str]:
        names: list[str] = await self.hand.evaluate_all("cards => cards.map((card) => card.dataset.card)")
        return names

    async def spot(self, target: Locator) -> tuple[float, float]:
        x, y = await asyncio.wait_for(target.evaluate(SPOT), PATIENCE_MS / 1000)
        return x, y

    async def tap(self, card: str) -> None:
        await self.page.touchscreen.tap(*await self.spot(self._held(card)))

    async def drag(self, card: str, onto: Locator | None = None) -> None:
        """To the middle of `onto`, by default of the felt."""
        x, y = await self.spot(self._held(card))
        to_x, to_y = await _middle(onto or self.page.locator("#felt"))
        for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            point = {"x": x + (to_x - x) * share, "y": y + (to_y - y) * share}
            await self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        await self.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def make_a_move(self, *, by_drag: bool = False) -> bool:
        """On their turn: the first lit card, or else Take or Done. False if it is not their turn."""
        if not await self.my_turn.count():
            return False
        lit = await self.playable.evaluate_all("cards => cards.map((card) => card.dataset.card)")
        if not lit:
            await self.page.locator("#actions .danger, #actions .primary").tap()
        else:
            await (self.drag(lit[0]) if by_drag else self.tap(lit[0]))
            if await (uses := self.page.locator(".target")).count():
                await uses.first.tap()
        return True

    def _held(self, card: str) -> Locator:
        return self.page.locator(f'{AT_REST} #hand [data-card="{card}"]')


class Phones:
    """Opens pages. `errors` has whatever they threw, or were refused by the content security policy."""

    def __init__(self, browser: Browser, line: Line, url: str) -> None:
        self.line, self.url = line, url
        self.settings = {"listen": line.listen, "public_url": url}
        self.errors: list[str] = []
        self._browser = browser

    async def blank(self, width: int = 360, height: int = 640, **options: Any) -> TablePage:
        """Without motion, which costs CPU, unless `options` ask for it."""
        options.setdefault("reduced_motion", "reduce")
        page = await self._browser.new_page(viewport={"width": width, "height": height}, has_touch=True, **options)
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error.stack)))
        page.on("console", lambda note: self.errors.append(note.text) if "Policy" in note.text else None)
        table = TablePage(page, await page.context.new_cdp_session(page))
        await table.client.install()
        return table

    def address(self, user: User) -> str:
        """That of their latest Open table button, as Telegram would open it."""
        *_, url = (button.web_app for message in user.sees() for button in message.buttons if button.web_app)
        return launched(url, user.init_data())

    async def open(self, user: User, **options: Any) -> TablePage:
        table = await self.blank(**options)
        await table.page.goto(self.address(user))
        await table.page.locator(AT_REST).wait_for()
        return table


@asynccontextmanager
async def chromium_phones() -> AsyncIterator[Phones]:
    """Start the bot with its `settings`."""
    app, line = web.Application(), Line()
    line.add_to(app)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
            yield Phones(browser, line, f"http://127.0.0.1:{runner.addresses[0][1]}")
            await browser.close()
    finally:
        await runner.cleanup()


async def _middle(target: Locator) -> tuple[float, float]:
    box = await target.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
