"""Leaving, kicking and cancelling, and who may do which."""

import pytest

from bot.clock import MINUTE
from tests.support.screens import labels, seated
from tests.support.steps import LONG_GAME, doom
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only


async def test_with_two_still_in_leaving_resigns_after_a_confirmation_that_is_theirs_alone(world):
    (anna, boris), group, _ = await world.game()
    [question] = await anna.say("/leave", group)
    assert await boris.press(question, "Yes, resign") == "That question is for someone else."
    await anna.press(question, "Stay")
    assert (anna.playing, labels(question)) == (True, [])

    [question] = await anna.say("/leave")
    await anna.press(question, "Yes, resign")
    assert "Anna resigned, and is the durak" in anna.sees(group)[-1].text
    assert "Anna: 1 of 1" in (await anna.ask("/duraks", group)).text


async def test_with_more_in_a_stand_in_finishes_the_seat_and_the_result_is_the_leavers(world, stack):
    doom(stack, 3, loser=2)
    (anna, boris, clara), group, board = await world.game(3)
    assert await clara.press(await clara.ask("/leave"), "Yes, leave") == "You left the table."
    assert "Clara 3 (stand-in)" in board.text
    await play([anna, boris])
    assert "Clara: 1 of 1" in (await anna.ask("/duraks", group)).text


async def test_someone_who_has_left_is_asked_neither_to_move_nor_to_leave_again(world, stack):
    stack(*LONG_GAME)
    (anna, _, _), group, _ = await world.game(3)
    await anna.press(await anna.ask("/leave", group), "Yes, leave")
    assert ("You left" in anna.hand.text, "👉" in anna.hand.text) == (True, False)
    again = await anna.ask("/leave", group)
    assert ("You left" in again.text, labels(again)) == (True, [])


async def test_a_confirmation_to_leave_never_turns_into_resigning(world, stack):
    stack("As", "6c 7c", "6d 8d")
    (anna, boris, clara), _, _ = await world.game(3)
    question = await clara.ask("/leave")
    await anna.play("A♠")
    await boris.play("Take")

    assert "just changed" in await clara.press(question, "Yes, leave")
    assert labels(question) == ["Yes, resign", "Stay"]
    assert "out already" in (await anna.ask("/leave")).text
    assert await world.db.records() == []


async def test_leaving_the_group_does_not_end_ones_game(world, stack):
    doom(stack, 2, loser=1)
    players, group, _ = await world.game()
    group.remove(players[1].user)
    await play(players)
    assert "Boris: 1 of 1" in (await players[0].ask("/duraks", group)).text


async def test_before_the_deal_kick_and_cancel_are_for_the_opener_and_admins(world):
    players, group = await world.club(4, admin=3)
    anna, boris, clara, admin = players
    lobby = await world.lobby([anna, boris, clara], group)
    for command in ("/kick Anna", "/cancel"):
        assert "Only whoever opened" in (await boris.ask(command, group)).text
    question = await anna.ask("/kick", group)
    assert labels(question) == ["Boris", "Clara"]
    assert "Only whoever opened" in await boris.press(question, "Clara")

    await anna.press(question, "Clara")
    await admin.say("/kick", group, reply_to=boris.user.send(group, "Wait for me"))
    assert seated(lobby) == ["Anna"]
    await admin.say("/cancel", group)
    assert "was closed" in lobby.text


async def test_after_the_deal_it_takes_more_than_half_of_the_players_even_if_one_is_an_admin(world):
    players, group, board = await world.game(4, admin=0)
    anna, boris, clara, _ = players
    for _ in range(2):
        assert "1 of the 3 needed" in (await anna.ask("/cancel", group)).text
    await boris.play("Cancel the game")
    assert "2 of 3" in board.text
    await clara.press(board, "Cancel the game")

    assert "cancelled, and is not counted" in board.text
    assert not any(player.playing for player in players)
    assert await world.db.records() == []


async def test_an_old_vote_lapses_once_play_has_gone_on(world, stack):
    stack(*LONG_GAME[:2])
    (anna, boris), group = await world.club(admin=0)
    await anna.say("/settings pace 24h", group)
    board = await world.deal([anna, boris], group)
    await anna.say("/cancel", group)
    await world.pass_time(6 * MINUTE)
    await anna.play("6♠")
    assert "Votes" not in board.text
    assert "1 of the 2 needed" in (await boris.ask("/cancel", group)).text


@pytest.mark.parametrize("disguise", [None, "admin"])
async def test_a_bystander_cannot_end_a_game_but_an_admin_who_is_not_playing_can(world, disguise):
    (anna, boris, bystander, admin), group = await world.club(4, admin=3)
    board = await world.deal([anna, boris], group)
    for command in ("/cancel", "/kick Anna"):
        refusal = await bystander.ask(command, group, disguise=disguise and "channel")
        assert "most of the players" in refusal.text
    await admin.press(await admin.ask("/cancel", group, disguise=disguise), "Yes, end it")
    assert "cancelled" in board.text


async def test_a_losing_admin_cannot_wipe_the_game_by_posting_as_the_group(world):
    (anna, _), group, board = await world.game(admin=0)
    group.anonymous_admins.append(anna.user)
    [refusal] = await anna.say("/cancel", group, disguise="admin")
    assert "cannot tell whether it is you" in refusal.text
    assert "Trump" in board.text


async def test_a_kicked_player_cannot_come_back_and_their_seat_is_not_counted(world, stack):
    doom(stack, 3, loser=2)
    (anna, boris, clara), group, board = await world.game(3)
    hand, card = clara.hand, clara.hand.button("6♣")
    await anna.say("/kick Clara", group)
    await boris.play("Remove Clara")

    assert (labels(hand), "♣" in hand.text) == ([], False)
    for toast in (await clara.press(hand, card), await clara.press(board, "My cards")):
        assert "You were removed" in toast
    await play([anna, boris])
    assert "That seat is not counted" in anna.sees(group)[-1].text
    count = (await anna.ask("/duraks", group)).text
    assert ("Anna, Boris: 0 of 1" in count, "Clara" in count) == (True, False)
    assert "No finished games" in (await clara.ask("/stats")).text
    assert "finished games (1)" in (await clara.ask("/privacy")).text


async def test_someone_kicked_from_a_lobby_they_follow_in_private_is_told(world):
    anna, boris = await world.players(2)
    lobby = await anna.ask("/new")
    boris.user.open_link(lobby.text.split()[-1])
    await world.until(lambda: "Boris" in lobby.text)
    await anna.ask("/kick boris")
    await world.settle()
    [_welcome, told] = boris.sees()
    assert told.text.startswith("You were removed from the lobby at Table")
