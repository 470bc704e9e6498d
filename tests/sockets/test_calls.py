"""Calls, and what follows a cancelled game, on a page."""

import pytest

from bot.clock import DAY, MINUTE
from tests.support.screens import labels, seated, table_of
from tests.support.steps import lose

pytestmark = pytest.mark.sqlite_only


def names_of(buttons):
    return [button["label"] for button in buttons]


async def test_everyone_is_called_from_the_lobbys_invite_sheet(world, live, stack):
    (anna, boris), group = await world.club()
    await lose(world, stack, [anna, boris], group, anna)
    await world.pass_time(DAY)
    page = await live.open(anna, table_of(await anna.ask("/new", group)))
    [call] = page.state["waysOn"][0]["entries"][0]["menu"]["blocks"][0]["entries"]
    assert (call["label"], (await page.ask(call["command"]))["text"][-2:]) == ("Call everyone", "1.")
    await world.settle()
    await boris.press(boris.sees()[-1], "Join")
    await world.until(lambda: [seat["name"] for seat in page.state["seats"]] == ["Anna", "Boris"])


async def test_someone_at_the_page_needs_no_roll_call_and_is_told_who_does(world, live):
    (anna, boris, clara), group = await world.club(3)
    lobby = await world.lobby([anna, boris, clara], group)
    await world.pass_time(6 * MINUTE)
    dealer, _ = [await live.open(each, table_of(lobby)) for each in (anna, boris)]
    await world.until(lambda: world.db.sql("SELECT 1 FROM tables WHERE state LIKE '%seen_at%seen_at%'"))
    assert (await dealer.press("deal"))["text"].startswith("I have called Clara,")
    late = await live.open(clara, table_of(lobby))
    assert (late.state["prompt"], names_of(late.state["buttons"])) == (
        "🔔 Are you here? Anna is ready to deal.",
        ["Join", "Not today"],
    )
    await late.press("join")
    await world.until(lambda: dealer.state["stage"] == "playing")


async def test_after_a_cancelled_game_the_pages_go_on_to_a_call_that_can_be_stopped(world, live):
    players, group, _ = await world.game()
    anna, boris = await live.open_all(players)
    await anna.ask({"do": "cancel"})
    await boris.ask({"do": "cancel"})
    await world.until(lambda: anna.state["stage"] == "closed")
    await anna.press("anew")
    await world.until(lambda: boris.state["prompt"] == "🔔 Another game? Anna is calling.")
    assert "/settings" in (await boris.ask(boris.state["menu"][-1]["command"]))["text"]
    await world.settle()
    assert seated(players[0].sees(group)[-1]) == ["Anna"]
    assert "🔔 Call me again: Friday club" in labels(await players[1].ask("/settings"))
