"""Debian's WebKit and Firefox, through the W3C's protocols.

Playwright drives only its own build of WebKit, and Debian has no geckodriver for Selenium.
"""

import asyncio
import base64
import io
import itertools
import json
import os
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Protocol

import aiohttp
from PIL import Image

from bot.tools.sandbox.process import free_port

WINDOW = {"width": 1280, "height": 900}
_STARTS_WITHIN = 60
_ANSWERS_WITHIN = 20


class Browser(Protocol):
    async def open(self, url: str) -> None: ...

    async def evaluate(self, expression: str) -> Any:
        """Awaits a promise. The value must be JSON."""

    async def perform(self, actions: list[dict[str, Any]]) -> None:
        """Input sources with their actions, which both protocols write alike."""

    async def screenshot(self) -> bytes: ...


class _WebKit:
    """Speaks classic WebDriver."""

    def __init__(self, http: aiohttp.ClientSession, url: str, screen: Path) -> None:
        self._http, self._url, self._screen = http, url, screen

    async def start(self) -> None:
        session = await self._call("", {"capabilities": {}})
        self._url += f"/{session['sessionId']}"
        await self._call("/window/rect", WINDOW)

    async def open(self, url: str) -> None:
        await self._call("/url", {"url": url})

    async def evaluate(self, expression: str) -> Any:
        return await self._call("/execute/sync", {"script": f"return {expression}", "args": []})

    async def perform(self, actions: list[dict[str, Any]]) -> None:
        await self._call("/actions", {"actions": actions})

    async def screenshot(self) -> bytes:
        """From the X server's memory, since WebKitWebDriver 2.50 leaves some requests for one unanswered."""
        width, height = WINDOW["width"], WINDOW["height"]
        pixels, png = self._screen.read_bytes()[-4 * width * height :], io.BytesIO()
        Image.frombytes("RGB", (width, height), pixels, "raw", "BGRX").save(png, "PNG")
        return png.getvalue()

    async def _call(self, path: str, body: object) -> Any:
        async with (
            asyncio.timeout(_ANSWERS_WITHIN),
            self._http.post(self._url + path, json=body) as response,
        ):
            value = (await response.json())["value"]
        if not response.ok:
            raise RuntimeError(f"{path}: {value}")
        return value


class _Firefox:
    """Speaks WebDriver BiDi."""

    def __init__(self, socket: "aiohttp.ClientWebSocketResponse[bool]") -> None:
        self._socket, self._ids, self._tab = socket, itertools.count(), ""

    async def start(self) -> None:
        await self._call("session.new", capabilities={})
        self._tab = (await self._call("browsingContext.create", type="tab"))["context"]
        await self._call("browsingContext.setViewport", context=self._tab, viewport=WINDOW)

    async def open(self, url: str) -> None:
        await self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    async def evaluate(self, expression: str) -> Any:
        as_json = f"Promise.resolve({expression}).then((value) => JSON.stringify(value ?? null))"
        done = await self._call("script.evaluate", expression=as_json, target={"context": self._tab}, awaitPromise=True)
        if done["type"] != "success":
            raise RuntimeError(done["exceptionDetails"]["text"])
        return json.loads(done["result"]["value"])

    async def perform(self, actions: list[dict[str, Any]]) -> None:
        await self._call("input.performActions", context=self._tab, actions=actions)

    async def screenshot(self) -> bytes:
        return base64.b64decode((await self._call("browsingContext.captureScreenshot", context=self._tab))["data"])

    async def _call(self, method: str, **params: object) -> Any:
        await self._socket.send_json({"id": next(self._ids), "method": method, "params": params})
        answer = await self._socket.receive_json(
            timeout=_ANSWERS_WITHIN
        )  # No event is subscribed to, so this is the answer.
        if answer["type"] == "error":
            raise RuntimeError(f"{method}: {answer['message']}")
        return answer["result"]


@asynccontextmanager
async def webkit(folder: Path) -> AsyncIterator[Browser]:
    port = free_port()
    screen = f"--server-args=-screen 0 {WINDOW['width']}x{WINDOW['height']}x24 -fbdir {folder}"
    command = ["xvfb-run", "--auto-servernum", screen, "dbus-run-session", "WebKitWebDriver", f"--port={port}"]
    async with _listening(command, port, folder, WEBKIT_DISABLE_COMPOSITING_MODE="1"), aiohttp.ClientSession() as http:
        browser = _WebKit(http, f"http://127.0.0.1:{port}/session", folder / "Xvfb_screen0")
        await browser.start()
        yield browser


@asynccontextmanager
async def firefox(folder: Path) -> AsyncIterator[Browser]:
    port = free_port()
    command = ["firefox-esr", "--headless", "--no-remote", f"--profile={folder}", f"--remote-debugging-port={port}"]
    async with (
        _listening(command, port, folder, MOZ_DISABLE_NONLOCAL_CONNECTIONS="1", MOZ_REMOTE_SETTINGS_DEVTOOLS="1"),
        aiohttp.ClientSession() as http,
        http.ws_connect(f"ws://127.0.0.1:{port}/session", max_msg_size=0) as socket,
    ):
        browser = _Firefox(socket)
        await browser.start()
        yield browser


@asynccontextmanager
async def _listening(command: list[str], port: int, home: Path, **variables: str) -> AsyncIterator[None]:
    """Runs a program until the end of the block, and then ends it with all its children."""
    environment = {**os.environ, "HOME": str(home), "TMPDIR": str(home), **variables}
    process = await asyncio.create_subprocess_exec(*command, env=environment, start_new_session=True)
    try:
        async with asyncio.timeout(_STARTS_WITHIN):
            while not await _accepts(port):
                if process.returncode is not None:
                    raise RuntimeError(f"{command[0]} ended with status {process.returncode}")
                await asyncio.sleep(0.1)
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        await process.wait()


async def _accepts(port: int) -> bool:
    with suppress(ConnectionError):
        _, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.close()
        return True
    return False
