"""Looking back from a page: the list of games, and the replay of any of them."""

import pytest

from tests.sockets.conftest import with_pages
from tests.support.screens import labels, table_of
from tests.support.socket_page import request
from tests.support.steps import lose


@pytest.fixture
async def pages(tmp_path):
    async with with_pages(tmp_path) as both:
        yield both


def lines(reply):
    return {each["button"]["table"]: "".join(each["runs"]) for each in reply["menu"]["blocks"] if "button" in each}


async def test_replay_leads_to_the_page_from_the_group_and_from_the_hand(pages, stack):
    world, live = pages
    (anna, boris, clara), group = await world.club(3)
    result = await lose(world, stack, [anna, boris], group, boris)
    game = table_of(result)
    assert labels(anna.sees()[-1]) == ["Play again", "Replay"]
    assert anna.sees()[-1].button("Replay").web_app.endswith(f"?id=replay_{game}")

    await clara.follow(result.button("Replay").url)
    page = await live.open(clara)
    assert page.state["table"] == game
    assert "".join(page.state["details"][0]["runs"]) == "Left with: 6♣ 7♣ 8♣ A♠\nAnna is out."
    reply = await page.ask({"do": "replay"})
    assert (reply["game"]["me"], reply["game"]["menu"], len(reply["replay"][0]["hands"])) == (None, [], 2)


async def test_a_page_lists_the_groups_games_for_a_member_and_their_own_for_anyone_else(pages, stack):
    world, live = pages
    (anna, boris, clara), group = await world.club(3)
    own = table_of(await lose(world, stack, [anna, boris], group, boris))
    page = await live.open(anna)
    elsewhere = await world.text_group([boris, clara], title="Elsewhere")
    foreign = table_of(await lose(world, stack, [boris, clara], elsewhere, clara))
    await anna.say("/cancel", group)
    others = table_of(await lose(world, stack, [boris, clara], group, clara))

    async def listed():
        return lines(await page.send(request(own, {"do": "past", "before": "-"})))

    assert await listed() == {others: "🃏 Clara · Boris", own: "🃏 Boris · Anna"}
    assert (await page.send(request(others, {"do": "replay"})))["game"]["table"] == others
    assert "replay" not in await page.send(request(foreign, {"do": "replay"}))
    assert "menu" not in await page.send(request(foreign, {"do": "past", "before": "-"}))

    group.remove(anna.user)
    await world.settle()
    assert list(await listed()) == list(lines(await page.ask({"do": "games", "before": "-"}))) == [own]
    assert "replay" not in await page.send(request(others, {"do": "replay"}))


async def test_a_replay_names_nobody_who_is_erased_and_sends_its_record_to_the_chat(pages, stack):
    world, live = pages
    (anna, boris), group = await world.club()
    await lose(world, stack, [anna, boris], group, boris)
    await boris.press(await boris.ask("/privacy"), "Erase my data")
    await boris.press(boris.sees()[-1], "Yes, erase")
    page = await live.open(anna)
    reply = await page.ask({"do": "replay"})
    assert [seat["name"] for seat in reply["game"]["seats"]] == ["Anna", "Player"]
    assert "Boris" not in str([reply, await page.ask({"do": "past", "before": "-"})])

    [record] = reply["game"]["menu"]
    assert (await page.send(request(record["table"], record["command"])))["text"] == "The file is in our chat."
    await world.settle()
    assert record["table"] in anna.sees()[-1].document.name


async def test_a_record_goes_to_the_chat_of_someone_who_is_watching_another_game(pages, stack):
    world, live = pages
    (anna, boris, clara), group = await world.club(3)
    own = table_of(await lose(world, stack, [anna, boris], group, boris))
    page = await live.open(anna, table_of(await lose(world, stack, [boris, clara], group, clara)))
    assert page.state["me"] is None
    assert (await page.send(request(own, {"do": "record"})))["text"] == "The file is in our chat."
