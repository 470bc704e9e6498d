"""What the page has beside the cards: talk, the menu, Telegram's theme, and what it says when there is no table."""

import re
from importlib.resources import files

from playwright.async_api import expect

from tests.support.table_page import launched

MARKUP = "<img src=x><b>Z&amp;"


async def test_talk_and_names_stay_text_and_the_menu_resigns(world, phones, stack):
    stack("7s 6c 6d", "8s 9c Qd Kd")
    anna, other = await world.player("Anna"), await world.player(MARKUP)
    await world.deal([anna, other], await world.text_group([anna, other]))
    table = await phones.open(anna.user)
    page = table.page

    await other.say("<i>hurry</i>")
    await expect(page.get_by_role("log")).to_contain_text(f"{MARKUP} says: <i>hurry</i>")
    await table.button("Talk").tap()
    await expect(page.locator(".lines")).to_have_text(f"{MARKUP}<i>hurry</i>")
    assert await page.locator("img, i").count() == 0
    await page.get_by_role("textbox").fill("seven of spades")
    await table.button("Send").tap()
    await expect(page.locator(".refusal")).to_contain_text("nobody else saw it")
    await page.get_by_role("textbox").fill("Patience")
    await table.button("Send").tap()
    await world.until(lambda: "Anna: Patience" in other.hand.text)

    await table.button("Menu").tap()
    await page.get_by_label("Four-colour deck").check()
    await page.emulate_media(color_scheme="dark")
    await page.reload()
    await expect(table.card("6d").locator("svg")).to_have_css("fill", "rgb(22, 96, 207)")
    await expect(page.locator("body")).to_have_css("background-color", "rgb(27, 38, 51)")

    await table.button("Menu").tap()
    await table.button("Leave").tap()
    await page.get_by_role("dialog").get_by_role("button", name="resign").tap()
    await expect(table.panel).to_contain_text("You resigned")


def test_every_module_is_fetched_from_the_start():
    folder = files("bot.live") / "page"
    listed = re.findall(r'modulepreload" href="(.*?)"', (folder / "index.html").read_text("utf-8"))
    assert sorted(listed) == sorted(file.name for file in folder.iterdir() if file.name.endswith(".js"))


async def test_without_a_table_the_page_says_why(world, phones, stack):
    stack("7s 6c 6d", "8s 9c Qd Kd")
    (anna, _), _, _ = await world.game()
    table = await phones.blank(locale="ru-RU")
    await table.page.goto(f"{phones.url}/table/")
    await expect(table.panel).to_contain_text("Этот стол открывается из Telegram")

    await table.page.goto(launched(f"{phones.url}/table/?id=1", anna.user.init_data() + "0"))
    await expect(table.panel).to_contain_text("I cannot tell who you are")

    await table.page.goto(phones.address(anna.user))
    await expect(table.hand).to_have_count(3)
    await anna.tap(await anna.ask("/privacy"), "Erase")
    await anna.tap(await world.until(lambda: next((m for m in anna.sees() if "Yes" in str(m.buttons)), None)), "Yes")
    await expect(table.panel).to_contain_text("Your data is erased")
    await expect(table.page.locator(".card")).to_have_count(0)
