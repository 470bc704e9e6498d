"""A page goes where its player is needed."""

import pytest

from tests.support.socket_page import request, table_opened_by
from tests.support.steps import LONG_GAME

pytestmark = pytest.mark.sqlite_only


async def result(world, live):
    """Anna has resigned to Boris, and both pages show it."""
    players, group, _ = await world.game()
    pages = await live.open_all(players)
    await pages[0].ask((await pages[0].press("going"))["choices"][0]["command"])
    await world.until(lambda: pages[1].state["result"])
    return players, group, pages


def series(page):
    return [(line["name"], line["durak"]) for line in page.state["details"][-1]["lines"]]


async def test_play_again_takes_every_page_to_the_rematch_and_so_does_a_reload_of_the_old_address(world, live):
    (player, _), _, (anna, boris) = await result(world, live)
    first = anna.table
    await anna.press("again")
    await world.until(lambda: boris.table == anna.table != first)
    assert [seat["role"] for seat in boris.state["seats"]] == ["waiting", "expected"]
    assert (await live.open(player, first)).table == anna.table

    await boris.press("join")
    await world.until(lambda: anna.state["stage"] == "playing")
    assert anna.state["events"][-1]["kind"] == boris.state["events"][-1]["kind"] == "deal"
    assert (await live.open(player, first)).state["game"] == anna.state["game"]

    await anna.ask((await anna.press("going"))["choices"][0]["command"])
    await anna.press("again")
    await world.until(lambda: boris.state["stage"] == "lobby")
    assert series(boris) == [("Anna", 2), ("Boris", 0)]
    assert boris.state["prompt"].startswith("🎉 You won!")


async def test_play_again_that_is_sent_again_makes_one_rematch(world, live):
    _, _, (anna, boris) = await result(world, live)
    again = request(anna.table, {"do": "again"})
    await anna.send(again)
    await world.until(lambda: boris.table == anna.table)
    await boris.press("join")
    await boris.ask((await boris.press("going"))["choices"][0]["command"])

    assert (await (await anna.connect()).send(again))["ok"]
    assert not await world.db.sql("SELECT id FROM tables WHERE stage IN ('lobby', 'playing')")


async def test_a_page_on_a_result_or_the_start_menu_follows_a_deal_that_was_made_in_another_chat(world, live):
    (anna, boris), _, pages = await result(world, live)
    await pages[1].ask({"do": "menu"})
    assert [page.state["stage"] for page in pages] == ["finished", "start"]
    await world.settle()

    group = await world.text_group([anna, boris])
    lobby = await world.lobby([anna, boris], group)
    await world.until(lambda: all(page.state["stage"] == "lobby" for page in pages))
    await anna.press(lobby, "Deal")
    await world.until(lambda: all(page.state["stage"] == "playing" for page in pages))


async def test_a_page_goes_to_the_turn_that_waits_but_never_away_from_one(world, live, stack):
    stack(*LONG_GAME[:2])
    anna, boris, clara = await world.players(3)
    await world.deal([boris, anna], await world.text_group([anna, boris]))
    await world.deal([clara, anna], await world.text_group([anna, clara]))
    with_boris, with_clara = table_opened_by(boris.hand), table_opened_by(clara.hand)
    page = await live.open(anna, with_clara)

    await boris.play("6♠")
    await world.until(lambda: page.table == with_boris)
    await clara.play("7♦")
    assert (page.table, page.state["myTurn"]) == (with_boris, True)
    await page.play("8s")
    await world.until(lambda: page.table == with_clara)
    await world.until(lambda: [table_opened_by(hand) for hand in anna.hands] == [with_boris])  # Only one hand rests.


async def test_someone_who_chose_the_start_menu_stays_there_until_a_table_calls_anew(world, live, stack):
    stack(*LONG_GAME[:2])
    anna = await world.player()
    await anna.press(anna.sees()[-1], "Play the computer")
    page = await live.open(anna)
    await page.ask({"do": "menu"})
    assert (await page.connect()).state["stage"] == "start"
    await anna.say("/hand")
    await world.until(lambda: page.state["stage"] == "playing")


@pytest.mark.parametrize("way", [0, 1], ids=["the computer", "friends"])
async def test_a_table_that_was_asked_for_is_shown_though_the_reply_was_lost(world, live, way):
    page = await live.page(await world.player(), None).connect()
    asked = request(None, page.state["waysOn"][way]["entries"][0]["command"])
    await page.ask({"do": "alone", "rules": "podkidnoy", "level": "easy", "seats": "3"})
    await page.ask({"do": "menu"})
    await page.send(asked)
    opened, page.table = page.table, ""
    await (await page.connect()).send(asked)
    assert (page.table, len(await world.db.sql("SELECT id FROM tables"))) == (opened, 2)


async def test_a_page_that_was_offline_when_its_player_was_called_comes_back_to_the_rematch(world, live):
    (_, player), _, (anna, boris) = await result(world, live)
    await boris.close()
    await anna.press("again")
    assert (await boris.connect()).table == (await live.page(player, None).connect()).table == anna.table
