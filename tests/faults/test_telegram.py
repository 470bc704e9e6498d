"""Telegram fails, repeats itself, goes silent or is slow."""

import asyncio

import aiohttp
import pytest

from bot.chat import api
from bot.chat.inbound import intake
from tests.support.steps import assert_time_left, time_out, until_moves
from tests.support.turns import play, press_a_move, to_act


@pytest.mark.sqlite_only
@pytest.mark.parametrize("fault", ["429", "5xx", "drop", "lose"])
async def test_a_failed_call_of_any_kind_is_made_good(world, fault):
    players, group, board = await world.game(pictures=True)
    before = board.photo
    for method in ("getUpdates", "answerCallbackQuery", "editMessageText", "editMessageMedia"):
        world.sandbox.faults.next(fault, method=method)
    await play(players, 1)
    await world.settle()
    assert board.photo not in (None, before)
    await play(players, 2)
    await world.settle()
    assert world.sandbox.faults.injected[fault] == 4
    assert len(await world.db.moves()) == 3
    assert world.sandbox.sent[group.id] == 2


@pytest.mark.sqlite_only
async def test_a_send_that_timed_out_but_arrived_leaves_a_harmless_twin(stopped_world, monkeypatch):
    world = stopped_world
    await world.start()
    players = await world.players(2)
    lobby = await world.lobby(players, world.group(players))
    for player in players:
        world.sandbox.faults.next("hang", method="sendMessage", chat=player.user.chat)
    monkeypatch.setattr(api, "TIMEOUT", 1.0)
    await players[0].tap(lobby, "Deal")
    await world.until(lambda: all(len(player.hands) > 1 for player in players))
    await world.settle()

    player = await to_act(players)
    twin, button = player.hands[0], player.whole_move
    await player.tap(twin, button)
    await player.tap(twin, button)
    await world.settle()
    await play(players, 1)
    assert len(await world.db.moves()) == 2


async def test_a_repeated_update_is_applied_once(world):
    players = await world.players(2)
    lobby = await world.lobby(players, world.group(players))
    await players[0].tap(lobby, "Add computer")
    await world.settle()
    answers = world.sandbox.counts["answerCallbackQuery"]
    world.sandbox.faults.next("repeat")
    await players[0].tap(lobby, "Easy")
    await players[1].ask("/help")
    await world.settle()
    assert world.sandbox.counts["answerCallbackQuery"] > answers
    assert len(await world.db.seats()) == 3


@pytest.mark.sqlite_only
@pytest.mark.parametrize("fault", ["reorder", "restart_ids", "unparsable"])
async def test_disordered_updates_cost_no_move(world, fault):
    players, _, _ = await world.game(pictures=True)
    for _ in range(3):
        await world.settle()
        world.sandbox.faults.next(fault)
        await play(players, 1)
    await world.settle()
    assert world.sandbox.faults.injected[fault] == 3
    assert len(await world.db.moves()) == 3


async def test_a_new_update_is_not_mistaken_for_an_old_one_with_its_id(world):
    players, _, _ = await world.game(pictures=True)
    await world.stop()
    world.sandbox.updates._next_id -= 3
    await world.start()
    await play(players, 3)
    assert len(await world.db.moves()) == 3


async def test_an_outage_of_ten_minutes_costs_no_time(world):
    await world.game(pictures=True)
    await world.pass_time(25)
    world.sandbox.faults.outage = True
    world.sandbox.updates.interrupt()
    await world.until(lambda: not world.clock.game.running)
    await world.pass_time(600, settle=False)
    assert await world.db.moves() == []
    world.sandbox.faults.outage = False
    await assert_time_left(world, 35)


@pytest.mark.sqlite_only
async def test_a_restart_costs_no_time(world):
    await world.game(pictures=True)
    await world.pass_time(25)
    await world.stop()
    world.clock.advance(600)
    await world.start()
    await assert_time_left(world, 35)


async def test_a_tap_that_waited_out_an_outage_comes_before_the_time_out(world):
    players, _, _ = await world.game(pictures=True)
    await world.pass_time(25)
    world.sandbox.faults.outage = True
    tap = await press_a_move(players)
    await world.pass_time(100, settle=False)
    world.sandbox.faults.outage = False
    await tap.answered(20)
    await world.settle()
    assert len(await world.db.moves()) == 1
    assert not any(seat["timeouts"] for seat in await world.db.seats())


@pytest.mark.sqlite_only
async def test_clocks_run_out_although_telegram_holds_a_repeated_poll_for_three_seconds(stopped_world):
    world = stopped_world
    world.clock.speed = 10
    await world.start(turn_seconds=1000)
    await world.game(pictures=True)
    world.sandbox.faults.slow(0.31, method="getUpdates")
    await world.settle()
    await time_out(world, 1001, settle=False)
    assert await world.db.moves()


@pytest.mark.sqlite_only
async def test_a_slow_chat_delays_no_other(world):
    players, group, _ = await world.game(pictures=True)
    stranger = await world.player("Zoya")
    slow_group = world.group([stranger])
    for chat in (group, slow_group, stranger.user.chat):
        world.sandbox.faults.slow(600, chat=chat)
    stranger.user.send(stranger.user.chat, "/help")
    stranger.user.send(slow_group, "/settings deck 52")  # This one needs Telegram's word on who is an admin.
    await play(players, 3)
    await until_moves(world, 3)
    assert not stranger.sees(slow_group)


@pytest.mark.sqlite_only
async def test_a_second_poller_is_named_in_the_log_once(world, caplog):
    world.expected_errors.append("Another program is polling")
    async with aiohttp.ClientSession() as rival:

        async def interrupted_thrice():
            await rival.get(f"{world.sandbox.url}/bot{world.sandbox.token}/getUpdates")
            return world.sandbox.statuses[409] >= 3

        await world.until(interrupted_thrice)
    assert (await world.player()).sees()
    assert caplog.text.count("Another program is polling") == 1


async def test_updates_that_wait_for_telegram_are_confirmed_and_survive_a_restart_in_order(world, monkeypatch):
    async def never(*_):
        await asyncio.Event().wait()

    [admin] = await world.players(1)
    group = world.group([admin], admins=[admin])
    with monkeypatch.context() as patch:
        patch.setattr(intake, "member_status", never)
        admin.user.send(group, "/settings deck 52")
        admin.user.send(group, "/new")
        await world.until(lambda: not world.sandbox.updates.pending())
        assert not admin.sees(group)
        await world.stop()
    await world.start()
    await world.until(lambda: any("Who is in" in m.text and "52 cards" in m.text for m in admin.sees(group)))

    async def nothing_parked():
        return not await world.db.sql("SELECT 1 FROM parked")

    await world.until(nothing_parked)


@pytest.mark.sqlite_only
async def test_a_command_whose_handler_fails_is_told_so(world, monkeypatch):
    def broken(*_):
        raise RuntimeError("a bug")

    world.expected_errors.append("a bug")
    anna = await world.player()
    monkeypatch.setattr("bot.service.people.texts.FixedText", broken)
    assert "went wrong" in (await anna.ask("/help")).text
    assert "Durak" in (await anna.ask("/rules")).text
