"""The database is locked, or its rows are damaged."""

import asyncio
import gc
import json

import pytest

from bot.chat.outbound.state import Screen
from bot.model.table import Table
from bot.storage.queries import outbox
from tests.support.screens import PILES, newest, shows_a_game, table_of
from tests.support.turns import play, press_a_move


@pytest.mark.sqlite_only
async def test_on_a_locked_database_a_tap_waits_and_then_counts_once(world, caplog):
    world.expected_errors.append("The database is unavailable")
    players, _, _ = await world.game(pictures=True)
    await world.pass_time(25)
    async with world.db.locked():
        tap = await press_a_move(players)
        await world.until(lambda: "unavailable" in caplog.text)
        world.clock.advance(100)
        assert tap.answer is None
        assert world.sandbox.updates.pending()
    await tap.answered(20)
    await world.settle()
    assert len(await world.db.moves()) == 1
    assert not any(seat["timeouts"] for seat in await world.db.seats())


def cut_short(state):
    return state[: len(state) // 2]


def with_an_illegal_move(state):
    table = json.loads(state)
    table["game"]["moves"] = ["0 take"]
    return json.dumps(table)


def of_another_shape(state):
    table = json.loads(state)
    table["game"] = {"moves": 7}
    return json.dumps(table)


async def two_games(world):
    """The players at a table to be damaged, its id and state, and the players at another."""
    unlucky, group, _ = await world.game(pictures=True)
    lucky, _, _ = await world.game(pictures=True)
    [(id_, state)] = await world.db.sql("SELECT id, state FROM tables WHERE chat = :chat", chat=group.id)
    world.expected_errors.append(f"Table {id_} cannot be read")
    return unlucky, id_, state, lucky


async def assert_set_aside(world, id_, unlucky, lucky):
    await world.until(lambda: all("damaged" in player.sees()[-1].text for player in unlucky))
    assert await world.db.sql("SELECT id FROM set_aside") == [(id_,)]
    await play(lucky, 2)
    assert len(await world.db.moves()) == 2


@pytest.mark.parametrize(
    ("damage", "found_by"), [(cut_short, "tap"), (with_an_illegal_move, "clock"), (of_another_shape, "start")]
)
async def test_a_damaged_game_is_set_aside_and_stops_no_other(world, damage, found_by):
    unlucky, id_, state, lucky = await two_games(world)
    await world.db.sql("UPDATE tables SET state = :state WHERE id = :id", state=damage(state), id=id_)
    if found_by == "tap":
        await press_a_move(unlucky)
    elif found_by == "clock":
        await world.pass_time(25, settle=False)
    else:
        await world.stop()
        await world.db.sql("UPDATE screens SET shown = 0")
        await world.start()
    await assert_set_aside(world, id_, unlucky, lucky)


@pytest.mark.parametrize("unlucky", [0, 1])
async def test_a_damaged_game_leaves_the_board_that_it_shared(world, unlucky):
    world.expected_errors.append("cannot be read")
    players, group, _ = await world.game(7)
    by_number = sorted((player.hand for player in players), key=lambda hand: hand.text)
    ids = list(dict.fromkeys(map(table_of, by_number)))
    await world.db.sql("UPDATE tables SET state = state || 'x' WHERE id = :id", id=ids[unlucky])
    await (await press_a_move([each for each in players if table_of(each.hand) == ids[unlucky]])).answered(20)
    await world.settle()

    board = newest(group, lambda message: shows_a_game(message) and table_of(message) == ids[1 - unlucky])
    assert board
    assert len(PILES.findall(board.text)) == 1


@pytest.mark.sqlite_only
async def test_a_row_that_is_not_even_text_is_no_outage(world):
    unlucky, id_, _, lucky = await two_games(world)
    await world.db.sql("UPDATE tables SET state = CAST(x'7bfffe' AS TEXT) WHERE id = :id", id=id_)
    await press_a_move(unlucky)
    await assert_set_aside(world, id_, unlucky, lucky)


async def test_damaged_bookkeeping_stops_no_game(world):
    world.expected_errors.append("cannot be read")
    players, group, _ = await world.game(pictures=True)
    await world.stop()
    await world.db.sql("UPDATE screens SET messages = '{', shown = 0")
    await world.db.sql("UPDATE groups SET state = '{'")
    await world.db.sql("INSERT INTO replies (chat, shard, body) VALUES (:chat, 0, '{')", chat=players[0].id)
    await world.start()
    await world.settle()
    await play(players, 2)
    assert (await players[0].ask("/table", group)).photo


async def test_neither_rows_nor_memory_grow_with_finished_games(world):
    players, _, _ = await world.game(pictures=True)
    [(id_,)] = await world.db.sql("SELECT id FROM tables")

    def in_memory():
        gc.collect()
        objects = gc.get_objects()
        return [o for o in objects if (type(o) is Table and o.id == id_) or (type(o) is Screen and o.table_id == id_)]

    assert in_memory()
    await players[0].resign()
    await world.settle()

    async def swept():
        await world.pass_time(1000, settle=False)
        counts = [await world.db.sql(f"SELECT count(*) FROM {name}") for name in ("tables", "screens", "updates")]
        return counts == [[(0,)]] * 3

    await world.until(swept)
    await world.until(lambda: not in_memory())
    assert len(await world.db.records()) == 1


@pytest.mark.sqlite_only
async def test_a_second_table_may_reach_a_chat_while_the_first_ones_messages_are_being_read(world, monkeypatch):
    players = await world.players(2)
    lobbies = [await world.lobby(players, world.group(players)) for _ in range(2)]
    await world.settle()
    await world.stop()
    await world.start()
    read, reading, go_on = outbox.screens_in, asyncio.Event(), asyncio.Event()

    async def slow_read(sql, chat):
        if chat == players[1].id:
            reading.set()
            await go_on.wait()
        return await read(sql, chat)

    monkeypatch.setattr(outbox, "screens_in", slow_read)
    await players[0].tap(lobbies[0], "Deal")
    await world.until(reading.is_set)
    await players[0].tap(lobbies[1], "Deal")
    go_on.set()
    await world.until(lambda: len(players[1].hands) == 2)


async def test_a_reply_never_gets_the_id_of_an_earlier_one(stopped_world):
    world = stopped_world
    await world.start()
    await world.stop()
    add = "INSERT INTO replies (chat, shard, body) VALUES (1, 1, '') RETURNING id"
    first = await world.db.sql(add)
    await world.db.sql("DELETE FROM replies")
    assert await world.db.sql(add) != first


async def test_a_table_set_aside_is_announced_in_its_group_and_goes_when_a_player_erases_themselves(world):
    world.expected_errors.append("cannot be read")
    players, group, _ = await world.game(pictures=True)
    await world.db.sql("UPDATE tables SET state = state || 'x'")
    await (await press_a_move(players)).answered(20)
    await world.settle()
    assert "damaged" in players[0].sees(group)[-1].text
    assert await world.db.sql("SELECT 1 FROM set_aside")
    privacy = await players[1].ask("/privacy")
    await players[1].tap(privacy, "Erase my data")
    await players[1].tap(privacy, "Yes, erase")
    assert not await world.db.sql("SELECT 1 FROM set_aside")
