"""Reminders, time-outs, stand-ins, and games that wait."""

import pytest

from bot.clock import DAY, HOUR, MINUTE
from tests.support.player import Player
from tests.support.screens import labels
from tests.support.steps import LONG_GAME, time_out
from tests.support.turns import play, to_act


def reminders(player):
    return [message for message in player.sees() if "Your move at" in message.text]


@pytest.mark.sqlite_only
async def test_a_slow_player_is_reminded_once_by_a_fresh_hand_which_drops_the_reminder_when_they_move(world, stack):
    stack(*LONG_GAME[:2])
    (anna, boris), _, _ = await world.game()
    old, sent = anna.hand, world.sandbox.sent[anna.id]
    assert reminders(anna) == []
    await world.pass_time(20)
    await world.pass_time(10)
    [fresh] = reminders(anna)
    assert fresh.text == old.text.replace("Friday club", "⏰ Your move at Friday club: under 40 s left.")
    assert (fresh.silent, fresh.keyboard, reminders(boris)) == (False, old.keyboard, [])
    assert (anna.hands, old.deleted, world.sandbox.sent[anna.id]) == ([fresh], True, sent + 1)
    await anna.play("6♠")
    assert (anna.hands, reminders(anna)) == ([fresh], [])


@pytest.mark.sqlite_only
@pytest.mark.parametrize(("pace", "seconds"), [("30s", 30), ("5min", 5 * MINUTE), ("24h", DAY)])
async def test_a_turn_lasts_as_long_as_the_tables_pace(world, pace, seconds):
    players, group = await world.club(admin=0)
    await players[0].say(f"/settings pace {pace}", group)
    await world.deal(players, group)
    slow = await to_act(players)
    await world.pass_time(min(seconds / 3, 20))
    assert reminders(slow)
    await world.pass_time(seconds * 0.9 - 27)
    assert await world.db.moves() == []
    await world.pass_time(seconds * 0.1 + 17)
    assert len(await world.db.moves()) == 1


@pytest.mark.sqlite_only
async def test_a_table_that_chose_no_pace_follows_the_operators(stopped_world):
    world = stopped_world
    await world.start(turn_seconds=600)
    await world.game()
    await world.pass_time(500)
    assert await world.db.moves() == []
    await world.pass_time(100)
    assert len(await world.db.moves()) == 1


@pytest.mark.sqlite_only
async def test_a_time_out_makes_the_lowest_move_or_says_done_and_tells_the_player(world, stack):
    stack("6h 7s 7d Kc", "As 8s Qd Qc")
    (anna, boris), _, _ = await world.game()
    await time_out(world)
    assert "I played your cheapest card" in anna.hand.text
    await time_out(world)
    assert "Your time ran out" in boris.hand.text
    await anna.play("K♣")  # Refused, but a sign of life.
    await time_out(world)

    assert await world.db.moves() == ["0 attack 7s", "1 beat 7s 8s", "0 done"]
    assert "I said Done for you" in anna.hand.text


async def test_my_cards_brings_back_someone_who_was_away(world, stack):
    stack("6s 7d 8c 9s Ac", "Qd Kd Ad Jd")
    (anna, boris), _, board = await world.game()
    await time_out(world)
    await boris.play("Take")
    await time_out(world)
    assert "You are away" in anna.hand.text
    await anna.tap(board, "My cards")
    await world.until(lambda: "You are away" not in anna.hand.text)


async def test_after_two_time_outs_a_marked_stand_in_plays_until_they_tap_again(world, stack):
    stack("6s 7d 8c 9s Ac", "Qd Kd Ad Jd")
    (anna, boris), _, board = await world.game()
    await time_out(world)
    await boris.play("Take")
    assert "stand-in" not in board.text
    await time_out(world)
    assert "Anna 3 (stand-in)" in board.text
    assert "You are away" in anna.hand.text

    await boris.play("Take")
    await world.until(lambda: "8♣ ← ?" in boris.hand.text)
    assert await anna.play("I'm back") == "Welcome back!"
    await boris.play("Take")
    assert "stand-in" not in board.text
    assert anna.choices


@pytest.mark.sqlite_only
@pytest.mark.parametrize("loss", ["block", "delete_account"])
async def test_someone_who_cannot_be_reached_is_away_at_once_and_the_result_stays_theirs(world, stack, loss):
    stack("As Kd", "6c 7c")
    (anna, boris), group, _ = await world.game()
    getattr(boris.user, loss)()
    await anna.play("A♠")
    await world.until(lambda: anna.choices)
    assert "stand-in" in anna.hand.text
    await anna.play("K♦")

    await world.until(world.db.records)
    assert "Boris: 1 of 1" in (await anna.ask("/duraks", group)).text


@pytest.mark.sqlite_only
async def test_someone_who_unblocks_the_bot_gets_their_hand_and_their_seat_back(world, stack):
    stack(*LONG_GAME[:2])
    (anna, boris), _, board = await world.game()
    old = boris.hand
    boris.user.block()
    await world.until(lambda: "stand-in" in board.text)
    boris.user.unblock()
    await world.settle()
    assert boris.hands != [old]
    await boris.play("I'm back")
    await anna.play("6♠")
    assert boris.choices


async def all_away(world, stack):
    """Anna blocks the bot, and Boris lets two turns pass."""
    stack("6s 7d 8c 9s", "Qd Ks Ad Jd 10c")
    players, group, board = await world.game()
    players[0].user.block()
    await world.until(lambda: players[1].choices)
    await time_out(world)
    await time_out(world)
    assert "Everyone is away" in board.text
    return players, group, board


@pytest.mark.sqlite_only
async def test_when_everyone_is_away_the_game_waits_and_goes_on_when_one_is_back(world, stack):
    (_, boris), _, _ = await all_away(world, stack)
    moves = await world.db.moves()
    await world.pass_time(2 * DAY)
    assert await world.db.moves() == moves
    await boris.play("I'm back")
    await play([boris], how=Player.move_at_random)
    assert len(await world.db.records()) == 1


@pytest.mark.sqlite_only
async def test_a_game_that_waited_three_days_closes_uncounted(world, stack):
    (_, boris), group, board = await all_away(world, stack)
    await world.pass_time(3 * DAY)
    for message in (board, boris.sees()[-1]):
        assert ("not counted" in message.text, labels(message)) == (True, [])
    assert "No games" in (await boris.ask("/duraks", group)).text


@pytest.mark.sqlite_only
async def test_anyone_may_clear_a_game_that_has_waited_an_hour(world, stack):
    _, group, board = await all_away(world, stack)
    clara = await world.player("Clara")
    group.add(clara.user)
    await world.pass_time(HOUR - MINUTE)
    assert "most of the players" in (await clara.ask("/cancel", group)).text
    await world.pass_time(MINUTE)
    await clara.press(await clara.ask("/cancel", group), "Yes, end it")
    assert "cancelled" in board.text


@pytest.mark.sqlite_only
async def test_once_someone_has_gone_out_stand_ins_finish_the_game_however_many_are_away(world, stack):
    stack("As", "6c 7c", "6d 8d")
    (anna, boris, clara), _, _ = await world.game(3)
    await anna.play("A♠")
    await boris.play("Take")
    for player in (anna, boris, clara):
        player.user.block()
    [record] = await world.until(world.db.records)
    assert record["result"]["out"][0] == 0


@pytest.mark.sqlite_only
async def test_one_person_against_computers_has_no_clock(world, stack):
    stack(*LONG_GAME[:2], leader=1)
    anna = await world.player()
    await anna.press(anna.sees()[0], "Play the computer")
    await world.pass_time(7 * DAY)
    assert (await world.db.moves(), reminders(anna), bool(anna.choices)) == ([], [], True)


@pytest.mark.sqlite_only
async def test_time_while_the_bot_was_down_costs_no_turn_and_a_waiting_tap_counts(world, stack):
    stack(*LONG_GAME[:2])
    (anna, boris), _, _ = await world.game()
    await world.stop()
    anna.user.press(anna.hand, "J♣")
    world.clock.advance(90)  # Past the deadline, while Telegram still keeps the tap.
    await world.start()
    await to_act([boris])
    await world.settle()
    await world.stop()
    world.clock.advance(HOUR)
    await world.start()
    await world.pass_time(30)

    assert await world.db.moves() == ["0 attack Jc"]
    await time_out(world)
    assert "Your time ran out" in boris.hand.text
