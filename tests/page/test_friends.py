"""The count by friend, and Challenge."""

import pytest
from playwright.async_api import expect

from tests.support.steps import lose

pytestmark = pytest.mark.slow


async def test_a_friend_is_challenged_from_the_count_and_the_page_follows_into_the_game(world, phones, stack):
    players, group = await world.club(3)
    anna, _, clara = players
    await lose(world, stack, players, group, clara)
    stack("6s 7d", "8s 9d")
    table = await phones.open(anna.user)
    await table.button("Close").tap()  # A finished hand opens its replay.
    await table.button("New game").tap()
    await table.button("The durak count").tap()
    await expect(table.page.locator("#sheet")).to_contain_text("Clara: 1, you: 0 · 1 game")
    await table.button("Challenge Clara").tap()
    await expect(table.page.locator("#sheet")).to_be_hidden()
    await expect(table.panel).to_contain_text("Clara")

    await clara.tap(await world.until(lambda: next((m for m in clara.sees() if "Anna is" in m.text), None)), "Join")
    await expect(table.hand).to_have_count(2)
