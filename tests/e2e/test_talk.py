"""What a player types under their hand."""

import asyncio

import pytest

from bot.wording.typed_moves import reads_as_a_move
from tests.support.simulated_time import simulated_world
from tests.support.steps import LONG_GAME

MOVES = """
6♦|10 ♥️|♠7|I have Q♤|7s|10h|Qd|As|A♠|take|I take|Take!|done|pass|seven of spades|beat it with the ace of hearts|
play 7|7|K|I'll take|I’ll take it|i'm done|ace hearts|6 of diamonds|7♠7♦|7s7d|J of clubs|I have the Q of spades|
10 d|беру|Бито!|я беру|пас|Д♥|дама пик|туз червей|семёрка бубен|7 пик|7п|пиковая дама|у меня валет треф|Т♣|К пик|
хожу 7|взял|козырный туз|бью дамой|шестерку крестей|беру карты|забираю|6 буби|у меня Д пик|сімка пік|беру!|б'ю|
ладно, беру|ok I take|ну бито|та беру|6буб|
бʼю|відбій|король чирва|туз хрестовий|п’ятірка бубна|дев'ятка треф|забираю|пікова дама
"""
TALK = """
hello|good luck!|nice move|take your time|well done|ну да|I'm done for|as you wish|back in 5 min|give me 10 s|
one more?|ad break|ok|k thx|see you at 7|who has hearts?|you play like a king|gg|😀|❤️|привет|удачи!|ну ты даёшь|
не бери в голову|я к вам|через 5 минут|в пику тебе|к черту|в 7 часов|ещё одну?|т.к. поздно|пикник в 6|в 5 будем|
привіт|гарний хід|дякую|ще одну?|буду за 10 хв|всім привіт|о 7 пікнік|сім'я кличе
"""


def lines(text):
    return [line.strip() for line in text.split("|")]


def test_a_card_or_a_move_is_known_in_each_language():
    assert [line for line in lines(MOVES) if not reads_as_a_move(line)] == []


def test_ordinary_talk_is_not_taken_for_a_move():
    assert [line for line in lines(TALK) if reads_as_a_move(line)] == []


@pytest.fixture
async def world(tmp_path, stack):
    stack(*LONG_GAME, stock="Ks Kd Kc As Ad 9h")
    async with simulated_world(tmp_path) as world:
        yield world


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
    for text in ("6♠", "беру", "шістка пік"):
        assert "only from the buttons" in (await anna.say(text))[0].text

    assert (boris.hand.text, await world.db.moves()) == (before, [])


async def test_talk_has_limits_of_length_and_rate(world):
    (anna, boris, _), _, _ = await world.game(3)
    assert "up to 100 characters" in (await boris.say("ha" * 51))[0].text
    await boris.say("hello")
    assert "one line in 3 s" in (await boris.say("again"))[0].text
    await asyncio.sleep(3)
    await boris.say("at last")

    assert [line for line in anna.hand.text.splitlines() if "💬" in line] == ["💬 Boris: hello", "💬 Boris: at last"]


async def test_someone_who_muted_talk_neither_hears_nor_speaks(world):
    (anna, boris, clara), _, _ = await world.game(3)
    await boris.say("/settings talk off")
    await clara.say("hello")

    assert "muted" in (await boris.say("hush"))[0].text
    assert "💬" not in boris.hand.text
    assert "hello" in anna.hand.text
    assert "hush" not in anna.hand.text


async def test_talk_is_gone_when_its_author_is_erased_and_when_the_game_ends(world):
    (anna, boris, clara), _, _ = await world.game(3, admin=0)
    await boris.say("a lasting line")
    await clara.say("a fleeting line")
    await clara.forge(clara.hand, "erase - yes")
    assert "fleeting" not in anna.hand.text + str(await world.db.sql("SELECT state FROM tables"))
    assert "lasting" in anna.hand.text

    await asyncio.gather(*(finish(player) for player in (anna, boris)))
    assert "lasting" not in str([each.text for each in anna.sees()]) + str(await world.db.records())


async def finish(player):
    while player.playing:
        if player.choices:
            await player.tap(player.hand, player.choose(player.hand))
        await asyncio.sleep(1)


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
