"""A double tap whose two halves reach different workers."""

import asyncio

import pytest

from tests.operating.serving import Listener
from tests.operating.test_workers import BALANCER, balance

DOUBLE_TAP = 1.5


@pytest.fixture
def database(postgres):
    return postgres.new_database()


@pytest.mark.slow
async def test_a_double_tap_counts_once_whichever_workers_take_it(stopped_world, stack):
    world, listeners = stopped_world, [Listener(), Listener()]
    stack("7s 7d 7c Kc", "8s 8d 8c Qc")
    balance(world, listeners[:1])
    await world.start(double_tap_seconds=DOUBLE_TAP, **listeners[0].webhook(BALANCER))
    (anna, boris), _, _ = await world.game()
    stop = asyncio.Event()
    second = world.run(stop, double_tap_seconds=DOUBLE_TAP, **listeners[1].webhook(BALANCER))
    try:
        await world.until(lambda: world.sandbox.counts["setWebhook"] == 2)
        await asyncio.sleep(2 * DOUBLE_TAP)  # A fresh hand is deaf.
        await anna.play("7♠+7♦+7♣")
        for pair, card in zip((listeners, listeners[::-1]), ("8♠", "8♦"), strict=True):
            key, toasts = boris.hand.button(card), []
            for listener in pair:
                balance(world, [listener])
                toasts.append((await boris.tap(boris.hand, key)).text)
                await asyncio.sleep(0.4)
            assert toasts == [f"Beaten with {card}", "A double tap counts once."]
    finally:
        stop.set()
        await second
