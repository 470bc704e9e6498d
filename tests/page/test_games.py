"""Whole games on the live table's page, in a real browser."""

import pytest
from playwright.async_api import expect

from tests.support.telegram_client import launched


@pytest.mark.slow
async def test_two_pages_play_with_taps_and_drags_then_look_back_and_play_again(world, phones, stack):
    stack("6s 6d Kc", "6c 8s 9d Qd Qc", leader=0)
    players, _, _ = await world.game(2, "/new perevodnoy")
    anna = await phones.open(players[0].user, reduced_motion="no-preference")
    boris = await phones.open(players[1].user)

    await anna.drag("6s")
    await boris.my_turn.wait_for()
    await boris.drag("6c", boris.page.locator(".slot"))
    await expect(anna.summary).to_contain_text("6 of spades, unbeaten. 6 of clubs, unbeaten.")
    await anna.drag("6d", anna.page.locator(".slot"))
    await expect(boris.summary).to_contain_text("6 of diamonds, unbeaten.")
    await boris.drag("Qd", boris.card("6d"))
    await boris.tap("8s")
    await boris.drag("Qc", boris.card("6c"))
    await expect(boris.summary).to_contain_text("6 of diamonds, beaten by Queen of diamonds.")
    await expect(boris.my_turn).to_contain_text("Your lead")
    await boris.tap("9d")
    await anna.button("Take").tap()

    await expect(anna.panel).to_contain_text("You are the durak!")
    await expect(boris.panel).to_contain_text("Anna is the durak!")
    assert await anna.page.locator("[data-card]").count() == 2
    assert {"light", "medium", "success"} <= set(await boris.client.haptics())

    await boris.button("Replay").tap()
    await expect(boris.page.locator("#seats")).to_contain_text("6 of spades, 6 of diamonds, King of clubs")
    await boris.button("Next move").tap()
    await expect(boris.page.locator("#prompt")).to_have_text("Bout 1. Anna led 6♠\ufe0e.")
    for _ in range(5):
        await boris.button("Next move").tap()
    await expect(boris.page.locator("#prompt")).to_contain_text("Bout 1. You beat 6♣\ufe0e with Q♣")
    await expect(boris.page.locator(".bout")).to_have_count(6)
    await boris.button("Next move").tap()
    await expect(boris.page.locator("#prompt")).to_have_text("Bout 1. All beaten.")
    await expect(boris.page.locator(".bout")).to_have_count(0)
    await boris.client.send("back_button_pressed")

    stack("7s 7d", "8s 8d", leader=1)
    await boris.button("Play again").tap()
    await expect(boris.panel).to_contain_text("not back yet")
    await anna.button("Join").tap()
    await expect(boris.my_turn).to_contain_text("Your lead")
    await expect(anna.hand).to_have_count(2)
    assert await anna.cards() == ["7s", "7d"]


@pytest.mark.slow
async def test_a_page_plays_against_the_chat_through_a_restart(world, phones, stack):
    stack("6s 7d 8c 9s 10d Jc", "7s 8d 9c 10s Jd Qc", stock="Ks Kd Ac 6h")
    players, group, _ = await world.game()
    anna, boris = await phones.open(players[0].user), players[1]
    await anna.my_turn.wait_for()

    await world.stop()
    await expect(anna.page.locator("#offline")).to_have_text("No connection. Reconnecting…")
    await expect(anna.page.locator("#offline")).to_be_visible()
    await anna.tap("6s")
    await expect(anna.summary).to_contain_text("6 of spades, unbeaten")
    await world.start(**phones.settings, turn_seconds=300)
    await expect(anna.page.locator("#offline")).to_be_hidden()
    await world.until(lambda: boris.choices)
    assert await world.db.moves() == ["0 attack 6s"]

    moves = 0
    while not await anna.panel.is_visible():
        if boris.choices:
            await boris.move()
        else:
            moves += await anna.make_a_move(by_drag=moves % 2 == 0)
            await anna.page.wait_for_timeout(100)
    assert moves > 4
    await expect(anna.panel).to_contain_text("You are the durak!")
    await world.settle()
    assert "Anna is the durak!" in boris.sees(group)[-1].text


@pytest.mark.slow
async def test_a_loser_is_shown_the_turning_point_after_a_game_by_keyboard(world, phones, stack):
    stack("7s 6c 6d", "8s 9c Qd Kd")
    (anna, boris), _, _ = await world.game()
    page = await phones.open(boris.user)
    keys, focused = page.page.keyboard, page.page.locator(":focus")

    await anna.play("7♠")
    await expect(page.page.get_by_role("log")).to_contain_text("Anna led 7♠.")
    await keys.press("ArrowRight")
    await expect(focused).to_have_accessible_name("8 of spades, playable")
    await keys.press("ArrowRight")
    await expect(focused).to_have_accessible_name("9 of clubs")
    await keys.press("t")
    await world.until(lambda: anna.choices)
    await anna.play("6♦+6♣")

    await expect(page.my_turn).to_have_text("Beat 6♦\ufe0e 6♣\ufe0e or take.")
    await keys.press("End")
    await keys.press("Enter")
    await expect(page.summary).to_contain_text("6 of diamonds, beaten by King of diamonds")
    await expect(focused).to_have_accessible_name("Queen of diamonds")
    await page.button("Take").press("Enter")

    await expect(page.panel).to_be_focused()
    await page.button("Where did I go wrong?").press("Enter")
    await expect(page.page.locator("#prompt.turning")).to_contain_text("You chose to take. The move was to beat 7♠")
    await keys.press("ArrowLeft")
    await expect(page.page.locator("#prompt.turning")).to_have_count(0)
    await page.button("Turning point").click()
    await expect(page.page.locator("#prompt.turning")).to_be_visible()

    await world.settle()
    await anna.press(anna.sees()[-1], "Play again")
    await expect(page.panel).to_have_attribute("data-stage", "lobby")
    await page.button("Where did I go wrong?").press("Enter")
    await expect(page.page.locator("#prompt.turning")).to_contain_text("You chose to take.")
    await boris.press(boris.sees()[-1], "Join")
    await expect(page.hand).to_have_count(4)
    await expect(page.page.locator("#replay")).to_be_hidden()


async def test_a_member_of_the_group_watches_and_sees_no_hand(world, phones, stack):
    stack("7s 6c 6d", "8s 9c Qd Kd")
    (anna, _), group, _ = await world.game()
    vera = await world.player("Vera", language="uk")
    group.add(vera.user)
    page = await phones.blank()
    await page.page.goto(launched(phones.address(anna.user).partition("#")[0], vera.user.init_data()))
    await expect(page.page.locator("header")).to_contain_text("Ви глядач")
    await anna.play("7♠")
    await expect(page.page.locator("[data-card]")).to_have_count(1)
    await expect(page.card("7s")).to_be_visible()
    await expect(page.page.locator("#own-seat")).to_contain_text("Anna")
