"""Delivery of updates to a webhook. Nothing is ever posted beyond loopback."""

import asyncio
import re
from collections import deque
from collections.abc import Callable, Sequence
from urllib.parse import urlsplit

import aiohttp

from bot.tools.sandbox.errors import Json, bad_request, conflict
from bot.tools.sandbox.faults import Faults
from bot.tools.sandbox.updates import Update, UpdateQueue

MAX_BACKOFF_STEPS = 60

_LOOPBACK_URL = re.compile(r"http://(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?(/\S*)?")


class WebhookDelivery:
    def __init__(self, now: Callable[[], float], updates: UpdateQueue, faults: Faults) -> None:
        self.url = ""
        self.timeout = 60.0
        self.retry_delay = 1.0
        self._now = now
        self._updates = updates
        self._faults = faults
        self._headers: dict[str, str] = {}
        self._backends: deque[str] = deque()
        self._max_connections = 40
        self._connections = asyncio.Semaphore()
        self._last_error: Json = {}
        self._lanes: dict[tuple[str, int], deque[Update]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._session: aiohttp.ClientSession | None = None

    def spread(self, urls: Sequence[str]) -> None:
        """Act as a load balancer behind the registered URL: each attempt goes to the next of these."""
        if not urls or not all(map(_LOOPBACK_URL.fullmatch, urls)):
            raise ValueError(f"expected http URLs on loopback, got {urls!r}")
        self._backends = deque(urls)

    def set(self, url: str, secret: str | None, max_connections: int) -> None:
        if not (_LOOPBACK_URL.fullmatch(url) or (self._backends and urlsplit(url).scheme == "https")):
            raise bad_request("bad webhook: the sandbox delivers only to an http URL on loopback")
        if secret and not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret):
            raise bad_request("secret token contains unallowed characters")
        self.delete()
        self.url = url
        self._headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        self._max_connections = max(1, min(max_connections, 100))
        self._connections = asyncio.Semaphore(self._max_connections)
        self._updates.interrupt(conflict("terminated by setWebhook request"))
        self._updates.on_queued = self._accept
        for update in self._updates.pending():
            self._accept(update)

    def delete(self) -> None:
        self.url = ""
        self._updates.on_queued = None
        self._last_error = {}
        self._lanes.clear()
        for task in self._tasks:
            task.cancel()

    def info(self) -> Json:
        info = {"url": self.url, "has_custom_certificate": False, **self._last_error}
        info["pending_update_count"] = len(self._updates.pending())
        if self.url:
            info["max_connections"] = self._max_connections
        if self._updates.allowed:
            info["allowed_updates"] = self._updates.allowed
        return info

    async def close(self) -> None:
        self.delete()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._session:
            await self._session.close()

    def _accept(self, update: Update) -> None:
        if update.lane not in self._lanes:
            self._lanes[update.lane] = deque()
            task = asyncio.create_task(self._drain(update.lane))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._lanes[update.lane].extend([update, update] if update.repeat else [update])

    async def _drain(self, lane: tuple[str, int]) -> None:
        waiting = self._lanes[lane]
        while waiting:
            update = waiting.popleft()
            await self._deliver(update)
            self._updates.remove(update)
        del self._lanes[lane]

    async def _deliver(self, update: Update) -> None:
        steps = 0
        while self._now() < update.expires:
            if self._faults.outage:
                await asyncio.sleep(0.05)
                continue
            async with self._connections:
                if await self._post(update):
                    return
            await asyncio.sleep(steps * self.retry_delay)
            steps = min(steps * 2 or 1, MAX_BACKOFF_STEPS)

    async def _post(self, update: Update) -> bool:
        self._session = self._session or aiohttp.ClientSession()
        self._backends.rotate(-1)
        try:
            async with self._session.post(
                self._backends[-1] if self._backends else self.url,
                json=update.to_json(),
                headers=self._headers,
                timeout=aiohttp.ClientTimeout(total=self.timeout),
                allow_redirects=False,
            ) as response:
                await response.read()
                if 200 <= response.status < 300:
                    return True
                problem = f"Wrong response from the webhook: {response.status} {response.reason}"
        except TimeoutError:
            problem = "Read timeout expired"
        except aiohttp.ClientConnectorError:
            problem = "Connection refused"
        except aiohttp.ClientError:
            problem = "Connection reset by peer"
        self._last_error = {"last_error_date": int(self._now()), "last_error_message": problem}
        return False
