"""What the page has beside the cards: talk, the menu, Telegram's theme, and what it says when there is no table."""

import pytest
from playwright.async_api import expect

from tests.support.table_page import AT_REST
from tests.support.telegram_client import launched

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
    await table.button("Write a line").tap()
    await expect(page.locator("#sheet .remarks")).to_have_text(f"{MARKUP} <i>hurry</i>")
    assert await page.locator("img, i").count() == 0
    await page.get_by_role("textbox").fill("seven of spades")
    await table.button("Send").tap()
    await expect(page.locator("#sheet-toast")).to_contain_text("nobody else saw it")
    await page.get_by_role("textbox").fill("Patience")
    await table.button("Send").tap()
    await world.until(lambda: "Anna: Patience" in other.hand.text)

    await table.button("Menu").tap()
    await page.get_by_label("Table talk").uncheck()
    await expect(page.locator("#open-talk")).to_be_hidden()
    await page.locator(AT_REST).wait_for()
    await page.get_by_label("Table talk").check()
    await expect(page.locator("#open-talk")).to_be_visible()
    await page.get_by_label("Four-colour deck").check()
    await page.emulate_media(color_scheme="dark")
    await page.reload()
    await expect(table.card("6d").locator("svg")).to_have_css("fill", "rgb(22, 96, 207)")
    await expect(page.locator("body")).to_have_css("background-color", "rgb(27, 38, 51)")

    await table.button("Menu").tap()
    await table.button("Leave the game").tap()
    await page.get_by_role("dialog").get_by_role("button", name="resign").tap()
    await expect(table.panel).to_contain_text("You resigned")


@pytest.mark.slow
async def test_a_line_of_talk_names_its_speaker(world, phones, stack):
    stack("7s 6c 6d", "8s 9c Qd Kd")
    (anna, boris), _, _ = await world.game()
    page = (await phones.open(anna.user)).page
    await page.clock.install()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 60"))
    await boris.say("Good luck")
    await expect(page.locator(".bubble")).to_have_text("Boris Good luck")


@pytest.mark.slow
async def test_a_double_tap_on_the_menu_answers_no_question(world, phones, stack):
    stack("7s 6c", "8s 9c", "8d 9d", "10d Jd", "10s Js", "Qs Qd")
    players, _, _ = await world.game(6)
    table = await phones.open(players[0].user)
    page, names = table.page, table.page.get_by_role("dialog").filter(has_text="Remove whom?")
    await page.clock.install()
    await table.button("Menu").tap()
    place = await table.spot(page.get_by_role("button", name="Remove"))
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 60"))

    await page.touchscreen.tap(*place)
    await expect(names).to_be_visible()
    await page.touchscreen.tap(*place)
    assert await names.is_visible()


@pytest.mark.slow
async def test_a_question_goes_when_its_game_ends(world, phones, stack):
    stack("7s 6c 6d", "8s 9c Qd Kd")
    (anna, boris), _, _ = await world.game()
    table = await phones.open(anna.user)
    await table.button("Menu").tap()
    await table.button("Leave the game").tap()
    await expect(table.page.get_by_role("dialog")).to_contain_text("resign")
    await boris.resign()
    await expect(table.panel).to_contain_text("Boris resigned")
    await expect(table.page.get_by_role("dialog")).to_be_hidden()


@pytest.mark.slow
async def test_a_toast_leaves_a_long_prompt_in_view(world, phones, stack):
    stack("7s 7d 6c", "8s 9c Qd Kd")
    players = [await world.player(name, language="ru") for name in ("Анна", "Борис Александрович")]
    await world.deal(players, await world.text_group(players))
    table = await phones.open(players[0].user, width=320)
    for card in ("7s", "7s", "6c"):
        await table.tap(card)
    overlap = """() => {
        const [toast, prompt] = ["#toast", "#prompt"].map((name) => document.querySelector(name));
        return toast.textContent && [toast.getBoundingClientRect().bottom - prompt.getBoundingClientRect().top];
    }"""
    [pixels] = await (await table.page.wait_for_function(overlap)).json_value()
    assert pixels < 0


@pytest.mark.slow
async def test_without_a_table_the_page_says_why(world, phones, stack):
    stack("7s 6c 6d", "8s 9c Qd Kd")
    (anna, _), _, _ = await world.game()
    table = await phones.blank(locale="ru-RU")
    await table.page.goto(f"{phones.url}/table/")
    await expect(table.page.get_by_role("alert")).to_contain_text("Этот стол открывается из Telegram")

    await table.page.goto(launched(f"{phones.url}/table/?id=1", anna.user.init_data() + "0"))
    await expect(table.panel).to_contain_text("I cannot tell who you are")

    await table.page.goto(phones.address(anna.user))
    await expect(table.hand).to_have_count(3)
    await anna.tap(await anna.ask("/privacy"), "Erase")
    await anna.tap(await world.until(lambda: next((m for m in anna.sees() if "Yes" in str(m.buttons)), None)), "Yes")
    await expect(table.panel).to_contain_text("Your data is erased")
    await expect(table.page.locator(".card")).to_have_count(0)


@pytest.mark.slow
async def test_the_menu_leads_to_another_table_and_a_vote_is_offered_until_it_is_cast(world, phones, stack):
    stack("7s 6c", "8s 9c", "8d 9d", "10d Jd")
    players = await world.players(4)
    dacha = await world.text_group(players, title="Dacha")
    await world.deal(players, dacha)
    await players[1].say("/cancel", dacha)
    table = await phones.open(players[0].user)
    await world.lobby(players[:2], await world.text_group(players[:2], title="Office"))

    for name in ("Office", "Dacha"):
        await table.button("Menu").tap()
        await table.button(name).tap()
        await expect(table.toast).to_have_text(f"You are now at another table: {name}.")

    await table.page.locator("#offers button").tap()
    await expect(table.toast).to_contain_text("2 of the 3")
    await expect(table.page.locator("#offers")).to_be_empty()
    await world.settle()
    await players[2].press(players[2].hand, "Cancel the game")
    await expect(table.panel).to_contain_text("cancelled")
    assert await table.toast.text_content() == ""
