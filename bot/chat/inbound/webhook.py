"""Updates by webhook. Telegram gets its 200 only once the update is committed."""

import asyncio
import contextlib
import json
import logging
import secrets
from datetime import datetime

from aiohttp import web

from bot.chat.api import Api
from bot.chat.api_errors import ApiError
from bot.chat.inbound import UPDATE_KINDS
from bot.chat.inbound.intake import Intake
from bot.chat.inbound.status import IntakeStatus
from bot.errors import Fatal
from bot.service import webhook_ownership
from bot.service.unit_of_work import Service
from bot.storage.database.engine import Unavailable

log = logging.getLogger(__name__)

MAX_BODY = 256 * 1024
_COMMIT_WITHIN = 10.0
_BETWEEN_BATCHES = 0.04
"""Updates that share a commit cost far less, as those of one poll do."""
_CHECK_EVERY = 20.0
_RETRIES_WITHIN = 130.0
"""Telegram waits up to two minutes before it tries a failed delivery again."""
_IN_TRANSIT = 15.0
"""A pending update may be sitting in a frozen worker, which Telegram does not count as an error yet."""


class Webhook:
    def __init__(self, api: Api, intake: Intake, status: IntakeStatus, service: Service, url: str, secret: str) -> None:
        self._api, self._intake, self._status = api, intake, status
        self._service, self._clock = service, service.clock
        self._url, self._secret = url, secret
        self._task: asyncio.Task[None] | None = None
        self._last_error: datetime | None = None
        self._errors: tuple[float, float] | None = None
        """When the present run of failed deliveries began, and when the last was seen."""
        self._pending = 0
        self._batch, self._batch_at = asyncio.Event(), float("-inf")
        self._batch.set()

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
        await self._gather()
        if self._stopped or self._intake.stuck:
            return web.Response(status=503, text="Busy.")
        if (safe := self._intake.submit(raw)) and not (await asyncio.wait([safe], timeout=_COMMIT_WITHIN))[0]:
            return web.Response(status=503, text="Not committed yet.")
        return web.Response()

    async def run(self) -> None:
        self._task = asyncio.current_task()
        try:
            await self._api.insist(self._register)
        except ApiError as error:
            raise Fatal(f"Telegram refused DURAK_WEBHOOK_URL: {error}") from None
        while True:
            await self._check()
            game = self._clock.game
            await self._clock.wait(game.check_wanted, _CHECK_EVERY if game.running and not self._pending else 1)

    @property
    def _stopped(self) -> bool:
        """From the instant that it is cancelled, since the bot's tasks take no new work by then."""
        return self._task is not None and (self._task.done() or self._task.cancelling() > 0)

    async def _gather(self) -> None:
        """An update that comes after a quiet spell goes on at once. Others wait for the next batch."""
        loop = asyncio.get_running_loop()
        if self._batch.is_set():
            self._batch, self._batch_at = asyncio.Event(), max(loop.time(), self._batch_at + _BETWEEN_BATCHES)
            loop.call_at(self._batch_at, self._batch.set)
        await self._batch.wait()

    async def _register(self) -> None:
        with contextlib.suppress(Unavailable):  # A switch to polling would then have to be confirmed.
            await webhook_ownership.note(self._service, self._url, ours=True)
        await self._api.bot.set_webhook(
            self._url, secret_token=self._secret, allowed_updates=UPDATE_KINDS, max_connections=100
        )

    async def _check(self) -> None:
        """Silence on a webhook may mean that deliveries fail, and only Telegram can tell."""
        game = self._clock.game
        check = game.begin_check()
        try:
            info = await self._api.bot.get_webhook_info(read_timeout=_COMMIT_WITHIN)
        except ApiError:
            self._status.failed()
            return
        if info.url != self._url:
            if game.running:
                log.error("Another program has changed or removed the webhook, or is polling with this token.")
            self._status.failed()
            # One that works is left alone, or two bots would take it from each other for ever.
            if not info.url or (info.pending_update_count and info.last_error_message):
                with contextlib.suppress(ApiError):  # The next check tries again.
                    await self._register()
                    log.warning("The webhook is set again.")
            return
        self._status.connected()
        self._pending, now = info.pending_update_count, self._clock.ticks()
        if not self._pending:
            self._errors = None
        elif info.last_error_date != self._last_error:  # Its date is not compared with ours, which may be wrong.
            self._errors = (self._errors[0] if self._errors else now - _CHECK_EVERY, now)
        self._last_error = info.last_error_date
        # Telegram's pause between tries doubles, so it is about as long as the failures have lasted.
        first, last = self._errors or (0.0, float("-inf"))
        retrying = now - last < min(2 * (last - first), _RETRIES_WITHIN)
        if info.pending_update_count and (retrying or self._intake.stuck):
            if game.running:
                log.warning("Deliveries are failing (%s). Clocks stand still.", info.last_error_message)
            game.stop()
        else:
            game.end_check(check, _IN_TRANSIT if info.pending_update_count else 0)
