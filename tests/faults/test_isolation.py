"""What one chat does or suffers delays no other, and starves nothing in its own."""

import asyncio
import math
from itertools import pairwise

import pytest
from sqlalchemy import event
from sqlalchemy.engine import Engine

from bot.chat.inbound import intake, telegram_calls
from bot.model.venue_id import GroupVenue
from bot.service.actor import Actor
from bot.service.people import history
from tests.support.screens import is_move, seated
from tests.support.steps import LONG_GAME, until_moves
from tests.support.turns import play, press_a_move, to_act
from tests.support.waiting import PATIENCE

pytestmark = pytest.mark.sqlite_only


def crowd_in(world, group, count):
    crowd = [world.sandbox.add_user(f"Onlooker {number}") for number in range(count)]
    group.statuses.update({user.id: "member" for user in crowd})
    return crowd


async def toasts(taps):
    return [(await tap.answered(PATIENCE)).text for tap in taps]


@pytest.fixture
def endless_look_ups(monkeypatch):
    """The bot waits for a look-up for longer than any test, so whatever waits behind one never happens."""
    monkeypatch.setattr(intake, "LOOKUPS_WITHIN", 1000.0)
    monkeypatch.setattr(telegram_calls, "_TIMEOUT", 1000.0)


async def test_a_crowd_is_told_too_busy_while_the_seated_and_other_chats_go_on(stopped_world, monkeypatch):
    world = stopped_world
    await world.start(user_rate=240)
    players, group, board = await world.game()
    others, elsewhere = await world.club()
    lobby = await others[0].ask("/new", elsewhere)
    player = await to_act(players)
    ticks = world.clock.ticks()
    monkeypatch.setattr(world.clock, "ticks", lambda: ticks)  # So that the crowd's share does not refill.

    taps = [user.press(board, "My cards") for user in crowd_in(world, group, 200)]
    move = player.user.press(player.hand, player.whole_move)
    cards = player.user.press(board, "My cards")
    join = others[1].user.press(lobby, "Join")
    assert sum("too busy" in toast for toast in await toasts(taps)) >= 140
    assert (await toasts([move, join]))[1] == "You are seated."
    assert is_move(move)
    assert (await cards.answered(PATIENCE)).url


async def test_a_crowd_shares_commits(world):
    _, group, board = await world.game()
    commits = []
    event.listen(Engine, "commit", count := commits.append)
    try:
        await toasts([user.press(board, "My cards") for user in crowd_in(world, group, 300)])
    finally:
        event.remove(Engine, "commit", count)
    assert len(commits) < 30


async def test_a_crowd_whose_look_ups_hang_holds_no_other_chat_and_no_join(world, endless_look_ups):
    (anna, boris), group = await world.club()
    lobby = await world.lobby([anna], group)
    others, _, _ = await world.game()
    world.sandbox.faults.next("stall", math.inf, method="getChatMember", chat=group)
    waiting = [user.press(lobby, "Rules") for user in crowd_in(world, group, 50) for _ in range(3)]

    await boris.tap(lobby, "Join")
    await world.until(lambda: seated(lobby) == ["Anna", "Boris"])
    await play(others, 2)
    assert not any(tap.answer for tap in waiting)


async def test_hanging_look_ups_hold_no_other_chats_clock(world, endless_look_ups):
    (anna, boris), group = await world.club()
    lobby = await world.lobby([anna], group)
    await world.game()
    world.sandbox.faults.next("stall", math.inf, method="getChatMember", chat=group)
    for _ in range(5):
        boris.user.press(lobby, "Rules")
    await world.until(lambda: world.sandbox.faults.injected["stall"])
    await world.pass_time(61, settle=False)
    await until_moves(world, 1)


async def test_a_hanging_look_up_does_not_hold_the_same_persons_move(world, endless_look_ups):
    players, group, _ = await world.game(3)
    player = await to_act(players)
    world.sandbox.faults.next("stall", math.inf, method="getChatMember", chat=group)
    player.user.send(group, "/settings deck 52")
    await world.until(lambda: world.sandbox.faults.injected["stall"])
    await player.tap(player.hand, player.whole_move)
    assert len(await world.db.moves()) == 1


async def test_a_look_up_that_never_ends_is_given_up_and_the_person_is_told(world, monkeypatch):
    monkeypatch.setattr(intake, "LOOKUPS_WITHIN", 0.1)
    (anna, boris), group = await world.club()
    lobby = await world.lobby([anna], group)
    world.sandbox.faults.next("stall", math.inf, method="getChatMember")
    assert "try again" in await boris.press(lobby, "Rules")


async def test_a_tap_that_fails_after_its_look_up_is_not_tried_for_ever(world, monkeypatch):
    (anna, boris), group = await world.club()
    lobby = await world.lobby([anna], group)
    world.expected_errors.append("failed, and changed nothing")
    monkeypatch.setattr(Actor, "is_admin", lambda self, group: self.status(group, self.id) and 1 / 0)
    assert "went wrong" in (await boris.tap(lobby, "Rules")).text
    assert not await world.db.parked()


async def test_counts_that_take_for_ever_hold_no_move_no_board_and_no_other_chats_count(world, monkeypatch):
    players, group, board = await world.game()
    begun, finish, count = [], asyncio.Event(), history.durak_counts

    async def slowly(sql, of, *rest):
        if of == GroupVenue(group.id):
            begun.append(of)
            await finish.wait()
        return await count(sql, of, *rest)

    monkeypatch.setattr(history, "durak_counts", slowly)
    for _ in range(40):
        players[0].user.send(group, "/duraks")
    await world.until(lambda: begun)
    dealt = board.text
    await play(players, 1)
    await world.until(lambda: board.text != dealt)
    assert "No games" in (await players[1].ask("/duraks")).text
    assert len(begun) == 1

    finish.set()
    await world.settle()
    assert "No games" in group.messages[-1].text


@pytest.mark.slow
async def test_hundreds_of_hanging_sends_leave_a_connection_for_everyone_else(world):
    players, _, _ = await world.game()
    world.sandbox.faults.next("stall", 300, method="sendMessage")
    for number in range(300):
        world.sandbox.add_user(f"Newcomer {number}").start()
    await world.until(lambda: world.sandbox.faults.injected["stall"] == 300)
    await (await press_a_move(players)).answered(PATIENCE)
    await play(players, 1)


@pytest.fixture
async def limited_world(stopped_world):
    """A group has Telegram's limits, on a clock that runs fast."""
    world = stopped_world
    world.clock.speed = 10
    world.sandbox.flood.enable()
    world.sandbox.flood.private = None
    world.sandbox.answer_window = 15
    await world.start(group_rate=20, turn_seconds=10**6)
    return world


@pytest.mark.slow
async def test_the_board_keeps_moving_while_four_press_my_cards_again_and_again(limited_world, stack):
    world = limited_world
    stack(*LONG_GAME, "6h 7h 8h Qs Qd Qc", stock="Ks Kd Kc As Ad Ac 10h Jh Qh Kh Ah 9h")
    players, _, board = await world.game(4)
    began = world.clock.ticks()
    drawn_at, taps = [began], []

    def watch(change, message):
        if message is board:
            drawn_at.append(world.clock.ticks())

    async def keep_pressing():
        for player in players * 1000:
            taps.append(player.user.press(board, "My cards"))
            await world.clock.sleep(2)

    world.sandbox.listen(watch)
    pressing = asyncio.create_task(keep_pressing())
    try:
        while world.clock.ticks() < began + 70:
            await play(players, 1)
            await world.clock.sleep(4)
    finally:
        pressing.cancel()
    gaps = [later - earlier for earlier, later in pairwise([*drawn_at, world.clock.ticks()])]
    assert max(gaps) < 40
    assert all([(await tap.answered(PATIENCE)).url for tap in taps])
    assert world.sandbox.statuses[429] == 0
