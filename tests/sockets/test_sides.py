"""Getting a partner game together on pages."""

import pytest

pytestmark = pytest.mark.sqlite_only


def offered(page, label):
    choices = (button for block in page.state["details"] for button in block.get("buttons", ()))
    return next(button["command"] for button in (*choices, *page.state["buttons"]) if label in button["label"])


async def test_two_friends_choose_a_side_and_deal_with_computers(world, live):
    (anna, boris), group = await world.club()
    lobby = await anna.ask("/new 2v2", group)
    host, watcher = [await live.open(each, lobby.button("Join").data.split()[1]) for each in (anna, boris)]
    for page in (host, watcher):
        assert (await page.ask(offered(page, "🟧")))["ok"]
    lineup = watcher.state["details"][0]
    assert [(seat["name"], seat["side"]) for seat in lineup["seats"]] == [("Anna", 1), ("Boris", 1)]
    assert [side["free"] for side in lineup["sides"]] == [2, 0]
    assert "needs 2 more players" in (await watcher.ask({"do": "deal"}))["text"]

    await watcher.ask(offered(watcher, "Deal with 2 computers"))
    assert [(seat["computer"], seat["side"]) for seat in watcher.state["seats"]] == [(True, 0), (False, 1)] * 2


async def test_the_start_menu_deals_a_game_with_computer_partners(world, live):
    page = await live.page(await world.player(), "").connect()
    await page.ask(offered(page, "3 vs 3"))
    await page.ask(page.state["waysOn"][0]["entries"][0]["command"])
    assert [seat["side"] for seat in page.state["seats"]] == [0, 1] * 3
