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
    await expect(page.page.locator("#prompt")).to_be_hidden()
    await expect(page.button("Take")).to_be_hidden()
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
async def test_a_dropped_card_does_what_its_place_means_or_comes_back(world, phones, stack):
    stack("7s 7d 6c 6d Kc Ks", "7c 8s 9d Ah", leader=0)
    (anna, boris), _, _ = await world.game(2, "/new perevodnoy")
    page = await phones.open(boris.user)
    await anna.play("7♠+7♦")
    await page.my_turn.wait_for()
    transfer = page.page.locator(".slot")

    for card, place, reason in (
        ("8s", transfer, "A transfer needs a card of the attack's rank."),
        ("Ah", transfer, "A transfer needs a card of the attack's rank."),
        ("7c", page.card("7s"), "7♣\ufe0e does not beat 7♠\ufe0e"),
        ("8s", page.card("7d"), "8♠\ufe0e does not beat 7♦\ufe0e"),
    ):
        await page.drag(card, place)
        await expect(page.toast).to_have_text(reason)
    for card in ("8s", "7c"):  # On the bare felt either could have been meant for the other's place.
        await page.drag(card, page.page.locator("#seats .seat"))
        await expect(page.card(card)).to_have_attribute("aria-pressed", "true")
    assert await world.db.moves() == ["0 attack 7s 7d"]

    await page.drag("8s", page.card("7s"))
    await page.drag("9d", page.card("8s"))  # That pair is beaten, and its neighbour was not meant.
    await page.drag("Ah", page.card("7d"))
    await expect(page.my_turn).to_contain_text("Your lead")
    assert (await world.db.moves())[:3] == ["0 attack 7s 7d", "1 beat 7s 8s", "1 beat 7d Ah"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("touches", "lead"),
    [
        ("Ks", "Ks"),
        ("7d 7d", "7d"),
        ("7s 7d 7s 7d 8c Ks 7s 7d 7c 7d Play", "7s 7c"),  # Changes of mind play nothing.
        ("8d 8c drag", "8d 8c"),
    ],
)
async def test_cards_of_a_rank_are_led_by_tapping_them(world, phones, stack, touches, lead):
    stack("7s 7d 7c 8d 8c Ks", "8s 9c Qd Ah")
    (anna, _), _, _ = await world.game()
    page = await phones.open(anna.user)
    for touch in touches.split():
        assert not await world.db.moves()
        if touch == "Play":
            await page.button("Play (2)").tap()
        else:
            await (page.drag("8c") if touch == "drag" else page.tap(touch))
    [move] = await world.until(world.db.moves)
    assert sorted(move.split()[2:]) == sorted(lead.split())


@pytest.mark.slow
async def test_what_happened_stays_the_last_bout_can_be_seen_and_pointers_go_once_used(world, phones, stack):
    stack("7s 6d Kc Qc", "8s 9c Qd Ah", leader=0)
    (anna, boris), _, _ = await world.game()
    table = await phones.open(anna.user)
    latest, pointer = table.page.locator("#latest"), table.page.locator("#pointer")
    await expect(latest).to_have_text("Hearts are trumps.")
    await expect(pointer).to_contain_text("Tap a lit card")

    await table.tap("7s")
    await table.tap("Kc")
    await expect(table.toast).not_to_be_empty()
    await world.until(lambda: boris.choices)
    await boris.play("8♠")
    await world.until(lambda: boris.choices)
    await boris.play("9♣")
    await table.my_turn.wait_for()
    await expect(latest).to_have_text("All beaten. Boris led 9♣\ufe0e.")
    assert await latest.is_visible()
    await expect(pointer).to_contain_text("last bout")

    await table.page.reload()
    await expect(latest).to_have_text("Boris led 9♣\ufe0e.")
    await table.button("Last bout").tap()
    await expect(table.page.get_by_role("dialog")).to_contain_text("Defender: Boris")
    await expect(table.page.get_by_role("dialog")).to_contain_text("7 of spades, beaten by 8 of spades.")
    await expect(pointer).to_be_empty()


@pytest.mark.slow
async def test_the_hand_is_sorted_by_rank_or_by_suit_and_the_choice_is_remembered(world, phones, stack):
    stack("6h 7s Ks 8d Qd 9c", "8s 10c")
    (anna, _), _, _ = await world.game()
    table = await phones.open(anna.user)
    assert await table.cards() == ["7s", "8d", "9c", "Qd", "Ks", "6h"]
    await table.button("Menu").tap()
    await table.page.get_by_label("by suit").check()
    by_suit = await table.cards()
    await table.page.reload()
    await table.my_turn.wait_for()
    assert await table.cards() == by_suit == ["7s", "Ks", "8d", "Qd", "9c", "6h"]


@pytest.mark.slow
async def test_neither_a_double_tap_nor_a_lost_reply_plays_twice(world, phones, stack):
    stack("7s 7d 7c 8d 8c Ks", "8s 9c Qd Ah")
    (anna, _), _, _ = await world.game()
    page = await phones.open(anna.user)
    await page.my_turn.wait_for()

    await page.page.clock.install()
    await page.tap("7d")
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


@pytest.mark.slow
async def test_a_silent_line_is_replaced_and_a_slow_one_is_kept(world, phones, stack):
    stack("7s 10d 6c", "8s 9c Qd Ah")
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
