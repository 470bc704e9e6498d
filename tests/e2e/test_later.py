"""Games that are set for later, and weekly ones."""

import asyncio
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.clock import DAY, HOUR, MINUTE
from tests.e2e.test_friends import challenge, friends
from tests.support.screens import labels, newest, seated
from tests.support.steps import doom

pytestmark = pytest.mark.sqlite_only


def at(local, zone="Europe/Berlin"):
    return datetime.fromisoformat(f"2027-{local}").replace(tzinfo=ZoneInfo(zone)).timestamp()


WEDNESDAY = at("03-24 10:00")
FRIDAY = at("03-26 20:00")
"""The clocks go forward on the Sunday after."""


@pytest.fixture
def club(world):
    async def new(count=2, zone="Berlin", **details):
        world.clock.set_date(WEDNESDAY)
        players, group = await world.club(count, **details)
        if zone:
            await world.person(group.owner).say(f"/settings timezone {zone}", group)
        return players, group

    return new


def shown_time(message):
    return next((each["unix_time"] for each in message.content.entities if each["type"] == "date_time"), None)


def lobby_for(chat, date):
    return newest(chat, lambda message: shown_time(message) == date)


def calls_to(player):
    return [message for message in player.sees() if "Time to play" in message.text]


async def go_to(world, date):
    await world.pass_time(date - world.clock.date())


@pytest.fixture
async def weekly_pair(world, stack):
    """Anna and Boris, who have played before, and Anna's copy of their private weekly lobby."""
    world.clock.set_date(WEDNESDAY)
    anna, boris = await friends(world, stack)
    await anna.say("/settings timezone Berlin")
    lobby = await anna.ask("/new every friday 20:00")
    await boris.follow(await anna.invite(lobby))
    return anna, boris, lobby


async def test_an_organiser_sets_up_every_friday_at_eight_with_one_command_and_one_answer(world, club):
    (anna, boris), group = await club(zone=None)
    [lobby] = await anna.say("/new every friday at eight", group)
    assert "Whose clock" in lobby.text
    assert "whoever opened" in (await boris.press(lobby, "London")).lower()
    assert "Berlin" in await anna.press(lobby, "Berlin")
    assert shown_time(lobby) == FRIDAY
    assert "Fridays at 20:00, Berlin time" in lobby.text
    [next_] = await boris.say("/new at 9", group)
    assert shown_time(next_) == at("03-24 21:00")


async def test_those_who_joined_are_called_at_the_time_and_it_deals_once_they_are_back(world, club):
    (anna, boris, clara), group = await club(3)
    lobby = await world.lobby([anna, boris], group, "/new переводной в 21:00")
    await world.settle()
    assert "Perevodnoy" in lobby.text
    assert "Deal" not in labels(lobby)
    assert "set for later" in (await anna.ask("/deal", group)).text
    await go_to(world, at("03-24 20:59"))
    assert not calls_to(anna)
    await go_to(world, at("03-24 21:00"))
    assert "Time to play" in group.messages[-1].text
    assert lobby.deleted
    assert not calls_to(clara)
    await anna.press(*calls_to(anna), "Join")
    assert not anna.playing
    await boris.press(*calls_to(boris), "Join")
    assert anna.playing
    assert boris.playing


async def test_a_span_needs_no_zone_and_a_pace_is_no_time(world, club):
    (anna, _), group = await club(zone=None)
    [now] = await anna.say("/new 5 min", group)
    [later] = await anna.say("/new in 5 min", group)
    assert (shown_time(now), "5 min" in now.text) == (None, True)
    assert shown_time(later) == pytest.approx(world.clock.date() + 5 * MINUTE, abs=20)
    assert "5 min" not in later.text


async def test_until_its_time_it_stands_in_no_other_games_way(world, club):
    (anna, boris), group = await club()
    planned = await anna.ask("/new friday 20:00", group)
    await world.deal([anna, boris], group)
    await boris.press(planned, "Join")
    assert seated(planned) == ["Anna", "Boris"]
    await anna.resign()
    await world.settle()
    await anna.press(newest(group, lambda message: "Play again" in labels(message)), "Play again")
    await anna.say("/cancel", group)
    await go_to(world, FRIDAY - MINUTE)
    assert (seated(planned), shown_time(planned), planned.deleted) == (["Anna", "Boris"], FRIDAY, False)


async def test_at_its_time_it_takes_in_those_in_the_open_lobby(world, club):
    (anna, boris), group = await club()
    await anna.say("/new 52 in 30 min", group)
    [other] = await boris.say("/new", group)
    await world.pass_time(30 * MINUTE)
    assert "Your seats have moved" in other.text
    for player in (anna, boris):
        assert "52" in calls_to(player)[0].text
        await player.press(*calls_to(player), "Join")
    assert boris.playing


async def test_nobody_is_called_away_from_a_game_that_is_on_there(world, club):
    (anna, boris), group = await club()
    planned = await world.lobby([anna, boris], group, "/new in 2 min")
    await world.deal([anna, boris], group, "/new 5 min")
    await world.pass_time(2 * MINUTE)
    assert "already under way" in planned.text
    assert not calls_to(anna)


async def test_later_on_the_lobby_sets_an_hour_a_day_and_every_week(world, club):
    (anna, boris), group = await club()
    lobby = await world.lobby([anna, boris], group)
    assert "whoever opened" in (await boris.press(lobby, "Later")).lower()
    for button in ("Later", "20:00", "Time", "Fri", "Every week", "Back"):
        await anna.press(lobby, button)
    assert (shown_time(lobby), seated(lobby)) == (FRIDAY, ["Anna", "Boris"])
    await anna.press(lobby, "Time")
    await anna.press(lobby, "Start now")
    assert not calls_to(anna)
    await boris.press(*calls_to(boris), "Join")
    assert anna.playing
    await anna.resign()
    await go_to(world, at("03-26 14:00"))
    assert shown_time(group.messages[-1]) == FRIDAY


async def test_a_private_table_follows_its_hosts_zone_and_keeps_its_players_from_week_to_week(world, club):
    (anna, boris), _ = await club(zone=None)
    [lobby] = await anna.say("/new щоп'ятниці о 20:00")
    await anna.say("/settings timezone Львів")
    friday = at("03-26 20:00", "Europe/Kyiv")
    assert shown_time(lobby) == friday
    assert shown_time(await boris.follow(await anna.invite(lobby))) == friday
    now = await anna.ask("/new")
    assert not shown_time(now)
    await anna.press(now, "Leave")
    await go_to(world, friday)
    for player in (anna, boris):
        await player.press(*calls_to(player), "Join")
    await anna.resign()
    await go_to(world, at("04-02 14:00", "Europe/Kyiv"))
    assert seated(lobby_for(boris.user.chat, at("04-02 20:00", "Europe/Kyiv"))) == ["Anna", "Boris"]


async def test_a_link_that_was_shared_for_an_earlier_week_leads_to_the_next(world, club):
    (anna, boris), _ = await club(zone=None)
    await anna.say("/settings timezone Berlin")
    link = await anna.invite(await anna.ask("/new every friday 20:00"))
    await go_to(world, FRIDAY)
    await anna.press(*calls_to(anna), "Not today")
    lobby = await boris.follow(link)
    assert (shown_time(lobby), seated(lobby)) == (at("04-02 20:00"), ["Anna", "Boris"])


async def test_a_call_to_everyone_says_when_the_game_is(world, club):
    (anna, boris), group = await club()
    await world.deal([anna, boris], group)
    await anna.resign()
    await world.settle()
    lobby = await anna.ask("/new friday 20:00", group)
    await anna.press(lobby, "Call everyone")
    await boris.press(await world.until(lambda: lobby_for(boris.user.chat, FRIDAY)), "Join")
    assert (shown_time(lobby), seated(lobby)) == (FRIDAY, ["Anna", "Boris"])


async def test_someone_new_to_the_bot_is_seated_where_they_pressed_join(world, club):
    [anna], group = await club(1)
    planned, now = await anna.ask("/new friday 20:00", group), await anna.ask("/new", group)
    clara = await world.player("Clara", started=False)
    group.add(clara.user)
    await clara.follow((await clara.tap(planned, "Join")).url)
    assert (seated(planned), seated(now)) == (["Anna", "Clara"], ["Anna"])


@pytest.mark.slow
async def test_a_weekly_game_posts_ahead_and_ends_after_three_evenings_that_nobody_came_to(world, club):
    (anna, boris), group = await club()
    await anna.say("/new every friday 20:00", group)
    for day in ("03-26", "04-02", "04-09", "04-16", "04-23"):
        await go_to(world, at(f"{day} 13:59"))
        assert bool(lobby_for(group, at(f"{day} 20:00"))) == (day == "03-26")
        await go_to(world, at(f"{day} 14:00"))
        assert shown_time(group.messages[-1]) == at(f"{day} 20:00")
        await go_to(world, at(f"{day} 20:00"))
        if day == "04-02":
            lobby = group.messages[-1]
            for player, button in ((anna, "Join"), (boris, "Join"), (anna, "Deal")):
                await player.press(lobby, button)
            await anna.resign()
    await go_to(world, at("04-30 14:00"))
    assert "three weeks running" in group.messages[-1].text
    assert not await world.db.sql("SELECT 1 FROM tables WHERE due_date IS NOT NULL")


async def test_a_weekly_game_can_be_seen_by_anyone_and_ended_by_its_organiser(world, club):
    (anna, boris), group = await club()
    await anna.say("/new every friday 20:00", group)
    await go_to(world, FRIDAY)
    await world.pass_time(DAY + HOUR)
    assert shown_time(await boris.ask("/table", group)) == at("04-02 20:00")
    assert not (await boris.ask("/cancel", group)).buttons
    question = await anna.ask("/cancel", group)
    assert "Fri 02.04 at 20:00 (Berlin)" in question.text
    assert await anna.press(question, "Keep it") == "The game stands."
    await anna.press(await anna.ask("/cancel", group), "Call it off")
    shown = world.everything_shown()
    await go_to(world, at("04-02 20:00"))
    assert world.everything_shown() == shown


async def test_a_changed_zone_moves_a_clock_time_and_only_admins_change_it(world, club):
    (anna, boris), group = await club(admin=1)
    await anna.say("/new friday 20:00", group)
    assert "admins" in (await anna.ask("/settings timezone Москва", group)).text
    assert "don't know" in (await boris.ask("/settings timezone <b>Атлантида", group)).text
    await boris.say("/settings пояс Москва", group)
    assert lobby_for(group, at("03-26 20:00", "Europe/Moscow"))
    assert "Moscow" in (await anna.ask("/settings", group)).text
    await go_to(world, at("03-26 20:00", "Europe/Moscow"))
    assert calls_to(anna)


async def test_limits_are_refused_in_plain_words_and_the_same_time_is_one_game(world, club):
    (anna, boris), group = await club()
    assert "30 days" in (await anna.ask("/new in 31 days", group)).text
    for hour in (19, 20, 21):
        await anna.say(f"/new at {hour}:00", group)
    assert "No more than 3" in (await boris.ask("/new at 22:00", group)).text
    [same] = await boris.say("/new at 21:00", group)
    assert seated(same) == ["Anna", "Boris"]


async def test_it_survives_a_groups_upgrade_and_its_organisers_erasure(world, club):
    (anna, boris), group = await club(kind="basic")
    await world.lobby([anna, boris], group, "/new every friday 20:00")
    group.upgrade()
    await world.settle()
    page = await anna.ask("/privacy")
    await anna.press(page, "Erase my data")
    await anna.press(page, "Yes")
    await go_to(world, FRIDAY)
    assert "Time to play" in group.messages[-1].text
    assert calls_to(boris)
    assert not any(str(anna.id) in state for (state,) in await world.db.sql("SELECT state FROM tables"))


@pytest.mark.parametrize("late", [-HOUR, 10 * MINUTE])
async def test_it_goes_off_once_by_the_calendar_through_restarts(world, club, late):
    [anna], group = await club(1)
    await anna.say("/new friday 20:00", group)
    for date in (FRIDAY + late, FRIDAY + 20 * MINUTE):
        await world.stop()
        world.clock.set_date(date)
        await world.start()
        await world.pass_time(max(0, FRIDAY - date))
    assert len([sent for sent in world.writes(anna.user.chat) if sent.method == "sendMessage"][1:]) == 1
    assert calls_to(anna)


@pytest.mark.parametrize("command", ["/new friday 20:00", "/new every friday 20:00"])
async def test_one_that_a_long_outage_missed_is_dropped_with_a_word(world, club, command):
    [anna], group = await club(1)
    [lobby] = await anna.say(command, group)
    await world.stop()
    world.clock.set_date(FRIDAY + 7 * HOUR)
    await world.start()
    await world.pass_time(0)
    assert "I was offline" in lobby.text
    assert not lobby.buttons
    assert not calls_to(anna)
    await go_to(world, at("04-02 14:00"))
    assert bool(lobby_for(group, at("04-02 20:00"))) == ("every" in command)


async def test_nobody_is_called_at_night_because_telegram_was_out_of_reach_at_the_time(world, club):
    [anna], group = await club(1)
    [lobby] = await anna.say("/new at 21:00", group)
    world.sandbox.faults.outage = True
    world.sandbox.updates.interrupt()
    await world.until(lambda: not world.clock.game.running)
    for hours in (11, 6):
        await world.pass_time(hours * HOUR, settle=False)
        await asyncio.sleep(0.05)  # For the timers to look.
    world.sandbox.faults.outage = False
    world.clock.advance(MINUTE)
    await world.until(lambda: "I was offline" in lobby.text)
    assert not calls_to(anna)


async def test_friends_who_share_a_weekly_game_can_still_challenge_each_other(weekly_pair):
    anna, boris, _ = weekly_pair
    _, [call] = await challenge(anna, boris)
    await boris.press(call, "Join")
    assert anna.playing


async def test_a_span_cannot_end_a_weekly_game(world, club):
    [anna], group = await club(1)
    lobby = await anna.ask("/new every friday 20:00", group)
    await anna.press(lobby, "Time")
    assert "is weekly" in await anna.press(lobby, "In 30")
    assert (shown_time(lobby), "🔁" in lobby.text) == (FRIDAY, True)


@pytest.mark.parametrize("answer", [None, "Not today", "Don't call me"])
async def test_a_host_cannot_ring_a_friend_at_will_through_a_weekly_game(world, weekly_pair, answer):
    anna, boris, _ = weekly_pair
    rung = set()
    for _ in range(5):
        before = set(boris.sees())
        await anna.say("/new every friday 20:00")
        lobby = lobby_for(anna.user.chat, FRIDAY)
        await anna.press(lobby, "Time")
        await anna.press(lobby, "Start now")
        assert "Rules" in labels(anna.sees()[-1])
        new = set(boris.sees()) - before
        rung |= new
        if answer and new:
            await boris.press(*new, answer)
    assert len(rung) == (1 if answer else 3)
    await go_to(world, FRIDAY - 6 * HOUR)
    assert seated(lobby_for(anna.user.chat, FRIDAY)) == ["Anna"] + ["Boris"] * (answer != "Don't call me")


async def test_putting_it_off_keeps_those_who_have_not_answered_and_calls_them_within_limits(world, club):
    (anna, boris), group = await club()
    await world.lobby([anna, boris], group, "/new in 15 min")
    called = []
    for _ in range(5):
        await world.pass_time(15 * MINUTE)
        called.append(bool(calls_to(boris)))
        lobby = group.messages[-1]
        await anna.press(*calls_to(anna), "Join")
        await anna.press(lobby, "Later")
        await anna.press(lobby, "In 15")
        assert ("Boris" in seated(lobby), calls_to(boris)) == (called[-1], [])
    assert called == [True, True, True, True, False]


async def test_those_who_are_still_being_called_move_to_the_next_game_that_was_set(world, club):
    (anna, boris, clara), group = await club(3)
    await world.lobby([anna, boris], group, "/new in 30 min")
    await clara.say("/new in 31 min", group)
    await world.pass_time(30 * MINUTE)
    await world.pass_time(MINUTE)
    for player in (anna, clara, boris):
        await player.press(*calls_to(player), "Join")
    assert all(player.playing for player in (anna, boris, clara))


async def test_someone_who_is_in_a_game_there_is_called_when_it_ends(world, club):
    (anna, boris, clara), group = await club(3)
    await world.lobby([anna, clara], group, "/new in 2 min")
    await world.deal([anna, boris], group, "/new 5 min")
    await world.pass_time(2 * MINUTE)
    assert (bool(calls_to(anna)), bool(calls_to(clara))) == (False, True)
    await anna.resign()
    await world.settle()
    assert calls_to(anna)


@pytest.mark.parametrize("dealt", [False, True])
async def test_a_kick_from_a_private_weekly_game_holds_for_later_weeks(world, weekly_pair, stack, dealt):
    anna, boris, lobby = weekly_pair
    doom(stack, 3, loser=1)
    clara = await world.player("Clara")
    await clara.follow(re.search(r"https://t\.me/\S+", lobby.text)[0])
    await go_to(world, FRIDAY)
    for player in (anna, clara, boris) if dealt else (anna,):
        await player.press(*calls_to(player), "Join")
    for player in (anna, clara) if dealt else (anna,):
        await player.say("/kick Boris")
    await go_to(world, at("04-02 14:00"))
    assert seated(lobby_for(anna.user.chat, at("04-02 20:00"))) == ["Anna", "Clara"]
    assert not lobby_for(boris.user.chat, at("04-02 20:00"))


async def test_a_groups_weekly_game_calls_those_who_played_last_time(world, club):
    (anna, boris, clara), group = await club(3)
    await world.lobby([anna, boris], group, "/new every friday 20:00")
    await go_to(world, FRIDAY)
    for player in (anna, boris):
        await player.press(*calls_to(player), "Join")
    await anna.resign()
    await world.pass_time(DAY)
    await world.deal([anna, clara], group)
    await anna.resign()
    await go_to(world, at("04-02 20:00"))
    await world.until(lambda: all("Don't call me" in labels(player.sees()[-1]) for player in (anna, boris)))
    assert "Join" not in labels(clara.sees()[-1])


async def test_those_who_joined_hear_once_of_a_new_time_and_that_it_is_off(world, club):
    (anna, boris), group = await club(admin=0)
    lobby = await world.lobby([anna, boris], group, "/new friday 20:00")
    before = set(boris.sees())
    for button in ("Time", "21:00"):
        await anna.press(lobby, button)
    [news] = set(boris.sees()) - before
    for button in ("Time", "Sat"):
        await anna.press(lobby, button)
    assert ("new time" in news.text, shown_time(news), news.deleted) == (True, at("03-27 21:00"), False)
    await world.pass_time(2 * HOUR)
    await anna.say("/settings timezone Moscow", group)
    assert news.deleted
    assert "new time" in lobby_for(boris.user.chat, at("03-27 21:00", "Europe/Moscow")).text
    await anna.press(await anna.ask("/cancel", group), "Call it off")
    assert "you joined has been called off" in boris.sees()[-1].text


async def test_a_call_that_came_to_nothing_does_not_stand_all_night(world, club):
    [anna], group = await club(1)
    await anna.say("/new in 15 min", group)
    await world.pass_time(15 * MINUTE)
    lobby = group.messages[-1]
    await world.pass_time(3 * HOUR)
    assert (lobby.buttons, calls_to(anna)) == ([], [])
