"""Whom a name means, what is asked before a game is ended, and how votes are counted and told."""

import pytest

from bot.clock import MINUTE
from tests.support.screens import labels, seated, shows_a_game
from tests.support.steps import LONG_GAME

pytestmark = pytest.mark.sqlite_only


async def reply_to(player, command):
    """In private, where a hand that waits for them is posted again too."""
    [reply] = [message for message in await player.say(command) if not shows_a_game(message)]
    return reply


async def leave(player):
    await player.press(await reply_to(player, "/leave"), "Yes, leave")


async def test_a_username_means_whoever_has_it_now_and_never_a_name(world):
    anna, mia = await world.player("Anna"), await world.player("Mia")
    oleg, ivan = await world.player("Oleg", username="Mia"), await world.player("Ivan")
    group = await world.text_group([anna, mia, oleg, ivan])
    lobby = await world.lobby([anna, mia, oleg, ivan], group)
    assert "cannot tell who" in (await anna.ask("/kick @ivan", group)).text

    oleg.user.username, ivan.user.username = None, "mia"
    await ivan.say("/help")
    await anna.say("/kick @MIA", group)
    assert seated(lobby) == ["Anna", "Mia", "Oleg"]
    assert await world.db.sql("SELECT id FROM people WHERE username = 'mia'") == [(ivan.id,)]

    page = await ivan.ask("/privacy")
    assert "username" in page.text
    await ivan.press(page, "Erase my data")
    await ivan.press(page, "Yes, erase")
    assert await world.db.sql("SELECT id FROM people WHERE username = 'mia'") == []


async def test_cancel_in_private_asks_which_table_and_then_whether(world):
    (anna, _), _, board = await world.game()
    await anna.press(anna.sees()[0], "Play the computer")
    question = await reply_to(anna, "/stop")
    await anna.press(question, "Normal")
    assert (labels(question), len(anna.hands)) == (["Yes, end it", "Play on"], 2)
    await anna.press(question, "Yes, end it")
    assert (question.text.startswith("Table "), labels(question), len(anna.hands)) == (True, [], 1)

    reply = await reply_to(anna, "/cancel")
    assert reply.text.startswith("Friday club\nVotes so far: 1 of the 2")
    assert "One more vote ends the game" in board.text


async def test_the_deciding_voice_is_asked_first_and_the_outcome_is_told_where_the_vote_was_called(world):
    (anna, boris), group, _ = await world.game()
    await anna.say("/cancel")
    question = await boris.ask("/cancel", group)
    await boris.press(question, "Play on")
    assert anna.playing

    await boris.play("Cancel the game")
    assert anna.sees()[-1].text.startswith("Friday club\n🗳 The vote is over")
    assert not any("🗳" in message.text for message in anna.sees(group) + boris.sees())


async def test_a_vote_that_becomes_a_majority_when_someone_leaves_is_carried(world):
    (anna, boris, clara, dima), group, _ = await world.game(4)
    for player in (anna, boris):
        await player.say("/kick Clara", group)
    assert "cannot remove yourself" in (await clara.ask("/kick Clara", group)).text
    await leave(dima)
    assert "Clara was removed" in anna.sees(group)[-1].text
    assert "nobody else can vote" in (await anna.ask("/kick Boris", group)).text
    assert labels(await anna.ask("/kick", group)) == ["Dima"]


async def test_votes_go_with_their_voter(world):
    (_, _, _, dima), group, board = await world.game(4)
    await dima.say("/cancel", group)
    await leave(dima)
    assert "Votes" not in board.text
    assert "no vote" in (await dima.ask("/cancel", group)).text


async def test_one_of_two_cannot_remove_the_other(world):
    (anna, _), group, board = await world.game()
    assert "One voice is never enough" in (await anna.ask("/kick Boris", group)).text
    assert "Votes" not in board.text


async def test_remove_whom_acts_once_and_not_after_the_deal_or_much_later(world, stack):
    stack(*LONG_GAME)
    players, group = await world.club(4, admin=0)
    anna = players[0]
    await anna.say("/settings pace 24h", group)
    board = await world.lobby(players, group)
    first, second = await anna.ask("/kick", group), await anna.ask("/kick", group)
    await anna.press(first, "Dima")
    assert (first.text, labels(first)) == ("Dima was removed from the table.", [])

    await anna.press(board, "Deal")
    assert "out of date" in await anna.press(second, "Boris")
    third = await anna.ask("/kick", group)
    await world.pass_time(6 * MINUTE)
    assert "out of date" in await anna.press(third, "Boris")
    assert "Votes" not in board.text
