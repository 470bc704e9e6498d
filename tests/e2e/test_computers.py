"""Computer players at the table, solo games, hints and the review."""

import asyncio
import multiprocessing
import subprocess
from contextlib import closing
from random import Random

import pytest

from bot.service import search_process
from bot.service.thinking import Thinker
from bot.tables.clocks import THINKING_CLAIM
from engine.deal import Deal
from engine.players import Level
from engine.rules import Rules
from engine.view import View
from tests.support.player import Player
from tests.support.screens import labels, seated
from tests.support.steps import LONG_GAME, doom
from tests.support.turns import play, to_act
from tests.support.waiting import until

pytestmark = pytest.mark.sqlite_only

COMPUTER = 0
"""Its seat in a game begun from the welcome."""


async def solo(world, level="Play the computer"):
    anna = await world.player()
    await anna.tap(anna.sees()[0], level)
    await world.until(lambda: anna.playing)
    return anna


async def test_computers_are_added_by_level_marked_and_removed(world):
    (anna, boris), group = await world.club()
    lobby = await anna.ask("/new", group)
    assert await boris.press(lobby, "Add computer") == "Press Join first."
    await anna.add_computer(lobby, "Easy", "Strong", "Easy")
    assert seated(lobby) == ["Anna", "🤖 Easy", "🤖 Strong", "🤖 Easy 2"]

    await anna.press(lobby, "Add computer")
    remove = lobby.button("Remove 🤖 Easy")
    for _ in range(2):
        await anna.press(lobby, remove)
    assert seated(lobby) == ["Anna", "🤖 Strong", "🤖 Easy 2"]


async def test_two_friends_and_two_computers_finish_a_game_with_every_option_changed(world):
    players, group = await world.club(admin=0)
    options = "deck 24,transfer on,throwers neighbours,first_bout 5,lead single,ask_again off,draws off,shed on"
    for option in options.split(","):
        await players[0].say(f"/settings {option}", group)
    lobby = await world.lobby(players, group)
    await players[0].add_computer(lobby, "Easy", "Normal")
    await players[0].press(lobby, "Deal")
    await play(players, how=Player.move_at_random)

    [record] = await world.db.records()
    assert (len(record["hands"]), len(record["rules"])) == (4, 8)
    assert record["result"]["durak"] is not None


async def test_start_offers_a_game_in_one_tap_and_play_again_deals_at_once(world, stack):
    doom(stack, 2, loser=COMPUTER)
    anna = await solo(world)
    await anna.press(anna.sees()[0], "Play the computer")
    assert len(anna.hands) == 1
    await play([anna])
    finished = anna.sees()[-1]
    assert ("🤖 Normal is the durak" in finished.text, labels(finished)) == (True, ["Play again"])
    await anna.press(finished, "Play again")
    assert anna.choices


async def test_a_computer_pauses_so_that_people_can_follow(stopped_world, stack):
    world = stopped_world
    await world.start(computer_pause=50)
    stack(*LONG_GAME, leader=2)
    (anna, boris), group = await world.club()
    lobby = await world.lobby([anna, boris], group)
    await anna.add_computer(lobby, "Normal")
    await anna.press(lobby, "Deal")
    await world.pass_time(10)
    assert await world.db.moves() == []
    await world.pass_time(40)
    await to_act([anna])
    assert "🤖 Normal led" in anna.hand.text


async def test_a_computer_does_not_pause_for_someone_who_plays_alone(stopped_world, stack):
    world = stopped_world
    await world.start(computer_pause=10**6)
    stack(*LONG_GAME[:2], leader=COMPUTER)
    anna = await solo(world)
    await to_act([anna])
    assert "🤖 Normal led" in anna.hand.text


async def test_hint_suggests_a_move_without_making_it(world, stack):
    stack("7s Kc Kd", "8s 6c 6d", leader=COMPUTER)
    anna = await solo(world)
    await to_act([anna])
    moves = await world.db.moves()
    assert await anna.play("Hint") in ("My advice: beat 7♠ with 8♠.", "My advice: take.")
    assert await world.db.moves() == moves


async def test_there_is_no_hint_against_people(world, stack):
    stack(*LONG_GAME[:2])
    (anna, _), _, _ = await world.game()
    table = anna.hand.buttons[0].data.split()[1]
    assert "Hint" not in labels(anna.hand)
    assert "only for games against the computer" in await anna.forge(anna.hand, f"hint {table} 1")


async def review(player):
    finished = player.sees()[-1]
    await player.tap(finished, "Where did I go wrong?")
    await until(lambda: player.sees()[-1] is not finished)
    return player.sees()[-1].text


async def test_the_loser_is_told_the_last_move_that_would_have_saved_them_or_that_there_was_none(world, stack):
    stack("As 6d", "7d")
    (anna, boris), group, _ = await world.game()
    await anna.play("6♦")
    await boris.play("7♦")
    button = anna.sees()[-1].button("Where did I go wrong?")
    assert labels(boris.sees()[-1]) == ["Play again"]
    assert "no longer works" in await boris.press(boris.sees()[-1], button)
    told = await review(anna)
    assert "You chose to play 6♦. The move was to play A♠" in told
    assert "You then held 6♦ A♠ against 7♦" in told

    doom(stack, 2, loser=1)
    await world.deal([anna, boris], group)
    await play([anna, boris])
    assert "There was no way out" in await review(boris)


async def test_a_game_given_up_with_cards_in_the_stock_has_no_review(world):
    (anna, _), _, _ = await world.game()
    await anna.press(await anna.ask("/leave"), "Yes, resign")
    assert (anna.hands, labels(anna.sees()[-1])) == ([], ["Play again"])


async def test_a_failing_search_is_logged_and_the_normal_move_is_played(world, stack, monkeypatch, caplog):
    world.expected_errors.append("The search failed")
    monkeypatch.setattr(search_process, "move", divmod)  # Any process can import it, and it fails on these arguments.
    stack("6s Ah", "Kd Kc", leader=COMPUTER)
    anna = await solo(world, "Strong")
    await to_act([anna])

    assert await world.db.moves() == ["0 attack 6s"]
    assert "plays its normal move" in caplog.text


async def test_a_killed_thinker_is_replaced_and_none_outlives_the_bot(world, stack):
    world.expected_errors.append("The search failed")
    stack("6s 7d 8c 9s Jd", "Kh Qh Jh", trump="Ah", leader=COMPUTER)
    anna = await solo(world, "Strong")
    await to_act([anna])
    killed = multiprocessing.active_children()
    for child in killed:
        child.kill()
    await world.until(lambda: not any(child.is_alive() for child in killed))
    await anna.play("Hint", "Hint")

    assert killed
    assert multiprocessing.active_children()
    await world.stop()
    await world.until(lambda: not multiprocessing.active_children())


async def test_a_crowd_of_searches_shares_a_small_pool_and_each_gets_a_move():
    position = Deal.shuffled(Rules(), 2, Random(1)).start()
    view = View.of(position, position.to_act)
    with closing(Thinker()) as thinker:
        moves = await asyncio.gather(*(thinker.move(Level.STRONG, view, seconds=0.01) for _ in range(100)))
        assert 1 <= len(multiprocessing.active_children()) <= 4
    assert set(moves) <= set(view.moves)


async def test_the_thinkers_die_with_a_bot_that_is_killed_outright(stopped_world):
    def living():
        listed = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,stat="], capture_output=True, text=True, check=True)
        rows = map(str.split, listed.stdout.splitlines())
        return {int(pid): int(parent) for pid, parent, state in rows if not state.startswith("Z")}

    world = stopped_world
    async with world.process() as bot:
        anna = await solo(world, "Strong")
        await to_act([anna])
        while not (children := {pid for pid, parent in living().items() if parent == bot.pid}):
            await play([anna], moves=1, how=Player.move_at_random)
            await to_act([anna])
    await world.until(lambda: not children & living().keys())


async def test_taps_do_not_wait_for_a_thought_and_a_restart_takes_it_up_again(world, stack, monkeypatch):
    thinking = asyncio.Event()

    async def forever(*_):
        thinking.set()
        await asyncio.Future()

    stack("6s Ah", "Kd Kc", leader=COMPUTER)
    with monkeypatch.context() as patch:
        patch.setattr(Thinker, "move", forever)
        anna = await solo(world)
        await world.until(thinking.is_set)
        assert await anna.play("K♦") == "It is not your turn."
        await world.stop()
    await world.start()
    await world.pass_time(THINKING_CLAIM)
    await to_act([anna])

    assert await world.db.moves() == ["0 attack 6s"]
