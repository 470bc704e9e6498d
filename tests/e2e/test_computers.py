"""Computer players at the table, solo games, hints and the review."""

import asyncio
import multiprocessing
import subprocess
from contextlib import closing
from random import Random

import pytest

from bot.metrics import Metrics
from bot.model.play.clocks import THINKING_CLAIM
from bot.service.background import search_process, thinking
from bot.service.background.thinking import Thinker
from engine.deal import Deal
from engine.players import Level, choose
from engine.rules import Rules
from engine.view import View
from tests.engine.players.games import ending
from tests.support.player import Player
from tests.support.screens import labels, seated
from tests.support.steps import LONG_GAME, doom
from tests.support.turns import play, to_act
from tests.support.waiting import until

pytestmark = pytest.mark.sqlite_only

COMPUTER = 0
"""Its seat in a game begun from the welcome."""


async def solo(world, level=None):
    anna = await world.player()
    if level:
        await anna.press(anna.sees()[0], level)
    await anna.tap(anna.sees()[0], "Play the computer")
    await world.until(lambda: anna.playing)
    return anna


async def test_computers_are_added_by_level_marked_and_removed(world):
    (anna, boris), group = await world.club()
    lobby = await anna.ask("/new", group)
    assert await boris.press(lobby, "Add computer") == "Press Join first."
    await anna.add_computer(lobby, "Easy", "Strong", "Easy")
    assert seated(lobby) == ["Anna", "🤖 Easy", "🤖 Strong", "🤖 Rookie"]

    await anna.press(lobby, "Add computer")
    remove = lobby.button("Remove 🤖 Easy")
    for _ in range(2):
        await anna.press(lobby, remove)
    assert seated(lobby) == ["Anna", "🤖 Strong", "🤖 Rookie"]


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
    assert ("🤖 Normal is the durak" in finished.text, labels(finished)) == (True, ["Play again", "Replay"])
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
    assert "⚔️ 🤖 Normal 5" in anna.hand.text


async def test_a_computer_does_not_pause_for_someone_who_plays_alone(stopped_world, stack):
    world = stopped_world
    await world.start(computer_pause=10**6)
    stack(*LONG_GAME[:2], leader=COMPUTER)
    anna = await solo(world)
    await to_act([anna])
    assert "⚔️ 🤖 Normal 5" in anna.hand.text


async def test_hint_suggests_a_move_and_a_reason_without_making_it(world, stack):
    stack("7s 8c Kd", "8s Ac", leader=COMPUTER)
    anna = await solo(world)
    await to_act([anna])
    moves = await world.db.moves()
    assert await anna.play("Hint") == "My advice: beat 7♠ with 8♠. This wins by force."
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
    assert labels(boris.sees()[-1]) == ["Play again", "Replay"]
    assert "no longer works" in await boris.press(boris.sees()[-1], button)
    assert (await review(anna)).splitlines() == [
        "The game turned here",
        "Trump 9♥ · the stock is empty",
        "Opponent: 7♦",
        "You: 6♦ A♠",
        "",
        "It was your lead.",
        "",
        "You chose to play 6♦. The move was to play A♠: with best play, that wins.",
    ]

    doom(stack, 2, loser=1)
    await world.deal([anna, boris], group)
    await play([anna, boris])
    assert "There was no way out" in await review(boris)


async def test_a_review_shows_the_cards_that_were_on_the_table(world, stack):
    stack("7d 9c", "8d Ac")
    (anna, boris), _, _ = await world.game()
    await anna.play("7♦")
    await boris.play("Take")
    await play([anna, boris])
    assert "You: 8♦ A♣\n\nYou were defending:\n7♦ ← ?\n\nYou chose to take." in await review(boris)


async def test_reviews_wait_their_turn_and_nobody_holds_two_places(world, stack, monkeypatch):
    losers, go_on, run = [], asyncio.Event(), Thinker._run
    for _ in range(3):
        stack("As 6d", "7d")
        (anna, boris), _, _ = await world.game()
        await anna.play("6♦")
        await boris.play("7♦")
        losers.append(anna)

    async def held_up(*arguments):
        await go_on.wait()
        return await run(*arguments)

    monkeypatch.setattr(Thinker, "_run", held_up)
    toasts = [await each.press(each.sees()[-1], "Where did I go wrong?") for each in (*losers, losers[1])]
    assert toasts == [
        "Solving the endgame…",
        "You are in line for a review, with 1 ahead of you.",
        "You are in line for a review, with 2 ahead of you.",
        "Your review is on its way.",
    ]
    go_on.set()
    await world.until(lambda: all("The game turned here" in each.sees()[-1].text for each in losers))
    assert [sum("turned" in message.text for message in each.sees()) for each in losers] == [1, 1, 1]


async def test_a_game_given_up_with_cards_in_the_stock_has_no_review(world):
    (anna, _), _, _ = await world.game()
    await anna.press(await anna.ask("/leave"), "Yes, resign")
    assert (anna.hands, labels(anna.sees()[-1])) == ([], ["Play again", "Replay"])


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


async def test_a_crowd_shares_a_small_pool_and_only_its_endings_get_less_effort(monkeypatch):
    monkeypatch.setattr(thinking, "_MOVE_SECONDS", 100)
    games = Deal.shuffled(Rules(), 2, Random(1)).start(), ending("7h 9d", "As Ks").start()
    opening, lost = (View.of(game, game.to_act) for game in games)
    metrics = Metrics()
    with closing(Thinker(metrics)) as thinker:
        moves = await asyncio.gather(*(thinker.move(Level.STRONG, view) for view in [lost] * 50 + [opening] * 100))
        workers = len(multiprocessing.active_children())
    assert 2 <= workers <= 4
    assert set(moves[:50]) <= set(lost.moves)
    assert set(moves[50:]) == {choose(Level.STRONG, opening, Random())}
    counted = [
        metrics.registry.get_sample_value("durak_strong_decisions_total", {"effort": effort})
        for effort in ("full", "reduced", "normal")
    ]
    assert counted == [100 + workers, 50 - workers, 0]


@pytest.mark.slow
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
    begun = asyncio.Event()

    async def forever(*_):
        begun.set()
        await asyncio.Future()

    stack("6s Ah", "Kd Kc", leader=COMPUTER)
    with monkeypatch.context() as patch:
        patch.setattr(Thinker, "move", forever)
        anna = await solo(world)
        await world.until(begun.is_set)
        assert await anna.play("K♦") == "It is not your turn."
        await world.stop()
    await world.start()
    await world.pass_time(THINKING_CLAIM)
    await to_act([anna])

    assert await world.db.moves() == ["0 attack 6s"]
