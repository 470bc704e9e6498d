"""Telegram's flood limits, on a clock that runs fast."""

import pytest

from bot.chat.outbound.budget import Budget
from bot.chat.outbound.sender import REPAINTS_A_SECOND
from bot.tools.sandbox.errors import ApiError
from bot.tools.sandbox.flood import Flood
from tests.support.player import Player
from tests.support.steps import assert_time_left
from tests.support.turns import play, press_a_move, to_act

pytestmark = pytest.mark.sqlite_only

LONG_TURN = 3599
"""From an hour up, moves would be made for the players."""
DEFAULT_RATES = {"group_rate": 20, "private_rate": 60}


@pytest.fixture
async def fast_world(stopped_world):
    stopped_world.clock.speed = 50
    stopped_world.sandbox.flood.enable()
    await stopped_world.start(turn_seconds=LONG_TURN, **DEFAULT_RATES)
    return stopped_world


@pytest.mark.slow
async def test_six_playing_as_fast_as_they_can_draw_no_429_even_across_a_restart(fast_world):
    world = fast_world
    players, _, _ = await world.game(6, "/new perevodnoy", pictures=True)
    await play(players, 40, how=Player.move_at_random)
    await world.stop()
    await world.start(turn_seconds=LONG_TURN, **DEFAULT_RATES)
    await play(players, how=Player.move_at_random)
    assert len(await world.db.records()) == 1
    assert world.sandbox.statuses[429] == 0


@pytest.mark.slow
async def test_a_game_goes_on_when_private_chats_are_cut_without_notice(fast_world):
    world = fast_world
    players, _, _ = await world.game(pictures=True)
    world.sandbox.flood.private = 20
    world.sandbox.faults.next("429", chat=players[0].user.chat)
    moves = []

    async def turn(player):
        moves.append("Nothing to add" not in player.hand.text)  # At so slow a pace Done is asked for even then.
        await player.move()

    while sum(moves) < 24:
        await play(players, 1, how=turn)
    assert len(await world.db.moves()) == 24
    assert world.sandbox.statuses[429] >= 1


@pytest.mark.parametrize(("chat", "rate", "limit", "refusals"), [(-1, 20, 20, 0), (1, 60, 60, 0), (1, 60, 20, 2)])
def test_a_sender_that_never_rests_keeps_to_the_limit_or_soon_learns_it(chat, rate, limit, refusals):
    now, sent, refused = 0.0, 0, 0
    flood, budget = Flood(lambda: now), Budget(rate, busy_until=float("-inf"))
    flood.enable()
    flood.private = limit
    while now < 600:
        now += max(budget.waits(now).at_the_pace, 0)
        budget.spend(now)
        try:
            flood.spend(chat)
            sent += 1
        except ApiError as error:
            budget.slow_down(now, error.parameters["retry_after"])
            refused += 1
    assert refused == refusals
    assert sent > 0.8 * limit * 10


async def test_a_flood_wait_holds_only_its_own_chat_and_costs_no_turn(world):
    players = await world.players(2)
    lobby = await world.lobby(players, group := world.group(players))
    for player in players:
        world.sandbox.faults.next("429", 1000, chat=player.user.chat)
    await players[0].tap(lobby, "Deal")
    await world.until(lambda: group.messages[-1].photo and world.sandbox.statuses[429] >= 2)
    await world.pass_time(600, settle=False)
    assert await world.db.moves() == []
    world.sandbox.faults.clear()
    await assert_time_left(world, 60)


async def test_a_flood_wait_drawn_by_another_message_costs_no_turn_either(world):
    players, _, _ = await world.game(pictures=True)
    player = await to_act(players)
    world.sandbox.faults.retry_after = 600
    world.sandbox.faults.next("429", chat=player.user.chat)
    player.user.send(player.user.chat, "/help")
    await world.until(lambda: world.sandbox.statuses[429])
    await world.until(lambda: world.db.sql("""SELECT 1 FROM tables WHERE state LIKE '%"pauses":[[%'"""))
    await world.pass_time(300, settle=False)
    assert await world.db.moves() == []
    await world.pass_time(300, settle=False)
    await assert_time_left(world, 60)


async def test_edits_that_wait_for_the_budget_merge_into_one(stopped_world):
    world = stopped_world
    await world.start(group_rate=1, turn_seconds=LONG_TURN)
    players = await world.players(2)
    group = world.group(players)
    await world.lobby(players, group)
    players[0].user.send(group, "/deal")  # The edit that shows Deal waits too.
    await world.until(lambda: all(player.playing for player in players))
    await play(players, 5)
    assert len(world.writes(group)) == 1

    await world.stop()
    await world.start()
    await world.settle()
    assert [call.method for call in world.writes(group)] == ["sendMessage", "sendPhoto", "deleteMessage"]


async def test_repainting_after_a_start_is_spread_out_with_those_who_must_act_first(world, monkeypatch):
    tables = [(await world.game(3, pictures=True))[0] for _ in range(3)]
    for method in ("editMessageText", "editMessageMedia"):
        world.sandbox.faults.next("drop", 1000, method=method)
    for players in tables:
        await (await press_a_move(players)).answered(20)
    await world.stop()
    world.sandbox.faults.clear()

    # Time stands still but for these steps, so the order owes nothing to the machine's speed.
    ticks = world.clock.ticks()
    monkeypatch.setattr(world.clock, "ticks", lambda: ticks)
    seen = len(world.sandbox.calls)
    await world.start(group_rate=1e30, private_rate=1e30)

    def repainted():
        return [call.params["chat_id"] for call in world.sandbox.calls[seen:] if call.method.startswith("edit")]

    for count in (1, 2, 3):
        await world.until(lambda count=count: len(repainted()) >= count)
        assert len(repainted()) == count
        first = repainted()
        ticks += 1.01 / REPAINTS_A_SECOND
    ticks += 1
    await world.settle()
    assert set(first) == {(await to_act(players)).id for players in tables}
    assert len(repainted()) == 12
