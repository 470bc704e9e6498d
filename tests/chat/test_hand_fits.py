"""A hand fits a 360 dp Android phone, and a picture's caption."""

import html
import re
from dataclasses import replace
from functools import cache
from importlib.resources import files
from math import ceil
from random import Random
from statistics import median

import pytest
from PIL import ImageFont

from bot.chat.screens.content import BotInfo
from bot.chat.screens.hand import hand
from bot.i18n import LANGUAGES, words_in
from bot.model.base_table import Vote
from bot.model.people import NAME_LENGTH, TITLE_LENGTH, Person
from bot.model.play import talk
from bot.model.snapshot import Snapshot
from bot.model.view import LONGEST_REMARK
from engine.cards import Card, parse_cards
from engine.deal import Deal
from engine.moves import Move
from engine.players.habits import normal
from engine.rules import Rules
from tests.support.simulation import TIMING, Simulation, seats

BOT = BotInfo("bot", TIMING)
FONT = ImageFont.truetype(str(files("bot.chat.picture") / "fonts/DejaVuSansCondensed-Bold.ttf"), 100)
SIGN = 18


@cache
def width(label):
    """In dp. Android draws "10♠" in 35, and our own font stands in for its letters."""
    letters = re.sub("[♠♥♦♣]", "", label)
    return SIGN * (len(label) - len(letters)) + FONT.getlength(letters) * (35 - SIGN) / FONT.getlength("10")


def room(keys):
    return (360 - 15 - 5 * (keys - 1)) / keys - 15


def positions(kinds):
    """With the most tens and nines that one hand can hold, and each way of choosing among them."""
    hands = ("10s 10d 10c 10h 9s 9d 9c 9h 8s 8d 8c 7s 7d 6s", "Js Jd Jc Jh Qs Qd Qh As")
    game = Simulation(Deal(Rules(transfer=True), tuple(map(parse_cards, hands)), (), Card.parse("6h"), 0), seats(kinds))
    for move in ("0 attack 10s 10d", "1 beat 10s Js", "0 done", "1 take"):
        for picked in (None, int(Card.parse("Jh"))):
            ticked = tuple(map(int, parse_cards("10c 10h 9s 9d 9c 9h")))
            for chosen in (None, ticked[:4], ticked):
                table = game.table
                for user in table.users:
                    table = table.with_display(user, picked=picked, ticked=chosen)
                yield table
        if move != "0 done" or kinds == "pp":
            game.act(Move.parse(move))
    yield game.table


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_label_of_a_hand_is_cut(language):
    views = [Snapshot(table).view(user) for kinds in ("pp", "pc") for table in positions(kinds) for user in table.users]
    rows = {row for view in views for row in hand(view, words_in(language), BOT).keyboard}

    assert {key.text for row in rows for key in row if width(key.text) > room(len(row))} == set()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("teams", [False, True])
def test_the_fullest_hand_fits_a_caption_and_keeps_the_latest_talk(language, teams):
    random = Random(1)
    game = Simulation(Deal.shuffled(Rules(deck=52, transfer=True, teams=teams), 6, random), seats("p" * 6))
    game.table = replace(game.table, title="T" * TITLE_LENGTH, topic="t" * NAME_LENGTH)
    for user in game.table.users:
        game.table = game.table.following_person(Person(user, "N" * NAME_LENGTH, language, picture=True))
    for _ in range(60):
        game.run(5)
        table = replace(game.table, votes=(Vote(1, (1,)), Vote(2, (1,))))
        table = replace(table, seats=tuple(replace(seat, reminded_after=20) for seat in table.seats))
        for seat in range(3):
            table = talk.say(table, seat, f"{seat}" + "😀" * (LONGEST_REMARK - 1), game.now)
        for user in table.users:
            text = hand(Snapshot(table).view(user), words_in(language), BOT).html
            assert len(html.unescape(re.sub("<.*?>", "", text)).encode("utf-16-le")) // 2 <= 1024
            assert "💬" not in text or "2😀" in text
        position = game.table.position
        if not game.collecting_throw_ins:
            game.act(random.choice([move for move in position.legal_moves() if move.cards] or position.legal_moves()))
        elif waiting := [index for index in range(6) if Snapshot(game.table).waits_for(index + 1)]:
            game.act(random.choice(Snapshot(game.table).view(waiting[0] + 1).game.moves))


def lines_on_a_phone(text):
    """A bubble has 270 dp for its text. Our font is bold, so it errs on the wide side."""

    def wide(line):
        letters = re.sub("[\u2600-\U0001faff]", "", line).replace("\ufe0f", "")
        return SIGN * (len(line.replace("\ufe0f", "")) - len(letters)) + width(letters)

    return sum(max(1, ceil(wide(line) / 270)) for line in html.unescape(re.sub("<.*?>", "", text)).split("\n"))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("teams", [False, True])
def test_a_hand_at_four_seats_has_a_median_of_nine_lines(language, teams):
    names = ["Anna", "Oleg", "Katya", "Sergey"] if language == "en" else ["Лена", "Олег", "Катя", "Сергей"]
    lengths = []
    for seed in range(3):
        game = Simulation(Deal.shuffled(Rules(teams=teams), 4, Random(seed)), seats("pppp"))
        game.table = replace(game.table, title="Friday club")
        for user, name in enumerate(names, 1):
            game.table = game.table.following_person(Person(user, name, language))
        while game.table.stage.open:
            views = [Snapshot(game.table).view(user) for user in (1, 2, 3, 4)]
            lengths += [lines_on_a_phone(hand(view, words_in(language), BOT).html) for view in views]
            game.act(normal(next(view for view in views if view.my_turn).game))

    assert median(lengths) <= 9
