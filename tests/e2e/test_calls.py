"""Call everyone, and the answers to a call."""

import pytest

from bot.clock import DAY, HOUR, MINUTE
from tests.support.screens import labels, seated
from tests.support.simulated_time import simulated_world
from tests.support.steps import LONG_GAME, lose

sqlite_only = pytest.mark.sqlite_only


def calls_to(player):
    return [message for message in player.sees() if "Not today" in labels(message)]


def called(players):
    return [player.name for player in players if calls_to(player)]


async def regulars(world, stack, count=3, **details):
    """People who played in their group a day ago."""
    players, group = await world.club(count, **details)
    for others in (players[start : start + 2] for start in range(1, count, 2)):
        await lose(world, stack, [players[0], *others], group, players[0])
    await world.pass_time(DAY)
    return players, group


async def test_a_call_says_who_and_where_seats_at_one_tap_and_goes_with_the_deal(world, stack):
    (anna, boris, clara), group = await regulars(world, stack)
    lobby = await anna.ask("/new", group)
    assert await anna.press(lobby, "Call everyone") == "🔔 I am calling those who have played here lately: 2."
    [call] = calls_to(boris)
    assert call.text == "🔔 Anna is calling you to play Durak.\n🃏 Friday club"
    assert (labels(call), seated(lobby)) == (["Join", "Not today", "Don't call me"], ["Anna"])

    await world.stop()
    await world.start()
    await boris.press(call, "Join")
    assert (seated(lobby), called([anna, boris, clara])) == (["Anna", "Boris"], ["Clara"])
    [late] = calls_to(clara)
    join = late.button("Join").data
    stack(*LONG_GAME[:2])
    await boris.press(lobby, "Deal")
    assert late.deleted
    assert "down for the next game" in await clara.forge(late, join)


@sqlite_only
async def test_call_opens_a_lobby_and_a_group_calls_twice_a_day_and_not_twice_in_a_row(world, stack):
    (anna, boris, clara), group = await regulars(world, stack)
    await anna.say("/call", group)
    assert "nobody to call" in (await anna.ask("/call", group)).text
    await clara.press(calls_to(clara)[0], "Not today")
    [first] = calls_to(boris)

    await world.pass_time(HOUR)
    assert ": 1." in (await anna.say("/call", group))[-1].text
    assert (first.deleted, called([boris, clara])) == (True, ["Boris"])
    await world.pass_time(HOUR)
    assert "twice within a day" in (await anna.ask("/call", group)).text
    await world.pass_time(DAY - HOUR - MINUTE)
    await anna.say("/call", group)
    assert called([boris, clara]) == ["Boris", "Clara"]
    await anna.say("/leave", group)
    assert called([boris, clara]) == []


@sqlite_only
async def test_not_today_holds_whoever_calls_everyone(world, stack):
    (anna, boris, clara), group = await regulars(world, stack)
    await anna.say("/call", group)
    await clara.press(calls_to(clara)[0], "Not today")
    await world.pass_time(HOUR)
    await anna.say("/leave", group)
    await boris.say("/call", group)
    assert called([anna, clara]) == ["Anna"]


@pytest.mark.parametrize("undone_by", ["settings", "playing"])
@sqlite_only
async def test_dont_call_me_holds_through_an_upgrade_until_it_is_undone(world, stack, undone_by):
    (anna, boris, clara), group = await regulars(world, stack, kind="basic")
    await anna.say("/call", group)
    assert "/settings" in await boris.press(calls_to(boris)[0], "Don't call me")
    group.upgrade()
    await world.pass_time(2 * DAY)
    await anna.say("/call", group)
    assert called([boris, clara]) == ["Clara"]

    if undone_by == "settings":
        settings = await boris.ask("/settings")
        await boris.press(settings, "Call me again: Friday club")
        assert "Call me again" not in str(labels(settings))
    else:
        await anna.say("/cancel", group)
        await lose(world, stack, [anna, boris], group, anna)
    await world.pass_time(2 * DAY)
    await anna.say("/call", group)
    assert called([boris, clara]) == ["Boris", "Clara"]


@sqlite_only
async def test_a_friends_calls_can_be_stopped_outside_a_group(world):
    anna, boris = await world.players(2)
    await boris.press(await boris.follow(await anna.invite(await anna.ask("/new"))), "Deal")
    await anna.resign()
    await world.settle()
    result = next(each for each in anna.sees() if "Play again" in labels(each))
    await anna.press(result, "Play again")
    assert calls_to(boris)[0].text.startswith("🔔 Another game? Anna is calling.")
    await boris.press(calls_to(boris)[0], "Don't call me")
    await anna.say("/leave")
    await world.pass_time(2 * DAY)
    await anna.press(result, "Play again")
    assert (called([boris]), "🔔 Call me again: Anna" in labels(await boris.ask("/settings"))) == ([], True)


@sqlite_only
async def test_no_call_reaches_someone_who_has_gone_unnoticed_or_last_played_long_ago(world, stack):
    players, group = await regulars(world, stack, 5)
    anna, boris, clara, dima, _ = players
    await world.pass_time(58 * DAY)
    await lose(world, stack, [anna, boris, clara], group, anna)
    await lose(world, stack, [anna, dima], group, anna)
    await world.pass_time(2 * DAY)
    group.statuses[boris.user.id], group.statuses[clara.user.id] = "left", "kicked"
    sent = dict(world.sandbox.sent)
    await anna.say("/call", group)
    assert [each.name for each in players if world.sandbox.sent[each.user.id] > sent[each.user.id]] == ["Dima"]


@sqlite_only
async def test_where_members_are_hidden_the_caller_is_told_what_to_do(world, stack):
    (anna, boris, _), group = await regulars(world, stack)
    group.members_hidden = True
    assert "Make me an admin" in (await anna.ask("/call", group)).text
    assert called([boris]) == []


@sqlite_only
async def test_a_call_spares_those_who_are_playing_and_no_forgotten_game_covers_it(world, stack):
    players, group = await regulars(world, stack, 5)
    anna, boris, clara, dima, elena = players
    stack(*LONG_GAME[:2])
    await dima.press(await dima.ask("/start"), "Play the computer")
    await world.pass_time(HOUR)
    await elena.press(await elena.ask("/start"), "Play the computer")
    await world.deal([boris, clara], await world.text_group([boris, clara], title="Elsewhere"))
    await anna.say("/call", group)
    assert (called(players), calls_to(dima)) == (["Dima"], dima.sees()[-1:])


@sqlite_only
async def test_a_call_waits_for_a_move_whose_clock_is_running(world, stack):
    (anna, boris, clara), group = await world.club(3)
    result = await lose(world, stack, [anna, boris], group, anna)
    stack(*LONG_GAME[:2])
    await world.deal([boris, clara], await world.text_group([boris, clara], title="Elsewhere"))
    hand = boris.hand
    await anna.press(result, "Play again")
    assert (calls_to(boris), boris.sees()[-1]) == ([], hand)
    await boris.move()
    await world.until(lambda: calls_to(boris))


@sqlite_only
async def test_only_the_call_rings(world, stack):
    (anna, boris, clara), group = await regulars(world, stack)
    stack(*LONG_GAME[:2])
    await clara.press(await clara.ask("/start"), "Play the computer")
    await world.pass_time(HOUR)
    hand = clara.hand
    await anna.say("/call", group)
    [call] = calls_to(boris)
    await boris.press(call, "Join")
    assert (call.silent, boris.sees()[-1].silent, seated(boris.sees()[-1])) == (False, True, ["Anna", "Boris"])
    await anna.say("/cancel", group)
    assert clara.sees()[-1] is hand


async def test_privacy_lists_calls_and_erasure_leaves_nothing_of_them(world, stack):
    (anna, boris, clara), group = await regulars(world, stack)
    lobby = await world.lobby([anna], group)
    await anna.press(lobby, "Call everyone")
    await boris.press(calls_to(boris)[0], "Don't call me")
    await clara.press(lobby, "Join")
    await world.pass_time(HOUR)
    await clara.press(lobby, "Leave")
    await anna.press(lobby, "Call everyone")
    assert "to you or from you (1), and the groups and people whose calls you have stopped (1)" in (
        (await boris.ask("/privacy")).text
    )
    for player in (boris, anna):
        page = await player.ask("/privacy")
        await player.press(page, "Erase")
        await player.press(page, "Yes")
    assert await world.db.sql("SELECT * FROM call_stops") == []
    assert await world.db.sql("SELECT user_id, caller FROM calls") == [(clara.user.id, None)]
    assert not any("Anna" in state for (state,) in await world.db.sql("SELECT state FROM tables"))


@sqlite_only
async def test_only_those_who_were_called_can_answer(world, stack):
    (anna, *_), group = await regulars(world, stack)
    table = (await anna.ask("/new", group)).button("Join").data.split()[1]
    olga = await world.player("Olga")
    answers = [await olga.forge(olga.sees()[-1], f"{verb} {table}") for verb in ("join", "call", "nocalls")]
    assert all("not playing" in answer or "no longer works" in answer for answer in answers), answers
    assert await world.db.sql("SELECT * FROM call_stops") == []


@pytest.mark.slow
async def test_a_crowd_is_called_and_its_calls_are_taken_down_within_the_bulk_limit(tmp_path, stack):
    async with simulated_world(tmp_path) as world:
        (anna, boris), group = await regulars(world, stack, 2)
        crowd = [await world.player(f"Regular {number}") for number in range(60)]
        for each in crowd:
            group.statuses[each.user.id] = "member"
            await world.db.sql(
                "INSERT INTO totals SELECT span, scope, kind, :id, level, number, durak, games, expected, epaulettes,"
                " streak, best, last_at, series FROM totals WHERE span = 'club' AND user_id = :like",
                id=each.user.id,
                like=boris.user.id,
            )
        since, chats = len(world.sandbox.calls), {each.user.id for each in crowd}
        lobby = await world.lobby([anna, boris], group)
        await anna.press(lobby, "Call everyone")
        assert len(called(crowd)) == 60
        await anna.press(lobby, "Deal")
        assert called(crowd) == []
        times = [call.at for call in world.sandbox.calls[since:] if call.params.get("chat_id") in chats]
        assert len(times) == 120
        assert all(later - earlier > 1 for earlier, later in zip(times, times[30:], strict=False))
