"""Nobody is dealt into a game with a clock unawares."""

import pytest

from bot.clock import DAY, HOUR, MINUTE
from tests.support.screens import labels, seated
from tests.support.steps import lose

pytestmark = pytest.mark.sqlite_only


async def test_deal_calls_whoever_has_been_silent_and_deals_when_they_answer(world):
    (anna, boris), group = await world.club()
    lobby = await world.lobby([anna, boris], group)
    await world.pass_time(6 * MINUTE)
    assert await boris.press(lobby, "Deal") == "I have called Anna, and will deal when they answer."
    await world.pass_time(2 * MINUTE)
    assert (boris.playing, seated(lobby)) == (False, ["Anna · not back yet", "Boris"])
    call = anna.sees()[-1]
    assert (call.text[0], "Friday club" in call.text) == ("🔔", True)
    await anna.press(call, "Join")
    assert (anna.playing, boris.playing, call.deleted) == (True, True, True)


async def test_someone_absent_holds_up_the_rest_for_a_minute_even_through_a_restart(world):
    (anna, boris, clara), group = await world.club(3)
    lobby = await world.lobby([anna, boris], group)
    await world.pass_time(6 * MINUTE)
    await clara.press(lobby, "Join")
    assert "called Anna, and will deal when they answer, or in a minute" in await boris.press(lobby, "Deal")
    assert "Deal" not in labels(lobby)
    assert "called Anna" in (await clara.ask("/deal", group)).text
    await world.pass_time(45)
    assert not boris.playing

    await world.stop()
    await world.start()
    await world.pass_time(16)
    assert [each.playing for each in (anna, boris, clara)] == [False, True, True]
    assert "has started without you" in anna.sees()[-1].text


@pytest.mark.parametrize("sign", ["a tap", "a refused tap", "a message", "/new"])
async def test_any_sign_of_life_spares_the_call(world, sign):
    (anna, boris), group = await world.club()
    lobby = await world.lobby([anna, boris], group)
    await world.pass_time(4 * MINUTE)
    if sign == "/new":
        [lobby] = await anna.say("/new", group)
    elif sign == "a message":
        await anna.say("/help")
    else:
        await anna.press(lobby, "Invite" if sign == "a tap" else "Join")
    await world.pass_time(4 * MINUTE)
    await boris.press(lobby, "Deal")
    assert anna.playing


async def test_a_slow_game_is_dealt_to_those_seen_within_the_time_for_a_move(world):
    anna, boris = await world.players(2)
    link = await anna.invite(await anna.ask("/new 24h"))
    await world.pass_time(3 * HOUR)
    await boris.press(await boris.follow(link), "Deal")
    assert anna.playing


async def test_a_host_is_told_once_that_a_friend_has_sat_down_and_is_not_dealt_in_unawares(world):
    anna, boris = await world.players(2)
    link = await anna.invite(await anna.ask("/new"))
    await world.pass_time(7 * DAY - MINUTE)
    await boris.follow(link)
    news = anna.sees()[-1]
    assert (news.text, labels(news)) == ("🔔 Boris has sat down at your table.", ["Deal"])

    await boris.say("/leave")
    sent = world.sandbox.sent[anna.user.id]
    lobby = await boris.follow(link)
    assert (news.deleted, world.sandbox.sent[anna.user.id]) == (True, sent)

    assert "called Anna" in await boris.press(lobby, "Deal")
    await anna.press(anna.sees()[-1], "Join")
    assert (anna.playing, boris.playing) == (True, True)


async def test_an_unused_invitation_ends_after_a_week(world):
    anna, boris = await world.players(2)
    link = await anna.invite(await anna.ask("/new"))
    await world.pass_time(7 * DAY + 1)
    assert "expired" in (await boris.follow(link)).text


@pytest.mark.parametrize("impatient", [False, True])
async def test_a_set_game_deals_without_a_latecomer_and_rings_the_rest_only_once(world, impatient):
    players, group = await world.club(3)
    anna, boris, _ = players
    await world.lobby(players, group, "/new in 30 min")
    await world.pass_time(30 * MINUTE + 1)
    await anna.press(anna.sees()[-1], "Join")
    await world.pass_time(4 * MINUTE)
    await boris.press(boris.sees()[-1], "Join")
    assert "no more than 3 min" in boris.sees()[-1].text
    await world.pass_time(2 * MINUTE)
    await (boris.say("/deal") if impatient else world.pass_time(MINUTE + 1))
    assert [each.playing for each in players] == [True, True, False]


async def test_whoever_asked_hours_ago_is_told_who_has_come(world, stack):
    (anna, boris), group = await world.club()
    await lose(world, stack, [anna, boris], group, anna)
    await anna.press(await anna.ask("/duraks"), "Challenge Boris")
    assert "https://" not in anna.sees()[-1].text
    await world.pass_time(3 * HOUR)
    await boris.press(boris.sees()[-1], "Join")
    assert anna.sees()[-1].text.startswith("🔔 Boris is at the table. Are you here?")


async def test_a_host_whose_friend_sits_down_and_deals_is_rung_once(world):
    anna, boris = await world.players(2)
    link = await anna.invite(await anna.ask("/new"))
    await world.pass_time(HOUR)
    lobby = await boris.follow(link)
    news = anna.sees()[-1]
    await boris.press(lobby, "Deal")
    assert (news.silent, anna.sees()[-1].silent, "Are you here?" in anna.sees()[-1].text) == (False, True, True)
