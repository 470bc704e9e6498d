"""Play again, and who opens the next game."""

import pytest

from bot.clock import HOUR, MINUTE
from tests.support.screens import results_in, seated
from tests.support.steps import LONG_GAME, lose
from tests.support.turns import to_act

pytestmark = pytest.mark.sqlite_only


async def test_play_again_keeps_the_rules_and_seats_and_deals_once_all_are_back(world, stack):
    players, group = await world.club(3)
    anna, boris, clara = players
    result = await lose(world, stack, players, group, anna, command="/new perevodnoy")
    stack(*LONG_GAME)
    await clara.press(result, "Play again")
    lobby = anna.sees(group)[-1]
    call = anna.sees()[-1]
    assert call.text.startswith("🔔 Another game?")
    await anna.press(call, "Join")
    assert seated(lobby) == ["Anna", "Boris · not back yet", "Clara"]

    await boris.press(lobby, "Join")
    assert "Perevodnoy" in lobby.text
    assert [player.cards[0] for player in players] == ["6♠", "6♦", "6♣"]
    assert await anna.press(result, "Play again") == "The next game has started already."


async def test_deal_starts_a_rematch_without_those_who_are_not_back(world, stack):
    players, group = await world.club(3)
    result = await lose(world, stack, players, group, players[0])
    stack(*LONG_GAME[:2])
    for player in players[1:]:
        await player.press(result, "Play again")
    await players[1].say("/deal", group)
    assert [player.playing for player in players] == [False, True, True]
    notice = players[0].sees()[-1]
    assert "has started without you" in notice.text
    assert "I will call you" in await players[0].press(notice, "Next game")


async def test_a_rematch_that_waits_for_nobody_is_not_dealt_by_a_newcomer_sitting_down(world, stack):
    (anna, boris, clara), group = await world.club(3)
    result = await lose(world, stack, [anna, boris], group, anna)
    await anna.press(result, "Play again")
    lobby = anna.sees(group)[-1]
    await boris.press(lobby, "Leave")
    await clara.press(lobby, "Join")
    assert seated(lobby) == ["Anna", "Clara"]


@pytest.mark.parametrize(
    ("preset", "pause", "opener"),
    [("podkidnoy", 11, "Clara"), ("podkidnoy", 12, "Anna"), ("classic", 0, "Anna")],
)
async def test_the_player_after_the_durak_opens_within_a_series_unless_the_table_says_otherwise(
    world, stack, preset, pause, opener
):
    players, group = await world.club(3)
    await lose(world, stack, players, group, players[1], command=f"/new {preset}")
    await world.pass_time(pause * HOUR)
    stack("6h", "7h", "8h", leader=None)
    await world.deal(players, group)
    assert (await to_act(players)).name == opener


async def test_a_rematch_deals_when_the_last_one_missing_leaves(world, stack):
    players, group = await world.club(3)
    result = await lose(world, stack, players, group, players[0])
    stack(*LONG_GAME[:2])
    for player in players[:2]:
        await player.press(result, "Play again")
    [again] = await players[2].say("/hand")
    await players[2].press(again, "Not today")
    await world.until(lambda: [player.playing for player in players] == [True, True, False])


async def test_settings_changed_since_the_deal_reach_play_again_and_the_rest_is_kept(world, stack):
    players, group = await world.club(admin=0)
    anna = players[0]
    await lose(world, stack, players, group, anna, command="/new perevodnoy")
    await world.pass_time(1)
    await anna.say("/settings deck 52", group)
    await anna.press(results_in(group)[-1], "Play again")
    assert all(word in anna.sees(group)[-1].text for word in ("Perevodnoy", "52 cards"))


async def test_settings_reach_the_open_lobby(world):
    (anna, boris), group = await world.club(admin=0)
    lobby = await boris.ask("/new", group)
    await anna.say("/settings deck 52", group)
    assert "52 cards" in lobby.text


async def test_a_lobby_that_someone_opened_afresh_waits_for_deal(world, stack):
    (anna, boris), group = await world.club()
    result = await lose(world, stack, [anna, boris], group, anna)
    lobby = await anna.ask("/new", group)
    await boris.press(result, "Play again")
    assert (seated(lobby), anna.playing) == (["Anna", "Boris"], False)


async def test_someone_who_pressed_play_again_hours_ago_is_asked_again(world, stack):
    (anna, boris), group = await world.club()
    result = await lose(world, stack, [anna, boris], group, anna)
    await anna.press(result, "Play again")
    await world.pass_time(5 * HOUR)
    await boris.press(result, "Play again")
    assert (anna.playing, anna.sees()[-1].text[0]) == (False, "🔔")
    await anna.press(anna.sees()[-1], "Join")
    assert boris.playing


async def test_new_does_not_wipe_a_rematch_that_has_stood_for_ten_minutes(world, stack):
    players, group = await world.club(3)
    result = await lose(world, stack, players, group, players[0])
    await players[0].press(result, "Play again")
    await world.pass_time(11 * MINUTE)
    [lobby] = await players[1].say("/new", group)
    assert seated(lobby)[0] == "Anna"


async def test_play_again_calls_the_players_though_the_hosts_clock_was_set_back_in_mid_game(world):
    (anna, boris), group, _ = await world.game()
    world.clock.set_date(world.clock.date() - HOUR)
    await anna.resign()
    await world.settle()
    await boris.press(results_in(group)[-1], "Play again")
    assert anna.sees()[-1].text.startswith("🔔")


async def test_a_newcomers_press_on_an_old_result_calls_the_latest_players(world, stack):
    (anna, boris, clara, dima, elena), group = await world.club(5)
    old = await lose(world, stack, [anna, boris], group, anna)
    await world.pass_time(3 * HOUR)
    await lose(world, stack, [clara, dima], group, dima)
    await elena.press(old, "Play again")
    assert seated(elena.sees(group)[-1]) == ["Clara · not back yet", "Dima · not back yet", "Elena"]
