"""The one place where the parts are wired together."""

import asyncio
import contextlib
import logging
from collections.abc import Iterator
from functools import partial
from urllib.parse import urlsplit

from aiohttp import web
from sqlalchemy.exc import DatabaseError
from telegram import User

from bot.chat import offer_data, profile
from bot.chat.api import Api
from bot.chat.api_errors import ApiError
from bot.chat.double_taps import DoubleTaps
from bot.chat.inbound.intake import LOOKUPS_WITHIN, Intake
from bot.chat.inbound.limits import RateLimits
from bot.chat.inbound.polling import Poller
from bot.chat.inbound.status import IntakeStatus
from bot.chat.inbound.telegram_calls import member_status
from bot.chat.inbound.webhook import Webhook
from bot.chat.outbound import restore_notices
from bot.chat.outbound.bulk import BulkGate
from bot.chat.outbound.client import MessageClient
from bot.chat.outbound.sender import Rates, Sender
from bot.chat.screens.content import BotInfo
from bot.clock import Clock
from bot.config.settings import NO_TOKEN, Settings
from bot.errors import Fatal
from bot.metrics import Metrics
from bot.model.options import Timing
from bot.monitoring import Monitor, listening
from bot.service.background.catching_up import catch_up
from bot.service.background.erasures import Erasures
from bot.service.background.housekeeping import Housekeeping
from bot.service.background.thinking import Thinker
from bot.service.background.timers import Timers
from bot.service.unit_of_work import Config, Service
from bot.storage.cluster.interface import Cluster
from bot.storage.cluster.lone_process import LoneProcess
from bot.storage.cluster.worker import Worker
from bot.storage.database.engine import Damage, Unavailable, is_postgres, open_database
from bot.storage.database.writer import Writer
from bot.storage.maintenance.backups import Backups
from bot.storage.maintenance.volume_check import refuse_throwaway_storage
from bot.storage.queries import identity

log = logging.getLogger(__name__)


class _Stopped(Exception):
    """Ends every task of the group once the bot has wound down."""


async def run(settings: Settings, stop: asyncio.Event, clock: Clock | None = None) -> None:
    """Host games until `stop` is set. Raises `Fatal` if the bot cannot start or go on."""
    if settings.token is None:
        raise Fatal(NO_TOKEN)
    clock = clock or Clock()
    metrics = Metrics()
    location = settings.database.get_secret_value()
    if not settings.throwaway:
        refuse_throwaway_storage(location)
    backups = None if is_postgres(location) else Backups(location, settings.backups, clock)
    if backups:
        backups.refuse_a_lost_database(in_a_hurry=True)
    async with contextlib.AsyncExitStack() as stack:
        before_migration = backups.before_migration if backups else None
        database = await stack.enter_async_context(
            open_database(location, settings.variable("database"), before_migration)
        )
        api = Api(settings.api_url, settings.token.get_secret_value(), clock, metrics)
        stack.push_async_callback(api.close)
        reason: BaseException | None = None
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(api.watch_token())
                if backups:
                    tasks.create_task(backups.run(database.damage))
                if me := await _who_am_i(api, stop, tasks):
                    writer = Writer(database, metrics.deadlocks.inc)
                    thinker = stack.enter_context(contextlib.closing(Thinker(metrics)))
                    service = Service(writer, _config(settings, me, keeps_backups=bool(backups)), clock, thinker)
                    await _serve(settings, stop, service, metrics, api, me, tasks, stack)
                raise _Stopped
        except* _Stopped:
            log.info("Stopped.")
        except* Fatal as fatal:
            reason = fatal.exceptions[0]
        except* DatabaseError:
            if not database.damage.found:
                raise
            reason = Fatal(Damage.ADVICE)
        if reason:  # Python before 3.11.4, as on Debian 12, would wrap it in a group if `except*` raised it.
            raise reason from None


async def _who_am_i(api: Api, stop: asyncio.Event, tasks: asyncio.TaskGroup) -> User | None:
    """Waits out an outage. None if the bot is stopped meanwhile."""

    async def ask() -> User:
        try:
            await api.insist(api.bot.get_me)
            return api.bot.bot
        except (ApiError, AttributeError, TypeError) as error:
            raise Fatal(f"DURAK_API_URL knows no bot with this DURAK_TOKEN ({error}). Check both.") from None

    asking = tasks.create_task(ask())
    await asyncio.wait([asking, tasks.create_task(stop.wait())], return_when=asyncio.FIRST_COMPLETED)
    return None if stop.is_set() else asking.result()


def _config(settings: Settings, me: User, *, keeps_backups: bool) -> Config:
    timing = Timing(settings.turn_seconds, settings.computer_pause, settings.throw_in_seconds)
    backup_days = settings.backups if keeps_backups else 0
    return Config(str(me.username), timing, settings.language, settings.allowed_chats, settings.owners, backup_days)


async def _serve(
    settings: Settings,
    stop: asyncio.Event,
    service: Service,
    metrics: Metrics,
    api: Api,
    me: User,
    tasks: asyncio.TaskGroup,
    stack: contextlib.AsyncExitStack,
) -> None:
    writer, clock = service.writer, service.clock
    with _needing_the_database(settings):
        async with writer.database.writing() as sql:
            published = await identity.claim(sql, settings.bot_id, service.config.username, settings.replaces_bot)
    bot = BotInfo(
        service.config.username,
        service.config.timing,
        settings.page_url,
        has_main_app=bool(me.has_main_web_app),
        group_rate=settings.group_rate,
        has_inline_mode=me.supports_inline_queries or await profile.switch_inline_mode_on(api, settings.language),
        secret=offer_data.secret_from(api.bot.token),
    )
    location = settings.database.get_secret_value()
    cluster: Cluster = Worker(writer, clock, location) if is_postgres(location) else LoneProcess(writer.database, clock)
    timers = Timers(service, cluster)
    housekeeping, erasures = Housekeeping(service, cluster), Erasures(service, cluster)
    double_taps, status = DoubleTaps(settings.double_tap_seconds, clock), IntakeStatus(clock)

    client = stack.enter_context(contextlib.closing(MessageClient(api)))
    rates = Rates(settings.group_rate, settings.private_rate)
    look_up = partial(member_status, api, within=LOOKUPS_WITHIN)
    bulk = BulkGate(clock, cluster, look_up)
    sender = Sender(service, cluster, client, bot, double_taps, rates, bulk, metrics, tasks)
    limits = RateLimits(settings.user_rate, clock)
    intake = Intake(api, service, cluster, bot, limits, double_taps, sender.flood_wait, metrics, tasks)
    writer.listeners += [sender.notice, timers.notice, housekeeping.notice]
    writer.listeners.append(lambda done: metrics.moves.inc(done.moves))
    metrics.backlog.set_function(lambda: sender.backlog)

    monitor = Monitor(
        service, housekeeping, metrics, {"intake": lambda: status.healthy, "sender": lambda: sender.healthy}
    )
    routes = monitor.routes(with_metrics=settings.serves_metrics)
    source: Poller | Webhook = Poller(api, intake, status, service, replaces_webhook=settings.replaces_webhook)
    if settings.webhook_url and settings.webhook_secret:
        source = Webhook(api, intake, status, service, settings.webhook_url, settings.webhook_secret.get_secret_value())
        routes.append(web.post(urlsplit(settings.webhook_url).path or "/", source.receive))
    live = None
    if settings.public_url:
        from bot.live.server import LiveTable  # A bot without it loads none of it.

        live = LiveTable(settings, service, cluster, look_up, metrics)
        routes += live.routes
    tasks.create_task(writer.run())
    with _needing_the_database(settings):
        await housekeeping.start()
        await erasures.start()
        await cluster.join()
        await catch_up(service)
    for work in (
        restore_notices.send(service),
        housekeeping.run(),
        erasures.run(),
        cluster.run(),
        sender.run(),
        profile.publish(api, service, published),
        *([live.run()] if live else []),
    ):
        tasks.create_task(work)
    if settings.listen:
        await stack.enter_async_context(listening(*settings.listen, routes, settings.variable("listen")))
    sources_of_work = [tasks.create_task(work) for work in (intake.resume_parked(), source.run(), timers.run())]
    way = "webhook" if settings.webhook_url else "polling"
    log.info("@%s is hosting games, by %s, and keeps them in %s.", bot.username, way, writer.database.name)
    if live:
        log.info("The live table is at %s.", settings.page_url)

    await stop.wait()
    for task in sources_of_work:
        task.cancel()
    clock.game.stop()
    if live:
        await live.close()
    await intake.drain(1.0)
    await sender.finish(1.0)
    with contextlib.suppress(Unavailable, TimeoutError):
        await asyncio.wait_for(housekeeping.save(), 1.0)
    await cluster.leave()


@contextlib.contextmanager
def _needing_the_database(settings: Settings) -> Iterator[None]:
    try:
        yield
    except Unavailable as error:
        raise Fatal(f"{settings.variable('database')} cannot be used: {error}") from None
