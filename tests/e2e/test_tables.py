"""Several games in one group, and those who come late."""

import pytest

from tests.support.screens import labels, results_in, seated, shows_a_game, table_of
from tests.support.steps import LONG_GAME, doom
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only


async def two_games(world, stack, others=0):
    """Anna and Boris at table 1, Clara and Dima at table 2. The second of each pair is about to lose."""
    doom(stack, 2, loser=1)
    players, group = await world.club(4 + others)
    await world.deal(players[:2], group)
    await world.deal(players[2:4], group)
    return players, group


def boards(player, group):
    return [message for message in player.sees(group) if "My cards" in " ".join(labels(message))]


async def test_one_deal_seats_seven_at_two_tables_that_share_a_board(world):
    players, group = await world.club(7)
    lobby = await world.lobby(players, group)
    await world.settle()
    assert "2 tables: 4 + 3" in lobby.text
    await players[0].press(lobby, "Deal")
    assert sorted("Table 1" in player.hand.text for player in players) == [False] * 3 + [True] * 4
    [board] = boards(players[0], group)
    assert all(name in board.text for name in ("Table 1", "Table 2", *(player.name for player in players)))


async def test_the_board_goes_on_for_the_game_that_is_left(world, stack):
    players, group = await two_games(world, stack)
    await play(players[2:])
    [board] = boards(players[0], group)
    assert ("Anna" in board.text, "Clara" in board.text) == (True, False)
    await play(players[:2])
    assert boards(players[0], group) == []
    assert len(players[0].sees(group)) <= 2 * 3
    assert [("Table 2" in each.text, "Table 1" in each.text) for each in results_in(group)] == [
        (True, False),
        (False, True),
    ]


async def test_my_cards_on_a_shared_board_shows_ones_own_table(world, stack):
    (anna, _, _, dima, elena), group = await two_games(world, stack, others=1)
    [board] = boards(anna, group)
    for player, card in ((anna, "A♠"), (dima, "7♣")):
        assert card in labels(await player.follow((await player.tap(board, "My cards")).url))
    assert "not" in await elena.press(board, "My cards")


async def test_tables_that_finish_together_mix_in_one_rematch(world, stack):
    players, group = await two_games(world, stack)
    await play(players)
    await players[0].press(results_in(group)[0], "Play again")
    assert sorted(seated(players[0].sees(group)[-1])) == [
        "Anna",
        *(f"{name} · not back yet" for name in ("Boris", "Clara", "Dima")),
    ]


async def test_a_rematch_waits_to_mix_with_a_table_that_is_about_to_finish(world, stack):
    players, group = await two_games(world, stack)
    await play(players[:2])
    for player in players[:2]:
        await player.press(results_in(group)[0], "Play again")
    lobby = players[0].sees(group)[-1]
    assert "Another table is about to finish" in lobby.text
    await play(players[2:])
    stack("6s", "7s", "8s", "9s")
    for player in players[2:]:
        await player.press(player.sees()[-1], "Join")
    assert len({table_of(player.hand) for player in players}) == 1


async def test_a_rematch_does_not_wait_for_a_long_game_or_call_its_players(world, stack):
    players, group = await world.club(6)
    stack(*LONG_GAME)
    await world.deal(players[2:5], group)
    doom(stack, 2, loser=1)
    await world.deal(players[:2], group)
    await play(players[:2])
    before = [len(player.sees()) for player in players[2:]]
    for player in players[:2]:
        await player.press(results_in(group)[0], "Play again")
    assert [player.playing for player in players] == [True] * 5 + [False]
    assert [len(player.sees()) for player in players[2:]] == before


async def test_whoever_declined_one_rematch_is_not_called_to_the_next_tables(world, stack):
    (anna, boris, clara, dima, elena), group = await world.club(5)
    for table in ([anna, boris, elena], [clara, dima]):
        doom(stack, len(table), loser=1)
        await world.deal(table, group)
    await play([anna, boris, elena])
    for player in (anna, boris):
        await player.press(results_in(group)[0], "Play again")
    await elena.press(elena.sees()[-1], "Not today")
    await anna.say("/deal", group)
    await play([clara, dima])
    await clara.press(results_in(group)[-1], "Play again")
    assert seated(clara.sees(group)[-1]) == ["Clara", "Dima · not back yet"]


async def test_commands_act_on_the_senders_table_or_ask_which(world, stack):
    (anna, boris, clara, dima), group = await two_games(world, stack)
    [question] = await dima.say("/leave", group)
    await dima.press(question, "resign")
    assert [player.playing for player in (anna, boris, clara, dima)] == [True, True, False, False]

    await world.deal([clara, dima], group)
    owner = world.person(group.owner)
    [which] = await owner.say("/cancel", group)
    assert [label[:7] for label in labels(which)[:2]] == ["Table 1", "Table 2"]


async def test_an_admins_kick_finds_the_table_of_whoever_is_named(world, stack):
    players, group = await two_games(world, stack)
    await world.person(group.owner).say("/kick Dima", group)
    assert [player.playing for player in players][:2] == [True, True]
    assert "removed" in players[3].sees()[-1].text


async def test_a_latecomer_is_listed_then_called_and_keeps_their_seat(world, stack):
    doom(stack, 2, loser=1)
    (anna, boris, clara), group = await world.club(3)
    board = await world.deal([anna, boris], group)
    assert "I will call you" in await clara.press(board, "Next game")
    assert "Next game: Clara" in board.text
    assert len(anna.sees(group)) == 1
    assert "in a game here" in await anna.press(board, "Next game")

    await play([anna, boris])
    assert clara.sees()[-1].text.startswith("🔔")
    stack(*LONG_GAME)
    for player in (anna, boris):
        await player.press(results_in(group)[0], "Play again")
    assert [player.playing for player in (anna, boris, clara)] == [True] * 3


async def test_those_who_wait_are_called_when_the_game_is_cancelled(world):
    (anna, boris, clara), group = await world.club(3)
    await clara.press(await world.deal([anna, boris], group), "Next game")
    owner = world.person(group.owner)
    [question] = await owner.say("/cancel", group)
    await owner.press(question, question.buttons[0])
    assert seated(clara.sees()[-1]) == ["Clara", "Anna · not back yet", "Boris · not back yet"]


async def test_a_sixth_game_is_refused_with_what_to_do(world, stack):
    doom(stack, 2, loser=1)
    players, group = await world.club(12)
    for first in range(0, 10, 2):
        await world.deal(players[first : first + 2], group)
    lobby = await world.lobby(players[10:], group)
    assert "Deal when one has ended" in await players[10].press(lobby, "Deal")
    await play(players[:2])
    await players[10].press(lobby, "Deal")
    assert players[11].playing


async def test_someone_who_waits_can_withdraw_but_manages_nothing(world, stack):
    stack(*LONG_GAME[:2])
    (anna, boris, clara, dima, admin), group = await world.club(5, admin=4)
    board = await world.deal([anna, boris], group)
    for player in (clara, dima, admin):
        await player.press(board, "Next game")
    for command in ("/cancel", "/kick Dima"):
        await clara.say(command)
        await clara.say(command, group)
    assert "Next game: Clara, Dima, Elena" in board.text
    await clara.say("/leave", group)
    assert "Next game: Dima, Elena" in board.text
    await admin.say("/kick Boris", group)
    assert "removed" in boris.sees()[-1].text


async def test_those_who_wait_are_called_when_a_leaver_tips_a_vote_to_cancel(world, stack):
    stack("6s", "7s", "8s", "9s")
    players, group = await world.club(5)
    await players[4].press(await world.deal(players[:4], group), "Next game")
    for player in players[:2]:
        await player.say("/cancel", group)
    await players[3].press(await players[3].ask("/leave"), "Yes, leave")
    assert seated(players[4].sees()[-1]) == [
        "Elena",
        *(f"{name} · not back yet" for name in ("Anna", "Boris", "Clara")),
    ]


async def test_new_from_someone_who_has_not_started_the_bot_leads_to_a_seat(world):
    _, group = await world.club()
    shy = await world.player("Shy", started=False)
    group.add(shy.user)
    lobby = await shy.ask("/new", group)
    await shy.say("/start")
    assert seated(lobby) == ["Shy"]


async def test_no_greeting_comes_when_an_upgrade_first_looks_like_a_new_group(world, stack):
    stack(*LONG_GAME[:2])
    (anna, _), group, _ = await world.game(kind="basic")
    group.upgrade("join first")
    await world.settle()
    assert [shows_a_game(message) for message in anna.sees(group)] == [True]
