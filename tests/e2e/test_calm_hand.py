"""Where the hand is, when it calls for its player, and how often it is edited."""

import asyncio
from collections import Counter
from random import Random

import pytest

from engine.deal import Deal
from tests.support.screens import labels, shows_a_game, table_of
from tests.support.simulated_time import simulated_world
from tests.support.steps import LONG_GAME, hand_at

STOCK = "Ks Kd Kc As Ad 9h"


@pytest.fixture
async def world(tmp_path):
    async with simulated_world(tmp_path) as world:
        yield world


def last(player):
    return player.user.sees()[-1]


async def three_tables(world, stack):
    """Boris is to lead at each, and Anna will defend."""
    stack(*LONG_GAME[:2], stock=STOCK, leader=1)
    players = await world.players(2)
    for title in ("First", "Second", "Third"):
        await world.deal(players, await world.text_group(players, title=title))
    return players


async def assert_quiet(world, player):
    before = len(world.writes(player.user.chat))
    await asyncio.sleep(5)
    assert len(world.writes(player.user.chat)) == before


@pytest.mark.parametrize("restart", [False, True])
async def test_of_three_hands_the_one_that_needs_you_is_last(world, stack, restart):
    anna, boris = await three_tables(world, stack)
    if restart:
        await world.stop()
        await world.start()
    await boris.press(hand_at(boris, "First"), "6♦")
    assert last(anna) is hand_at(anna, "First")

    await anna.say("/hand")
    assert last(anna) is hand_at(anna, "First")
    assert len(anna.hands) == 3
    await assert_quiet(world, anna)


async def test_when_one_of_two_hands_is_done_with_the_other_comes_down(world, stack):
    anna, boris = await three_tables(world, stack)
    for title in ("First", "Second"):
        await boris.press(hand_at(boris, title), "6♦")
    await assert_quiet(world, anna)
    await anna.press(hand_at(anna, "Second"), "7♦")
    await asyncio.sleep(1)

    assert last(anna) is hand_at(anna, "First")


@pytest.mark.parametrize("restart", [False, True])
async def test_of_two_waiting_hands_the_one_with_less_time_left_is_last(world, stack, restart):
    stack(*LONG_GAME[:2], stock=STOCK, leader=1)
    anna, boris = players = await world.players(2)
    for title, command in (("Quick", "/new"), ("Slow", "/new 5min")):
        await world.deal(players, await world.text_group(players, title=title), command)
    await boris.press(hand_at(boris, "Quick"), "6♦")
    if restart:
        await world.stop()
        await world.start()
    await boris.press(hand_at(boris, "Slow"), "6♦")
    await asyncio.sleep(3)

    assert anna.hands[-2:] == [hand_at(anna, "Slow"), hand_at(anna, "Quick")]
    await assert_quiet(world, anna)


async def test_an_unfinished_game_against_the_computer_never_covers_a_game_with_a_clock(world, stack):
    stack(*LONG_GAME[:2], stock=STOCK, leader=1)
    (anna, boris), group = await world.club()
    await anna.press(anna.sees()[-1], "Play the computer")
    await world.until(lambda: anna.choices)
    await world.deal([anna, boris], group)
    await asyncio.sleep(3)
    assert last(anna) is hand_at(anna, "Friday club")
    await anna.say("/hand")
    await asyncio.sleep(3)
    assert last(anna) is hand_at(anna, "Friday club")

    await boris.play("6♦")
    assert last(anna) is hand_at(anna, "Friday club")
    assert len(anna.hands) == 2
    await assert_quiet(world, anna)


async def test_at_three_busy_tables_a_hand_has_a_twin_only_for_a_moment(world, stack):
    players = anna, boris = await three_tables(world, stack)
    with_a_twin, longest = Counter(), 0
    for step in range(300):
        await asyncio.sleep(0.1)
        for player in players:
            hands = Counter(map(table_of, filter(lambda hand: hand.keyboard, player.hands)))
            assert hands.total() <= 4
            with_a_twin[player] = with_a_twin[player] + 0.1 if hands.total() > len(hands) else 0
            longest = max(longest, with_a_twin[player])
            if step % 15 == 0 and player.choices:
                player.user.press(player.hand, player.choose(player.hand))
        if step % 50 == 0:
            anna.user.send(anna.user.chat, "/hand")

    assert 0 < longest < 1.3
    assert world.sandbox.sent[boris.id] > 8


@pytest.mark.parametrize("written", ["/help", "/stats", "what now?", "6♠"])
async def test_the_hand_that_needs_you_comes_back_below_what_is_written(world, stack, written):
    stack(*LONG_GAME[:2], stock=STOCK)
    (anna, boris), _, _ = await world.game()
    idle = boris.hand
    await anna.say(written)
    await boris.say(written)
    assert anna.hands == [last(anna)]
    assert boris.hands == [idle]

    await anna.play("6♠")
    assert boris.hands == [last(boris)]
    await assert_quiet(world, boris)


async def test_a_question_stays_last_until_it_is_answered(world, stack):
    stack(*LONG_GAME[:2], stock=STOCK)
    (anna, _), _, _ = await world.game()
    [question] = await anna.say("/leave")
    await assert_quiet(world, anna)
    assert last(anna) is question
    await anna.press(question, next(button for button in question.buttons if button.data.startswith("stay")))

    assert anna.hands == [last(anna)]


async def test_a_hand_comes_down_over_a_question_before_its_time_is_up(world, stack):
    stack(*LONG_GAME[:2], stock=STOCK)
    (anna, _), _, _ = await world.game()
    await asyncio.sleep(30)
    assert "⏰" in anna.hand.text
    [question] = await anna.say("/leave")
    await asyncio.sleep(5)
    assert last(anna) is question
    await asyncio.sleep(15)

    assert anna.hands == [last(anna)]
    assert "Your lead" in last(anna).text


async def test_a_result_comes_into_view_and_names_its_table(world, stack):
    anna, boris = await three_tables(world, stack)
    table = hand_at(boris, "First").buttons[0].data.split()[1]
    await boris.forge(boris.sees()[0], f"quit {table} {boris.id} resign")
    await asyncio.sleep(3)

    assert "First" in last(anna).text
    assert "durak" in last(anna).text
    assert shows_a_game(last(boris)), "two hands are waiting for him"
    await assert_quiet(world, boris)


async def test_a_reminder_comes_after_a_third_of_the_time_and_then_at_once(world, stack):
    stack("6s 7d Qc", "8s 9d Jc", stock=STOCK)
    (anna, boris), group = await world.club(admin=0)
    await anna.say("/settings pace 30s", group)
    await world.deal([anna, boris], group)
    await anna.tap(anna.hand, "6♠")
    await asyncio.sleep(9.5)
    before = boris.hand
    assert "⏰" not in before.text
    await asyncio.sleep(1)
    assert before.deleted
    assert last(boris).text.startswith("⏰ Your move at Friday club: under 20")
    assert boris.hand.keyboard == before.keyboard

    before = boris.hand
    await boris.play("8♠")
    await anna.play("Done")
    await asyncio.sleep(4)
    assert before.deleted
    assert last(boris).text.startswith("⏰ Your move at Friday club: under 30")

    await boris.play("9♦")
    await anna.play("Take")
    await asyncio.sleep(4)
    assert "⏰" not in boris.hand.text, "he is watching again"


async def test_at_a_slow_pace_a_player_is_told_at_once(world, stack):
    stack(*LONG_GAME[:2], stock=STOCK)
    (anna, boris), group = await world.club(admin=0)
    await anna.say("/settings pace 5min", group)
    await world.deal([anna, boris], group)
    before = boris.hand
    await anna.play("6♠")

    assert before.deleted
    assert last(boris).text.startswith("⏰")


async def test_under_a_429_the_toast_says_when_the_screen_will_follow(world, stack):
    stack("7s 7d Kc", "8s 8d Qc")
    (anna, boris), _, _ = await world.game()
    await anna.play("7♠+7♦")
    world.sandbox.faults.retry_after = 30
    world.sandbox.faults.next("429", method="editMessageText", chat=boris.user.chat)
    await boris.tap(boris.hand, "8♠")
    await asyncio.sleep(10)

    toast = (await boris.tap(boris.hand, "8♦")).text
    assert toast.startswith("Beaten with 8♦\nTelegram is making me wait. The screen will follow in 20")
    await asyncio.sleep(21)
    assert "7♦ ← 8♦" in boris.hand.text


async def test_outline_suits_are_for_their_reader_alone(world, stack):
    stack("7s 7h Kc Ad", "8s 8d Qc")
    (anna, boris), _, board = await world.game()
    await anna.say("/settings suits outline")
    assert labels(anna.hand)[-6:-2] == ["7♤", "K♧", "A♢", "7♡"]
    assert await anna.press(anna.hand, "K♧") == "You played K♧"

    assert not set(anna.hand.text) & set("♠♥♦♣")
    assert "K♣" in boris.hand.text
    assert "K♣" in board.text


async def test_a_player_who_left_may_look_without_coming_back(world, stack):
    stack(*LONG_GAME, stock=STOCK)
    (_, _, clara), _, board = await world.game(3)
    [question] = await clara.say("/leave")
    await clara.press(question, next(button for button in question.buttons if button.data.startswith("quit")))
    await clara.follow((await clara.tap(board, "My cards")).url)
    assert "I'm back" in await clara.play("6♣")
    assert (await world.db.seats())[2]["presence"] == "left"

    assert await clara.play("I'm back") == "Welcome back!"


@pytest.mark.parametrize("computers", [1, 3])
@pytest.mark.slow
async def test_alone_against_computers_a_tap_costs_about_one_edit(world, monkeypatch, computers):
    shuffled = Deal.shuffled
    monkeypatch.setattr(Deal, "shuffled", lambda rules, players, *_: shuffled(rules, players, Random(1)))
    anna = await world.player()
    lobby = await anna.ask("/new")
    await anna.press(lobby, "Add computer")
    for _ in range(computers):
        await anna.press(lobby, "+ Normal")
    await anna.press(lobby, "Deal")
    since, taps = len(world.sandbox.calls), 0
    while anna.playing:
        if anna.choices:
            await anna.tap(anna.hand, anna.choose(anna.hand))
            taps += 1
        await asyncio.sleep(2.5)

    edits = len(world.writes(anna.user.chat, since))
    print(f"{edits} edits for {taps} taps")
    assert edits <= 1.2 * taps
