"""Games at a pace of an hour or more."""

from random import Random

import pytest

from bot.clock import DAY, HOUR, MINUTE
from engine.deal import Deal
from tests.support.screens import labels
from tests.support.steps import LONG_GAME, assert_time_left
from tests.support.turns import to_act

pytestmark = pytest.mark.sqlite_only


def deadline(player):
    [entity] = [entity for entity in player.hand.content.entities if entity["type"] == "date_time"]
    return entity["unix_time"]


async def slow_game(world, pace="1h", count=2):
    players, group = await world.club(count, admin=0)
    await players[0].say(f"/settings pace {pace}", group)
    await world.deal(players, group)
    return players


@pytest.mark.slow
@pytest.mark.parametrize(("pace", "seconds", "count"), [("1h", HOUR, 3), ("24h", DAY, 2)])
async def test_through_a_whole_game_every_notification_offers_a_choice_and_a_true_time(
    world, monkeypatch, pace, seconds, count
):
    shuffled = Deal.shuffled
    monkeypatch.setattr(Deal, "shuffled", lambda rules, seats, _, *rest: shuffled(rules, seats, Random(3), *rest))
    players, seen, told = await slow_game(world, f"{pace} deck 24", count), set(), 0
    while any(player.playing for player in players):
        player = await to_act(players)
        assert len(player.choices) > 1
        told += "⏩" in player.hand.text
        if player.hand not in seen and player.hand.text.startswith("⏰"):
            seen.add(player.hand)
            assert not player.hand.silent
            assert deadline(player) == pytest.approx(player.hand.date + seconds, abs=MINUTE)
            await world.pass_time(seconds / 4)
        await player.press(player.hand, player.choose(player.hand))

    assert len(await world.db.records()) == 1
    assert len(seen) > 10
    assert told


async def test_someone_who_cannot_beat_takes_unasked_and_reads_it_until_their_next_move(world, stack):
    stack("Ks 6d 8d", "7s 9d 10c")
    (anna, boris), _, board = await world.game(command="/new 1h")
    sent = world.sandbox.sent[boris.id]
    await anna.play("K♠")
    assert await world.db.moves() == ["0 attack Ks", "1 take"]
    assert world.sandbox.sent[boris.id] == sent
    assert "⏩" not in anna.hand.text + board.text

    await anna.play("6♦")
    await boris.press(board, "My cards")
    assert "You had nothing to beat with, so I took for you." in boris.hand.text
    await boris.play("9♦")
    assert "⏩" not in boris.hand.text


async def test_a_last_card_is_led_for_its_player_and_the_result_says_so(world, stack):
    stack("Ks Ad", "7s 9d 10c")
    (anna, boris), _, _ = await world.game(command="/new 1h")
    hands = anna.hand, boris.hand
    await anna.play("K♠")
    assert len(await world.db.records()) == 1
    assert "I led your last card for you." in hands[0].text
    assert "I took for you" in hands[1].text


async def test_a_defender_who_beats_one_card_and_cannot_beat_the_next_is_told_what_they_played(world, stack):
    stack("7s 7d Ac Kc", "8s 6c 9c")
    (anna, boris), _, _ = await world.game(command="/new 1h")
    await anna.play("7♠+7♦")
    assert await boris.play("8♠") == "Beaten with 8♠"
    assert (await world.db.moves())[-1] == "1 take"


@pytest.mark.parametrize("rules", ["1h passing secret", "5min"])
async def test_no_move_is_made_with_secret_passing_or_at_a_quicker_pace(stopped_world, stack, rules):
    world = stopped_world
    await world.start(throw_in_seconds=8)
    stack("Ks 6d 8d", "7s 9d 10c")
    (anna, boris), _, _ = await world.game(command=f"/new {rules}")
    await anna.play("K♠")
    await world.pass_time(4 * MINUTE)
    assert await world.db.moves() == ["0 attack Ks"]
    assert [button.label for button in boris.choices] == ["Take"]


async def test_alone_against_computers_no_move_is_made(world, stack):
    stack("7s 9d 10c", "Ks Ad Ac", leader=1)
    anna = await world.player()
    lobby = await anna.ask("/new 1h")
    await anna.add_computer(lobby, "Easy")
    await anna.press(lobby, "Deal")
    await to_act([anna])
    assert [button.label for button in anna.choices] == ["Take"]


@pytest.mark.parametrize(("pace", "seconds"), [("1h", HOUR), ("24h", DAY)])
async def test_a_second_reminder_comes_with_a_tenth_of_the_time_left(world, stack, pace, seconds):
    stack(*LONG_GAME[:2])
    anna, boris = await slow_game(world, pace)
    waiting = await to_act([anna, boris])
    await world.pass_time(20)
    first, until = waiting.hand, deadline(waiting)
    await world.pass_time(0.9 * seconds - 40)
    assert waiting.hands == [first]
    await world.pass_time(30)
    [second] = waiting.hands
    assert second.text.startswith("⏰ Time is nearly up at Friday club!")
    assert (second.silent, first.deleted, deadline(waiting)) == (False, True, until)
    await assert_time_left(world, until - world.clock.date())


async def test_an_outage_moves_the_deadline_on_the_screen_without_a_notification(world, stack):
    stack(*LONG_GAME[:2])
    anna, _ = await slow_game(world, "24h")
    await world.pass_time(HOUR)
    hand, until = anna.hand, deadline(anna)
    await world.stop()
    world.clock.advance(5 * HOUR)
    await world.start()
    await world.until(lambda: deadline(anna) != until)
    assert (anna.hands, deadline(anna)) == ([hand], pytest.approx(until + 5 * HOUR, abs=15))

    world.clock.set_date(world.clock.date() - 2 * HOUR)  # The host's clock was wrong.
    await world.until(lambda: deadline(anna) < until + 4 * HOUR)
    await assert_time_left(world, deadline(anna) - world.clock.date())


async def test_talk_notifies_the_player_whose_move_it_is_once_a_turn(world, stack):
    stack(*LONG_GAME)
    anna, boris, clara = await slow_game(world, count=3)
    await world.pass_time(MINUTE)
    before = world.sandbox.sent.copy()
    await boris.say("Wake up <b>")
    [hand] = anna.hands
    assert hand.text.startswith("💬 Boris: Wake up <b>\n⏰ Your move")
    assert (hand.silent, hand.text.count("Wake up")) == (False, 1)
    await clara.say("Yes, do")
    assert dict(world.sandbox.sent - before) == {anna.id: 1}

    await world.pass_time(0.9 * HOUR)
    assert anna.hand.text.startswith("⏰ Time is nearly up")
    await anna.play("6♠")
    await anna.say("Sorry")
    assert boris.hand.text.startswith("💬 Anna: Sorry")


@pytest.mark.parametrize(("pace", "setting"), [("1h", "/settings talk off"), ("5min", "/settings talk on")])
async def test_talk_notifies_nobody_who_muted_it_and_nobody_in_a_quicker_game(world, stack, pace, setting):
    stack(*LONG_GAME[:2])
    anna, boris = await slow_game(world, pace)
    await anna.say(setting)
    await anna.say("/hand")
    await world.pass_time(MINUTE)
    sent = world.sandbox.sent[anna.id]
    await boris.say("Wake up")
    assert world.sandbox.sent[anna.id] == sent


async def test_anyone_in_a_group_can_choose_an_hour_from_the_menu(world):
    players, group = await world.club()
    lobby = await world.lobby(players, group)
    await players[0].press(lobby, "Rules")
    assert "1 h a move" in await players[0].press(lobby, "1 h")
    assert "✓ 1 h" in labels(lobby)
