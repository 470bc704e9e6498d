"""A lobby with partners, on a phone in Russian."""

import pytest
from playwright.async_api import expect

from tests.page.test_panel_fits import assert_fits, open_page, russians
from tests.support.turns import play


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


@pytest.mark.slow
async def test_a_verdict_calls_a_side_as_its_seats_do_though_one_name_is_part_of_another(world, phones, stack):
    stack("As", "6c 7c", "Ad", "8c")
    players = [await world.player(name) for name in ("Anna Orlova", "Anna Maria Weiss", "Clara", "Maria Weiss")]
    await world.deal(players, await world.text_group(players), "/new 2v2")
    await play(players)
    table = await phones.open(players[0].user)
    await expect(table.panel).to_contain_text("Anna Maria Weiss and Maria are the duraks!")
