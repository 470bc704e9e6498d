"""A game in an inline message, through Telegram's limits, late edits, erasure, damage, restores and several workers."""

import asyncio
import math

import pytest

from bot.chat import api
from tests.faults.test_failing_calls import hurry_until
from tests.operating.serving import Listener
from tests.operating.test_restore import copy_out, erase, notices, put_back
from tests.operating.test_workers import balance, worker
from tests.support.inline import friends_in_a_chat, offer, start_a_game
from tests.support.screens import labels, seated
from tests.support.simulated_time import simulated_world
from tests.support.steps import LONG_GAME, doom
from tests.support.turns import play, press_a_move
from tests.support.waiting import until


def calls_to_unknown_chats(world):
    return [call for call in world.sandbox.calls if call.error and "chat not found" in call.error]


async def test_the_messages_of_one_chat_share_a_groups_pace(tmp_path):
    async with simulated_world(tmp_path, group_rate=20) as world:
        world.sandbox.botfather["supports_inline_queries"] = True
        players = await world.players(2)
        group = world.group(players, with_bot=False)
        world.sandbox.flood.enable()
        messages = [await offer(player, group) for player in players]
        for player, message in zip(players, messages, strict=True):
            await player.press(message, "Join")
        rules = [message.button("Rules").data for message in messages]
        for page in ["rules", "options", "computers"] * 20:
            for player, message, data in zip(players, messages, rules, strict=True):
                player.user.press_data(message, data.replace(" rules", f" {page}"))
            await asyncio.sleep(1.3)
        await world.settle()
        assert world.sandbox.counts["editMessageText"] > 20 and not world.sandbox.statuses[429]
        assert all("+ Easy" in labels(message) for message in messages)


@pytest.mark.sqlite_only
async def test_a_late_edit_of_the_last_game_does_not_stay_over_the_next_lobby(inline_world, stack, monkeypatch):
    world, faults = inline_world, inline_world.sandbox.faults
    anna, boris, chat = await friends_in_a_chat(world)
    stack(*LONG_GAME[:2])
    message = await start_a_game([anna, boris], chat)
    monkeypatch.setattr(api, "TIMEOUT", 1.0)
    faults.late_by = math.inf
    faults.next("late", message=message)
    await boris.resign()
    await world.until(lambda: faults.injected["late"])
    await anna.press(message, "Play again")
    assert len(seated(message)) == 2

    faults.late_by = 0
    await world.until(lambda: not seated(message))
    await hurry_until(world, lambda: seated(message))


@pytest.mark.sqlite_only
async def test_an_erasure_takes_the_name_off_the_board(inline_world, stack):
    anna, boris, chat = await friends_in_a_chat(inline_world)
    stack(*LONG_GAME[:2])
    message = await start_a_game([anna, boris], chat)
    assert "Boris" in message.text
    await erase(boris)
    await inline_world.settle()
    assert "Boris" not in message.text and anna.playing


@pytest.mark.sqlite_only
async def test_of_a_damaged_table_only_its_players_are_told(inline_world):
    inline_world.expected_errors.append("cannot be read")
    anna, boris, chat = await friends_in_a_chat(inline_world)
    await start_a_game([anna, boris], chat)
    await inline_world.db.sql("UPDATE tables SET state = state || 'x'")
    await (await press_a_move([anna, boris])).answered(20)
    await inline_world.settle()
    assert "damaged" in boris.sees()[-1].text and not calls_to_unknown_chats(inline_world)


@pytest.mark.sqlite_only
async def test_a_restore_closes_the_message_and_tells_the_players(inline_world):
    world, way = inline_world, ("sqlite3", "cp")
    anna, boris, chat = await friends_in_a_chat(world)
    message = await start_a_game([anna, boris], chat)
    await put_back(world, way, await copy_out(world, way))
    await world.until(lambda: notices(anna) and notices(boris) and not message.buttons)
    await world.settle()
    assert message.text == "This table is closed." and not calls_to_unknown_chats(world)


@pytest.mark.slow
@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
async def test_first_presses_on_two_workers_open_one_table_which_is_counted(stopped_world, stack):
    world, listeners = stopped_world, [Listener(), Listener()]
    world.sandbox.version = (10, 5)
    balance(world, listeners)
    doom(stack, 2, 1)
    async with worker(world, listeners[0]), worker(world, listeners[1]):
        anna, boris, chat = await friends_in_a_chat(world)
        message = await offer(anna, chat)
        await asyncio.gather(anna.tap(message, "Join"), boris.tap(message, "Join"))
        await until(lambda: len(seated(message)) == 2)
        second = seated(message)[1].split()[0]
        await anna.press(message, "Deal")
        await play([anna, boris])
        assert f"{second} is the durak" in message.text and len(await world.db.records()) == 1
