"""Two workers that serve pages."""

import asyncio
import contextlib

from tests.operating.test_workers import BALANCER, balance
from tests.sockets.conftest import Live


@contextlib.asynccontextmanager
async def two_workers(world, session):
    workers, stop = [Live(session), Live(session)], asyncio.Event()
    balance(world, workers)
    async with contextlib.AsyncExitStack() as running:
        for count, each in enumerate(workers, 1):
            bot = world.run(stop, **each.webhook(BALANCER), public_url="https://durak.invalid")
            running.push_async_callback(asyncio.wait_for, bot, None)
            running.callback(stop.set)
            await world.until(lambda count=count: world.sandbox.counts["setWebhook"] == count)
        yield workers
