"""The ways from a chat to the live table, and what the chat does while its page is open."""

import aiohttp
import pytest

from tests.support.screens import labelled, labels
from tests.support.socket_page import table_opened_by
from tests.support.steps import LONG_GAME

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
    assert (await opened(world.person(group.owner), None)).state["stage"] == "start"


@pytest.mark.parametrize("look", ["text", "picture"])
async def test_the_hand_rests_while_the_page_is_in_view_and_then_catches_up(world, live, stack, look):
    stack(*LONG_GAME[:2], stock="Ac Kc Qc 9h")
    (anna, boris), _, _ = await world.game()
    await anna.say(f"/settings look {look}")
    hand, page = anna.hand, await live.open(anna)
    await world.until(lambda: labels(hand) == ["Open table", "Play here instead"])
    await world.settle()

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
    await newer.press("rules")
    await older.close()
    await world.settle()
    assert not anna.playing


async def test_someone_whom_the_bot_cannot_write_to_gets_no_seat_in_the_next_game(world, live):
    (anna, _), _, _ = await world.game()
    page = await live.open(anna)
    await page.ask((await page.press("going"))["choices"][0]["command"])
    await world.settle()
    anna.user.block()
    await world.settle()
    assert "start me once" in (await page.press("again"))["text"]


async def test_leaving_a_private_lobby_leads_to_the_start_menu(world, live):
    anna = await world.player()
    await anna.say("/new")
    page = await live.page(anna, None).connect()
    assert (await page.press("going"))["ok"]
    assert (page.state["stage"], page.state["table"]) == ("start", None)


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
    await world.until(lambda: page.state["stage"] == "start")
    assert page.state["notices"] == ["There is no such table any more."]
