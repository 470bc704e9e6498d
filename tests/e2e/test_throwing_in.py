"""Throwing in, through the real application in simulated time. The model's own tests cover many more positions."""

import asyncio

import pytest

from tests.support.screens import labelled, labels, lit
from tests.support.simulated_time import simulated_world

STOCK = "Ks As Jd 10d 10s 10c 9s 9c 9d Ah Kh Qh Jh 9h"
PASSED_OVER = "without your card"
OPEN_PASSING = "Quick passing: everyone sees"


@pytest.fixture
async def world(tmp_path):
    async with simulated_world(tmp_path) as world:
        yield world


async def beaten(world, stack, lead, *others, command="/new"):
    """Anna has led 7♠, and Boris has this instant beaten it. Each thrower holds the card given, and no other match."""
    hands = [f"{card} {rest}" for card, rest in zip(others, ("Qc Qd", "Jc Js"), strict=False)]
    stack(f"7s Kc Kd {lead}", "8s Ac Ad Qs", *hands, stock=STOCK)
    players, _, _ = await world.game(2 + len(others), command)
    await players[0].play("7♠")
    await players[1].tap(players[1].hand, "8♠")
    return players


async def seconds_until_the_next_bout(world, defender):
    began = world.clock.date()
    while not defender.choices:  # noqa: ASYNC110 (it looks at a screen)
        await asyncio.sleep(0.1)
    return world.clock.date() - began


@pytest.mark.parametrize("card", ["7d", "6d"])
async def test_the_lead_attacker_always_answers_on_the_usual_clock(world, stack, card):
    anna, boris = await beaten(world, stack, card)
    await asyncio.sleep(50)
    assert "Done" in lit(anna.hand)
    assert "Wait" not in labels(anna.hand)
    assert not boris.choices
    await anna.tap(anna.hand, "Done")

    assert await seconds_until_the_next_bout(world, boris) < 0.3


@pytest.mark.parametrize("card", ["7d", "6d"])
async def test_another_thrower_has_a_countdown_and_is_told_if_it_cost_a_card(world, stack, card):
    anna, boris, clara = await beaten(world, stack, "6c", card)
    await asyncio.sleep(1)
    assert "8 s" in clara.hand.text
    await anna.tap(anna.hand, "Done")

    assert 7 < await seconds_until_the_next_bout(world, boris) < 8
    await world.settle()
    assert [PASSED_OVER in each.hand.text for each in (anna, boris, clara)] == [False, False, card == "7d"]


async def test_done_takes_back_a_card_that_was_lined_up(world, stack):
    anna, boris, clara = await beaten(world, stack, "6c", "7h")
    await asyncio.sleep(1)
    await clara.tap(clara.hand, "7♥")
    await asyncio.sleep(1)
    assert (await clara.tap(clara.hand, "Done")).text.startswith("Done. You keep 7♥")
    await anna.tap(anna.hand, "Done")
    await world.settle()

    assert "Your lead" in boris.hand.text
    assert "7♥" in labels(clara.hand)


async def test_a_throw_that_comes_just_too_late_does_not_become_a_lead(tmp_path, stack):
    async with simulated_world(tmp_path, double_tap_seconds=0.6) as world:
        stack("7s Kc Kd 6c", "8s Ac Ad Qs", "7d Qc Qd", stock=STOCK)
        (anna, boris, clara), _, _ = await world.game(3)
        for player, key in ((anna, "7♠"), (boris, "Take"), (anna, "Done")):
            await asyncio.sleep(2)
            await player.tap(player.hand, key)
        while "Your lead" not in clara.hand.text:  # noqa: ASYNC110 (it looks at a screen)
            await asyncio.sleep(0.1)

        assert (await clara.tap(clara.hand, "7♦")).text.startswith("The keys have just changed.")
        await asyncio.sleep(1.5)
        assert (await clara.tap(clara.hand, "7♦")).text.startswith("You played")


async def test_the_note_about_a_lost_card_comes_only_the_first_three_times(world, stack):
    stack("6s 7c 8c 9c Kc", "7s 8s 9s 10s Ad Ac", "6d Qc", "7d 8d 9d Jc", trump="Js")
    (anna, boris, clara, dima), _, _ = await world.game(4)
    await anna.play("6♠", "Done")
    await boris.play("7♠")
    told = []
    for card, answer in (("7♦", "8♠"), ("8♦", "9♠"), ("9♦", "10♠"), ("Done", "Q♣")):
        await dima.play(card)
        await asyncio.sleep(9)
        told.append(PASSED_OVER in clara.hand.text)
        if card != "Done":
            await boris.play(answer)

    assert told == [True, True, True, False]


async def test_the_countdown_starts_when_the_screen_arrives(world, stack):
    stack("7s Kc", "8s Ac Ad", "7d Qc")
    (anna, boris, clara), _, _ = await world.game(3)
    await anna.play("7♠", "Done")
    world.sandbox.faults.slow(4, chat=clara.user.chat)
    await boris.tap(boris.hand, "8♠")
    await asyncio.sleep(1)

    assert 11 < await seconds_until_the_next_bout(world, boris) < 12


@pytest.mark.parametrize("card", ["7d", "6d"])
async def test_wait_gives_anyone_the_usual_clock(world, stack, card):
    anna, boris, clara = await beaten(world, stack, "6c", card)
    await asyncio.sleep(1)
    await anna.tap(anna.hand, "Done")
    await clara.play("Wait")
    assert "Wait" not in labels(clara.hand)

    assert 57 < await seconds_until_the_next_bout(world, boris) < 60


async def test_wait_still_works_after_the_countdown_while_the_lead_is_thinking(world, stack):
    anna, boris, clara = await beaten(world, stack, "6c", "7d")
    await asyncio.sleep(12)
    await clara.play("Wait")
    await anna.play("Done")
    await clara.play("7♦")

    assert "7♦" in boris.hand.text
    assert PASSED_OVER not in clara.hand.text


async def test_the_bout_goes_on_the_moment_that_all_have_answered(world, stack):
    anna, boris, clara, dima = await beaten(world, stack, "6c", "7d", "6d")
    await asyncio.sleep(1)
    for player in (dima, anna, clara):
        await player.tap(player.hand, "Done")

    assert await seconds_until_the_next_bout(world, boris) < 0.3


@pytest.mark.parametrize("command", ["/new quick", "/new passing open", "/new 5min"])
async def test_with_open_passing_whoever_has_nothing_to_add_is_passed_over_at_once(world, stack, command):
    _, boris, _ = await beaten(world, stack, "6c", "6d", command=command)
    await asyncio.sleep(1)

    assert "A♣" in boris.playable


@pytest.mark.parametrize(("lead", "third"), [("7d", "6d"), ("6d", "7d")])
async def test_with_open_passing_a_thrower_with_a_match_has_the_usual_clock(world, stack, lead, third):
    anna, boris, clara = await beaten(world, stack, lead, third, command="/new quick")
    await asyncio.sleep(1)
    assert ["Done" in lit(each.hand) for each in (anna, clara)] == [lead == "7d", third == "7d"]
    assert "Wait" not in labels(anna.hand) + labels(clara.hand)

    assert 58 < await seconds_until_the_next_bout(world, boris) < 61


@pytest.mark.parametrize(
    ("command", "is_open"),
    [("/new", False), ("/new 30s", False), ("/new quick", True), ("/new 5min", True), ("/new 5min secret", False)],
)
async def test_passing_follows_the_pace_unless_chosen_and_the_lobby_says_when_it_is_open(world, command, is_open):
    players, group = await world.club()
    lobby = await world.lobby(players, group, command)

    assert (OPEN_PASSING in lobby.text) == is_open


async def test_passing_is_chosen_in_the_rules_menu(world):
    (anna, _), group = await world.club()
    lobby = await anna.ask("/new", group)
    await anna.press(lobby, "Rules")
    assert labelled(lobby, "✓ Secret passing")
    await anna.press(lobby, "Quick passing")

    assert OPEN_PASSING in lobby.text


async def test_an_operator_who_sets_no_countdown_makes_every_table_open(tmp_path, stack):
    async with simulated_world(tmp_path, throw_in_seconds=0) as world:
        anna, boris, _ = await beaten(world, stack, "6c", "6d", command="/new secret")
        await asyncio.sleep(1)
        assert "A♣" in boris.playable
        lobby = await anna.ask("/new secret")
        await anna.press(lobby, "Rules")

        assert OPEN_PASSING in lobby.text
        assert not [label for label in labels(lobby) if "passing" in label]


async def test_a_card_lined_up_and_the_countdown_survive_a_restart(world, stack):
    anna, boris, _, dima = await beaten(world, stack, "6c", "6d", "7d")
    await asyncio.sleep(1)
    await anna.play("Done")
    assert await dima.play("7♦") == "Lined up: 7♦"
    await world.stop()
    await asyncio.sleep(100)
    await world.start()
    await asyncio.sleep(7)
    assert len(await world.db.moves()) == 2
    await asyncio.sleep(3)

    assert (await world.db.moves())[2:] == ["3 attack 7d"]
    assert "7♦" in boris.hand.text


async def test_a_card_that_is_crowded_out_is_not_called_played(world, stack):
    stack("7s Kc", "8s 8d", "7d Qc", "7h Jc")
    (anna, boris, clara, dima), _, _ = await world.game(4)
    await anna.play("7♠")
    await boris.play("Take")
    await clara.play("7♦")
    assert await dima.play("7♥") == "Lined up: 7♥"
    await anna.play("Done")

    assert (await world.db.moves())[2:] == ["2 attack 7d"]
    assert "7♥" in dima.cards
