"""The ways from a chat to the live table, and what the chat does while its page is open."""

import aiohttp
import pytest

from tests.support.screens import labelled, labels
from tests.support.socket_page import table_opened_by
from tests.support.steps import LONG_GAME, assert_time_left
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only


async def test_without_a_public_url_there_is_no_button_and_no_page(stopped_world, live):
    await stopped_world.start(listen=live.listen)
    (anna, _), _, board = await stopped_world.game()
    assert "Open table" not in labels(anna.hand) + labels(board)
    for path in ("", "socket"):
        async with live.session.get(live.url + path) as response:
            assert response.status == 404


async def test_the_board_leads_to_the_table_by_way_of_the_private_chat(world, live):
    (anna, _), _, board = await world.game()
    [[first], *_] = anna.hand.keyboard
    assert (first.label, first.web_app) == ("Open table", f"{live.url}?id={table_opened_by(anna.hand)}")
    assert (await anna.follow(board.button("Open table").url)).buttons == [first]


@pytest.mark.random_seats
async def test_the_main_mini_app_opens_each_persons_own_game_and_watchers_choose(stopped_world, live):
    world = stopped_world
    world.sandbox.botfather["has_main_web_app"] = True
    await world.start(**live.settings)
    players, group, _ = await world.game(7)
    link = next(button.url for message in group.messages if (button := labelled(message, "Open table")))
    assert link.startswith(f"https://t.me/{world.sandbox.username}?startapp=")

    async def opened(player, start_param):
        page = live.page(player, None)
        page.init_data = player.user.init_data(start_param)
        return await page.connect()

    tables = [table_opened_by(player.hand) for player in players]
    assert [(await opened(player, link.partition("=")[2])).table for player in players] == tables
    assert (await opened(players[0], None)).table == tables[0]
    watcher = await opened(world.person(group.owner), link.partition("=")[2])
    first = watcher.table
    await watcher.press("watching")
    assert {first, watcher.table} == set(tables)
    assert (await opened(world.person(group.owner), None)).goodbye["code"] == 4404


@pytest.mark.parametrize("look", ["text", "picture"])
async def test_the_hand_rests_while_the_page_is_in_view_and_then_catches_up(world, live, stack, look):
    stack(*LONG_GAME[:2], stock="Ac Kc Qc 9h")
    (anna, boris), _, _ = await world.game()
    await anna.say(f"/settings look {look}")
    hand, page = anna.hand, await live.open(anna)
    await world.settle()
    assert labels(hand) == ["Open table", "Play here instead"]

    calls = len(world.sandbox.calls)
    await page.play("7d")
    await world.settle()
    await boris.play("Take")
    await world.until(lambda: page.state["game"]["bout"] == 2)
    assert world.writes(anna.user.chat, calls) == []

    await page.beat(here=False)
    await world.until(lambda: anna.choices)
    assert "A♣" in anna.cards
    await page.beat(here=True)
    await world.until(lambda: not anna.playing)
    await page.close()
    await world.until(lambda: anna.playing)


async def test_a_player_can_switch_at_every_move(world, live, stack):
    stack(*LONG_GAME[:2])
    (anna, boris), _, _ = await world.game()
    hand, page = anna.hand, await live.open(anna)
    await anna.press(hand, "Play here instead")
    await page.beat()
    await anna.play("7♦")
    await boris.play("Take")
    await world.until(lambda: page.state["game"]["bout"] == 2)
    await page.play("6s")
    await world.settle()
    assert not anna.playing


async def test_a_finger_on_its_way_to_the_resting_hand_does_not_take(stopped_world, live, stack):
    world = stopped_world
    stack(*LONG_GAME[:2])
    await world.start(**live.settings, double_tap_seconds=1.5)
    (anna, boris), _, _ = await world.game()
    annas, page = await live.open_all([anna, boris])
    await annas.play("6s")
    await world.pass_time(2)
    await page.close()
    await world.until(lambda: boris.playing)
    assert (await boris.tap(boris.hand, "Take")).text.startswith("The keys have just changed.")
    await world.pass_time(3)
    assert (await boris.tap(boris.hand, "Take")).text == "You take"


async def test_closing_an_older_page_leaves_the_hand_at_rest(world, live):
    (anna, _), _, _ = await world.game()
    older, newer = await live.open(anna), await live.open(anna)
    await older.close()
    await newer.press("rules")
    await world.settle()
    assert not anna.playing


async def test_a_page_has_the_same_clock_and_no_reminder_in_the_chat(world, live, stack):
    stack(*LONG_GAME[:2])
    (anna, boris), _, _ = await world.game()
    pages = await live.open_all([anna, boris])
    await pages[0].play("6s")
    await world.settle()
    calls = len(world.sandbox.calls)
    await world.pass_time(12)
    await pages[1].beat()
    await pages[1].press("rules")  # So that the sign of life is committed.
    await world.pass_time(10)
    await assert_time_left(world, 38)
    assert world.writes(boris.user.chat, calls) == []
    assert pages[1].state["notices"] == ["⏰ Your time ran out, so I played your cheapest card."]


async def test_a_page_that_does_not_come_back_after_a_restart_costs_no_turn(world, live, stack):
    stack(*LONG_GAME[:2])
    (anna, boris), _, _ = await world.game()
    await live.open(anna)
    await world.stop()
    await world.start(**live.settings)
    await world.settle()
    assert not anna.playing
    await world.pass_time(21)
    assert anna.hand.text.startswith("⏰ Your move")
    await play([anna, boris], 2)


async def test_a_page_that_is_out_of_view_after_a_restart_gives_the_hand_back(world, live):
    (anna, _), _, _ = await world.game()
    page = await live.open(anna)
    await world.stop()
    await world.start(**live.settings)
    page.visible = False
    await page.connect()
    await world.settle()
    assert anna.playing


async def test_someone_whom_the_bot_cannot_write_to_gets_no_seat_in_the_next_game(world, live):
    (anna, _), _, _ = await world.game()
    page = await live.open(anna)
    await page.ask((await page.press("going"))["choices"][0]["command"])
    await world.settle()
    anna.user.block()
    await world.settle()
    assert "start me once" in (await page.press("again"))["text"]


async def test_leaving_a_private_lobby_closes_the_page_kindly(world, live):
    anna = await world.player()
    await anna.say("/new")
    page = await live.page(anna, None).connect()
    assert (await page.press("going"))["ok"]
    assert (await page.closed(), page.goodbye["text"]) == (4404, "You left the table.")


async def test_a_public_address_hides_the_metrics_and_may_have_a_path(stopped_world, live):
    await stopped_world.start(listen=live.listen, public_url="https://durak.invalid/games/table/")
    for path, status in [("/metrics", 404), ("/games/table/", 200), ("/table/", 404)]:
        async with aiohttp.request("GET", f"http://{live.listen}{path}") as response:
            assert response.status == status


async def test_a_page_is_told_when_its_table_is_set_aside(world, live, stack):
    stack(*LONG_GAME[:2])
    world.expected_errors.append("cannot be read")
    (anna, boris), _, _ = await world.game()
    page = await live.open(anna)
    await world.db.sql("UPDATE tables SET state = 'garbage'")
    await boris.play("8♠")
    world.clock.advance(4)
    assert await page.closed() == 4404
