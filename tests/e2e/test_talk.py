"""What a player types under their hand."""

import asyncio

import pytest

from tests.support.simulated_time import simulated_world
from tests.support.steps import LONG_GAME


@pytest.fixture
async def world(tmp_path, stack):
    stack(*LONG_GAME, stock="Ks Kd Kc As Ad 9h")
    async with simulated_world(tmp_path) as world:
        yield world


def talk_on(message):
    return [line for line in message.text.splitlines() if "💬" in line and ": " in line]


async def test_a_line_is_shown_as_text_on_the_hands_for_this_bout_and_the_next(world):
    (anna, boris, clara), _, board = await world.game(3)
    assert "Type here to talk to the table" in boris.hand.text
    await clara.say("<b>hi</b> & /leave @boris")

    assert "💬 Clara: <b>hi</b> & /leave @boris" in boris.hand.text.replace("\u2060", "")
    assert [word for word in ("/leave", "@boris") if word in boris.hand.text] == []
    assert "💬" not in board.text
    for attacker, card, defender, shown in ((anna, "J♣", boris, True), (clara, "10♠", anna, False)):
        await attacker.play(card)
        await defender.play("Take")
        for thrower in {anna, boris, clara} - {defender}:
            await thrower.play("Done")
        assert ("💬 Clara" in boris.hand.text) == shown


async def test_a_typed_move_is_neither_played_nor_passed_on(world):
    (anna, boris, _), _, _ = await world.game(3)
    before = boris.hand.text
    for text in ("6♠", "хожу 7♦", "шістка пік"):
        assert "made with the buttons" in (await anna.say(text))[0].text

    assert (boris.hand.text, await world.db.moves()) == (before, [])


async def test_a_card_that_is_not_held_a_move_that_is_not_open_and_a_sticker_are_talk(world):
    (anna, boris, clara), _, _ = await world.game(3)
    await anna.say("беру")
    await boris.say("6♠")
    clara.user.send_sticker("😎")
    await world.settle()

    assert talk_on(anna.hand) == ["💬 Anna: беру", "💬 Boris: 6♠", "💬 Clara: 😎"]


async def test_talk_has_limits_of_length_and_rate(world):
    (anna, boris, _), _, _ = await world.game(3)
    assert "can have 100 characters" in (await boris.say("ha" * 51))[0].text
    await boris.say("hello")
    await boris.say("all")
    assert "Not so fast" in (await boris.say("again"))[0].text
    await asyncio.sleep(6)
    await boris.say("at last")

    assert talk_on(anna.hand) == ["💬 Boris: hello", "💬 Boris: all", "💬 Boris: at last"]


async def test_two_who_talk_in_turn_are_limited_too(world):
    (anna, boris, clara), _, _ = await world.game(3)
    for speaker in (anna, boris, anna, boris):
        await speaker.say("ha")

    assert "Not so fast" in (await anna.say("again"))[0].text
    assert talk_on(clara.hand) == ["💬 Boris: ha", "💬 Anna: ha", "💬 Boris: ha"]


async def test_talk_in_a_lobby_is_told_to_wait_for_the_deal(world):
    anna = await world.player()
    await anna.ask("/new")
    assert "once the cards are dealt" in (await anna.ask("where is everyone?")).text


async def test_someone_who_muted_talk_neither_hears_nor_speaks(world):
    (anna, boris, clara), _, _ = await world.game(3)
    await boris.say("/settings talk off")
    await clara.say("hello")

    assert "muted" in (await boris.say("hush"))[0].text
    assert "💬" not in boris.hand.text
    assert "hello" in anna.hand.text
    assert "hush" not in anna.hand.text


async def test_talk_is_gone_when_its_author_is_erased(world):
    (anna, boris, clara), _, _ = await world.game(3, admin=0)
    await boris.say("a lasting line")
    await clara.say("a fleeting line")
    await clara.forge(clara.hand, "erase - yes")
    assert "fleeting" not in anna.hand.text + str(await world.db.sql("SELECT state FROM tables"))
    assert "lasting" in anna.hand.text


async def test_at_several_tables_talk_goes_to_the_hand_that_it_replies_to(world):
    players = anna, boris, _ = await world.players(3)
    for title in ("First", "Second"):
        await world.deal(players, await world.text_group(players, title=title))
    assert "reply to its hand" in (await boris.say("hello"))[0].text
    await boris.say("hello", reply_to=next(hand for hand in boris.hands if "First" in hand.text))

    assert {"First" in hand.text: "hello" in hand.text for hand in anna.hands} == {True: True, False: False}


async def test_a_line_typed_beside_a_solo_game_does_not_go_to_another_table_unasked(world):
    (anna, boris, _), _, _ = await world.game(3)
    await anna.press(await anna.ask("/start"), "Play the computer")
    assert "reply to its hand" in (await anna.ask("hello")).text.lower()
    assert "hello" not in boris.hand.text
