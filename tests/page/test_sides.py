"""A lobby with partners, on a phone in Russian."""

import pytest
from playwright.async_api import expect

from tests.page.test_panel_fits import assert_fits, open_page, russians


@pytest.mark.slow
async def test_a_tap_puts_a_person_in_their_sides_column_and_the_lobby_fits(world, phones):
    players, group = await russians(world, 5)
    await world.lobby(players, group, "/new трое на трое")
    table = await open_page(phones, players[0])
    await table.button("За 🟧").tap()
    await expect(table.panel.get_by_role("list", name="За 🟧").locator("bdi")).to_have_text(["Анастасия"])
    await expect(table.panel.get_by_text("По жребию")).to_contain_text("Ефросинья, Маргарита")
    await assert_fits(table, "#panel .board")
    await table.button("Раздать с компьютером").tap()
    await expect(table.hand).to_have_count(6)
