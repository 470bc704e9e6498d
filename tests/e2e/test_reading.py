"""What players and watchers read during a game."""

import asyncio
import re
import time

import pytest

from tests.support.screens import labelled, seated
from tests.support.simulated_time import simulated_world
from tests.support.steps import LONG_GAME, doom, lose
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only


async def test_the_hand_says_each_thing_once_and_ends_with_what_decides_the_move(world, stack):
    stack("6c 7s 7d Kc Kd", "Qs Qd Jd", "10s 8d Ac")
    (anna, boris, clara), _, _ = await world.game(3)
    await anna.play("6♣")
    await boris.play("Take")
    await clara.play("8♦")
    await anna.play("K♦")

    assert boris.hand.text.startswith("Friday club\nAll beaten.\n8♦ ← K♦\n")
    await anna.play("K♣")
    await clara.say("oops")
    assert boris.hand.text.splitlines()[-8:] == [
        "8♦ ← K♦",
        "",
        "💬 Clara: oops",
        "",
        "⚔️ Anna 2 · 🛡 You 4 · Clara 2",
        "K♣ ← ?",
        "Trump 9♥ · stock 0",
        "👉 Nothing to beat with. Press Take.",
    ]


async def test_tips_are_for_a_persons_first_two_games(world, stack):
    (anna, boris, clara), group = await world.club(3)
    for _ in range(2):
        await lose(world, stack, [anna, boris], group, boris)
    await lose(world, stack, [clara, boris], group, boris)
    stack(*LONG_GAME[:2])
    await world.deal([anna, clara], group)
    assert "Tap" not in anna.hand.text
    assert "Type here" in clara.hand.text

    await anna.play("6♠")
    assert "Type here" not in anna.hand.text
    assert "Tap a green card" in clara.hand.text
    await clara.play("8♠")
    await anna.play("8♣")
    assert clara.hand.text.endswith("👉 Beat 8♣ or take.")


async def test_the_seal_is_shown_by_rules_at_the_table_and_nowhere_else(world):
    (anna, _), group, board = await world.game()
    seals = [re.findall(r"seal: (\w{16})", (await anna.ask("/rules", chat)).text) for chat in (None, group)]

    assert seals[0] == seals[1] != []
    assert seals[0][0] not in board.text + anna.hand.text
    assert "seal" not in (await anna.ask("/rules classic")).text


@pytest.mark.parametrize("language", ["en", "ru", "uk"])
async def test_computers_of_one_level_have_distinct_names_with_no_digit(world, language):
    (anna, _), group = await world.club()
    lobby = await world.lobby([anna], group)
    await anna.add_computer(lobby, *["Strong"] * 5)
    await world.person(group.owner).say(f"/settings language {language}", group)

    assert len(set(seated(lobby))) == 6
    assert not re.search(r"\d", "".join(seated(lobby)))


async def test_throwers_with_nothing_to_add_are_told_that_the_defender_is_taking(world, stack):
    await world.stop()
    await world.start(throw_in_seconds=60)
    stack("7s Kc", "8d Ad Ac", "6d Qc")
    (anna, boris, clara), _, _ = await world.game(3)
    await anna.play("7♠")
    await boris.play("Take")

    assert ["Boris is taking" in player.hand.text for player in (anna, clara)] == [True, True]


async def test_namesakes_at_two_tables_are_told_apart_on_the_board(world, stack):
    stack(*LONG_GAME[:2])
    players = [await world.player(name) for name in ("Anna", "Boris", "Anna", "Dima")]
    group = await world.text_group(players)
    await world.deal(players[:2], group)
    board = await world.deal(players[2:], group)

    assert len(set(re.findall(r"Anna \(\d+\)", board.text))) == 2


async def test_a_vote_that_cancels_one_of_two_tables_names_it(world, stack):
    stack(*LONG_GAME[:2])
    players, group = await world.club(4)
    await world.deal(players[:2], group)
    board = await world.deal(players[2:], group)
    question = await players[0].ask("/cancel", group)
    if labelled(question, "Yes, end it"):
        await players[0].press(question, "Yes, end it")
    await world.settle()
    await players[1].press(board, "1: Cancel the game")

    [notice] = [message for message in players[0].sees(group) if "🗳" in message.text]
    assert "Table 1" in notice.text


async def test_the_board_is_the_last_message_when_a_game_begins(world, stack):
    players, group = await world.club(4)
    doom(stack, 2, loser=1)
    await world.deal(players[:2], group)
    lobby = await world.lobby(players[2:], group)
    await play(players[:2])
    await players[0].say("again!", group)
    await players[2].press(lobby, "Deal")

    assert labelled(group.messages[-1], "My cards")
    assert lobby.deleted


async def board_edits(folder, script):
    """When the board changed, in seconds from the script's start, and to what."""
    folder.mkdir()
    async with simulated_world(folder, group_rate=20) as world:
        players, _, board = await world.game(3, pictures=True)
        await asyncio.sleep(15)
        began, edits = time.monotonic(), []
        world.sandbox.listen(lambda _, it: it is board and edits.append((round(time.monotonic() - began), it.text)))
        for at, seat, label in script:
            await asyncio.sleep(began + at - time.monotonic())
            await players[seat].tap(players[seat].hand, label)
        await asyncio.sleep(15)
        return edits


async def test_the_board_changes_when_a_bout_ends_and_shows_how_it_went(tmp_path, stack):
    stack("7s 7d Kc", "8s 8d Ac Ad", "6c Qc")
    script = [(0, 0, "7♠"), (2, 1, "8♠"), (4, 0, "7♦"), (5, 2, "Done"), (6, 1, "8♦"), (8, 0, "Done")]
    [(at, text)] = await board_edits(tmp_path / "game", script)

    assert at == 8
    assert "All beaten.\n7♠ ← 8♠   7♦ ← 8♦" in text


async def test_inside_a_long_bout_the_board_catches_up_at_a_time_that_tells_no_card(tmp_path, stack):
    seen = []
    for third in ("7c Qc", "6c Qc"):
        stack("7s Kc", "8s Ac Ad", third)
        script = [(0, 0, "7♠"), (15, 2, third[0] + "♣"), (18, 1, "8♠")]
        seen.append(await board_edits(tmp_path / third[0], script))

    assert seen[0] == seen[1]
    assert [at for at, _ in seen[0]] == [13, 31]
