"""The start menu, a lobby and the counts on a page: its person may do and read what they may in a chat, and no more."""

import pytest

from tests.support.screens import seated
from tests.support.socket_page import request
from tests.support.steps import lose

pytestmark = pytest.mark.sqlite_only

EVERY_CLUB = {"do": "count", "period": "all", "page": "0", "club": "-"}
THIS_CLUB = {"do": "tally", "period": "all", "page": "0"}


def table_of(lobby):
    return lobby.button("Join").data.split()[1]


def counted(reply):
    return sorted(line["name"] for block in reply["menu"]["blocks"] for line in block.get("lines", ()))


async def test_a_lobby_is_managed_from_a_page_by_those_who_may_in_the_chat(world, live):
    (anna, boris, clara, dima), group = await world.club(4, admin=3)
    lobby = await world.lobby([anna, boris], group)
    opener, guest, watcher, admin = [await live.open(each, table_of(lobby)) for each in (anna, boris, clara, dima)]
    outsider = await live.page(await world.player("Olga"), "").connect()
    rule, link = {"do": "option", "key": "deck", "word": "52"}, {"do": "relink"}
    computer, deal = {"do": "add", "level": "easy"}, {"do": "deal"}

    async def allowed(page, *commands):
        return [(await page.send(request(table_of(lobby), command)))["ok"] for command in commands]

    assert await allowed(outsider, rule, link, computer, deal, {"do": "join"}, THIS_CLUB) == [False] * 6
    assert await allowed(watcher, rule, link, computer, deal) == [False] * 4
    assert await allowed(guest, rule, link, computer) == [False, False, True]
    assert "36 cards" in lobby.text
    assert await allowed(admin, rule, link, deal) == [True, True, False]
    assert await allowed(opener, rule, link, rule | {"key": "pace", "word": "24h"}) == [True, True, False]
    assert await allowed(watcher, {"do": "join"}) == [True]
    await world.settle()
    assert ("52 cards" in lobby.text, seated(lobby)) == (True, ["Anna", "Boris", "🤖 Easy", "Clara"])


async def test_a_groups_count_is_for_its_members_and_for_those_who_have_a_line_in_it(world, live, stack):
    (anna, boris, clara), group = await world.club(3)
    await lose(world, stack, [anna, boris], group, anna)
    lobby = await anna.ask("/new", group)
    olga = await world.player("Olga")
    await anna.press(lobby, "Invite")
    await olga.follow(lobby.button("Copy").copy_text)
    member, guest = [await live.open(each, table_of(lobby)) for each in (clara, olga)]

    assert counted(await member.ask(THIS_CLUB)) == ["Anna", "Boris"]
    assert counted(await member.ask(EVERY_CLUB)) == []
    for command in (THIS_CLUB, EVERY_CLUB, EVERY_CLUB | {"club": str(group.id)}):
        assert counted(await guest.ask(command)) == []
    group.remove(boris.user)
    left = await live.page(boris, "").connect()
    assert counted(await left.ask(EVERY_CLUB | {"club": str(group.id)})) == ["Anna", "Boris"]


async def test_someone_who_has_not_started_the_bot_is_sent_to_its_chat_and_dealt_nothing(world, live):
    page = await live.page(await world.player("Olga", started=False), "").connect()
    for command in ({"do": "new"}, {"do": "alone", "rules": "podkidnoy", "level": "easy", "seats": "2"}):
        reply = await page.ask(command)
        assert (reply["ok"], "?start=" in reply["choices"][0]["link"]) == (False, True)
    assert await world.db.sql("SELECT id FROM tables") == []
