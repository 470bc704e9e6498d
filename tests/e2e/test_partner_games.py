"""A partner game from the deal to the counts. Anna and Clara play Boris and Dima."""

import json

import pytest

from bot.clock import DAY, HOUR
from tests.support.inline import start_a_game
from tests.support.partners import LAST_TWO
from tests.support.screens import labels, newest
from tests.support.steps import LONG_GAME, leave
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only

FOUR_LONG_HANDS = (*LONG_GAME, "Qs Qd Qc Ks Kd Kc")


@pytest.mark.slow
async def test_everyone_sees_the_sides_whose_turn_is_played_and_how_it_ended_for_them(world, stack):
    stack(*LAST_TWO)
    (anna, boris, clara, dima), group, board = await world.game(4, "/new 2v2")
    assert "🔵 ⚔️ Anna 1 + Clara 2\n🟧 🛡 Boris 1 + Dima 1" in board.text
    assert "🔵 ⚔️ Anna 1 + You 2\n" in clara.hand.text
    await anna.play("6♠")
    assert "Your partner is defending" in await dima.play("A♦")
    await boris.play("7♠")
    assert "✅ Boris → ⚔️ You 1" in dima.hand.text
    assert "Lead for your partner" in dima.hand.text
    assert "You are out. ⏳ Waiting for Dima (for a partner)" in anna.sees()[-1].text
    assert "You are out. ⏳ Waiting for Dima (for you)" in boris.sees()[-1].text
    await anna.say("Hold on")
    assert "Hold on" in clara.hand.text
    await play([clara, dima])

    assert "Anna and Clara are the duraks!" in anna.sees(group)[-1].text
    assert "You went out, but your team lost" in anna.sees()[-1].text
    assert "Your team lost" in clara.sees()[-1].text
    assert all("Your team won!" in each.sees()[-1].text for each in (boris, dima))
    assert ["Where did I go wrong?" in labels(each.sees()[-1]) for each in (anna, clara)] == [False, True]
    review = clara.sees()[-1].button("Where did I go wrong?")
    await anna.forge(anna.sees()[-1], review.data)
    await clara.press(clara.sees()[-1], review)
    await world.until(lambda: "Opponent: A♦" in clara.sees()[-1].text)
    assert not any("Opponent:" in message.text for message in anna.sees())

    stats = (await anna.ask("/stats", group)).text
    assert "Partner in misfortune: Clara · lost 1 of 1" in stats
    assert "Best partner: Dima · lost 0 of 1" in (await boris.ask("/stats", group)).text
    assert ("Boris: 1–0" in stats, "Clara: " in stats) == (True, False)
    assert "Clara · 1 game as your partner" in (await anna.ask("/duraks")).text
    record = json.loads((await anna.ask("/record")).document.data)
    assert (record["rules"], record["names"]) == ({"teams": True}, ["Anna", "Boris", "Clara", "Dima"])


async def test_only_the_loser_who_took_the_sixes_wears_the_epaulettes(world, stack):
    stack("7s", "8s", "9c 10c Jc", "6s 6d")
    (anna, boris, clara, dima), group, _ = await world.game(4, "/new 2v2")
    await anna.play("7♠")
    await boris.play("8♠")
    await dima.play("6♠+6♦")
    await clara.play("Take")

    assert "Both epaulettes for Clara!" in anna.sees(group)[-1].text
    count = (await anna.ask("/duraks", group)).text
    assert ("Anna, Clara 🎖2: 1 of 1" in count, count.count("🎖")) == (True, 1)


async def test_an_inline_message_shows_the_sides_and_names_the_losing_one(inline_world, stack):
    world = inline_world
    stack(*LAST_TWO)
    players, group = await world.club(4)
    message = await start_a_game(players, group, "2v2")
    assert "🔵 ⚔️ Anna 1 + Clara 2" in message.text
    await play(players)

    assert "Anna and Clara are the duraks!" in message.text


async def test_a_side_with_an_admin_can_neither_cancel_nor_kick_when_an_opponent_leaves(world, stack):
    stack(*FOUR_LONG_HANDS)
    (anna, boris, clara, dima), group, board = await world.game(4, "/new 2v2", admin=0)
    for player in (anna, clara):
        await player.say("/cancel", group)
        await player.say("/kick Boris", group)
    assert "remove Boris: 2 of 3.\nIt takes a vote from team 🟧." in dima.hand.text
    await leave(dima)
    assert "cancel the game: 2 of 3.\nIt takes a vote from each team." in board.text
    assert "where nobody can give one" in (await anna.ask("/kick Boris", group)).text
    await boris.play("Cancel the game")

    assert "cancelled" in board.text


async def test_neither_leaving_nor_being_kicked_escapes_a_sides_loss(world, stack):
    stack(*LAST_TWO)
    (anna, boris, clara, dima), group, _ = await world.game(4, "/new 2v2")
    for player in (anna, boris, dima):
        await player.say("/kick Clara", group)
    assert "counts for you only if your team loses" in clara.sees()[-1].text
    await leave(anna)
    await play([boris, dima])

    count = (await boris.ask("/duraks", group)).text
    assert "Anna, Clara: 1 of 1" in count


async def test_an_abandoned_game_cannot_be_wiped_and_is_played_out_after_its_wait(world, stack):
    stack(*LAST_TWO)
    players, group = await world.club(4)
    board = await world.deal(players, group, "/new 2v2")

    for player in [*players[1:], players[0]]:  # The leader last, or a stand-in would lead.
        player.user.block()
    await world.pass_time(2 * HOUR)
    assert "stand-ins will finish it" in board.text
    assert "Votes so far" in (await players[0].ask("/cancel", group)).text
    await world.pass_time(3 * DAY)

    await world.until(lambda: newest(group, lambda message: "Anna and Clara are the duraks!" in message.text))


async def test_a_game_with_only_computers_for_company_promises_no_stand_ins_since_it_lapses(world):
    (anna,), group = await world.club(1)
    lobby = await anna.ask("/new 2v2", group)
    await anna.press(lobby, "Join")
    await anna.press(await anna.ask("/deal", group), "Deal with 3 computers")
    anna.user.block()
    await world.pass_time(HOUR)

    assert "Everyone is away" in group.messages[-1].text
    assert "stand-ins" not in group.messages[-1].text


async def test_the_rules_give_partners_no_places_of_their_own(world):
    players, group = await world.club(1)
    await players[0].say("/new 2v2 places", group)
    rules = (await players[0].ask("/rules", group)).text

    assert ("Two teams sit alternately" in rules, "The first out wins" in rules) == (True, False)
