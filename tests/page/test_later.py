"""Setting a game for later from the page, in a browser that is in another zone."""

from datetime import UTC, datetime

import pytest
from playwright.async_api import expect

from tests.page.test_panel_fits import WINDOWS, assert_fits
from tests.support.telegram_client import launched


@pytest.mark.slow
async def test_a_weekly_game_is_set_on_the_page_and_read_in_the_phones_own_zone(world, phones):
    world.clock.set_date(datetime(2027, 1, 6, 10, tzinfo=UTC).timestamp())
    anna = await world.player("Аня", language="ru")
    table = await phones.blank(timezone_id="Asia/Novosibirsk")
    await table.page.goto(launched(f"{phones.url}/table/", anna.user.init_data()))
    sheet = table.page.get_by_role("dialog")
    for label in ("Играть с друзьями", "Позже"):
        await table.button(label).press("Enter")
    for label in ("20:00", "Москва", "Пт", "Каждую неделю"):
        await sheet.get_by_role("button", name=label).press("Enter")
        await world.settle()
    await expect(sheet).to_contain_text("По пятницам в 20:00 (Москва)")
    await table.page.keyboard.press("Escape")
    await expect(table.panel).to_contain_text("суббота, 9 января в 0:00")
    await assert_fits(table, "#panel .board", WINDOWS[:3])
