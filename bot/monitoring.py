"""The listener: the webhook, /healthz and /metrics."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable, Mapping

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.chat.inbound.webhook import MAX_BODY
from bot.errors import Fatal
from bot.metrics import Metrics
from bot.model.stage import Stage
from bot.service.background.housekeeping import Housekeeping
from bot.service.unit_of_work import Service
from bot.storage.database.engine import Unavailable
from bot.storage.queries import admin, flags

_DATABASE_ANSWERS_WITHIN = 3


class Monitor:
    def __init__(
        self, service: Service, housekeeping: Housekeeping, metrics: Metrics, parts: Mapping[str, Callable[[], bool]]
    ) -> None:
        self._service, self._housekeeping, self._metrics, self._parts = service, housekeeping, metrics, parts
        self._writable, self._probed_at = False, float("-inf")

    def routes(self, *, with_metrics: bool) -> list[web.RouteDef]:
        return [web.get("/healthz", self._health), *([web.get("/metrics", self._figures)] if with_metrics else [])]

    async def _health(self, request: web.Request) -> web.Response:
        # A real write, since a full disk still reads. At most one a second, since anyone may ask.
        if (now := time.monotonic()) - self._probed_at > 1:
            self._probed_at = now
            try:
                async with asyncio.timeout(_DATABASE_ANSWERS_WITHIN):
                    await self._service.run(lambda work: flags.put(work.tx, "writable", True, work.date))
                self._writable = True
            except (Unavailable, TimeoutError):
                self._writable = False
        sound = self._writable and self._housekeeping.ledger_works and not self._service.writer.database.damage.found
        parts = {name: healthy() for name, healthy in self._parts.items()} | {"database": sound}
        return web.json_response(parts, status=200 if all(parts.values()) else 503)

    async def _figures(self, request: web.Request) -> web.Response:
        with contextlib.suppress(Unavailable, TimeoutError):  # The other figures matter most just then.
            async with asyncio.timeout(_DATABASE_ANSWERS_WITHIN), self._service.writer.database.reading() as sql:
                counts = await admin.tables_by_stage(sql)
            for stage in (Stage.LOBBY, Stage.PLAYING):
                self._metrics.tables.labels(stage).set(counts.get(stage, 0))
        return web.Response(body=generate_latest(self._metrics.registry), headers={"Content-Type": CONTENT_TYPE_LATEST})


@contextlib.asynccontextmanager
async def listening(host: str, port: int, routes: list[web.RouteDef], called: str) -> AsyncIterator[None]:
    application = web.Application(client_max_size=MAX_BODY)
    application.add_routes(routes)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.2)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host or None, port).start()
        except OSError as error:
            raise Fatal(f"{called} cannot be used: {error.strerror}") from None
        yield
    finally:
        await runner.cleanup()
