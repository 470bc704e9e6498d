"""The live table in a frame, as Telegram's web clients show it, worked by a mouse in any `webdriver.Browser`.

A frame can also have a phone's size, which WebKit's window cannot.
"""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.tools.demo.live_proxy import LiveProxy
from tests.support.browser import PATIENCE_MS
from tests.support.table_page import AT_REST, SPOT
from tests.support.telegram_client import THEMES
from tests.support.webdriver import Browser

_CLIENT = f"""<!doctype html>
<body style="margin: 0; display: flex; gap: 8px; align-items: start; background: gray">
<script>
const errors = [];
const themes = {json.dumps(THEMES)};
const send = (frame, eventType, eventData) => frame.postMessage(JSON.stringify({{ eventType, eventData }}), "*");
addEventListener("message", ({{ source, data }}) => {{
    if (JSON.parse(data).eventType !== "web_app_request_theme") return;
    send(source, "theme_changed", {{ theme_params: themes[source.frameElement.className] }});
    source.addEventListener("error", ({{ error }}) => error && errors.push(`${{error}} ${{error.stack}}`));
    source.addEventListener("unhandledrejection", ({{ reason }}) => errors.push(String(reason)));
    source.addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
}});
</script>"""


class FramedTable:
    def __init__(self, browser: Browser, index: int) -> None:
        self._browser, self._frame = browser, f"frames[{index}]"

    async def shows(self, selector: str, text: str = "") -> bool:
        return bool(await self._browser.evaluate(f"Boolean({self._find(selector, text)})"))

    async def wait_for(self, selector: str, text: str = "") -> None:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not await self.shows(selector, text):
            assert time.monotonic() < deadline, f"{self._frame} shows no {selector} {text}"
            await asyncio.sleep(0.05)

    async def click(self, selector: str, text: str = "") -> None:
        await self._press(await self._spot(selector, text))

    async def play(self, card: str, onto: str | None = None) -> None:
        """With a click, or by dragging it `onto` an element."""
        path = [held := await self._spot(f'{AT_REST} #hand [data-card="{card}"]')]
        if onto:
            middle = "((box) => [box.x + box.width / 2, box.y + box.height / 2])"
            x, y = await self._in_window(f"{middle}({self._find(onto)}.getBoundingClientRect())")
            path += [((held[0] + x) // 2, (held[1] + y) // 2), (x, y)]
        await self._press(*path)

    async def make_a_move(self) -> bool:
        """On their turn: the first lit card, or else Take or Done. False if it is not their turn."""
        if not await self.shows(f"{AT_REST} #prompt.my-turn"):
            return False
        if card := await self._browser.evaluate(f"{self._find('#hand .playable')}?.dataset.card"):
            await self.play(card)
            if await self.shows(".target"):
                await self.click(".target")
        else:
            await self.click("#actions .danger, #actions .primary")
        return True

    async def type(self, text: str) -> None:
        keys = [{"type": way, "value": key} for key in text.replace("\n", "\ue006") for way in ("keyDown", "keyUp")]
        await self._browser.perform([{"type": "key", "id": "keyboard", "actions": keys}])

    async def send(self, event: str) -> None:
        await self._browser.evaluate(f"send({self._frame}, {json.dumps(event)})")

    def _find(self, selector: str, text: str = "") -> str:
        shown = f"node.getClientRects().length && node.textContent.includes({json.dumps(text)})"
        return f"[...{self._frame}.document.querySelectorAll({json.dumps(selector)})].find((node) => {shown})"

    async def _spot(self, selector: str, text: str = "") -> tuple[int, int]:
        await self.wait_for(selector, text)
        return await self._in_window(f"(({{ document }}) => {SPOT})({self._frame})({self._find(selector, text)})")

    async def _in_window(self, point_in_frame: str) -> tuple[int, int]:
        x, y = await self._browser.evaluate(point_in_frame)
        left = await self._browser.evaluate(f"{self._frame}.frameElement.offsetLeft")
        return round(left + x), round(y)

    async def _press(self, *path: tuple[int, int]) -> None:
        first, *rest = ({"type": "pointerMove", "x": x, "y": y} for x, y in path)
        actions = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        await self._browser.perform([{"type": "pointer", "id": "mouse", "actions": actions}])


class WebClient:
    def __init__(self, browser: Browser, proxy: LiveProxy, url: str) -> None:
        self.browser = browser
        self.settings = {"listen": proxy.listen, "public_url": url}

    async def open(self, address: str, width: int, height: int, theme: str) -> FramedTable:
        """Beside those that are open."""
        style = f"flex: none; border: 0; width: {width}px; height: {height}px"
        frame = json.dumps({"src": address, "className": theme, "style": style})
        add = f"document.body.append(Object.assign(document.createElement('iframe'), {frame}))"
        table = FramedTable(self.browser, await self.browser.evaluate(f"({add}, frames.length - 1)"))
        await table.wait_for(AT_REST)
        return table

    async def errors(self) -> Any:
        """What the pages threw, or were refused by the content security policy."""
        return await self.browser.evaluate("errors")


@asynccontextmanager
async def web_client(browser: Browser) -> AsyncIterator[WebClient]:
    """Start the bot with its `settings`."""

    async def page(request: web.Request) -> web.Response:
        return web.Response(text=_CLIENT, content_type="text/html")

    app, proxy = web.Application(), LiveProxy()
    proxy.add_to(app)
    app.router.add_get("/", page)
    server = TestServer(app)
    await server.start_server(shutdown_timeout=1)
    try:
        url = f"http://127.0.0.1:{server.port}"
        await browser.open(url)
        yield WebClient(browser, proxy, url)
    finally:
        await server.close()
