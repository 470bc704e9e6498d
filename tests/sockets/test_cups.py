"""A championship on the live table."""

import pytest

from bot.clock import MINUTE
from bot.model.cup.championship import BREATHER
from tests.e2e.cups import begin, the_last_seat_loses  # noqa: F401 (a fixture)
from tests.support.screens import table_of
from tests.support.socket_page import request
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only


def labels(page):
    return [button["label"] for button in page.state["buttons"]]


def lines(shown):
    block = next(block for block in shown if block["kind"] == "standings")
    return [(line["place"], line["name"], line["points"]) for line in block["lines"]]


def honours(page):
    return [(each["title"], each["names"]) for each in page.state["honours"]]


async def open_pages(live, players):
    return [await live.page(player, None).connect() for player in players]


async def at(world, stage, *pages):
    await world.until(lambda: all(page.state["stage"] == stage for page in pages))


async def play_out(world, pages):
    """Until none of these pages shows a game."""
    while playing := [page for page in pages if page.state["stage"] == "playing"]:
        await world.until(lambda: any(page.moves or page.state["stage"] != "playing" for page in playing))
        for page in playing:
            if page.moves:
                await page.ask(page.moves[0])


async def go_on(page):
    """As the page does by itself, once the result has been read."""
    assert (await page.ask(page.state["onward"]["command"]))["ok"]


@pytest.mark.slow
async def test_a_private_one_goes_from_its_rules_to_its_champion_with_results_left_to_be_read(world, live):
    players = await world.players(6)
    link = await players[0].invite(await players[0].ask("/new"))
    for player in players[1:]:
        await player.follow(link)
    pages = await open_pages(live, players)
    anna = pages[0]
    for label in ("🏆 Championship", "🏆 2 rounds", "Tables of 4"):
        [rules] = [tile["menu"] for tile in anna.state["waysOn"][0]["entries"] if tile["name"] == "rules"]
        options = [option for block in rules["blocks"] for option in block.get("buttons", ())]
        await anna.ask(next(option["command"] for option in options if label.endswith(option["label"])))
    await anna.press("deal")
    for number in (1, 2):
        await at(world, "playing", *pages)
        assert anna.state["subtitle"].startswith(f"Round {number} of 2 · ")
        assert len(lines((await anna.press("standings"))["menu"]["blocks"])) == 6
        await play_out(world, pages)
        assert "+10" in "".join(anna.state["details"][-1]["runs"])
        assert labels(anna) == ["🏆 To the standings"]
        await go_on(anna)
        assert 0 < anna.state["clock"]["left"] <= anna.state["clock"]["total"] == BREATHER
        assert (await anna.ask({"do": "say", "text": "Again!"}))["ok"]
        assert [page.state["stage"] for page in pages] == ["standings"] + ["finished"] * 5
        await world.pass_time(BREATHER + 1)

    await world.until(lambda: sum(page.state["stage"] == "playing" for page in pages) == 4)
    watcher, reader = sorted(
        (page for page in pages if page.state["stage"] != "playing"), key=lambda page: page is not anna
    )
    if watcher is not anna:
        await go_on(watcher)
    await world.until(lambda: labels(watcher) == ["Watch the final", "New game"])
    await watcher.press("watching")
    assert (await watcher.connect()).state["subtitle"].startswith("🏆 Final")
    assert (watcher.state["me"], watcher.state["game"]["hand"], labels(watcher)) == (None, [], [])

    await play_out(world, pages)
    results = [page.table for page in pages]
    for page in pages:
        await go_on(page)
    [(title, champion), (_, durak)] = ended = honours(reader)
    assert title == "Champion, by the final"
    assert lines(reader.state["details"])[-1][1] in durak
    assert f"{champion}!" in players[0].sees()[-1].text
    assert all(honours(page) == ended for page in pages)
    assert sum(bool(page.state["pastGame"] and page.state["talk"]) for page in pages) == 4

    await world.pass_time(30 * MINUTE)  # The games are in the archive by now.
    for player, table in zip(players, results, strict=True):
        for asked_for in (table, None):
            assert honours(await live.page(player, asked_for).connect()) == ended
    assert not (await live.page(await world.player(), results[0]).connect()).connected

    anna, boris = await open_pages(live, players[:2])
    await anna.press("anew")
    await at(world, "lobby", anna, boris)
    assert f"{champion}!" in boris.state["prompt"]


async def test_someone_who_watches_another_table_stays_there_and_is_not_called(world, live):
    players, _, standings = await begin(world, 6, "/cup 2 tables of 3")
    page = await live.page(players[0], None).connect(here=False)
    names = [seat["name"] for seat in page.state["seats"]]
    first = [player for player in players if player.name in names]
    await play(first)
    await at(world, "finished", page)
    await go_on(page)
    entered = [seat["name"] for seat in page.state["seats"]]
    await page.press("watching")
    watched = page.table
    assert (page.state["stage"], page.state["me"]) == ("playing", None)
    for player in first[:2]:  # As if their game had ended long ago.
        seat = f"$.seats[{entered.index(player.name)}]"
        await world.db.sql(
            f"UPDATE tables SET state = json_set(state, '{seat}.tapped_at', -1000, '{seat}.display.visit', null)"
            " WHERE stage <> 'playing' AND venue IS NOT NULL"
        )
    await page.beat(here=True)
    await play(players)
    await at(world, "finished", page)
    assert page.table == watched
    assert [line.split()[1] for line in standings.text.splitlines() if "not here" in line] == [first[1].name]

    [called] = await open_pages(live, first[1:2])
    assert (called.state["prompt"].count("Are you here?"), labels(called)) == (1, ["Join", "Not today"])
    await called.press("join")
    await world.pass_time(BREATHER + 1)
    await at(world, "playing", page, called)


async def test_a_guest_who_watches_another_table_is_not_taken_for_a_member_of_the_group(world, live):
    members, group = await world.club(5)
    await world.deal(members[:2], group)
    await play(members[:2])
    earlier = table_of(members[0].sees()[-1])
    lobby, guest = await world.lobby(members, group, "/cup 2 tables of 3"), await world.player("Guest")
    await guest.follow(await members[0].invite(lobby))
    await members[0].press(lobby, "Deal")
    page = await live.page(guest, None).connect(here=False)
    own, names = page.table, [seat["name"] for seat in page.state["seats"]]
    await play([player for player in (*members, guest) if player.name in names])
    await at(world, "finished", page)
    await go_on(page)
    await page.press("watching")
    assert (page.state["stage"], page.state["me"]) == ("playing", None)

    listed = (await page.press("past"))["menu"]["blocks"]
    assert [line["button"]["table"] for line in listed] == [own]
    assert "Only members" in (await page.send(request(earlier, {"do": "replay"})))["text"]


async def test_between_rounds_people_leave_come_back_and_vote_to_end_a_match(world, live):
    players, _, _ = await begin(world, 4, "/cup 2v2")
    await play(players)
    anna, boris, clara, dima = await open_pages(live, players)
    assert lines(anna.state["details"]) == [("🔵", "Anna + Clara", "1"), ("🟧", "Boris + Dima", "0")]
    await dima.ask((await dima.press("going"))["choices"][0]["command"])
    assert dima.state["me"] is None
    await dima.press("join")
    assert dima.state["me"] is not None

    await anna.press("ending")
    await world.until(lambda: all("1 of 3" in page.state["prompt"] for page in (boris, clara)))
    for page in (boris, clara):
        await page.press("cancel")
    await world.until(lambda: honours(dima))
    assert honours(dima) == [("Champions", "Anna + Clara"), ("Duraks of the evening", "Boris + Dima")]
