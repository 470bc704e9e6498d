"""A cancelled game's players carry on."""

import pytest

from bot.clock import DAY, HOUR, MINUTE
from tests.support.screens import labels, newest, seated

pytestmark = pytest.mark.sqlite_only


def with_play_again(chat):
    return newest(chat, lambda message: "Play again" in labels(message))


async def cancel(players, chat=None):
    for player in players:
        *_, answer = await player.say("/cancel", chat) or [None]
        if answer and (yes := next((each for each in answer.buttons if each.data.startswith("end ")), None)):
            await player.press(answer, yes)


async def private_game(world):
    anna, boris = await world.players(2)
    link = await anna.invite(await anna.ask("/new perevodnoy"))
    await boris.press(await boris.follow(link), "Deal")
    await cancel([anna, boris])
    await world.pass_time(2 * MINUTE)  # What is over is pruned meanwhile.
    return anna, boris, link


async def test_play_again_calls_the_players_of_a_cancelled_game(world):
    anna, boris, _ = await private_game(world)
    await world.pass_time(HOUR)
    await anna.press(with_play_again(anna.user.chat), "Play again")
    call = boris.sees()[-1]
    assert ("Anna is calling" in call.text, "Perevodnoy" in call.text) == (True, True)
    await boris.press(call, "Join")
    assert (anna.playing, boris.playing) == (True, True)


async def test_the_link_outlives_a_cancelled_game(world):
    anna, _, link = await private_game(world)
    clara = await world.player("Clara")
    await clara.press(await clara.follow(link), "Next game")
    assert sorted(seated(anna.sees()[-1])) == ["Anna · not back yet", "Boris · not back yet", "Clara"]


async def test_after_a_day_the_link_is_dead_and_the_button_opens_a_new_table(world):
    anna, boris, link = await private_game(world)
    await world.pass_time(DAY)
    await world.pass_time(2 * MINUTE)
    assert "expired" in (await boris.follow(link)).text
    await anna.press(with_play_again(anna.user.chat), "Play again")
    assert seated(anna.sees()[-1]) == ["Anna"]


async def test_someone_who_waits_for_the_next_game_has_its_players_called(world):
    (anna, boris, clara), group = await world.club(3)
    await clara.press(await world.deal([anna, boris], group), "Next game")
    await cancel([anna, boris], group)
    assert with_play_again(group)
    for player in (anna, boris):
        await player.press(newest(player.user.chat, lambda message: "Join" in labels(message)), "Join")
    assert clara.playing
