"""A championship, on a phone in Russian."""

import asyncio

import pytest
from playwright.async_api import expect

from bot.model.cup.championship import BREATHER
from tests.e2e.cups import the_last_seat_loses  # noqa: F401 (a fixture)
from tests.page.test_panel_fits import WINDOWS, assert_fits, open_page, russians


@pytest.mark.slow
async def test_a_result_that_has_been_read_gives_way_to_the_standings_and_in_the_end_to_the_champion(world, phones):
    players, group = await russians(world, 2)
    await world.lobby(players, group, "/cup 2")
    table = await open_page(phones, players[0])
    await table.page.clock.install()
    await table.button("Раздать").tap()

    async def play_a_round():
        await world.until(lambda: players[1].playing)
        while not await table.button("🏆 К таблице").is_visible():
            if players[1].choices:
                await players[1].move()
            await table.make_a_move()
            await world.settle()

    async def read_for(seconds):
        for _ in range(seconds):  # In one leap, the page would take its socket for dead.
            await table.page.clock.run_for(1000)
            await asyncio.sleep(0.02)

    await play_a_round()
    await table.button("Меню").tap()
    await read_for(11)
    await table.page.keyboard.press("Escape")
    await expect(table.panel).to_contain_text("+10")
    await read_for(11)
    await expect(table.panel.get_by_role("timer")).to_contain_text("0:")
    await assert_fits(table, "#panel .board", WINDOWS[:2])

    await world.pass_time(BREATHER + 1)
    await play_a_round()
    await table.button("🏆 К таблице").tap()
    await expect(table.panel.get_by_role("heading")).to_have_count(2)
    await expect(table.panel).to_contain_text("Дурак вечера")
    await assert_fits(table, "#panel .board", WINDOWS[:2])
