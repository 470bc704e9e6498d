"""A replay that a link opens, and one that is chosen from the list while the page is at another table."""

import pytest
from playwright.async_api import expect

from tests.support.screens import table_of
from tests.support.steps import LONG_GAME, lose
from tests.support.telegram_client import launched


@pytest.mark.slow
async def test_a_replay_opens_by_its_link_and_from_the_list_and_gives_way_to_the_readers_turn(world, phones, stack):
    (anna, boris, clara), group = await world.club(3)
    game = table_of(await lose(world, stack, [anna, boris], group, boris))
    watcher = await phones.blank()
    await watcher.page.goto(launched(f"{phones.url}/table/", clara.user.init_data(f"replay_{game}")))
    await expect(watcher.page.locator("#seats")).to_contain_text("6 of clubs, 7 of clubs, 8 of clubs")
    await watcher.button("Close").tap()
    await expect(watcher.panel).to_contain_text("Left with: 6♣")

    stack(*LONG_GAME[:2])
    await world.deal([anna, boris], group)
    table = await phones.open(boris.user)
    await table.button("Menu").tap()
    await table.button("Games").tap()
    await table.button("Replay").tap()
    await expect(table.page.locator("#seats")).to_contain_text("Ace of spades")
    for label in ("Menu", "Record as a file"):
        await table.button(label).tap()
    await world.until(lambda: any(message.document for message in boris.sees()))

    await anna.play("6♠")
    await expect(table.page.locator("#replay")).to_be_hidden()
    await expect(table.my_turn).to_be_visible()
