"""What can happen to a group while it has a game."""

import pytest

from tests.support.screens import results_in
from tests.support.turns import play


async def game_in(world, **details):
    players = await world.players(2)
    group = world.group(players, admins=players[:1], **details)
    board = await world.deal(players, group)
    return players, group, board


async def assert_it_goes_on_in_private_and_counts(world, players):
    await play(players, 2)
    await players[0].resign()
    await world.settle()
    assert len(await world.db.records()) == 1
    assert any("Anna resigned" in message.text for message in players[1].sees())
    assert "1 of 1" in (await players[0].ask("/stats")).text


@pytest.mark.parametrize("announce", ["both", "old", "new", "neither"])
async def test_the_game_settings_and_counts_follow_an_upgraded_group(world, announce):
    players, group, _ = await game_in(world, kind="basic")
    await players[0].ask("/settings deck 52", group)
    group.upgrade(announce)
    await play(players, 2)
    await world.settle()
    if announce != "neither":
        [board] = players[0].sees(group)
        assert "stock" in board.text
    await players[0].resign()
    await world.until(lambda: results_in(group))
    await world.settle()
    assert len(results_in(group)) == 1
    assert "Anna: 1 of 1" in (await players[1].ask("/duraks", group)).text
    assert "52 cards" in (await players[1].ask("/new", group)).text


async def test_an_upgrade_does_not_repeat_a_result_that_was_posted(world):
    players, group, _ = await game_in(world, kind="basic")
    await players[0].resign()
    await world.settle()
    group.upgrade("both")
    await world.settle()
    assert not results_in(group)


async def test_each_topic_of_a_forum_has_its_own_table_and_so_has_general(world):
    players = await world.players(2)
    forum = world.group(players, kind="forum")
    topics = [forum.add_topic("Cards"), forum.add_topic("More cards"), None]
    lobbies = [await world.lobby(players, forum, thread=topic) for topic in topics]
    assert [lobby.topic for lobby in lobbies] == topics
    await players[0].tap(lobbies[1], "Deal")
    await world.settle()
    assert [lobby.deleted for lobby in lobbies] == [False, True, False]
    assert ("stock" in forum.messages[-1].text, forum.messages[-1].topic) == (True, topics[1])


@pytest.mark.sqlite_only
async def test_a_reply_thread_outside_a_forum_is_not_a_topic(world):
    players = await world.players(2)
    group = world.group(players)
    await world.lobby(players, group)
    await players[1].ask("/new", group, reply_to=players[0].user.send(group, "Cards?"))
    await world.settle()
    [lobby] = players[0].sees(group)
    assert "Anna" in lobby.text
    assert not any("message_thread_id" in call.params for call in world.sandbox.calls)


@pytest.mark.sqlite_only
@pytest.mark.parametrize("mishap", ["close_topic", "delete_topic"])
async def test_a_game_outlives_its_topic(world, mishap):
    players = await world.players(2)
    forum = world.group(players, kind="forum")
    topic = forum.add_topic("Cards")
    await world.deal(players, forum, thread=topic)
    getattr(forum, mishap)(topic)
    await assert_it_goes_on_in_private_and_counts(world, players)
    assert world.sandbox.sent[forum.id] == 2


@pytest.mark.sqlite_only
@pytest.mark.parametrize("mishap", ["mute_bot", "remove_bot"])
async def test_a_game_outlives_the_bots_place_in_the_group(world, mishap):
    players, group, _ = await game_in(world)
    getattr(group, mishap)()
    await assert_it_goes_on_in_private_and_counts(world, players)


@pytest.mark.sqlite_only
@pytest.mark.parametrize(("mishap", "remedy"), [("mute_bot", "unmute_bot"), ("remove_bot", "add_bot")])
async def test_the_board_catches_up_once_the_bot_may_write_again(world, mishap, remedy):
    players, group, board = await game_in(world)
    dealt = board.text
    getattr(group, mishap)()
    await play(players, 1)
    await world.settle()
    assert (board.text, board.deleted) == (dealt, False)
    getattr(group, remedy)()
    await world.settle()
    [board] = players[0].sees(group)
    assert board.text != dealt
    assert board.photo


@pytest.mark.sqlite_only
async def test_a_deleted_board_is_posted_again_once_and_after_that_on_request(world):
    players, group, board = await game_in(world)
    players[0].user.delete(board)
    await play(players, 1)
    await world.settle()
    [board] = players[0].sees(group)

    players[0].user.delete(board)
    await play(players, 3)
    await world.settle()
    assert not players[0].sees(group)
    assert (await players[0].ask("/table", group)).photo
