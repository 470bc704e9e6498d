"""The count by friend, and Challenge."""

from dataclasses import replace

import pytest

from benchmarks import history
from bot.clock import DAY, HOUR
from tests.support.screens import labels
from tests.support.steps import doom, lose
from tests.support.turns import play


def lines(message):
    return message.text.splitlines()[2:]


async def friends(world, stack, count=2):
    """They have played one game in a group, which the last of them lost."""
    players, group = await world.club(count)
    await lose(world, stack, players, group, players[-1])
    return players


async def challenge(player, friend):
    """Returns the toast, and the messages that the friend got."""
    before = set(friend.sees())
    toast = await player.press(await player.ask("/duraks"), f"Challenge {friend.name}")
    return toast, [message for message in friend.sees() if message not in before]


async def lose_by_link(world, stack, host, guest):
    doom(stack, 2, 1)
    lobby = await host.ask("/new")
    await guest.follow(await host.invite(lobby))
    await host.say("/deal")
    await play([host, guest])


async def test_a_friend_has_one_line_over_all_tables_and_groups_stay_a_tap_away(world, stack):
    anna, boris, _ = await friends(world, stack, 3)
    for host, guest in ((anna, boris), (anna, boris), (boris, anna)):
        await lose_by_link(world, stack, host, guest)

    count = await anna.ask("/duraks")
    assert lines(count) == ["Boris: 2, you: 1 · 4 games", "Clara: 1, you: 0 · 1 game"]
    assert labels(count) == ["Challenge Boris", "Challenge Clara", "All my tables"]
    await anna.press(count, "All my tables")
    assert (count.text.startswith("🃏 Friday club"), count.text.count("🃏 Table")) == (True, 1)
    await anna.press(count, "Friends")
    assert lines(count)[0].startswith("Boris")


@pytest.mark.sqlite_only
async def test_many_friends_come_in_pages_that_miss_nobody(stopped_world):
    world = stopped_world
    people = [await world.player(f"Player {number}", started=False) for number in range(20)]
    names = {player.id: player.name for player in people}
    history.build(world.database, [history.Club(world.group(people).id, names, games=300) for _ in range(2)])
    await world.start()

    count = await people[0].ask("/duraks")
    listed = lines(count)
    for page in ("9–16", "17–19"):
        await people[0].press(count, page)
        listed += lines(count)
    assert sorted(line.split(":")[0] for line in listed) == sorted(player.name for player in people[1:])
    games = [int(line.split()[-2]) for line in listed]
    assert games == sorted(games, reverse=True)
    await people[0].press(count, replace(count.buttons[0], data=f"friends - {2**62 - 1}"))
    assert lines(count) == listed[16:]


@pytest.mark.sqlite_only
async def test_one_tap_challenges_and_one_tap_accepts_and_deals(world, stack):
    anna, boris = await friends(world, stack)
    toast, [call] = await challenge(anna, boris)
    assert (toast, call.silent) == ("Challenge sent.", False)
    assert call.text.startswith("🔔 Anna is calling you to play Durak.")
    doom(stack, 2, 0)
    await boris.press(call, "Join")
    assert (anna.playing, boris.playing) == (True, True)
    await play([anna, boris])
    assert len(await world.db.records()) == 2
    assert lines(await boris.ask("/duraks"))[0].endswith("2 games")


@pytest.mark.sqlite_only
async def test_challenging_again_calls_nobody_and_challenging_back_accepts(world, stack):
    anna, boris = await friends(world, stack)
    await challenge(anna, boris)
    assert (await challenge(anna, boris))[1] == []
    await challenge(boris, anna)
    assert (len(anna.hands), len(boris.hands)) == (1, 1)
    assert (await challenge(anna, boris))[1] == []


@pytest.mark.sqlite_only
async def test_only_someone_you_have_played_with_can_be_challenged_and_only_in_private(world, stack):
    (anna, boris, clara), group = await world.club(3)
    result = await lose(world, stack, [anna, boris], group, boris)
    count, sent = await anna.ask("/duraks"), world.sandbox.sent.copy()
    for user in (clara.id, anna.id, 0, 2**62 - 1):
        assert "only someone you have played with" in await anna.forge(count, f"challenge - {user}")
    shown = result.text
    for data in (f"challenge - {boris.id}", "friends - 0"):
        await anna.forge(result, data)
    assert (world.sandbox.sent, result.text) == (sent, shown)


@pytest.mark.sqlite_only
async def test_a_friend_who_blocked_the_bot_or_erased_themselves_is_not_called(world, stack):
    anna, boris, clara = await friends(world, stack, 3)
    count = await anna.ask("/duraks")
    boris.user.block()
    await clara.forge(await clara.ask("/privacy"), "erase - yes")
    assert "cannot call Boris" in await anna.press(count, "Challenge Boris")
    assert "only someone you have played with" in await anna.press(count, "Challenge Clara")
    assert "Clara" not in (await anna.ask("/duraks")).text
    assert await world.db.sql("SELECT id FROM tables WHERE venue IS NOT NULL") == []


@pytest.mark.sqlite_only
@pytest.mark.parametrize("by_typing", [False, True])
async def test_a_declined_challenge_is_told_and_not_repeated_that_day(world, stack, by_typing):
    anna, boris, clara = await friends(world, stack, 3)
    await lose_by_link(world, stack, anna, boris)
    result = next(message for message in reversed(anna.sees()) if "Play again" in labels(message))
    _, [call] = await challenge(anna, boris)
    await (boris.say("/leave") if by_typing else boris.press(call, "Not today"))
    assert (call.deleted, anna.sees()[-1].text) == (True, "Boris cannot play today.")
    assert await world.db.sql("SELECT id FROM tables WHERE venue IS NOT NULL") == []

    await world.pass_time(DAY - HOUR)
    toast, calls = await challenge(anna, boris)
    assert ("cannot call Boris" in toast, calls) == (True, [])
    sent = world.sandbox.sent[boris.id]
    await anna.press(result, "Play again")
    assert world.sandbox.sent[boris.id] == sent
    assert (await challenge(clara, boris))[1]
    await world.pass_time(2 * HOUR)
    assert (await challenge(anna, boris))[1]


async def test_someone_who_declined_and_then_came_after_all_is_called_to_the_rematch(world, stack):
    anna, boris = await friends(world, stack)
    await boris.press((await challenge(anna, boris))[1][0], "Not today")
    await anna.press((await challenge(boris, anna))[1][0], "Join")
    await play([anna, boris])
    await anna.press(anna.sees()[-1], "Play again")
    assert "Anna is calling" in boris.sees()[-1].text


@pytest.mark.sqlite_only
async def test_an_unanswered_challenge_comes_three_times_a_day_at_most_and_lapses_in_a_day(world, stack):
    anna, boris = await friends(world, stack)
    calls = []
    for _ in range(5):
        calls += (await challenge(anna, boris))[1]
        await anna.say("/leave")
    assert [call.buttons for call in calls if not call.deleted and call.buttons] == []
    assert len(calls) == 3

    await world.pass_time(DAY)
    _, [call] = await challenge(anna, boris)
    await world.pass_time(DAY)
    assert call.deleted or not call.buttons


@pytest.mark.sqlite_only
async def test_dont_call_me_stops_one_friend_for_good_though_the_two_meet_in_a_group(world, stack):
    players, group = await world.club(3)
    anna, boris, clara = players
    await lose(world, stack, players, group, anna)
    await boris.press((await challenge(anna, boris))[1][0], "Don't call me")
    await world.pass_time(100 * DAY)
    await lose(world, stack, players, group, anna)
    assert (await challenge(anna, boris))[1] == []
    assert (await challenge(clara, boris))[1]
    await boris.press(await boris.ask("/settings"), "Call me again: Anna")
    assert (await challenge(anna, boris))[1]
