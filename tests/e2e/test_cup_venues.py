"""Opening a championship in each kind of venue, and what else may go on there."""

import re

import pytest

from bot.clock import DAY, MINUTE
from bot.model.cup.championship import BREATHER
from tests.e2e.cups import begin, honours, next_round, ranks, the_last_seat_loses  # noqa: F401 (a fixture)
from tests.support.inline import friends_in_a_chat, offer, sit_down, start_a_game
from tests.support.screens import labels
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only


async def test_the_next_lobby_after_a_championship_is_for_one_game(world):
    (anna, boris), group, _ = await begin(world, 2, "/cup 1")
    await play([anna, boris])
    assert honours(anna.sees(group)[-1]) == "🏆 Champion: Anna!\n🃏 Durak of the evening: Boris"
    assert "Championship" not in (await anna.ask("/new", group)).text


async def test_a_private_table_holds_one_at_several_tables(world):
    players = await world.players(7)
    lobby = await players[0].ask("/cup 1 tables of 4")
    link = await players[0].invite(lobby)
    for player in players[1:]:
        await player.follow(link)
    await players[0].press(lobby, "Deal")
    assert [len(re.findall(r"\w \d(?= ·|\n)", each.hand.text.partition("\n")[2])) > 2 for each in players] == [True] * 7
    await play(players)
    await next_round(world, players)
    assert all("Champion, by the final" in player.sees()[-1].text for player in players)


async def test_an_inline_message_is_the_lobby_the_board_the_standings_and_the_end(inline_world):
    world = inline_world
    players = await world.players(2)
    chat = world.sandbox.add_friends_chat(*(player.user for player in players))
    message = await start_a_game(players, chat, "championship 2")
    assert "Round 1 of 2" in message.text
    await play(players)
    assert ranks(message) == ["1. Anna — 10", "2. Boris — 0"]
    await next_round(world, players)
    assert message.text.startswith("🏆 Champion: Anna!")
    await players[1].press(message, "Play again")
    assert "Championship, 2 rounds" in message.text


async def test_others_may_play_beside_it_but_not_start_a_second(world):
    players, group = await world.club(4)
    standings = await world.lobby(players[:2], group, "/cup")
    await players[0].press(standings, "Deal")
    lobby = await world.lobby(players[2:], group)
    await players[2].press(lobby, "Rules")
    await players[2].press(lobby, "Championship")
    assert "already on here" in await players[2].press(lobby, "Deal")
    await players[2].press(lobby, "One game")
    await players[2].press(lobby, "Deal")
    await play(players)
    await world.pass_time(BREATHER + 1)
    assert [player.playing for player in players] == [True, True, False, False]


async def test_nobody_is_dealt_into_a_round_and_into_a_game_beside_it(world):
    players, group = await world.club(5)
    anna, boris, clara, dima, elena = players
    standings = await world.lobby([anna, boris], group, "/cup")
    await anna.press(standings, "Deal")
    await play(players)
    lobby = await world.lobby([clara, dima, elena], group)
    assert "You are in the championship here" in await anna.press(lobby, "Join")
    await elena.press(standings, "Join")
    assert "Elena" not in lobby.text
    await clara.press(lobby, "Deal")
    assert "at another table" in await clara.press(standings, "Join")
    await world.pass_time(BREATHER + 1)
    assert [len(player.hands) for player in players] == [1] * 5


async def test_a_set_game_whose_time_comes_in_a_break_calls_nobody_away(world):
    (anna, boris), group = await world.club()
    later = await world.lobby([anna, boris], group, "/new in 10 minutes")
    standings = await world.lobby([anna, boris], group, "/cup")
    await world.pass_time(10 * MINUTE - 20)
    for player in (anna, boris):
        await player.press(standings, "Join")
    await anna.press(standings, "Deal")
    await play([anna, boris])
    await world.pass_time(21)
    assert labels(later) == []
    assert [ranks(player.sees()[-1]) for player in (anna, boris)] == [ranks(standings)] * 2


async def test_commands_bring_into_view_what_they_ask_for(world):
    players, group = await world.club(3)
    anna, _, late = players
    await anna.press(await world.lobby(players[:2], group, "/cup 1"), "Deal")
    shown = await late.say("/cup", group)
    assert ["Anna, Boris" in each.text for each in shown if "too late to join" not in each.text] == [True]
    assert len(shown) == 2
    assert any("Anna, Boris" in each.text for each in await anna.say("/cup"))
    assert await anna.say("/hand") == [anna.hand]
    await late.say("/new", group)
    await late.say("/leave", group)
    assert "which table" not in (await late.ask("/deal", group)).text


async def test_a_late_press_on_an_inline_offer_joins_the_championship(inline_world):
    world = inline_world
    *players, chat = await friends_in_a_chat(world)
    message = await offer(players[0], chat, "championship")
    as_offered = message.buttons[0].data
    await sit_down(players, message)
    await players[0].press(message, "Deal")
    await play(players)
    await players[1].press(message, "Leave")
    assert await players[1].forge(message, as_offered) == "You are in, from the next deal."


async def test_it_may_be_set_for_later(world):
    (anna, boris), group = await world.club()
    lobby = await world.lobby([anna, boris], group, "/cup 5 in 2 hours")
    assert "Championship, 5 rounds" in lobby.text
    await world.pass_time(DAY / 12)
    for player in (anna, boris):
        await player.press(player.sees()[-1], "Join")
    assert "Round 1 of 5" in anna.hand.text


@pytest.mark.parametrize(
    ("command", "shown", "said"),
    [
        ("/cup", "Championship, 3 rounds", ""),
        ("/cup 10 perevodnoy 52", "10 rounds · Perevodnoy · 52 cards", ""),
        ("/cup из пяти туров, столы по 4", "5 rounds · Podkidnoy · 36 cards · Tables of 4", ""),
        ("/cup 11", "3 rounds", "1 to 10 rounds"),
        ("/new tables of 4", "Podkidnoy · 36 cards · Tables of 4", ""),
    ],
)
async def test_what_people_type(world, command, shown, said):
    (anna,), group = await world.club(1)
    text = "\n".join(message.text for message in await anna.say(command, group))
    assert shown in text
    assert said in text
    assert ("left out" in text) == bool(said)


async def test_a_table_size_and_partners_replace_each_other(world):
    (anna,), group = await world.club(1)
    for command, brief in (
        ("/cup 2v2, tables of 4", "36 cards · 2 vs 2 · 60 s"),
        ("/cup tables of 3", "36 cards · Tables of 3 · 60 s"),
        ("/cup 2v2", "36 cards · 2 vs 2 · 60 s"),
    ):
        await anna.say(command, group)
        assert brief in anna.sees(group)[-1].text


async def test_one_person_and_computers_are_too_few(world):
    anna = await world.player()
    lobby = await anna.ask("/cup")
    await anna.add_computer(lobby, "Easy")
    assert await anna.press(lobby, "Deal") == "A championship takes at least two people."
