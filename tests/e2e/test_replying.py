"""A command or talk sent as a reply acts on that message's table, and on no other."""

import pytest

from tests.support.screens import labels, seated
from tests.support.steps import LONG_GAME, doom, hand_at

pytestmark = pytest.mark.sqlite_only


def heard_at(player, text):
    return [
        title for title in ("First", "Second") for each in player.sees() if title in each.text and text in each.text
    ]


async def two_games(world, stack):
    stack(*LONG_GAME[:2])
    players, groups = await world.players(2), []
    for title, command in (("First", "/new perevodnoy"), ("Second", "/new")):
        groups.append(await world.text_group(players, title=title))
        await world.deal(players, groups[-1], command)
    return players, groups


async def test_a_reply_to_a_closed_tables_notice_reaches_no_other_table(world, stack):
    (anna, boris), (first, _) = await two_games(world, stack)
    notice, admin = hand_at(anna, "First"), world.person(first.owner)
    await admin.press(await admin.ask("/cancel", first), "Yes")
    assert [button.label for button in notice.buttons] == ["Play again"]

    assert "not passed on" in (await anna.say("what a pity", reply_to=notice))[0].text
    for command in ("/leave", "/cancel", "/kick", "/hand"):
        assert "no open table" in (await anna.say(command, reply_to=notice))[0].text
    assert heard_at(boris, "what a pity") == []


async def test_a_reply_to_a_hand_that_was_posted_afresh_acts_on_its_table(world, stack):
    (anna, boris), _ = await two_games(world, stack)
    old = hand_at(anna, "First")
    await anna.say("/hand")
    assert old.deleted
    await anna.say("hello", reply_to=old)
    assert heard_at(boris, "hello") == ["First"]

    rules = await anna.ask("/rules", reply_to=old)
    assert ("First" in rules.text, "Perevodnoy" in rules.text) == (True, True)
    question = await anna.ask("/leave", reply_to=old)
    await anna.press(question, "resign")
    assert ["Second" in hand.text for hand in anna.hands] == [True]


async def test_rules_in_reply_to_a_result_are_that_games(world, stack):
    (anna, _), _ = await two_games(world, stack)
    await anna.press(await anna.ask("/leave", reply_to=hand_at(anna, "First")), "resign")
    result = next(each for each in anna.sees() if "Play again" in " ".join(labels(each)))
    assert "Perevodnoy" in (await anna.ask("/rules", reply_to=result)).text


async def test_someone_who_is_out_talks_by_replying_to_a_hand_without_keys(world, stack):
    players = anna, boris, _ = await world.players(3)
    stack(*LONG_GAME)
    await world.deal(players, await world.text_group(players, title="Second"))
    stack("As", *LONG_GAME[1:])
    await world.deal(players, await world.text_group(players, title="First"))
    await anna.press(hand_at(anna, "First"), "A♠")
    await boris.press(hand_at(boris, "First"), "Take")
    assert hand_at(anna, "First").buttons == []

    await anna.say("good luck", reply_to=hand_at(anna, "First"))
    assert heard_at(boris, "good luck") == ["First"]


async def test_in_a_group_a_reply_to_an_old_result_leaves_the_new_lobby_alone(world, stack):
    doom(stack, 2, 0)
    (anna, boris), group, _ = await world.game()
    await anna.resign()
    await world.settle()
    result = anna.sees(group)[-1]
    lobby = await world.lobby([anna, boris], group)

    assert "no open table" in (await anna.ask("/cancel", group, reply_to=result)).text
    await boris.say("/leave", group, reply_to=lobby)
    assert seated(lobby) == ["Anna"]


async def test_which_table_is_answered_once_and_not_hours_later(world):
    players = anna, _ = await world.players(2)
    lobbies = [
        await world.lobby(players, await world.text_group(players, title=title)) for title in ("First", "Second")
    ]
    forgotten, deal = await anna.ask("/leave"), await anna.ask("/deal")
    await world.pass_time(290)
    await anna.press(deal, "First")
    assert (anna.playing, deal.buttons) == (True, [])

    await world.pass_time(20)
    await anna.press(forgotten, "Second")
    assert ("out of date" in forgotten.text, forgotten.buttons, seated(lobbies[1])) == (True, [], ["Anna", "Boris"])
