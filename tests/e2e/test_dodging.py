"""Nobody escapes a clock, a vote or a kick, and nobody is called without end."""

import asyncio

import pytest

from bot.clock import DAY
from tests.support.screens import labels, results_in, seated, table_of
from tests.support.steps import LONG_GAME, doom, leave, lose
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only


async def erase(player):
    page = await player.ask("/privacy")
    await player.press(page, "Erase my data")
    await player.press(page, "Yes, erase")


def calls_to(player):
    return [message for message in player.sees() if message.text.startswith("🔔")]


async def private_game(world, stack):
    anna, boris = await world.players(2)
    doom(stack, 2, 0)
    lobby = await anna.ask("/new")
    await boris.follow(await anna.invite(lobby))
    await anna.press(lobby, "Deal")
    await play([anna, boris])
    return anna, boris, results_in(anna.user.chat)[-1]


async def test_leaving_and_coming_back_does_not_start_the_clock_afresh(stopped_world, stack):
    world = stopped_world
    await world.start(computer_pause=1000)  # The stand-in is never quicker than the player.
    stack(*LONG_GAME)
    (anna, _, _), _, _ = await world.game(3)
    for _ in range(2):
        await world.pass_time(22)
        await leave(anna)
        await anna.play("I'm back")
    assert await world.db.moves() == []
    await world.pass_time(17)
    assert len(await world.db.moves()) == 1


async def test_a_stream_of_commands_does_not_keep_a_turn_from_being_delivered(stopped_world, stack):
    world = stopped_world
    world.clock.speed = 10
    await world.start(private_rate=60, turn_seconds=10)
    stack(*LONG_GAME[:2])
    (anna, boris), _, _ = await world.game()

    async def pester():
        while True:
            for command in ("/help", "/rules", "/settings"):
                boris.user.send(boris.user.chat, command)
            await asyncio.sleep(0.05)

    async def timed_out():
        return len(await world.db.moves()) > 1

    pestering = asyncio.create_task(pester())
    try:
        await asyncio.sleep(0.3)
        await anna.move()
        await world.until(timed_out)
    finally:
        pestering.cancel()


async def test_a_vote_stands_against_someone_who_leaves_and_they_are_not_heard(world):
    (anna, boris, _, dima), group, board = await world.game(4)
    await anna.say("/kick Dima", group)
    await leave(dima)
    assert "Votes to remove Dima: 1 of 2" in board.text
    assert "do not hear you" in (await dima.ask("you all cheat")).text
    assert "cheat" not in anna.hand.text

    await boris.say("/kick Dima", group)
    assert "Dima was removed" in anna.sees(group)[-1].text
    assert "removed" in await dima.forge(dima.sees()[-1], f"back {table_of(board)}")


async def test_erasing_oneself_under_a_vote_is_no_way_to_a_seat_in_the_next_game(world):
    (anna, _, _, dima), group, board = await world.game(4)
    await anna.say("/kick Dima", group)
    await erase(dima)
    await dima.say("/start")
    assert "You were removed" in await dima.press(board, "Next game")


async def test_an_admin_can_kick_someone_who_has_left(world):
    (_, _, clara), group, _ = await world.game(3)
    await leave(clara)
    assert "Clara was removed" in (await world.person(group.owner).ask("/kick Clara", group)).text


async def test_someone_who_left_for_another_table_cannot_come_back(world):
    (anna, boris, clara, dima), group = await world.club(4)
    await world.deal([anna, boris, clara], group)
    await leave(clara)
    first = clara.hand
    await world.deal([dima, clara], group)
    assert "another table" in await clara.forge(first, f"back {table_of(first)}")


async def test_coming_back_gives_up_a_seat_in_the_lobby(world):
    (anna, boris, clara, dima), group = await world.club(4)
    await world.deal([anna, boris, clara], group)
    await leave(clara)
    lobby = await world.lobby([dima, clara], group)
    await clara.play("I'm back")
    assert seated(lobby) == ["Dima"]


async def test_an_admin_who_erased_themselves_cannot_wipe_their_game_but_another_admin_can(world):
    (anna, boris, clara, dima) = players = await world.players(4)
    group = await world.text_group(players, admins=[anna, dima])
    await world.deal([boris, clara, anna], group)
    await erase(anna)
    assert labels(await anna.ask("/cancel", group)) == []
    await dima.press(await dima.ask("/cancel", group), "Yes, end it")
    assert not boris.playing


@pytest.mark.parametrize("erases", [False, True])
async def test_a_kick_holds_for_the_lobby_and_its_game_and_no_longer(world, stack, erases):
    (anna, boris, clara), group = await world.club(3)
    old = await lose(world, stack, [anna, clara], group, anna)
    lobby = await world.lobby([anna, boris, clara], group)
    link = await anna.invite(lobby)
    await anna.say("/kick Clara", group)
    if erases:
        await erase(clara)
        await clara.say("/start")

    async def is_kept_out(message, button):
        answers = [await clara.press(message, button), await clara.press(old, "Play again")]
        answers += [(await clara.ask(command, group)).text for command in ("/join", "/new")]
        return all("You were removed" in text for text in [*answers, (await clara.follow(link)).text])

    assert await is_kept_out(lobby, "Join")
    assert seated(lobby) == ["Anna", "Boris"]
    doom(stack, 2, 0)
    await anna.press(lobby, "Deal")
    assert await is_kept_out(anna.sees(group)[-1], "Next game")
    await play([anna, boris])

    await world.pass_time(600)
    await lose(world, stack, [boris, clara], group, boris)
    await clara.press(clara.sees()[-1], "Play again")
    assert seated(anna.sees(group)[-1]) == ["Boris · not back yet", "Clara"]


async def test_those_who_wait_are_called_when_a_kick_carries_the_vote_to_cancel(world):
    (*players, elena), group = await world.club(5)
    board = await world.deal(players, group)
    await elena.press(board, "Next game")
    for player in players[:2]:
        await player.say("/cancel", group)
    await world.person(group.owner).say("/kick Clara", group)
    assert (players[0].playing, len(calls_to(elena))) == (False, 1)


async def test_those_who_wait_are_called_when_the_game_is_lost_to_damage(world):
    world.expected_errors.append("cannot be read")
    (*players, clara), group = await world.club(3)
    await clara.press(await world.deal(players, group), "Next game")
    await world.db.sql("UPDATE tables SET state = '{' WHERE stage = 'playing'")
    await world.pass_time(21)
    await world.until(lambda: calls_to(clara))


async def test_a_resigner_is_neither_called_nor_waited_for_when_a_latecomer_waits(world):
    (anna, boris, clara), group = await world.club(3)
    await clara.press(await world.deal([anna, boris], group), "Next game")
    await anna.resign()
    await world.settle()
    assert calls_to(anna) == []
    await boris.press(calls_to(boris)[-1], "Join")
    assert (boris.playing, clara.playing) == (True, True)


async def test_a_declined_call_is_not_repeated_by_that_person_until_the_next_day(world, stack):
    anna, boris, result = await private_game(world, stack)
    await anna.press(result, "Play again")
    await boris.press(calls_to(boris)[-1], "Not today")
    for wait, calls in ((0, 0), (DAY, 1)):
        await anna.say("/leave")
        await world.pass_time(wait)
        await anna.press(result, "Play again")
        assert len(calls_to(boris)) == calls


async def test_nobody_gets_a_fourth_unanswered_call_until_they_come(world, stack):
    anna, boris, result = await private_game(world, stack)

    async def rings():
        before = set(calls_to(boris))
        await anna.press(result, "Play again")
        rang = bool(set(calls_to(boris)) - before)
        await anna.say("/leave")
        return rang

    assert [await rings() for _ in range(5)] == [True, True, True, False, False]
    await boris.press(results_in(boris.user.chat)[-1], "Play again")
    await boris.say("/leave")
    assert await rings()


async def test_a_lobby_promises_to_deal_itself_only_if_it_will(world, stack):
    (anna, boris, clara) = players = await world.players(3)
    group = await world.text_group(players)
    result = await lose(world, stack, players, group, anna)
    lobby = await anna.ask("/new", group)
    await boris.press(result, "Play again")
    assert ("not back yet" in lobby.text, "I will deal" in lobby.text) == (True, False)
    await clara.press(lobby, "Join")
    assert "may press Deal" in lobby.text
