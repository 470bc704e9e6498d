"""The real process: killed, stopped, doubled, and short of disk."""

import re
import resource
import signal
import sys

import pytest

from tests.support.steps import until_moves
from tests.support.turns import play, press_a_move

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def world(stopped_world):
    return stopped_world


@pytest.mark.slow
async def test_a_lobby_survives_a_kill_and_its_unconfirmed_tap_is_not_applied_twice(world, monkeypatch):
    async with world.process() as bot:
        players = await world.players(2)
        lobby = await world.lobby(players, world.group(players))
        await players[0].tap(lobby, "Add computer")
        await world.settle()
        with monkeypatch.context() as deaf:
            deaf.setattr(world.sandbox.updates, "_confirm", lambda offset: None)
            await players[0].tap(lobby, "Easy")
            await bot.kill()
        assert world.sandbox.updates.pending()

        await bot.start()
        await world.settle()
        assert len(await world.db.seats()) == 3
        assert "Easy" in lobby.text


async def test_a_kill_in_mid_game_loses_no_tap_and_doubles_none(world):
    async with world.process() as bot:
        players, _, _ = await world.game(pictures=True)  # Two, so that every tap is a move.
        await play(players, 3)
        await world.settle()
        hands = [player.hand for player in players]

        world.sandbox.faults.next("drop", 1000, method="editMessageText")
        await (await press_a_move(players)).answered(20)
        await bot.kill()  # Answered, and shown to nobody.
        assert len(await world.db.moves()) == 4
        world.sandbox.faults.clear()
        await bot.start()
        await world.settle()

        await bot.kill()
        tap = await press_a_move(players)  # Made while nobody was listening.
        await bot.start()
        await tap.answered(20)
        await world.settle()
        await play(players, 3)
        assert len(await world.db.moves()) == 8
        assert [player.hands for player in players] == [[hand] for hand in hands]


async def test_sigterm_finishes_what_is_in_flight_and_waits_for_no_silent_chat(world):
    async with world.process() as bot:
        players, group, _ = await world.game(pictures=True)
        world.sandbox.faults.next("hang", chat=group)
        world.sandbox.faults.slow(0.2, method="answerCallbackQuery")
        tap = await press_a_move(players)
        await until_moves(world, 1)
        assert await bot.stop() == 0
        assert await tap.answered(20)
        assert bot.log.endswith("Stopped.\n")
        assert "Traceback" not in bot.log


@pytest.mark.slow
async def test_sigterm_stops_a_bot_that_never_reached_telegram(world):
    world.sandbox.faults.outage = True
    bot = world.process()
    bot.launch()
    try:
        await world.until(lambda: "did not get through" in bot.log, timeout=60)
        bot.send(signal.SIGTERM)
        assert await bot.wait() == 0
    finally:
        await bot.kill()


@pytest.mark.slow
async def test_a_revoked_token_ends_the_process_with_a_clear_message(world):
    async with world.process() as bot:
        world.sandbox.revoke_token()
        assert await bot.wait() == 1
        assert "DURAK_TOKEN" in bot.log.splitlines()[-1]
        assert "Traceback" not in bot.log


@pytest.mark.slow
async def test_a_second_process_on_the_same_file_ends_and_the_first_goes_on(world):
    await world.start()
    second = world.process()
    second.launch()
    try:
        assert await second.wait(60) == 1
    finally:
        await second.kill()
    [line] = second.log.splitlines()
    assert "Another durak-bot is using" in line
    assert (await world.player()).sees()


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
@pytest.mark.slow
async def test_on_a_full_disk_a_tap_waits_and_then_counts_once(world):
    async with world.process() as bot:
        players, _, _ = await world.game(pictures=True)
        roomy = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
        log_only = bot.log_file.stat().st_size + 4000
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (log_only, roomy[1]))
        tap = await press_a_move(players)
        await world.until(lambda: "unavailable" in bot.log)
        assert tap.answer is None
        assert world.sandbox.updates.pending()

        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, roomy)
        await tap.answered(20)
        await world.settle()
        assert len(await world.db.moves()) == 1


BOT_WITH_A_TALKATIVE_BUG = """
import os
from bot.cli import main
from bot.model.play import turns

def move(table, *_):
    raise RuntimeError(vars(table.game), os.environ["DURAK_TOKEN"])

turns.move = move
main()
"""


async def test_logs_hold_no_token_and_no_card_even_at_debug_level_and_in_tracebacks(world):
    command = (sys.executable, "-c", BOT_WITH_A_TALKATIVE_BUG)
    async with world.process(command=command, log_level="debug") as bot:
        for fault in ("5xx", "drop", "429"):
            world.sandbox.faults.next(fault, method="sendPhoto")
        players, _, _ = await world.game(pictures=True)
        answer = await (await press_a_move(players)).answered(20)
        await world.settle()
        assert await bot.stop() == 0
    assert "went wrong" in answer.text
    assert "Traceback" in bot.log
    assert "DEBUG" in bot.log
    assert world.sandbox.token.partition(":")[2] not in bot.log
    for card in players[0].cards + players[1].cards:
        assert card not in bot.log
        assert not re.search(rf"\b{card.translate(str.maketrans('♠♥♦♣', 'shdc'))}\b", bot.log)
