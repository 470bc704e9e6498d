"""The page inside Telegram's app, and a page that cannot work."""

import pytest
from playwright.async_api import expect

from tests.support.table_page import AT_REST

pytestmark = pytest.mark.slow


async def test_the_page_fits_into_the_app_and_gives_the_hand_back_while_minimised(world, phones, stack):
    stack("7s 6c 6d", "8s 9c Qd Kd")
    (anna, _), _, _ = await world.game()
    table, fetched = await phones.blank(), []
    page, client, body = table.page, table.client, table.page.locator("body")
    page.on("request", lambda request: fetched.append(request.url))
    await page.goto(phones.address(anna.user))
    await world.until(lambda: not anna.playing)
    assert [url.partition("?")[0] for url in fetched] == [f"{phones.url}/table/"]
    assert await client.posted("web_app_ready") == await client.posted("web_app_expand") == [{}]
    assert await client.posted("web_app_setup_swipe_behavior") == [{"allow_vertical_swipe": False}]

    await client.send("theme_changed", by="TelegramGameProxy", theme_params={"bg_color": "#102030"})
    await expect(body).to_have_css("background-color", "rgb(16, 32, 48)")
    await expect(body).to_have_css("color-scheme", "dark")
    await client.send("safe_area_changed", top=20, right=1, bottom=34, left=2)
    await client.send("content_safe_area_changed", top=46, right=0, bottom=0, left=0)
    await expect(body).to_have_css("padding", "66px 1px 34px 2px")

    await table.button("Menu").tap()
    await client.send("back_button_pressed")
    await expect(page.get_by_role("dialog")).to_be_hidden()
    assert [data["is_visible"] for data in await client.posted("web_app_setup_back_button")] == [False, True, False]

    await client.send("visibility_changed", is_visible=False)
    await world.until(lambda: anna.choices)
    await client.send("visibility_changed", is_visible=True)
    await client.send("viewport_changed", height=62, is_expanded=True, is_state_stable=True)  # As Android may.
    await world.until(lambda: not anna.playing)
    await expect(body).to_have_css("height", "640px")
    assert len(await client.posted("web_app_expand")) == 2


async def test_a_page_that_cannot_work_says_so_and_leaves_the_hand_in_the_chat(world, phones, stack):
    stack("7s 6c 6d", "8s 9c Qd Kd")
    (anna, boris), _, _ = await world.game()
    address, unsupported = phones.address(anna.user), "The table does not work on this phone or browser."

    for lacking in ("delete window.ResizeObserver", "CSS.supports = () => false"):
        old = (await phones.blank()).page
        await old.add_init_script(lacking)
        await old.goto(address)
        await expect(old.get_by_role("alert")).to_contain_text(unsupported)
    without_scripts = (await phones.blank(java_script_enabled=False)).page
    await without_scripts.goto(address)
    await expect(without_scripts.get_by_text(unsupported)).to_be_in_viewport()
    without_sockets = (await phones.blank()).page
    await without_sockets.route_web_socket("**/socket", lambda socket: socket.close())
    await without_sockets.goto(address)
    await expect(without_sockets.get_by_text("No connection.")).to_be_in_viewport()
    await without_sockets.close()
    assert "hello" not in [frame["type"] for frame in phones.line.frames]

    table = await phones.blank()
    await table.page.add_init_script("Element.prototype.replaceChildren = undefined")
    await table.page.goto(address)
    await expect(table.page.get_by_role("alert")).to_contain_text("Something went wrong at the table.")
    await world.settle()
    assert anna.choices
    assert not any(frame.get("here") for frame in phones.line.frames)

    table, sockets = await phones.blank(), []
    table.page.on("websocket", lambda socket: sockets.append(socket))
    await table.page.goto(phones.address(boris.user))
    await world.until(lambda: not boris.playing)
    await table.page.evaluate("setTimeout(() => { throw new Error('Injected by the app') })")
    await table.page.locator("#heading").evaluate("heading => heading.remove()")
    await expect(table.hand.first).to_be_visible()
    await anna.play("7♠")
    await world.until(lambda: boris.choices and all(socket.is_closed() for socket in sockets))
    await table.button("Try again").tap()
    await expect(table.page.locator(AT_REST)).to_contain_text("7 of spades, unbeaten")

    for expected in ("ResizeObserver", "not a function", "Injected by the app", "#heading"):
        assert expected in phones.errors[0]
        phones.errors[:] = [error for error in phones.errors if expected not in error]
