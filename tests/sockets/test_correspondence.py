"""A game at a pace of an hour, on a page."""

import pytest

from bot.clock import HOUR

pytestmark = pytest.mark.sqlite_only


async def test_a_page_tells_of_a_move_that_was_made_for_its_player_and_talk_leaves_their_chat_alone(world, live, stack):
    stack("Ks 6d 8d", "7s 9d 10c")
    (anna, boris), _, _ = await world.game(command="/new 1h")
    await anna.play("K♠", "6♦")
    page = await live.open(boris)
    assert page.state["notices"] == ["⏩ You had nothing to beat with, so I took for you."]
    assert page.state["clock"]["left"] == pytest.approx(HOUR, abs=20)
    await world.settle()
    sent = world.sandbox.sent[boris.id]
    await anna.say("Well?")
    await world.until(lambda: page.state["talk"]["lines"])
    assert world.sandbox.sent[boris.id] == sent
