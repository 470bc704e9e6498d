"""Within ten seconds of an erasure no row names the person, nor any byte of a small file, nor any later message."""

import asyncio
import contextlib
import math
import sqlite3
from pathlib import Path
from random import Random

import pytest

from bot.clock import DAY
from bot.service.people import history
from bot.storage.database.engine import Unavailable
from bot.storage.database.schema import metadata
from bot.storage.maintenance import wiping
from tests.support.player import Player
from tests.support.screens import labelled, newest
from tests.support.steps import LONG_GAME, doom, lose
from tests.support.turns import play
from tests.support.waiting import PATIENCE, until, within

NAME = "Xanthippe"
NOON = 22_000.5 * DAY
sqlite_only = pytest.mark.sqlite_only


async def club(world, count=2):
    """The first player is the one to be erased."""
    players = [await world.player(NAME), *await world.players(count - 1)]
    return players, await world.text_group(players)


async def about_to_erase(player):
    player.user.send(player.user.chat, "/privacy")  # A hand may be posted before the answer.
    page = await until(lambda: newest(player.user.chat, lambda message: labelled(message, "Erase my data")))
    await player.press(page, "Erase my data")
    return lambda: player.tap(page, "Yes, erase")


def spellings(user, name):
    """SQLite keeps an integer in 4 or 6 bytes, and a document has it as text."""
    return name.encode(), str(user).encode(), user.to_bytes(4 if user < 2**31 else 6, "big")


def in_files(world, user, name):
    files = [] if world.db.is_postgres else Path(world.database).parent.glob("durak.db*")
    return [file.name for file in files if any(each in file.read_bytes() for each in spellings(user, name))]


async def traces(world, player):
    rows = {name: str(await world.db.sql(f"SELECT * FROM {name}")) for name in metadata.tables}
    in_rows = [name for name, dump in rows.items() if str(player.id) in dump or player.name in dump]
    return in_rows + in_files(world, player.id, player.name)


async def assert_gone(world, player):
    """Six seconds pass on the bot's clock, and up to four real ones."""

    async def gone():
        return not await traces(world, player)

    await world.pass_time(6, settle=False)
    await within(gone, 4)
    assert await traces(world, player) == []


def watch_for_the_name(world):
    shown = []

    def look(change, message):
        if change != "deleted" and message.from_bot and NAME in f"{message.text} {message.buttons}":
            shown.append(message.text)

    world.sandbox.listen(look)
    return shown


async def hold(world, chat, provoke, seconds=600):
    """The next call to this chat draws a long flood wait."""
    world.sandbox.faults.retry_after = seconds
    world.sandbox.faults.next("429", chat=chat)
    provoke()
    await world.until(lambda: world.sandbox.statuses[429])


async def assert_never_seen_again(world, player, erase):
    await erase()
    shown = watch_for_the_name(world)
    await assert_gone(world, player)
    await world.pass_time(600, settle=False)
    await world.settle()
    assert shown == []
    assert await traces(world, player) == []


async def test_nothing_is_left_of_someone_with_finished_games_a_game_and_lobbies(world, stack):
    players, group = await club(world, 3)
    for loser in players[:2]:
        await lose(world, stack, players, group, loser)
    stack(*LONG_GAME)
    await world.deal(players, group)
    await players[0].ask("/cancel", group)
    await world.lobby(players, world.group(players))
    await players[0].ask("/new")
    await assert_never_seen_again(world, players[0], await about_to_erase(players[0]))


@sqlite_only
async def test_a_long_flood_wait_in_their_own_chat_does_not_delay_it(world, stack):
    stack(*LONG_GAME[:2])
    players, group = await club(world)
    leaver = players[0]
    await world.deal(players, group)
    erase = await about_to_erase(leaver)
    await hold(world, leaver.user.chat, lambda: leaver.user.send(leaver.user.chat, "/stats"))
    await assert_never_seen_again(world, leaver, erase)
    assert not leaver.playing


async def test_a_held_result_is_posted_without_them(world, stack):
    doom(stack, 2, loser=0)
    players, group = await club(world)
    await world.deal(players, group)
    erase = await about_to_erase(players[0])
    await hold(world, group, lambda: players[1].user.send(group, "/help"))
    await play(players, settle=False)
    await assert_never_seen_again(world, players[0], erase)
    assert any("is the durak" in message.text for message in group.messages)


@sqlite_only
@pytest.mark.parametrize("command", ["/duraks", "/stats", "/games", "/kick"])
async def test_a_held_reply_does_not_name_them(world, stack, command):
    players, group = await club(world, 3)
    await lose(world, stack, players, group, players[0])
    stack(*LONG_GAME)
    await world.deal(players, group)
    erase = await about_to_erase(players[0])
    await hold(world, group, lambda: players[1].user.send(group, command))
    await assert_never_seen_again(world, players[0], erase)


@sqlite_only
@pytest.mark.parametrize("command", ["/duraks", "/kick"])
async def test_nor_does_a_reply_that_is_being_retried(world, stack, command):
    players, group = await club(world, 3)
    await lose(world, stack, players, group, players[0])
    stack(*LONG_GAME)
    await world.deal(players, group)
    erase = await about_to_erase(players[0])
    world.sandbox.faults.next("5xx", math.inf, method="sendMessage", chat=group)
    players[1].user.send(group, command)
    await world.until(lambda: world.sandbox.faults.injected["5xx"] > 1)
    await erase()
    shown = watch_for_the_name(world)
    world.sandbox.faults.clear()
    await world.settle()
    assert shown == []


@sqlite_only
async def test_their_join_that_waits_for_a_look_up_does_not_seat_them_afterwards(world):
    (leaver, boris), group = await club(world)
    await Player(group.owner, world.random, world.settle).say("/settings members_only on", group)
    lobby = await world.lobby([boris], group)
    erase = await about_to_erase(leaver)
    world.sandbox.faults.slow(1, method="getChatMember")
    leaver.user.press(lobby, "Rules")
    join = leaver.user.press(lobby, "Join")
    await world.until(world.db.parked)
    await erase()
    shown = watch_for_the_name(world)
    await join.answered()
    await assert_gone(world, leaver)
    assert shown == []


@pytest.mark.parametrize("set_aside", ["before", "by the erasure"])
async def test_a_damaged_lobby_that_they_opened_keeps_nothing(world, set_aside):
    world.expected_errors.append("cannot be read")
    (leaver, boris), group = await club(world)
    lobby = await world.lobby([leaver, boris], group)
    erase = await about_to_erase(leaver)
    await world.db.sql("UPDATE tables SET state = state || 'x'")
    if set_aside == "before":
        await boris.press(lobby, "Leave")
        assert await world.db.sql("SELECT 1 FROM set_aside")
    await assert_never_seen_again(world, leaver, erase)


@sqlite_only
async def test_a_restart_does_not_cut_it_short(world, stack):
    players, group = await club(world)
    await lose(world, stack, players, group, players[0])
    await (await about_to_erase(players[0]))()
    await world.stop()
    await world.start()
    await assert_gone(world, players[0])


@sqlite_only
async def test_a_rebuild_that_fails_is_logged_holds_up_nothing_and_is_made_after_a_restart(world, monkeypatch, caplog):
    async def disk_full(self):
        raise Unavailable("database or disk is full")

    leaver = await world.player(NAME)
    with monkeypatch.context() as patch:
        patch.setattr(wiping, "rebuild", disk_full)
        await (await about_to_erase(leaver))()
        await world.pass_time(6)
        await world.until(lambda: "could not be rebuilt" in caplog.text)
        await world.player()
        await world.stop()
    with contextlib.closing(sqlite3.connect(world.database, isolation_level=None)) as sql:
        sql.executescript(f"PRAGMA secure_delete=OFF; CREATE TABLE old AS SELECT '{NAME}'; DROP TABLE old")
    assert in_files(world, leaver.id, NAME)
    await world.start()
    await assert_gone(world, leaver)


@sqlite_only
async def test_a_large_file_is_rebuilt_only_at_midnight_whoever_erases_themselves(world, monkeypatch):
    rebuild, rebuilt = wiping.rebuild, []
    monkeypatch.setattr(wiping, "_QUICKLY_REBUILT", 0)
    monkeypatch.setattr(wiping, "rebuild", lambda database: rebuilt.append(1) or rebuild(database))
    leaver = await world.player(NAME)
    await world.db.sql("INSERT INTO blocked VALUES (:id, 0)", id=leaver.id)  # So the file always holds their id.
    assert "within a day" in (await leaver.ask("/privacy")).text

    async def none(rows):
        return not await world.db.sql(f"SELECT 1 FROM {rows}")

    for day in (0, 1):
        world.clock.set_date(NOON + day * DAY)
        for _ in range(2):
            await (await about_to_erase(leaver))()
            await world.pass_time(6)
            await world.until(lambda: world.clock.advance(0) or none("erasures"))
            await world.stop()
            await world.start()
        assert len(rebuilt) == day
        world.clock.set_date(NOON + (day + 0.5) * DAY)
        await world.until(lambda: none("facts WHERE holds AND name LIKE 'erased%'"))
        assert len(rebuilt) == day + 1


@sqlite_only
@pytest.mark.parametrize("restarted", [False, True])
async def test_erasures_after_a_game_post_nothing_in_anyone_elses_chat(world, stack, restarted):
    players, group = await club(world, 3)
    erasures = [await about_to_erase(player) for player in players[:2]]
    await lose(world, stack, players, group, players[0])
    await world.pass_time(1)
    if restarted:
        await world.stop()
        await world.start()
    since = len(world.sandbox.calls)
    for erase in erasures:
        await erase()
        await world.settle()
    await players[2].say("/help")
    await world.pass_time(6)
    calls = world.writes(group, since) + world.writes(players[2].user.chat, since)
    assert len([call for call in calls if call.method.startswith("send")]) == 1


@sqlite_only
async def test_counts_that_are_always_being_read_do_not_keep_the_log_alive(world, stack, monkeypatch):
    players, group = await club(world)
    await lose(world, stack, players, group, players[0])
    erase = await about_to_erase(players[0])

    async def slowly(sql, *_):
        await sql.exec_driver_sql("BEGIN")
        await sql.exec_driver_sql("SELECT * FROM results")
        await asyncio.sleep(0.2)
        await sql.exec_driver_sql("COMMIT")
        return []

    async def keep_asking():
        while True:
            curious = world.sandbox.add_user("Curious")
            curious.send(curious.chat, "/duraks")
            await asyncio.sleep(0.12)

    monkeypatch.setattr(history, "durak_counts", slowly)
    asking = asyncio.create_task(keep_asking())
    try:
        await erase()
        await assert_gone(world, players[0])
    finally:
        asking.cancel()


def churn(path, people):
    """Games and renamings in random order, which make SQLite move rows between pages."""
    random = Random(1)
    with contextlib.closing(sqlite3.connect(path)) as sql, sql:
        sql.execute("PRAGMA secure_delete=ON")
        for user in random.sample(people, len(people)):
            columns = "id, name, language, language_chosen, picture, reachable, guest"
            sql.execute(f"INSERT INTO people ({columns}) VALUES (?, ?, 'en', 0, 0, 1, 1)", (user.id, user.name[:-4]))
        for number in range(6000):
            game, club = f"{random.getrandbits(48):012x}", random.randrange(0, len(people), 10)
            for seat, user in enumerate(random.sample(people[club : club + 10], 3)):
                row = (game, seat, user.id, str(-club), game, number)
                sql.execute("INSERT INTO results VALUES (?, ?, ?, NULL, 0, ?, ?, 'counted', 0, ?, 0, 0, NULL, 0)", row)
                total = "INSERT INTO totals VALUES ('series', ?, 'counted', ?, '', 0, 0, 1, 20, 0, 1, 1, ?, ?)"
                sql.execute(total, (game, user.id, number, game))
        for user in random.sample(people, len(people)):
            sql.execute("UPDATE people SET name = ? WHERE id = ?", (user.name, user.id))


@sqlite_only
@pytest.mark.parametrize("size", ["small", "large"])
@pytest.mark.slow
async def test_no_stale_copy_stays_inside_the_pages_of_a_well_used_database(world, monkeypatch, size):
    if size == "large":
        monkeypatch.setattr(wiping, "_QUICKLY_REBUILT", 0)
    await world.stop()
    people = [world.sandbox.add_user(f"Person {number} of many") for number in range(2000)]
    churn(world.database, people)
    await world.start()
    leavers = [Player(user, world.random, world.settle) for user in people[::50]]
    for erase in await asyncio.gather(*map(about_to_erase, leavers)):
        await erase()

    def left():
        stored = b"".join(file.read_bytes() for file in Path(world.database).parent.glob("durak.db*"))
        return [each.name for each in leavers if any(text in stored for text in spellings(each.id, each.name))]

    await world.pass_time(6)
    if size == "large":
        await within(lambda: world.db.sql("SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM erasures)"), PATIENCE)
        world.clock.set_date(world.clock.date() + DAY)
    await within(lambda: not left(), PATIENCE, every=0.5)
    assert left() == []


async def test_their_taps_that_were_shared_with_other_workers_go_too(world):
    player = await world.player()
    erase = await about_to_erase(player)
    tap = {"body": f'{{"format":"touch/1","tap":"1","chat":{player.id},"user":{player.id},"message":1,"place":null}}'}
    await world.db.sql("INSERT INTO taps (body, at) VALUES (:body, :at)", **tap, at=world.clock.date() + 50)
    await erase()
    await assert_gone(world, player)
