"""What release 0.2.0 (commit 2686633) stored at revision 0002 plays on, judged only by what players see.

That commit wrote `0002/` by playing against the sandbox, with the live table on, and it is as a crash would leave it.
Olga owns the bot, runs all the groups and plays in none. Hearts are trumps.

Friday club   Boris lost a game. In the next Anna has led 7♠, said Done ahead and written a line, and Clara has lined up
              7♦. Dima is on the waiting list.
Card forum    Its settings are changed. In Evening Fedor has beaten 7♠ with 8♠, and the throwers are being asked:
              Galya has lined up 7♦, and Elena, who holds 8♦, has not answered.
Lunch break   Hugo has led 6♠, and Ivan has My cards open.
Night owls    Kira was kicked, and Jana, who is to lead, has voted to remove Lev. Maya is the fourth.
Dacha         Pavel lost. Nina pressed Play again, Oleg is back, and Pavel is called.
Private       Rita's lobby with Sasha and a computer, from which Timur was kicked. Vera's game against the computer.
              Zoya has led 6♠ against Egor, who is at the live table, so that his hand rests.
Blocked       Yuri, and the group Back room.
Unsent        The end of Quiet corner's game, which Ulyana lost to Tanya, and the reply to Wanda's /settings.
"""

import re

import aiohttp
import pytest

from bot.tools.sandbox.process import free_port
from tests.released.restore import Release
from tests.released.steps import play_out, redrawn, reply, tallies
from tests.support.screens import labels, seated
from tests.support.socket_page import SocketPage, table_opened_by


@pytest.fixture
def listen():
    return f"127.0.0.1:{free_port()}"


@pytest.fixture
async def old(stopped_world, listen):
    release = await Release(stopped_world, "0002").restore()
    await release.start(owners=str(release["Olga"].id), listen=listen, public_url="https://durak.example")
    return release


async def test_what_was_unsent_arrives_once(old):
    quiet, (tanya, ulyana, wanda) = old.groups["Quiet corner"], old["Tanya Ulyana Wanda"]

    [result], [settings] = old.new_messages(quiet), old.new_messages(wanda.user.chat)
    assert "Ulyana is the durak" in result.text
    assert "Ulyana took" in quiet.messages[-2].text
    assert "Ulyana is the durak" in tanya.sees()[-1].text
    assert "You are the durak" in ulyana.sees()[-1].text
    assert "Ваши настройки" in settings.text
    assert len(old.new_messages()) == 2
    assert not [message for message in old.sent if message.deleted]

    shown = old.world.everything_shown()
    await old.world.stop()
    await old.start(public_url="https://durak.example", listen=f"127.0.0.1:{free_port()}")
    assert old.world.everything_shown() == shown
    assert await tanya.press(result, "Play again") == "You are seated."


async def test_every_table_is_drawn_again_as_it_was_left(old):
    friday, forum, owls, dacha = map(old.groups.get, ("Friday club", "Card forum", "Night owls", "Dacha"))

    for name in ("Boris", "Elena", "Fedor", "Hugo", "Jana", "Lev", "Oleg", "Vera", "Zoya"):
        await redrawn(old, name, "/hand")
    [call] = await old["Pavel"].say("/hand")  # A call has only its answers now.
    assert (seated(call)[-1], [key.label for key in call.buttons]) == ("Pavel · not back yet", ["Join", "Not today"])
    assert "You said Done for this bout" in (await redrawn(old, "Anna", "/hand")).text
    assert "Anna: Good luck with that one" in old["Boris"].hand.text
    for name in ("Clara", "Galya"):
        assert "Lined up: 7♦" in (await redrawn(old, name, "/hand")).text
    lobby = await redrawn(old, "Sasha", "/hand")
    assert "Perevodnoy · 52 cards" in lobby.text
    assert seated(lobby) == ["Rita", "Sasha", "🤖 Easy"]

    assert "Next game: Dima" in (await redrawn(old, "Olga", "/table", friday)).text
    await redrawn(old, "Olga", "/table", forum, thread=old.topics["Evening"])
    board = await redrawn(old, "Olga", "/table", owls)
    assert re.findall(r"(\w+) 3 \(stand-in\)", board.text) == ["Kira"]
    assert "Votes to remove Lev: 1 of 2" in board.text
    assert seated(await redrawn(old, "Olga", "/table", dacha)) == ["Nina", "Oleg", "Pavel · not back yet"]


async def test_what_throwers_have_answered_is_played(old):
    boris, fedor = old["Boris Fedor"]

    assert await old.press("Boris", "8♠") == "Beaten with 8♠"
    await old.world.until(lambda: "7♦ ← ?" in boris.hand.text)

    await old.world.pass_time(10)
    assert "7♦" not in fedor.hand.text, "Elena answers first"
    assert await old.press("Elena", "Done") == "Done"
    assert "7♦ ← ?" in fedor.hand.text


async def test_lobbies_deal_from_their_old_buttons(old):
    dacha = old.groups["Dacha"]
    [link] = re.findall(r"https://\S+", old.message(old["Rita"].user.chat, "Deal").text)

    assert "You were removed" in (await old["Timur"].follow(link)).text
    assert seated(await old["Tanya"].follow(link)) == ["Rita", "Sasha", "🤖 Easy", "Tanya"]
    assert "The cards are dealt" in await old.press("Sasha", "Deal")
    assert "Perevodnoy" in (await old["Rita"].ask("/rules")).text

    assert "seated already" in await old.press("Oleg", "Join", dacha)
    assert "The cards are dealt" in await old.press("Pavel", "Join")
    assert all(player.playing for player in old["Nina Oleg Pavel"])


async def test_votes_kicks_and_clocks_hold(old):
    owls, (hugo, vera) = old.groups["Night owls"], old["Hugo Vera"]

    assert "You were removed" in await old.press("Kira", "Remove Lev", owls)
    assert "1 of the 2" in await old.press("Jana", "Remove Lev")
    assert "Lev was removed" in await old.press("Maya", "Remove Lev")

    hand = vera.hand.text
    await old.world.pass_time(30)
    assert "Waiting for Ivan" in hugo.hand.text
    assert "Your time ran out" not in old["Ivan"].hand.text
    await old.world.pass_time(31)
    assert "Your time ran out" in old["Ivan"].hand.text
    assert old["Elena"].choices, "her table has five minutes a move"
    assert vera.hand.text == hand, "she has no clock"


async def test_a_resting_hand_comes_back_to_the_chat(old):
    egor = old["Egor"]
    assert not egor.playing

    await old.press("Egor", "Play here instead")
    assert await egor.play("7♠") == "Beaten with 7♠"


async def test_a_resting_hand_plays_on_at_the_live_table(old, listen):
    egor, zoya = old["Egor Zoya"]
    table = table_opened_by(old.message(egor.user.chat, "Play here instead"))

    async with aiohttp.ClientSession() as session:
        page = await SocketPage(session, listen, egor.user, table).connect()
        assert (await page.play("7s"))["ok"]
        await old.world.settle()
        assert "6♠ ← 7♠" in zoya.hand.text
        assert not egor.playing
        await page.close()


async def test_blocks_settings_and_counts_hold(old):
    friday, forum, dacha, back_room = map(old.groups.get, ("Friday club", "Card forum", "Dacha", "Back room"))
    olga, wanda, yuri = old["Olga Wanda Yuri"]

    assert "blocked you" in await old.press("Yuri", "Play the computer")
    assert "blocked this group" in (await reply(old["Tanya"], "/new", back_room)).text
    await olga.say(f"/admin unblock {yuri.id}")
    assert "The cards are dealt" in await old.press("Yuri", "Play the computer")

    assert "Neighbours throw in · 5 min a move" in (await reply(olga, "/settings", forum)).text
    assert {"✓ Русский", "✓ С картинкой", "✓ ♤♡♢♧", "✓ Без чата"} <= set(labels(await reply(wanda, "/settings")))

    for period in ("all", "month", "tonight"):
        assert tallies(await reply(olga, f"/duraks {period}", dacha)) == [
            "Pavel: 1 of 1",
            "Nina, Oleg: 0 of 1",
        ]
    stats = (await reply(old["Boris"], "/stats", friday)).text
    assert "Durak in 1 of 1 game" in stats
    assert "Anna: 1–0 in 1 game" in stats
    assert b'"Clara"' in (await reply(old["Anna"], "/record")).document.data


async def test_games_are_played_to_their_end_in_the_same_messages_and_counted(old):
    groups = list(map(old.groups.get, ("Friday club", "Card forum", "Lunch break", "Night owls")))
    players = old["Anna Boris Clara Elena Fedor Galya Hugo Ivan Jana Lev Maya Vera Zoya Egor"]
    boards = [message for group in groups for message in group.messages if "Next game" in labels(message)]

    await old.press("Egor", "Play here instead")
    await old.press("Vera", "8♣")
    await play_out(old.world, players)

    assert [
        bool(re.search("took|beaten", board.text)) and not (board.deleted or board.buttons) for board in boards
    ] == [True] * 4

    async def games_counted(name, chat=None):
        lines = re.findall(r"(.+): \d+ of (\d+)", (await reply(old[name], "/duraks all", chat)).text)
        return {name: games for names, games in lines for name in re.findall(r"[A-Z]\w+", names)}

    assert await games_counted("Olga", groups[0]) == {"Anna": "2", "Boris": "2", "Clara": "2"}
    assert await games_counted("Olga", groups[3]) == {"Jana": "1", "Lev": "1", "Maya": "1"}
    assert await games_counted("Zoya") == {"Zoya": "1", "Egor": "1"}
    assert re.search(
        r"Against the computer\n🤖 \w+: durak in [01] of 1 game", (await reply(old["Vera"], "/stats")).text
    )

    [call] = old.new_messages(old["Dima"].user.chat)
    assert "You have a seat in the next game" in call.text
    assert seated(call)[0] == "Dima"


async def test_a_hand_that_was_left_resting_returns_though_its_game_has_no_clock(stopped_world, listen):
    old = await Release(stopped_world, "0002").restore()
    away = '"at_live_table":false,"visit":null'
    there = '"at_live_table":true,"visit":{"socket":"b1d25518","since":1798843126,"seen_at":1798843126}'
    veras = "UPDATE tables SET state = replace(state, :away, :there) WHERE state LIKE :name"
    await old.world.db.sql(veras, away=away, there=there, name='%"Vera"%')
    await old.start(listen=listen, public_url="https://durak.example")
    resting = "SELECT id FROM tables WHERE state LIKE :there"
    assert len(await old.world.db.sql(resting, there='%"at_live_table":true%')) == 2  # Egor's too.

    await old.world.pass_time(31)
    assert not await old.world.db.sql(resting, there='%"at_live_table":true%')
    assert old["Egor"].hand.text.startswith("⏰ Your move")
