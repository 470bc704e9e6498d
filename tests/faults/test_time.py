"""A gap stops a player's time for as long as it lasts, and no longer. The host's wall clock plays no part."""

import asyncio
import math
import signal
import sys

import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.service.background.housekeeping import REPEATS_WITHIN
from tests.support.steps import LONG_GAME, assert_time_left, until_moves
from tests.support.turns import to_act

pytestmark = pytest.mark.sqlite_only

JUMPS = [10 * MINUTE, -HOUR, 40 * DAY]


async def fail_one_poll(world):
    failed = world.sandbox.faults.injected["502"]
    world.sandbox.faults.next("502", method="getUpdates")
    world.clock.game.check_wanted.set()  # Ends the poll that is waiting.
    await world.until(lambda: world.sandbox.faults.injected["502"] > failed)
    polls = world.sandbox.counts["getUpdates"]
    await world.until(lambda: world.sandbox.counts["getUpdates"] > polls and world.clock.game.running)


async def outage(world, player, seconds):
    world.sandbox.faults.outage = True
    world.clock.game.check_wanted.set()
    await world.until(lambda: not world.clock.game.running)
    world.clock.advance(seconds)
    world.sandbox.faults.outage = False
    await world.until(lambda: world.clock.game.running)


async def restart(world, player, seconds):
    await world.stop()
    world.clock.advance(seconds)
    await world.start()


async def flood_wait(world, player, seconds):
    world.sandbox.faults.retry_after = seconds
    world.sandbox.faults.next("429", chat=player.user.chat)
    player.user.send(player.user.chat, "/stats")
    await world.until(lambda: world.db.sql("""SELECT 1 FROM tables WHERE state LIKE '%"pauses":[[%'"""))
    await world.pass_time(seconds, settle=False)


async def test_a_502_now_and_then_does_not_restart_a_turn_of_a_day(world, stack):
    stack("6s 7d", "8s 9d")  # The defender has a choice, or that move would be made too.
    players, group = await world.club(admin=0)
    await players[0].say("/settings pace 24h", group)
    await world.deal(players, group)
    for _ in range(4):
        await world.pass_time(6 * HOUR - 15)
        await fail_one_poll(world)
    await assert_time_left(world, 60)


async def test_a_502_now_and_then_does_not_stop_pruning(world):
    await world.player()
    assert await world.db.sql("SELECT 1 FROM updates")
    for _ in range(4):
        await world.pass_time(REPEATS_WITHIN / 3)
        await fail_one_poll(world)

    async def pruned():
        return not await world.db.sql("SELECT 1 FROM updates")

    await world.until(pruned)


@pytest.mark.parametrize("jump", JUMPS)
@pytest.mark.parametrize("while_stopped", [False, True])
async def test_a_jump_of_the_wall_clock_changes_no_turn_and_closes_no_lobby(world, jump, while_stopped):
    players, _, _ = await world.game()
    lobby = await players[0].ask("/new", world.group(players))
    await world.pass_time(20)
    if while_stopped:
        await world.stop()
    world.clock.set_date(world.clock.date() + jump)
    if while_stopped:
        await world.start()
    await assert_time_left(world, 40)
    assert lobby.button("Join")


@pytest.mark.parametrize("while_stopped", [False, True])
async def test_a_computer_does_not_wait_for_a_wall_clock_that_was_set_back(stopped_world, stack, while_stopped):
    world = stopped_world
    stack(*LONG_GAME[:2], leader=1)
    await world.start(computer_pause=30)
    anna = await world.player()
    await anna.press(anna.sees()[0], "Play the computer")
    await anna.move()
    if while_stopped:
        await world.stop()
    world.clock.set_date(world.clock.date() - HOUR)
    if while_stopped:
        await world.start(computer_pause=30)
    await world.pass_time(31)
    await until_moves(world, 2)


@pytest.mark.parametrize("gap", [outage, restart, flood_wait])
@pytest.mark.parametrize(
    ("used", "lasts", "left"),
    [(25, 5, 35), (25, 600, 35), (48, 5, 12), (55, 600, 20)],
    ids=["short", "long", "short and late", "long and late"],
)
async def test_time_left_after_a_gap(world, gap, used, lasts, left):
    players, _, _ = await world.game()
    await world.pass_time(used)
    await gap(world, await to_act(players), lasts)
    await assert_time_left(world, left)


async def test_a_long_gap_leaves_the_whole_turn_if_that_is_under_twenty_seconds(stopped_world):
    world = stopped_world
    await world.start(turn_seconds=15)
    await world.game()
    await world.pass_time(10)
    await world.stop()
    world.clock.advance(600)
    await world.start(turn_seconds=15)
    await assert_time_left(world, 15)


async def test_a_turn_starts_only_when_its_hand_is_delivered(world, stack):
    stack(*LONG_GAME[:2])
    (anna, boris), _, _ = await world.game()
    world.sandbox.faults.next("5xx", math.inf, message=boris.hand)
    await anna.move()
    await world.until(lambda: world.sandbox.faults.injected["5xx"])
    await world.pass_time(40, settle=False)
    world.sandbox.faults.clear()
    await to_act([boris])
    await assert_time_left(world, 60)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
@pytest.mark.parametrize("mishap", ["frozen", "killed"])
@pytest.mark.slow
async def test_a_process_that_is_out_for_longer_than_the_turn_costs_nobody_the_turn(stopped_world, mishap):
    world = stopped_world
    async with world.process(turn_seconds=5) as bot:
        players, _, _ = await world.game()
        player = await to_act(players)
        if mishap == "frozen":
            bot.send(signal.SIGSTOP)
        else:
            await bot.kill()
        await asyncio.sleep(5.5)
        if mishap == "frozen":
            bot.send(signal.SIGCONT)
        else:
            await bot.start()
        await player.ask("/stats")
        await asyncio.sleep(0.5)
        assert await world.db.moves() == []
        await until_moves(world, 1)


@pytest.mark.slow
async def test_a_kill_does_not_give_back_the_time_that_was_used(stopped_world):
    world = stopped_world
    async with world.process() as bot:
        await world.game()
        [(dealt_at,)] = await world.db.sql("SELECT max(seen_at) FROM screens")
        await asyncio.sleep(4)
        await bot.kill()
    [(seconds,)] = await world.db.sql("SELECT seconds FROM game_clock")
    assert seconds - dealt_at > 2
    await world.start()
    await assert_time_left(world, 60 - (seconds - dealt_at))
