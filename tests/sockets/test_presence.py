"""Being kicked and being away mean on a page what they mean in the chat."""

import pytest

from tests.support.socket_page import table_opened_by
from tests.support.steps import LONG_GAME, time_out

pytestmark = pytest.mark.sqlite_only


async def test_a_member_who_was_kicked_from_the_lobby_cannot_watch_its_game(world, live):
    (anna, boris, clara, dima), group = await world.club(4)
    lobby = await world.lobby([anna, boris, clara], group)
    await anna.say("/kick Clara", group)
    await anna.press(lobby, "Deal")
    table = table_opened_by(anna.hand)

    barred, other = await live.open(clara, table), await live.open(dima, table)
    assert (barred.state, barred.goodbye.get("code")) == ({}, 4403)
    assert other.state["stage"] == "playing"


async def test_a_move_on_the_page_forgives_a_time_out_as_a_tap_does(world, live, stack):
    stack(*LONG_GAME[:2])
    (anna, boris), _, _ = await world.game()
    page = await live.open(anna)
    await time_out(world)
    await boris.play("Take")
    await world.until(lambda: page.state["myTurn"])
    assert page.state["notices"]

    assert (await page.ask(page.moves[0]))["ok"]
    assert page.state["notices"] == []
