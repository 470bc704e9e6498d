"""Double taps and quick changes of mind, one case at a time. `test_fingers.py` plays whole games with them."""

import asyncio

import pytest

from engine.cards import deck, spell
from tests.e2e.phone import KEYS_CHANGED, TWICE, Phone
from tests.support.screens import lit, seated
from tests.support.simulated_time import simulated_world


@pytest.fixture
async def world(tmp_path):
    async with simulated_world(tmp_path) as world:
        yield world


GAPS = pytest.mark.parametrize("gap", [0.15, 0.5])


@GAPS
async def test_a_second_tap_on_the_card_that_ends_a_bout_leads_nothing(world, stack, gap):
    stack("7s 7d 7c", "7h 6d 6c", stock="Ks Kd Kc As Ad Ac Qs Qd Qc 9h")
    (anna, boris), _, _ = await world.game()
    await anna.play("7♠")
    await anna.play("Done")
    await Phone(world, boris).tap_twice("7♥", gap)

    assert await world.db.moves() == ["0 attack 7s", "1 beat 7s 7h", "0 done"]


@GAPS
@pytest.mark.parametrize(
    ("first", "twice", "moves"), [(["6♥"], "Beat 7♦", ["1 beat 7d 6h"]), (["6♥"], "Back", []), ([], "6♥", [])]
)
async def test_a_second_tap_while_choosing_under_a_reminder_does_no_more(world, stack, gap, first, twice, moves):
    stack("7s 7d Kc", "6h 8h 8s Qc")
    (anna, boris), _, _ = await world.game()
    await anna.play("7♠+7♦")
    await asyncio.sleep(22)
    assert boris.hand.text.startswith("⏰")
    for label in first:
        await boris.play(label)
    await Phone(world, boris).tap_twice(twice, gap)

    assert await world.db.moves() == ["0 attack 7s 7d", *moves]


async def test_a_second_tap_does_nothing_though_a_reminder_has_just_replaced_the_hand(world, stack):
    stack("7s 7d Kc", "8s 8d Qc")
    (anna, boris), _, _ = await world.game()
    await anna.play("7♠")
    await boris.play("8♠")
    phone, old = Phone(world, anna, lag=0.3), anna.hand
    await world.until(lambda: old.deleted, 30)
    await phone.tap_twice("Done", 0.4)

    assert world.sandbox.taps.popitem()[1].answer.text == TWICE


async def test_with_21_cards_two_neighbours_are_ticked_in_a_blink(world, stack):
    stack(spell(deck(36)[:21]), spell(deck(36)[21:27]), trump="As")
    (anna, _), _, _ = await world.game()
    await anna.play("Several cards…")
    phone = Phone(world, anna)
    first, neighbour = (phone.place_of(key) for key in anna.hand.keyboard[-4][1:3])
    assert await phone.tap(first) == "Ticked: 8♦"
    await asyncio.sleep(0.2)
    await phone.tap(neighbour)
    await asyncio.sleep(2)

    assert await world.db.moves() == []
    assert phone.under(neighbour)[1] is anna.hand.keyboard[-4][2]
    assert world.sandbox.taps.popitem()[1].answer.text.startswith("Ticked")


async def test_no_hand_is_held_back_and_another_card_counts_at_once(world, stack):
    stack("7s 7d Kc", "8s 8d Qc")
    (anna, boris), _, _ = await world.game()
    await anna.play("7♠+7♦")
    await asyncio.sleep(3)
    await boris.tap(boris.hand, "8♠")
    await asyncio.sleep(0.05)

    assert "7♠ ← 8♠" in anna.hand.text
    assert "7♠ ← 8♠" in boris.hand.text
    assert (await boris.tap(boris.hand, "8♦")).text == "Beaten with 8♦"


LAGS = pytest.mark.parametrize("lag", [0, 1.5])


@LAGS
async def test_play_leads_the_cards_that_are_ticked_by_now(world, stack, lag):
    stack("Js Jd Jc Jh 6c", "8s 8d Qc Qd Kd")
    (anna, _), _, _ = await world.game()
    await anna.play("Several", "J♠", "J♥")
    await Phone(world, anna, lag).run("J♦", "J♥", "Play", gap=0.45)

    assert await world.db.moves() == ["0 attack Js Jd"]


@LAGS
async def test_cards_tapped_right_after_several_cards_are_only_ticked(world, stack, lag):
    stack("Js Jd Jc Jh 6c", "8s 8d Qc Qd Kd")
    (anna, _), _, _ = await world.game()
    toasts = await Phone(world, anna, lag).run("Several", "J♠", "J♥", "J♦", "J♥", gap=0.4)

    assert toasts[-1] == "Ticked: J♠ J♦"
    assert await world.db.moves() == []


@LAGS
@pytest.mark.parametrize(("instead", "moves"), [("6♥", ["1 beat 7d 6h"]), ("Q♣", [])])
async def test_beat_spends_the_card_that_was_tapped_last(world, stack, lag, instead, moves):
    stack("7s 7d Kc", "Ah 6h Qc")
    (anna, boris), _, _ = await world.game()
    await anna.play("7♠+7♦")
    await boris.play("A♥")
    toasts = await Phone(world, boris, lag).run(instead, "Beat 7♦", gap=0.45)

    assert await world.db.moves() == ["0 attack 7s 7d", *moves]
    assert "" not in toasts


@LAGS
async def test_a_card_that_was_lined_up_a_moment_ago_is_taken_back(world, stack, lag):
    stack("7s 7d 7h Kc", "8s 8d Qc")
    (anna, _), _, _ = await world.game()
    await anna.play("7♠")
    await Phone(world, anna, lag).run("7♥", "7♦", "7♥", gap=0.4)

    assert [key.label for key in anna.hand.buttons if key.style == "primary"] == ["7♦"]


async def test_a_key_that_replaces_the_one_aimed_at_is_not_pressed(world, stack):
    stack("7s Kc Kd", "8s 6d 6c Qc")
    (anna, boris), _, _ = await world.game()
    await anna.play("7♠", "Done")
    toasts = await Phone(world, boris).run("8♠", "6♦", gap=0.4)

    assert toasts == ["Beaten with 8♠", KEYS_CHANGED]
    assert "6♦" in lit(boris.hand)


async def test_a_lost_tap_takes_the_rest_of_its_run_with_it(world, stack):
    stack("Js Jd Jc Jh 6c", "8s 8d Qc Qd Kd")
    (anna, _), _, _ = await world.game()
    await anna.say("/settings")
    await asyncio.sleep(3)
    anna.user.send(anna.user.chat, "/hand")
    await asyncio.sleep(0.3)

    assert await Phone(world, anna).run("Several", "J♥", "J♦", gap=0.5) == [KEYS_CHANGED] * 3
    assert await world.db.moves() == []


@GAPS
@pytest.mark.parametrize("in_a_group", [False, True])
async def test_a_second_tap_in_a_lobby_does_no_more(world, gap, in_a_group):
    (anna,), group = await world.club(1)
    chat = group if in_a_group else anna.user.chat
    lobby = await anna.ask("/new", chat)
    phone = Phone(world, anna, 0.1, chat)
    for label in ("Add computer", "+ Normal", "Back", "Rules", "More options", "Back", "Back", "Invite", "Back"):
        await phone.tap_twice(label, gap)

    assert seated(lobby) == ["Anna", "🤖 Normal"]
    toasts = [tap.answer.text for tap in world.sandbox.taps.values()]
    assert len([toast for toast in toasts if toast not in (TWICE, KEYS_CHANGED)]) == 9


@GAPS
async def test_a_second_tap_in_a_menu_starts_one_game_and_erases_nobody(world, gap):
    anna = await world.player()
    phone = Phone(world, anna, 0.1)
    await phone.tap_twice("Play the computer", gap)
    await anna.say("/privacy")
    await phone.tap_twice("Erase", gap)

    assert len(await world.db.sql("SELECT 1 FROM tables WHERE stage = 'playing'")) == 1
    assert "Anna" in str(await world.db.seats())


async def test_a_hand_posted_under_a_finger_on_its_way_to_a_menu_does_not_take(tmp_path, stack):
    stack("7s Kc Kd", "8s Ac Ad")
    async with simulated_world(tmp_path) as world:
        (anna, boris), _, _ = await world.game(2)
        phone = Phone(world, boris, lag=0.1)
        await boris.say("/settings")
        await asyncio.sleep(2)
        place = 0.5, 0.25
        await anna.tap(anna.hand, "7♠")
        await asyncio.sleep(0.4)
        assert phone.under(place)[1].label == "Take"
        assert await phone.tap(place) == KEYS_CHANGED
        await asyncio.sleep(1)
        assert await phone.tap(place) == "You take"
