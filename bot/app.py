"""The one place where the parts are wired together."""

import asyncio
import contextlib
import logging
from urllib.parse import urlsplit

from aiohttp import web

from bot.clock import Clock
from bot.errors import Fatal
from bot.handlers.call import Services
from bot.handlers.incoming import tell_of_lost_table
from bot.host.ear import Ear
from bot.host.hosting import Host
from bot.host.sweeper import Sweeper
from bot.host.thinking import Thinker
from bot.metrics import Metrics
from bot.screens.content import Site
from bot.settings import NO_TOKEN, Settings
from bot.storage.database import Unavailable, open_database
from bot.storage.store import Store
from bot.storage.transaction import Transaction
from bot.tables.clocks import Timing
from bot.transport import profile
from bot.transport.api import Api, ApiError
from bot.transport.budget import Allowance
from bot.transport.courier import Courier
from bot.transport.intake import Intake
from bot.transport.polling import Poller
from bot.transport.reports import Reports
from bot.transport.sender import Sender
from bot.transport.shards import Shards
from bot.transport.web import Monitor, listening
from bot.transport.webhook import Webhook

log = logging.getLogger(__name__)


class _Stopped(Exception):
    """Ends every task of the group once the bot has wound down."""


async def run(settings: Settings, stop: asyncio.Event, clock: Clock | None = None) -> None:
    """Host games until `stop` is set. Raises `Fatal` if the bot cannot start or go on."""
    if settings.token is None:
        raise Fatal(NO_TOKEN)
    clock = clock or Clock()
    metrics = Metrics()
    async with contextlib.AsyncExitStack() as stack:
        database = await stack.enter_async_context(open_database(settings.database.get_secret_value()))
        api = Api(settings.api_url.rstrip("/"), settings.token.get_secret_value(), clock, metrics)
        stack.push_async_callback(api.close)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(api.watch_token())
                if username := await _username(api, stop, tasks):
                    store = Store(database, tell_of_lost_table)
                    await _serve(settings, stop, clock, metrics, api, store, username, tasks, stack)
                raise _Stopped
        except* _Stopped:
            log.info("Stopped.")
        except* Fatal as fatal:
            raise fatal.exceptions[0] from None


async def _username(api: Api, stop: asyncio.Event, tasks: asyncio.TaskGroup) -> str | None:
    """Waits out an outage. None if the bot is stopped meanwhile."""

    async def ask() -> str:
        try:
            return str((await api.insist("getMe"))["username"])
        except (ApiError, KeyError, TypeError) as error:
            raise Fatal(f"DURAK_API_URL knows no bot with this DURAK_TOKEN ({error}). Check both.") from None

    asking = tasks.create_task(ask())
    await asyncio.wait([asking, tasks.create_task(stop.wait())], return_when=asyncio.FIRST_COMPLETED)
    return None if stop.is_set() else asking.result()


async def _serve(
    settings: Settings,
    stop: asyncio.Event,
    clock: Clock,
    metrics: Metrics,
    api: Api,
    store: Store,
    username: str,
    tasks: asyncio.TaskGroup,
    stack: contextlib.AsyncExitStack,
) -> None:
    timing = Timing(settings.turn_seconds, settings.computer_pause)

    def host(tx: Transaction) -> Host:
        return Host(tx, clock.now(), timing)

    site = Site(username, settings.turn_seconds)
    peek_fact = f"ephemeral messages at {urlsplit(settings.api_url).netloc.rpartition('@')[2]}"
    ear, shards = Ear(clock), Shards(store.database, clock)
    thinker = stack.enter_context(contextlib.closing(Thinker()))
    courier = stack.enter_context(contextlib.closing(Courier(api)))
    services = Services(store, thinker, site, settings.language, settings.allowed_chats, peek_fact)
    intake = Intake(api, services, host, Allowance(settings.user_rate, clock), clock, metrics, tasks)
    rates = (settings.group_rate, settings.private_rate)
    sender = Sender(store, shards, courier, Reports(store, host, peek_fact), site, rates, clock, tasks)
    sweeper = Sweeper(store, clock, host, ear, thinker)
    store.listeners += [sender.notice, sweeper.notice, lambda changes: metrics.moves.inc(changes.moves)]
    metrics.backlog.set_function(lambda: sender.backlog)

    routes = Monitor(store, metrics, {"intake": lambda: ear.healthy, "sender": lambda: sender.healthy}).routes()
    source: Poller | Webhook = Poller(api, intake, ear, clock)
    if settings.webhook_url and settings.webhook_secret:
        source = Webhook(api, intake, ear, clock, settings.webhook_url, settings.webhook_secret.get_secret_value())
        routes.append(web.post(urlsplit(settings.webhook_url).path or "/", source.receive))
    try:
        await shards.start()
    except Unavailable as error:
        raise Fatal(f"DURAK_DATABASE cannot be used: {error}") from None
    for work in (store.run(), shards.run(), sender.run(), profile.publish(api, settings.language)):
        tasks.create_task(work)
    if settings.listen:
        await stack.enter_async_context(listening(*settings.listen, routes))
    sources_of_work = [tasks.create_task(work) for work in (intake.resume_parked(), source.run(), sweeper.run())]
    log.info("@%s is hosting games, by %s.", username, "webhook" if settings.webhook_url else "polling")

    await stop.wait()
    for task in sources_of_work:
        task.cancel()
    await intake.drain(1.0)
    await sender.finish(1.0)
    await shards.release()
