"""Passing on the live table, and that it tells no chat and no page anything. The real bot, in simulated time."""

import asyncio
import re

import pytest

from bot.service.background.thinking import Thinker
from tests.sockets.conftest import with_pages
from tests.support.screens import table_of

STOCK = "Ks As Jd 10d 10s 10c 9s 9c 9d Ah Kh Qh Jh 9h"
DRAWN_AT_RANDOM = re.compile(r"[0-9a-f]{12,}|127.0.0.1:\d+")
"""A table's id, its seal, and the bot's port."""


def names(page):
    return [button["name"] for button in page.state["buttons"]]


async def beaten(world, live, stack, third, command="/new"):
    stack("7s Kc Kd", "8s Ac Ad", f"{third} Qc Qd", stock=STOCK)
    pages = anna, boris, _ = await live.open_all((await world.game(3, command))[0])
    await anna.play("7s")
    await asyncio.sleep(1)
    await boris.play("8s")
    await asyncio.sleep(0.1)
    return pages


@pytest.mark.parametrize("third", ["7d", "6d"])
async def test_the_lead_has_the_usual_clock_and_another_thrower_a_countdown(tmp_path, stack, third):
    async with with_pages(tmp_path) as (world, live):
        pages = anna, _, clara = await beaten(world, live, stack, third)
        assert [(page.state["myTurn"], page.state["clock"]["total"]) for page in pages] == [
            *((True, 60), (False, 60), (True, 8))
        ]
        assert (names(anna), names(clara)) == (["done"], ["wait", "done"])
        await anna.press("done")
        await asyncio.sleep(7.8)
        assert clara.state["game"]["bout"] == 1
        await asyncio.sleep(1)

        assert clara.state["game"]["bout"] == 2
        assert [bool(page.state["notices"]) for page in pages] == [False, False, third == "7d"]


async def test_wait_swaps_the_countdown_for_the_usual_clock(tmp_path, stack):
    async with with_pages(tmp_path) as (world, live):
        anna, _, clara = await beaten(world, live, stack, "7d")
        await anna.press("done")
        await clara.press("wait")
        assert (names(clara), clara.state["clock"]["total"]) == (["done"], 60)
        await asyncio.sleep(25)
        await clara.play("7d")

        assert clara.state["game"]["pairs"] == [["7s", "8s"], ["7d", None]]


@pytest.mark.parametrize(("third", "bout", "turns"), [("7d", 1, [False, False, True]), ("6d", 2, [False, True, False])])
async def test_open_passing_asks_only_who_holds_a_match(tmp_path, stack, third, bout, turns):
    async with with_pages(tmp_path) as (world, live):
        pages = await beaten(world, live, stack, third, "/new quick")

        assert [page.state["myTurn"] for page in pages] == turns
        assert {(page.state["game"]["bout"], page.state["clock"]["total"]) for page in pages} == {(bout, 60)}


@pytest.mark.parametrize(("command", "said"), [("/new", False), ("/new quick", True)])
async def test_the_lobby_says_when_passing_is_open(tmp_path, command, said):
    async with with_pages(tmp_path) as (world, live):
        anna = await world.player()
        [lobby] = await anna.say(command)

        assert ("Quick passing" in str((await live.open(anna, table_of(lobby))).state["details"])) == said


async def what_others_get(folder, holder, third, command, script):
    """All that is sent to each chat and page but the holder's, and when.

    A step is a pause, or a seat and either a key to press or "page", to open one.
    """
    async with with_pages(folder, group_rate=20) as (world, live):
        players, group = await world.club(2 if third == "computer" else 3)
        board = await world.lobby(players, group, command)
        if third == "computer":
            await players[0].add_computer(board, "Normal")
        await players[0].press(board, "Deal")
        others = [player for seat, player in enumerate(players) if seat != holder]
        frames = {player.name: [] for player in others}
        for player in others:
            page = live.page(player, table_of(board))
            page.on_frame = lambda frame, got=frames[player.name]: got.append((world.clock.date(), frame))
            live.keep_beating(await page.connect(here=False))  # So their chats go on too.
        await asyncio.sleep(3)
        began, since = world.clock.date(), len(world.sandbox.calls)
        for step in script.split(", "):
            seat, _, label = step.partition(" ")
            if label == "page":
                live.keep_beating(await live.open(players[int(seat)]))
            elif label:
                hand = players[int(seat)].hand
                players[int(seat)].user.press(hand, next(key for key in hand.buttons if label in key.label.split()))
            await asyncio.sleep(1.23 if label else int(step))  # So that no tap ties with a deadline.
        chats = [group, *(player.user.chat for player in others)]
        got = [[(call.at, (call.method, call.params)) for call in world.writes(chat, since)] for chat in chats]
        got += [[(at, each) for at, each in own if at > began and each["type"] != "pong"] for own in frames.values()]
        assert all(got)
        shown = [[DRAWN_AT_RANDOM.sub("", str(what)) for _, what in each] for each in got]
        return shown, [at - began for each in got for at, _ in each], await world.db.moves()


TWINS = {
    "a quick Done": (2, "person", "/new", "0 7♠, 1 8♠, 2 Done, 0 Done, 5"),
    "Done ahead": (2, "person", "/new", "0 7♠, 2 Done, 1 8♠, 0 Done, 5"),
    "silence at a take": (2, "person", "/new perevodnoy", "0 7♠, 1 Take, 0 Done, 15"),
    "Wait, a reminder and a time-out": (2, "person", "/new 30s", "0 7♠, 1 8♠, 2 Wait, 0 Done, 40"),
    "Done taken back": (2, "person", "/new 30s", "0 7♠, 1 8♠, 2 Done, 8, 2 Done, 0 Done, 30"),
    "a lead so idle that a stand-in comes": (0, "person", "/new 30s", "0 7♠, 1 8♠, 2 8♦, 32, 1 A♦, 45"),
    "a card after a final Done": (0, "person", "/new no-draws", "0 7♠, 1 8♠, 0 Done, 2 8♦, 1 A♦, 0 A♣, 15"),
    "a page that is opened and forgotten": (2, "person", "/new", "2 page, 0 7♠, 1 8♠, 18, 0 Done, 15"),
    "a computer that thinks long": (2, "computer", "/new", "0 7♠, 0 Done, 1 8♠, 6"),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", TWINS)
async def test_no_other_chat_or_page_can_tell_who_holds_a_match(tmp_path_factory, stack, monkeypatch, case):
    async def slowly(*arguments, move=Thinker.move):
        await asyncio.sleep(1.3)
        return await move(*arguments)

    monkeypatch.setattr(Thinker, "move", slowly)
    holder, *_ = TWINS[case]
    seen = []
    for card in ("7h", "6h"):  # A computer keeps either trump.
        hands = ["7s Kc Kd" + " Ac" * (holder == 0), "8s Ad 6c 6d", "Qc Qd Qs Jc Js" + " 8d" * (holder == 0)]
        hands[holder] += f" {card}"
        stack(*hands, stock=STOCK)
        seen.append(await what_others_get(tmp_path_factory.mktemp(card), *TWINS[case]))
    (shown, times, moves), (other_shown, other_times, other_moves) = seen

    assert shown == other_shown
    assert times == pytest.approx(other_times, abs=0.01)
    assert moves != other_moves, "only the record tells who had a match to decline"
