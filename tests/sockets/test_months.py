"""Calendar months on a page."""

import pytest

from tests.e2e.test_months import it_is
from tests.support.steps import lose

pytestmark = pytest.mark.sqlite_only


async def test_a_page_reaches_a_month_and_shows_a_months_first_result(world, live, stack):
    it_is(world, "2031-12-20 12:00")
    (anna, boris), group = await world.club()
    for _ in range(2):
        await lose(world, stack, [anna, boris], group, anna)
    it_is(world, "2032-01-03 12:00")
    result = await lose(world, stack, [anna, boris], group, boris)
    page = await live.open(anna, result.buttons[0].data.split()[1])
    assert "Durak of December" in str(page.state)

    menu = (await page.ask({"do": "tally", "period": "month", "page": "0"}))["menu"]
    entries = [entry for block in menu["blocks"] for entry in block.get("entries", ())]
    menu = (await page.ask(next(each["command"] for each in entries if each["label"] == "‹ December")))["menu"]
    assert [(line["name"], line["durak"]) for block in menu["blocks"] for line in block.get("lines", ())] == [
        ("Anna", 2),
        ("Boris", 0),
    ]
    assert "December 2031" in str(menu)
    assert not (await page.ask({"do": "tally", "period": "2032-02", "page": "0"}))["ok"]
