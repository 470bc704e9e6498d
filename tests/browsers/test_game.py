"""A game in WebKit, which is the engine of every iPhone, and in Firefox: `pytest tests/browsers`.

It needs Debian's webkit2gtk-driver, xvfb, dbus-daemon and firefox-esr. Screenshots stay in the test's temporary folder.
"""

import asyncio

import pytest

from tests.support import webdriver
from tests.support.framed_table import web_client
from tests.support.table_page import AT_REST
from tests.support.telegram_client import launched

pytestmark = pytest.mark.sqlite_only


@pytest.fixture(params=[webdriver.webkit, webdriver.firefox])
async def client(request, tmp_path):
    (home := tmp_path / "browser").mkdir()
    async with request.param(home) as browser, web_client(browser) as client:
        yield client
        (tmp_path / "last.png").write_bytes(await browser.screenshot())


def address(player):
    return launched(player.hand.button("Open table").web_app, player.user.init_data())


async def test_an_upright_phone_plays_one_on_its_side_then_talks_looks_back_and_plays_again(
    stopped_world, client, stack, tmp_path
):
    async def photograph(name):
        await asyncio.sleep(1)  # For the cards to land.
        (tmp_path / f"{name}.png").write_bytes(await client.browser.screenshot())

    world = stopped_world
    await world.start(**client.settings, turn_seconds=300)
    stack("6s 6d 7c 10c Jc Kc", "6c 8s Qd Qc Ac Ah", stock="Ad 9h")
    players, group, _ = await world.game(2, "/new perevodnoy")
    anna = await client.open(address(players[0]), 375, 640, "light")
    boris = await client.open(address(players[1]), 740, 320, "dark")

    await anna.play("6s", onto="#felt")
    await boris.wait_for(f"{AT_REST} .slot")
    await photograph("transfer")
    await boris.play("6c", onto=".slot")
    await anna.wait_for(f"{AT_REST} .slot")
    await anna.play("6d", onto=".slot")
    await boris.wait_for("#summary", "6 of diamonds, unbeaten")
    await boris.play("Qd", onto='[data-card="6d"]')
    await anna.wait_for("#summary", "6 of diamonds, beaten by Queen of diamonds")

    await anna.click("#open-menu")
    await anna.wait_for("#sheet")
    await photograph("menu")
    await anna.send("back_button_pressed")
    await anna.click("#open-talk")
    await anna.click("#reactions > :last-child")
    await anna.wait_for("#sheet input:focus")
    await anna.type("Your move\n")
    await boris.wait_for("#news", "Anna says: Your move")
    await photograph("talk")

    moves = 0
    while not await anna.shows("#panel"):
        for table in (anna, boris):
            moves += await table.make_a_move()
    assert moves > 5
    await boris.wait_for("#panel")
    await photograph("result")
    await world.settle()
    assert "durak" in players[0].sees(group)[-1].text

    await boris.click("#panel button", "Replay")
    await boris.click("#next")
    await boris.wait_for("#prompt", "Anna led 6♠")
    await photograph("replay")
    await boris.send("back_button_pressed")

    stack("7s 7d", "8s 8d", leader=1)
    await boris.click("#panel button", "Play again")
    await boris.wait_for("#panel", "not back yet")
    await anna.click("#panel button", "Join")
    await boris.wait_for('#hand .playable[data-card="8s"]')
    await anna.wait_for('#hand [data-card="7s"]')
    assert not await client.errors()

    await client.browser.evaluate("frames[0].document.querySelector('#heading').remove()")
    await boris.play("8s", onto="#felt")
    await anna.wait_for("#notice", "Something went wrong")
    await world.until(lambda: players[0].choices)
