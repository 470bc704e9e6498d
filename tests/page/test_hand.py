"""How the page's hand answers a finger, also over a line that loses frames."""

import pytest
from playwright.async_api import expect

from engine.cards import deck, spell
from tests.support.table_page import AT_REST


async def test_a_card_goes_at_once_and_comes_back_with_the_reason(world, phones, stack):
    stack("7s 7d 6c", "8s 9c Qd Ah")
    (anna, boris), _, _ = await world.game()
    page = await phones.open(boris.user)
    await anna.play("7♠+7♦")
    await page.my_turn.wait_for()

    phones.line.loses = lambda frame: frame["type"] == "request"
    await page.drag("9c", page.card("7d"))
    await expect(page.summary).to_contain_text("7 of diamonds, beaten by 9 of clubs")
    await phones.line.cut()
    await expect(page.toast).to_have_text("9♣\ufe0e does not beat 7♦\ufe0e")
    await expect(page.summary).to_contain_text("7 of diamonds, unbeaten")
    assert await page.cards() == ["8s", "9c", "Qd", "Ah"]
    assert "error" in await page.client.haptics()

    await page.tap("Ah")  # It beats either.
    await page.button("Beat 7♦").tap()
    await expect(page.my_turn).to_have_text("Beat 7♠\ufe0e or take.")
    await page.tap("Qd")
    await expect(page.toast).to_have_text("Q♦\ufe0e does not beat 7♠\ufe0e")
    assert await world.db.moves() == ["0 attack 7s 7d", "1 beat 7d Ah"]


@pytest.mark.slow
async def test_neither_a_double_tap_nor_a_lost_reply_plays_twice(world, phones, stack):
    stack("7s 7d 7c 8d 8c Ks", "8s 9c Qd Ah")
    (anna, _), _, _ = await world.game()
    page = await phones.open(anna.user)
    await page.my_turn.wait_for()

    await page.page.clock.install()
    place = await page.spot(page.card("7d"))
    await page.page.clock.pause_at(await page.page.evaluate("Date.now() / 1000 + 60"))
    phones.line.loses = lambda frame: frame["type"] == "reply"
    await page.page.touchscreen.tap(*place)
    await expect(page.playable).to_have_count(2)  # The other sevens have closed up under the finger.
    await page.page.touchscreen.tap(*place)
    await page.page.clock.resume()
    await phones.line.cut()

    await page.tap("7s")
    await expect(page.page.locator("#prompt")).to_contain_text("Lined up: 7♠")
    first, again, _ = (frame for frame in phones.line.frames if frame["type"] == "request")
    assert first == again
    assert await world.db.moves() == ["0 attack 7d"]
    await page.tap("7s")
    await expect(page.page.locator(".lined-up")).to_have_count(0)


@pytest.mark.slow
async def test_each_of_thirty_cards_can_be_touched_at_320_px_among_six_seats(world, phones, stack):
    cards = deck(36)
    stack(spell(cards[:30]), spell(cards[30:32]), *map(str, cards[32:]))
    players, _, _ = await world.game(6)
    page = await phones.open(players[0].user, width=320, height=540)
    await page.my_turn.wait_for()

    room = await page.hand.evaluate_all("""cards => cards.map((card) => {
        const { left, top } = card.getBoundingClientRect();
        const corner = [...Array(2500).keys()].map((at) => [left + (at % 50), top + Math.floor(at / 50)]);
        return corner.filter(([x, y], at) => at % 7 === 0 && card.contains(document.elementFromPoint(x, y))).length * 7;
    })""")
    assert len(room) == 30
    assert min(room) > 24 * 32
    for seat in await page.page.locator(".seat .avatar").all():
        await expect(seat).to_be_in_viewport(ratio=1)

    await page.button("Several cards").tap()
    for card in ("10d", "Jc", "10s"):
        await page.tap(card)
    await page.button("Play (2)").tap()
    await world.until(world.db.moves)
    assert await world.db.moves() == ["0 attack 10d 10s"]


@pytest.mark.slow
async def test_a_silent_line_is_replaced_and_a_slow_one_is_kept(world, phones, stack):
    stack("7s 7d 6c", "8s 9c Qd Ah")
    (anna, boris), _, _ = await world.game()
    table, line = await phones.blank(), phones.line
    page, clock = table.page, table.page.clock
    await clock.install()
    async with page.expect_websocket() as opened:
        await page.goto(phones.address(anna.user))
    await table.my_turn.wait_for()
    place = await table.spot(table.card("7s"))
    async with (await opened.value).expect_event("framereceived", lambda frame: "pong" in frame):
        await clock.pause_at(await page.evaluate("Date.now() / 1000 + 60"))  # The jump brings on a beat.

    def sign_ins():
        return sum(frame["type"] == "hello" for frame in line.frames)

    signed_in = sign_ins()
    line.loses = lambda frame: sign_ins() == signed_in
    await page.touchscreen.tap(*place)
    await clock.run_for(1500)
    await world.until(lambda: boris.choices)
    await page.locator(AT_REST).wait_for()
    assert await world.db.moves() == ["0 attack 7s"]

    # Now the spare never opens, and the answer comes after it was tried.
    await page.evaluate("window.WebSocket = class { close() { window.spareClosed = true; } }; null")
    line.loses = lambda frame: frame["type"] == "beat"
    await table.client.send("visibility_changed", is_visible=True)
    await clock.run_for(1500)
    await boris.play("8♠")
    await expect(page.locator("#offline")).to_be_hidden()
    await clock.resume()
    await expect(table.summary).to_contain_text("beaten by 8 of spades")
    assert await page.evaluate("spareClosed")
    assert sign_ins() == signed_in + 1
