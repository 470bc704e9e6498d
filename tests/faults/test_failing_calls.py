"""Calls that keep failing, are held, land late, or are refused in unknown words; and chats that are not served."""

import logging
import math
from itertools import pairwise

import pytest

from bot.chat import api
from bot.chat.outbound import chat_queue
from bot.chat.outbound.outcomes import SET_ASIDE_AFTER
from bot.clock import HOUR
from bot.tools.sandbox.errors import ApiError
from tests.support.screens import results_in, seated
from tests.support.steps import LONG_GAME, doom, lose
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only


def warnings(caplog):
    return [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING]


async def hurry_until(world, predicate, step=2):
    """Let time pass in small steps, so that every retry is made."""

    async def happened():
        if not (outcome := predicate()):
            await world.pass_time(step, settle=False)
        return outcome

    await world.until(happened)


async def hurry(world, seconds, step=2):
    end = world.clock.game.now() + seconds
    await hurry_until(world, lambda: world.clock.game.now() > end, step)


@pytest.mark.parametrize("fault", ["5xx", "502", "drop", "stall"])
async def test_a_hand_whose_edits_always_fail_makes_its_player_away_and_is_logged_once(
    world, stack, caplog, monkeypatch, fault
):
    stack(*LONG_GAME[:2])
    (anna, boris), _, board = await world.game()
    if fault == "stall":
        monkeypatch.setattr(api, "TIMEOUT", 0.5)
    world.sandbox.faults.next(fault, math.inf, message=boris.hand)
    await anna.move()
    await world.until(lambda: world.sandbox.faults.injected[fault])
    await world.pass_time(SET_ASIDE_AFTER + 1, settle=False)
    await world.until(lambda: "Boris 6 (stand-in)" in board.text or anna.choices)
    assert "stand-in" in anna.hand.text

    failed = world.sandbox.faults.injected[fault]
    await hurry_until(world, lambda: world.sandbox.faults.injected[fault] > failed + 1)
    assert len([line for line in warnings(caplog) if "keeps failing" in line]) == 1


async def test_a_reply_that_always_fails_lets_later_ones_pass_and_is_given_up(world, stack, caplog):
    players, group = await world.club()
    anna = players[0]
    await lose(world, stack, players, group, anna)
    world.sandbox.faults.next("5xx", math.inf, method="sendDocument")
    anna.user.send(anna.user.chat, "/record")
    await world.until(lambda: world.sandbox.faults.injected["5xx"])
    assert "How to play" in (await anna.ask("/help")).text

    await world.pass_time(SET_ASIDE_AFTER + 1, settle=False)
    await world.settle()
    [line] = warnings(caplog)
    assert "given up" in line


def test_the_bot_waits_far_longer_than_the_eight_seconds_for_which_telegram_may_hold_a_call():
    assert api.TIMEOUT >= 3 * 8


async def test_a_held_call_is_not_sent_twice_and_slows_the_chat_down(stopped_world):
    world = stopped_world
    world.clock.speed = 10
    await world.start(private_rate=60)
    anna = await world.player()
    world.sandbox.flood.hold, world.sandbox.faults.retry_after = 8, math.ceil(chat_queue.HELD_AFTER + 0.1)
    world.sandbox.faults.next("429", chat=anna.user.chat)
    await anna.ask("/help")
    seen = len(world.sandbox.calls)
    for command in ("/rules", "/stats", "/privacy", "/settings", "/record"):
        anna.user.send(anna.user.chat, command)
    await world.settle()

    assert world.sandbox.sent[anna.id] == 7
    later = [call.at for call in world.writes(anna.user.chat, seen)]
    assert sum(after - before for before, after in pairwise(later)) / 4 > 1.4  # The usual pace is one a second.


@pytest.mark.parametrize("what", ["reply", "lobby", "hand", "result"])
async def test_a_send_that_is_never_confirmed_is_posted_three_times_at_most(world, stack, what):
    doom(stack, 2, loser=1)
    (anna, boris), group = await world.club()
    lobby = await world.lobby([anna, boris], group) if what in ("hand", "result") else None
    if what == "result":
        await anna.press(lobby, "Deal")
    chat = anna.user.chat if what == "hand" else group
    before = world.sandbox.sent[chat.id]
    world.sandbox.faults.next("lose", math.inf, method="sendMessage", chat=chat)
    if what == "hand":
        await anna.tap(lobby, "Deal")
    elif what == "result":
        await play([anna, boris], settle=False)
    else:
        anna.user.send(group, "/help" if what == "reply" else "/new")

    await hurry_until(world, lambda: world.sandbox.sent[chat.id] >= before + 3)
    if what == "lobby":
        await boris.tap(group.messages[-1], "Join")
    await hurry(world, 30)
    await world.pass_time(0 if what == "hand" else HOUR)
    assert world.sandbox.sent[chat.id] == before + 3
    assert len(results_in(group)) == 3 * (what == "result")


@pytest.mark.parametrize("what", ["hand", "board", "last hand"])
async def test_an_edit_that_lands_after_a_newer_one_is_overwritten(stopped_world, stack, monkeypatch, what):
    world = stopped_world
    await world.start(turn_seconds=290)  # Any slower, and each turn would bring a fresh hand.
    stack(*LONG_GAME[:2])
    (anna, boris), _, board = await world.game()
    message = board if what == "board" else anna.hand
    monkeypatch.setattr(api, "TIMEOUT", 0.5)
    world.sandbox.faults.late_by = math.inf
    world.sandbox.faults.next("late", message=message)
    await anna.tap(anna.hand, "6♠")
    await world.until(lambda: world.sandbox.faults.injected["late"] and boris.choices)
    await (boris.resign() if what == "last hand" else boris.tap(boris.hand, "Take"))
    await world.settle()
    right = message.text

    world.sandbox.faults.late_by = 0
    await world.until(lambda: message.text != right)
    await hurry_until(world, lambda: message.text == right)


@pytest.mark.parametrize("whose", ["hand", "board"])
@pytest.mark.parametrize(
    "wording", ["message not found", "there is no caption in the message to edit", "SOMETHING_NEW_AND_STRANGE"]
)
async def test_an_edit_refused_in_any_words_leaves_no_stale_message(world, stack, whose, wording):
    stack(*LONG_GAME[:2])
    (anna, boris), group, board = await world.game(pictures=True)
    old = boris.hand if whose == "hand" else board
    world.sandbox.faults.next(ApiError(400, f"Bad Request: {wording}"), math.inf, message=old)
    before = old.text
    await anna.play("6♠")
    new = boris.hand if whose == "hand" else group.messages[-1]
    assert (new is not old, new.text != before) == (True, True)
    assert bool(new.photo) == (whose == "board")
    assert boris.choices


async def test_a_channels_direct_messages_get_no_reply_and_cause_no_failing_call(world):
    anna = await world.player()
    chat = world.group([anna], kind="direct")
    for text in ("/new", "/help", "hello"):
        await anna.say(text, chat)
    assert world.writes(chat) == []
    assert not await world.db.sql("SELECT 1 FROM tables")


@pytest.mark.parametrize("announce", ["both", "old", "new"])
async def test_a_listed_group_that_is_upgraded_before_its_first_command_is_served(stopped_world, announce):
    world = stopped_world
    anna = await world.player(started=False)
    group = world.group([anna], kind="basic")
    listed = str(group.id)
    await world.start(allowed_chats=listed)
    group.upgrade(announce)
    assert (await anna.ask("/new", group)).button("Join")

    await world.stop()
    await world.start(allowed_chats=listed)
    assert "How to play" in (await anna.ask("/help", group)).text


async def test_a_group_taken_off_the_list_seats_nobody_and_deals_nothing(world):
    (anna, boris, clara), group = await world.club(3)
    lobby = await world.lobby([anna, boris], group)
    link = await anna.invite(lobby)
    await world.stop()
    await world.start(allowed_chats="-1")

    for player, button in ((clara, "Join"), (anna, "Deal")):
        assert "not among them" in await player.press(lobby, button)
    await clara.follow(link)
    await anna.say("/deal")
    assert (seated(lobby), anna.playing) == (["Anna", "Boris"], False)


async def test_a_game_in_a_group_taken_off_the_list_is_played_to_its_end(world, stack):
    doom(stack, 2, loser=1)
    players, group, _ = await world.game()
    await world.stop()
    await world.start(allowed_chats="-1")
    await play(players)
    [result] = results_in(group)
    assert "not among them" in await players[0].press(result, "Play again")


async def test_a_message_that_is_too_old_to_delete_loses_its_buttons(world):
    anna = await world.player()
    old = await anna.ask("/new")
    await world.pass_time(49 * HOUR)
    await anna.say("/hand")

    assert (old.deleted, old.buttons) == (False, [])
    assert seated(anna.sees()[-1]) == ["Anna"]
