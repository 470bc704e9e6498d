"""Leaving, kicking and cancelling, and who may do which."""

import pytest

from bot.clock import MINUTE
from tests.e2e.club import LONG_GAME, club, deal, doom, game, labels, play, play_out, press, say, seated

pytestmark = pytest.mark.sqlite_only


async def test_with_two_still_in_leaving_resigns_after_a_confirmation_that_is_theirs_alone(world):
    (anna, boris), group, _ = await game(world)
    [question] = await say(anna, "/leave", group)
    assert await press(boris, question, "Yes, resign") == "That question is for someone else."
    await press(anna, question, "Stay")
    assert (anna.playing, labels(question)) == (True, [])

    [question] = await say(anna, "/leave")
    await press(anna, question, "Yes, resign")
    assert "Anna resigned, and is the durak" in anna.sees(group)[-1].text
    assert "Anna: 1 of 1" in anna.sees(group)[-1].text


async def test_with_more_in_a_stand_in_finishes_the_seat_and_the_result_is_the_leavers(world, stack):
    doom(stack, 3, loser=2)
    (anna, boris, clara), group, board = await game(world, 3)
    await press(clara, await clara.ask("/leave"), "Yes, leave")
    assert "Clara 3 · stand-in" in board.text
    await play_out(world, [anna, boris])
    assert "Clara: 1 of 1" in anna.sees(group)[-1].text


async def test_a_confirmation_to_leave_never_turns_into_resigning(world, stack):
    stack("As", "6c 7c", "6d 8d")
    (anna, boris, clara), _, _ = await game(world, 3)
    question = await clara.ask("/leave")
    await play(anna, "A♠")
    await play(boris, "Take")

    assert "just changed" in await press(clara, question, "Yes, leave")
    assert labels(question) == ["Yes, resign", "Stay"]
    assert "out already" in (await anna.ask("/leave")).text
    assert await world.records() == []


async def test_leaving_the_group_does_not_end_ones_game(world, stack):
    doom(stack, 2, loser=1)
    players, group, _ = await game(world)
    group.remove(players[1].user)
    await play_out(world, players)
    assert "Boris: 1 of 1" in players[0].sees(group)[-1].text


async def test_before_the_deal_kick_and_cancel_are_for_the_opener_and_admins(world):
    players, group = await club(world, 4, admin=3)
    anna, boris, clara, admin = players
    lobby = await world.lobby([anna, boris, clara], group)
    for command in ("/kick Anna", "/cancel"):
        assert "Only whoever opened" in (await boris.ask(command, group)).text
    question = await anna.ask("/kick", group)
    assert labels(question) == ["Boris", "Clara"]
    assert "Only whoever opened" in await press(boris, question, "Clara")

    await press(anna, question, "Clara")
    await say(admin, "/kick", group, reply_to=boris.user.send(group, "Wait for me"))
    assert seated(lobby) == ["Anna"]
    await say(admin, "/cancel", group)
    assert "was closed" in lobby.text


async def test_after_the_deal_it_takes_more_than_half_of_the_players_even_if_one_is_an_admin(world):
    players, group, board = await game(world, 4, admin=0)
    anna, boris, clara, _ = players
    for _ in range(2):
        assert "1 of the 3 needed" in (await anna.ask("/cancel", group)).text
    await play(boris, "Cancel the game")
    assert "2 of 3" in board.text
    await press(clara, board, "Cancel the game")

    assert "cancelled, and is not counted" in board.text
    assert not any(player.playing for player in players)
    assert await world.records() == []


async def test_an_old_vote_lapses_once_play_has_gone_on(world, stack):
    stack(*LONG_GAME[:2])
    (anna, boris), group = await club(world, admin=0)
    await say(anna, "/settings pace 24h", group)
    board = await deal(world, [anna, boris], group)
    await say(anna, "/cancel", group)
    await world.pass_time(6 * MINUTE)
    await play(anna, "6♠")
    assert "Votes" not in board.text
    assert "1 of the 2 needed" in (await boris.ask("/cancel", group)).text


@pytest.mark.parametrize("disguise", [None, "admin"])
async def test_a_bystander_cannot_end_a_game_but_an_admin_who_is_not_playing_can(world, disguise):
    (anna, boris, bystander, admin), group = await club(world, 4, admin=3)
    board = await deal(world, [anna, boris], group)
    for command in ("/cancel", "/kick Anna"):
        refusal = await bystander.ask(command, group, disguise=disguise and "channel")
        assert "most of the players" in refusal.text
    await say(admin, "/cancel", group, disguise=disguise)
    assert "cancelled" in board.text


async def test_a_losing_admin_cannot_wipe_the_game_by_posting_as_the_group(world):
    (anna, _), group, board = await game(world, admin=0)
    group.anonymous_admins.append(anna.user)
    [refusal] = await say(anna, "/cancel", group, disguise="admin")
    assert "cannot tell whether it is you" in refusal.text
    assert "Trump" in board.text


async def test_a_kicked_player_cannot_come_back_and_their_seat_is_not_counted(world, stack):
    doom(stack, 3, loser=2)
    (anna, boris, clara), group, board = await game(world, 3)
    hand, card = clara.hand, clara.hand.button("6♣")
    await say(anna, "/kick Clara", group)
    await play(boris, "Remove Clara")

    assert (labels(hand), "♣" in hand.text) == ([], False)
    for toast in (await press(clara, hand, card), await press(clara, board, "My cards")):
        assert "You were removed" in toast
    await play_out(world, [anna, boris])
    assert "That seat is not counted" in anna.sees(group)[-1].text
    count = (await anna.ask("/duraks", group)).text
    assert ("Anna: 0 of 1" in count, "Clara" in count) == (True, False)
    assert "No finished games" in (await clara.ask("/stats")).text
    assert "finished games (1)" in (await clara.ask("/privacy")).text


async def test_someone_kicked_from_a_lobby_they_follow_in_private_is_told(world):
    anna, boris = await world.players(2)
    lobby = await anna.ask("/new")
    boris.user.open_link(lobby.text.split()[-1])
    await world.until(lambda: "Boris" in lobby.text)
    await anna.ask("/kick @boris")
    await world.settle()
    [_welcome, told] = boris.sees()
    assert told.text.startswith("You were removed from the lobby at Table")
