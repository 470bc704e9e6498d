"""The hold after a tap, when one worker takes the tap and another draws the chat."""

import asyncio

import pytest

from tests.operating.serving import Listener
from tests.operating.test_workers import BALANCER, balance

HOLD = 1.0


@pytest.fixture
def database(postgres):
    return postgres.new_database()


@pytest.mark.slow
async def test_a_hand_stands_still_after_a_tap_whichever_worker_took_it(stopped_world, stack):
    world, listeners = stopped_world, [Listener(), Listener()]
    stack("7s 7d 7c Kc", "8s 8d 8c Qc")
    balance(world, listeners[:1])
    await world.start(double_tap_seconds=HOLD, **listeners[0].webhook(BALANCER))
    (anna, boris), _, _ = await world.game()
    stop = asyncio.Event()
    second = world.run(stop, double_tap_seconds=HOLD, **listeners[1].webhook(BALANCER))
    try:
        await world.until(lambda: world.sandbox.counts["setWebhook"] == 2)
        await anna.play("7♠+7♦+7♣")
        # Whichever of them draws his chat, one of these taps goes to the other.
        for listener, card in zip(listeners, ("8♠", "8♦"), strict=True):
            balance(world, [listener])
            since, tapped_at = len(world.sandbox.calls), world.clock.date()
            assert await boris.play(card) == f"Beaten with {card}"
            assert min(call.at for call in world.writes(boris.user.chat, since)) >= tapped_at + HOLD
            assert card in anna.hand.text
    finally:
        stop.set()
        await second
