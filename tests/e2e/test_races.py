"""Taps that arrive at the same instant."""

import asyncio
from collections import Counter

import pytest

from tests.support.screens import seated
from tests.support.steps import LONG_GAME, doom, lose


async def at_once(world, *presses):
    taps = [player.user.press(message, label) for player, message, label in presses]
    toasts = [(await tap.answered(20)).text for tap in taps]
    await world.settle()
    return toasts


async def test_of_those_who_press_join_together_only_as_many_as_fit_are_seated(world):
    opener, *players = await asyncio.gather(*(world.player(f"Player {number}") for number in range(22)))
    lobby = await opener.ask("/new 24", world.group([opener, *players]))
    toasts = await at_once(world, *((player, lobby, "Join") for player in players))

    assert Counter(toast.partition(".")[0] for toast in toasts) == {
        "You are seated": 19,
        "All 20 seats are taken or kept": 2,
    }
    assert len(set(seated(lobby))) == 20


async def test_two_news_open_one_table_and_two_deals_deal_once(world):
    players, group = await world.club()
    for player in players:
        player.user.send(group, "/new")
    await world.settle()
    [lobby] = players[0].sees(group)
    await players[1].press(lobby, "Join")
    toasts = await at_once(world, *((player, lobby, "Deal") for player in players))

    assert toasts.count("That game has started already.") == 1
    assert [len(player.hands) for player in players] == [1, 1]


@pytest.mark.sqlite_only
async def test_a_double_tap_makes_one_move(world, stack):
    stack("7s 7d 7c Kc", "8s Qc Qd Jd")
    (anna, boris), _, _ = await world.game()
    for player, label in ((anna, "7♠"), (boris, "Take"), (anna, "7♦"), (anna, "Done")):
        first, second = await at_once(world, *[(player, player.hand, label)] * 2)
        assert first != second
    assert await world.db.moves() == ["0 attack 7s", "1 take", "0 attack 7d", "0 done"]


async def test_the_last_move_tapped_twice_counts_the_game_once(world, stack):
    doom(stack, 2, loser=1)
    (anna, boris), group, _ = await world.game()
    await anna.play("A♠")
    await at_once(world, *[(boris, boris.hand, "Take")] * 2)
    assert world.sandbox.sent[group.id] == 3
    assert "Boris: 1 of 1" in (await anna.ask("/duraks", group)).text


async def test_a_tap_sent_before_the_deadline_beats_its_time_out(world, stack):
    stack(*LONG_GAME[:2])
    (anna, _), _, _ = await world.game()
    await world.pass_time(25)
    tap = anna.user.press(anna.hand, "J♣")
    world.clock.advance(40)

    assert (await tap.answered(20)).text == "You played J♣"
    await world.pass_time(0)
    assert await world.db.moves() == ["0 attack Jc"]


async def test_play_again_pressed_twice_by_everyone_starts_one_game(world, stack):
    players, group = await world.club()
    result = await lose(world, stack, players, group, players[0])
    await at_once(world, *((p, message, "Play again") for p in players for message in (result, p.sees()[-1])))

    assert [len(player.hands) for player in players] == [1, 1]
    assert len(players[0].sees(group)) == 3, "the first game's board and result, and one new board"
