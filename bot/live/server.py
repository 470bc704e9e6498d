"""The live table's parts, put together."""

import asyncio
from urllib.parse import urlsplit

from aiohttp import web

from bot.config.settings import Settings
from bot.live.connection import PageDependencies
from bot.live.endpoint import SocketEndpoint
from bot.live.hub import Hub
from bot.live.site import Site
from bot.metrics import Metrics
from bot.service.actor import LookUp
from bot.service.unit_of_work import Service
from bot.storage.cluster.interface import Cluster


class LiveTable:
    def __init__(
        self, settings: Settings, service: Service, cluster: Cluster, look_up: LookUp, metrics: Metrics
    ) -> None:
        assert settings.page_url
        assert settings.token
        self._hub = hub = Hub(service, settings.user_rate)
        self._endpoint = SocketEndpoint(
            settings.token.get_secret_value(), PageDependencies(service, hub, look_up, metrics)
        )
        self._cluster = cluster
        service.writer.listeners.insert(0, hub.notice)
        metrics.pages.set_function(lambda: len(hub))
        site, path = Site(settings.page_url, settings.language), urlsplit(settings.page_url).path
        self.routes = [
            web.get(path.removesuffix("/"), site.add_slash),
            web.get(path, site.page),
            web.get(f"{path}socket", self._endpoint.receive),
        ]

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._hub.run())
            tasks.create_task(self._cluster.exchange_changes(self._hub.hear))

    async def close(self) -> None:
        await self._endpoint.close()
