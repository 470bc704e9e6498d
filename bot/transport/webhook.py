"""Updates by webhook. Telegram gets its 200 only once the update is committed."""

import asyncio
import json
import logging
import secrets

from aiohttp import web

from bot.clock import Clock
from bot.errors import Fatal
from bot.host.ear import Ear
from bot.transport.api import UPDATE_KINDS, Api, ApiError
from bot.transport.intake import Intake

log = logging.getLogger(__name__)

MAX_BODY = 256 * 1024
_COMMIT_WITHIN = 10.0
_CHECK_EVERY = 20.0
_RETRIES_WITHIN = 130.0
"""Telegram waits up to two minutes before it tries a failed delivery again."""
_IN_TRANSIT = 15.0
"""A pending update may be sitting in a frozen worker, which Telegram does not count as an error yet."""


class Webhook:
    def __init__(self, api: Api, intake: Intake, ear: Ear, clock: Clock, url: str, secret: str) -> None:
        self._api, self._intake, self._ear, self._clock = api, intake, ear, clock
        self._url, self._secret = url, secret
        self._stopped = False

    async def receive(self, request: web.Request) -> web.Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not (given.isascii() and secrets.compare_digest(given, self._secret)):
            return web.Response(status=403, text="Wrong secret.")
        if (request.content_length or 0) > MAX_BODY:  # The server holds a body of unstated length to it too.
            return web.Response(status=413, text=f"An update is at most {MAX_BODY} bytes.")
        try:
            raw = json.loads(await request.read())
        except (ValueError, RecursionError):
            return web.Response(status=400, text="The body is not JSON.")
        if self._stopped or self._intake.full:
            return web.Response(status=503, text="Busy.")
        committed, _ = await asyncio.wait([self._intake.submit(raw)], timeout=_COMMIT_WITHIN)
        return web.Response() if committed else web.Response(status=503, text="Not committed yet.")

    async def run(self) -> None:
        try:
            await self._register()
            while True:
                await self._check()
                await self._clock.wait(self._ear.hurried, _CHECK_EVERY if self._ear.hearing.since else 1)
        finally:
            self._stopped = True

    async def _register(self) -> None:
        try:
            await self._api.insist(
                "setWebhook",
                url=self._url,
                secret_token=self._secret,
                allowed_updates=UPDATE_KINDS,
                max_connections=100,
            )
        except ApiError as error:
            raise Fatal(f"Telegram refused DURAK_WEBHOOK_URL: {error}") from None

    async def _check(self) -> None:
        """Silence on a webhook may mean that deliveries fail, and only Telegram can tell."""
        asked_at, gaps = self._clock.now(), self._ear.gaps
        try:
            info = await self._api.call("getWebhookInfo")
        except ApiError:
            self._ear.failed()
            return
        if info.get("url") != self._url:
            if self._ear.hearing.since:
                log.error("Another program has changed or removed the webhook, or is polling with this token.")
            self._ear.failed()
            return
        self._ear.connected()
        pending = info.get("pending_update_count", 0)
        if pending and (asked_at - info.get("last_error_date", 0) < _RETRIES_WITHIN or self._intake.stuck):
            if self._ear.hearing.since:
                log.warning("Deliveries are failing (%s). Clocks stand still.", info.get("last_error_message"))
            self._ear.gap()
        else:
            until = asked_at - _IN_TRANSIT * bool(pending)
            self._intake.when_all_handled(lambda: self._ear.caught_up(until, gaps))
