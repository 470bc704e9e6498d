"""Who is let in, and the limits. Each refusal leaves the game, and the other pages, as they were."""

import asyncio
import json
import logging
import math
from collections import Counter

import aiohttp
import pytest

from bot.live import connection, endpoint, hub, navigator
from bot.live import socket as live_socket
from bot.live.sign_in import LASTS
from tests.e2e.test_privacy import erase
from tests.support.socket_page import deaf_socket, hello, request, table_opened_by
from tests.support.steps import LONG_GAME

pytestmark = pytest.mark.sqlite_only

LEAD = {"do": "move", "bout": "1", "action": "attack", "cards": "6s"}
MUTE = {"do": "myset", "key": "talk", "word": "off"}


class Game:
    """Anna is to lead, and has her page open."""

    async def deal(self, world, live):
        self.world, self.live = world, live
        (self.anna, self.boris, self.clara), self.group, _ = await world.game(3)
        self.page = await live.open(self.anna)
        self.table = self.page.table
        return self

    async def watcher(self):
        member = await self.world.player("Watcher", started=False)
        self.group.add(member.user)
        return await self.live.open(member, self.table)

    async def goes_on(self):
        assert (await self.page.ask(LEAD))["ok"]
        assert [event["kind"] for frame in self.page.frames for event in frame.get("events", ())] == ["deal", "attack"]


@pytest.fixture
async def game(world, live, stack):
    stack(*LONG_GAME)
    return await Game().deal(world, live)


async def refusal(page):
    """The code that closed it, and the reason that it was given."""
    assert await page.closed() == page.goodbye["code"]
    return page.goodbye["code"], page.goodbye["text"]


async def test_a_wrong_or_stale_sign_in_is_shown_nothing_and_is_not_logged(world, live, game, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    page = live.page(game.boris, game.table)
    signed = page.init_data
    page.init_data = signed.replace(str(game.boris.id), str(game.anna.id))
    assert (await refusal(await page.connect()))[0] == 4401
    await game.goes_on()

    world.clock.set_date(world.clock.date() + LASTS + 1)
    page.init_data = signed
    assert await refusal(await page.connect()) == (4401, page.frames[-1]["text"])
    assert "too long ago" in page.goodbye["text"]
    assert [frame["type"] for frame in page.frames] == ["goodbye"] * 2
    await game.page.socket.send_json({"type": "beat", "here": True})
    assert (await refusal(game.page))[0] == 4401
    assert signed.rpartition("=")[2] not in caplog.text


async def test_someone_elses_table_is_neither_shown_nor_played(world, live, game):
    stranger = await world.player("Stranger")
    await stranger.press(stranger.sees()[-1], "Play the computer")
    own = await live.open(stranger)
    assert (await refusal(await live.open(stranger, game.table)))[0] == 4403
    assert await refusal(await live.open(game.boris, own.table)) == (4403, "You are not playing at this table.")
    for table in ("0" * 12, "../table", "\0"):
        assert (await live.open(stranger, table)).state["notices"] == ["There is no such table any more."]
    for do in ("rules", "replay", "review", "join", "again", "going", "whom", "cancel", "ending", "watching"):
        assert not (await own.send(request(game.table, {"do": do})))["ok"], do
    for command in (LEAD, {"do": "kick", "user": str(game.boris.id)}, {"do": "end", "user": str(stranger.id)}):
        assert not (await own.send(request(game.table, command)))["ok"], command
    assert not (await own.send(request(own.table, {"do": "watch", "game": game.table})))["ok"]
    await game.goes_on()


async def test_a_cancelled_game_is_not_replayed(world, live):
    (anna, boris), group, _ = await world.game()
    page = await live.open(anna)
    await anna.say("/cancel", group)
    await boris.play("Cancel the game")
    assert (await page.send(request(page.table, {"do": "replay"})))["text"] == "That game is not finished."


async def test_someone_elses_finished_game_is_not_replayed(world, live):
    (anna, _), _, _ = await world.game()
    table = (await live.open(anna)).table
    await anna.resign()
    stranger = await world.player("Stranger")
    await stranger.say("/new")
    own = await live.page(stranger, None).connect()
    assert (await live.pages[0].send(request(table, {"do": "replay"})))["ok"]
    for do in ("replay", "review", "again"):
        assert not (await own.send(request(table, {"do": do})))["ok"], do


@pytest.mark.parametrize("how", ["banned", "blocked"])
async def test_a_watcher_who_has_just_been_shut_out_gets_no_seat(stopped_world, live, how, monkeypatch):
    async def never(_):
        pass

    monkeypatch.setattr(hub.Hub, "_check_rows", never)
    world, owner = stopped_world, stopped_world.person(stopped_world.sandbox.add_user("Olga"))
    await world.start(**live.settings, owners=str(owner.id))
    game = await Game().deal(world, live)
    page = await game.watcher()
    await world.person(page.user).say("/start")
    if how == "banned":
        game.group.ban(page.user)
    else:
        await owner.say(f"/admin block {page.user.id}")
    await page.socket.send_json(request(game.table, {"do": "join"}))
    assert (await refusal(page))[0] == 4403
    assert not await world.db.sql("SELECT 1 FROM seats WHERE user_id = :id", id=page.user.id)


async def test_a_watcher_sees_the_board_plays_nothing_and_is_not_stored(world, game):
    page = await game.watcher()
    assert (page.state["me"], page.state["game"]["hand"], page.state["talk"]) == (None, [], None)
    for command in (LEAD, {"do": "say", "text": "hello"}, {"do": "end", "user": str(page.user.id)}, MUTE):
        assert not (await page.ask(command))["ok"]
    assert "start me once" in (await page.press("join"))["text"]
    await game.goes_on()
    await world.until(lambda: page.state["game"]["pairs"] == [["6s", None]])
    assert not await world.db.sql("SELECT 1 FROM people WHERE id = :id", id=page.user.id)

    game.group.ban(page.user)
    world.clock.advance(navigator.WATCHERS_CHECKED_EVERY)
    await page.socket.send_json({"type": "beat", "here": True})
    assert (await refusal(page))[0] == 4403


async def test_the_open_pages_of_the_blocked_and_the_erased_are_closed(stopped_world, live, stack):
    world, owner = stopped_world, stopped_world.person(stopped_world.sandbox.add_user("Olga"))
    await world.start(**live.settings, owners=str(owner.id))
    stack(*LONG_GAME)
    game = await Game().deal(world, live)
    boris, clara, watcher = await live.open(game.boris), await live.open(game.clara), await game.watcher()
    await erase(game.clara)
    assert await refusal(clara) == (4403, "Your data is erased, and this page is closed.")
    assert "Clara" not in json.dumps(game.page.state)

    await owner.say(f"/admin block {game.boris.id}")
    await world.person(watcher.user).say("/start")
    await erase(world.person(watcher.user))
    world.clock.advance(1)
    assert "erased" in (await refusal(watcher))[1]
    assert "blocked you" in (await refusal(boris))[1]
    assert "blocked you" in (await refusal(await boris.connect()))[1]
    await world.until(lambda: game.boris.playing)  # He may finish in the chat.
    await game.goes_on()


async def test_a_malformed_or_oversized_frame_closes_its_own_socket(live, game):
    page = live.page(game.boris, game.table)
    again = hello(page.init_data, game.table)
    commands = [{"do": "win"}, LEAD | {"cards": "1x"}, LEAD | {"bout": 1}, LEAD | {"seat": "0"}, LEAD | {"cards": ""}]
    frames = [again, [], {"type": "beat"}, request(game.table, LEAD) | {"id": "x"}, request("no table", LEAD)]
    for text in ["", "{", "[" * 8000, *map(json.dumps, frames + [request(game.table, each) for each in commands])]:
        await (await page.connect()).socket.send_str(text)
        assert (await refusal(page))[0] == 4400, text
    await (await page.connect()).socket.send_bytes(b"{}")
    assert (await refusal(page))[0] == 4400

    beat = json.dumps({"type": "beat", "here": True})
    await (await page.connect()).socket.send_str(beat.ljust(live_socket.LONGEST_FRAME))
    assert (await page.press("rules"))["ok"]
    await page.socket.send_str(beat.ljust(live_socket.LONGEST_FRAME + 1))
    assert await page.closed() == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    assert (await live.metrics())["durak_live_refusals_total 4400"] == 14
    await game.goes_on()


@pytest.mark.parametrize("kind", ["beat", "ping"])
async def test_too_many_frames_shut_one_person_out_for_the_rest_of_the_minute(stopped_world, live, stack, kind):
    await stopped_world.start(**live.settings, user_rate=30)
    stack(*LONG_GAME)
    game = await Game().deal(stopped_world, live)
    page = await live.open(game.boris)
    for _ in range(27):
        await (page.beat() if kind == "beat" else page.socket.ping())
    assert (await page.press("rules"))["ok"]
    await page.socket.ping()
    assert ((await refusal(page))[0], page.goodbye["retry"]) == (4429, True)
    assert (await refusal(await page.connect()))[0] == 4429
    await game.goes_on()
    stopped_world.clock.advance(60)
    assert not (await page.connect()).goodbye


async def test_sockets_are_limited_for_a_person_a_table_and_the_bot(live, game, monkeypatch):
    oldest, *newer = [await live.open(game.boris, game.table) for _ in range(hub.PAGES_A_PERSON + 1)]
    assert (await refusal(oldest))[0] == 4409
    assert all(page.connected for page in newer)

    watchers = await asyncio.gather(*(game.watcher() for _ in range(60)))
    assert Counter(page.goodbye.get("code") for page in watchers) == {None: 50, 4503: 10}

    monkeypatch.setattr(hub, "PAGES", 55)
    assert (await live.metrics())["durak_live_pages"] == 55
    assert "play in our chat" in (await refusal(await live.open(game.clara)))[1]
    await game.goes_on()


async def test_a_request_that_must_wait_is_refused_and_holds_up_no_move(world, game):
    world.sandbox.faults.next("5xx", math.inf, method="getChatMember")
    assert not (await game.page.press("tally"))["ok"]
    await game.goes_on()


@pytest.mark.random_seats
async def test_a_watcher_who_asks_for_a_full_table_stays_at_theirs(world, live, monkeypatch):
    monkeypatch.setattr(hub, "WATCHERS_A_TABLE", 1)
    players, group, _ = await world.game(7)
    owner, tables = world.person(group.owner), {table_opened_by(player.hand) for player in players}
    page, _ = [await live.open(owner, table) for table in tables]
    before = page.state
    assert "which is the limit" in (await page.press("watching"))["text"]
    assert page.state == before


async def test_a_low_limit_of_frames_still_admits_a_replay(stopped_world, live):
    await stopped_world.start(**live.settings, user_rate=15)
    (anna, _), _, _ = await stopped_world.game()
    await anna.resign()
    assert (await (await live.open(anna)).ask({"do": "replay"}))["replay"]


async def test_sockets_that_never_sign_in_keep_nobody_out(live, game, monkeypatch):
    async def code(silent):
        assert (await silent.receive_json())["type"] == "goodbye"
        return (await silent.receive()).data

    monkeypatch.setattr(endpoint, "UNSIGNED_SOCKETS", 2)
    monkeypatch.setattr(endpoint, "HELLO_WITHIN", 600)
    first, second = [await live.session.ws_connect(f"{live.url}socket") for _ in range(2)]
    assert (await live.open(game.boris)).state
    assert await code(first) == 4503
    await second.send_json(request(game.table, LEAD))
    assert await code(second) == 4400
    monkeypatch.setattr(endpoint, "HELLO_WITHIN", 0.01)
    assert await code(await live.session.ws_connect(f"{live.url}socket")) == 4503
    await game.goes_on()


async def test_a_silent_page_is_closed_and_its_hand_returns_to_the_chat(world, live, game, monkeypatch):
    monkeypatch.setattr(connection, "SILENT_AFTER", 0.05)
    await game.page.beat()
    await game.page.closed()
    await world.settle()
    assert game.anna.choices


async def test_a_page_that_never_reads_is_cut_off_and_holds_nobody_up(world, live, game, monkeypatch):
    monkeypatch.setattr(live_socket, "STALLED_AFTER", 0.5)
    async with deaf_socket(f"{live.url}socket", game.boris.user, game.table) as (deaf, _):

        async def ping():
            while True:
                for _ in range(100):
                    await deaf.ping(b"x" * 125)
                await asyncio.sleep(0)

        pinging = asyncio.create_task(ping())
        await game.goes_on()
        with pytest.raises(ConnectionError):
            await asyncio.wait_for(pinging, 20)
    assert (await live.metrics())["durak_live_pages"] == 1
