"""No label outside the hand is cut on a 360 dp Android phone."""

from dataclasses import replace
from itertools import product

import pytest

from bot.model.commands import Leave
from bot.chat.screens import menus, questions
from bot.chat.screens.board import board
from bot.chat.screens.content import BotInfo, Button
from bot.chat.picture.lettering import font
from bot.chat.screens.lobby import lobby
from bot.chat.screens.results import play_again
from bot.i18n import LANGUAGES, words_in
from bot.tables import votes
from bot.model.display import Display, Page
from bot.tables.lobby import add_computer
from bot.model.options import CHOICES, PRESETS, Options, Timing
from bot.model.people import Group, Person
from bot.model.seat import LEVELS
from bot.model.snapshot import Snapshot
from tests.tables.tables import game_of, lobby_of

BOT = BotInfo("bot", Timing(60))
IN_PRIVATE, IN_A_GROUP = 360 - 15, 360 - 67
GAP, PADDING = 5, 15
EVERY_OPTION = [*PRESETS.values(), *(Options().changed(key, word) for key in CHOICES for word in CHOICES[key])]


def width(label):
    """In dp. Android's Roboto Medium at 15 dp is at most 94% as wide as the font that we ship."""
    return 0.94 * font(150).getlength(label) / 10


def private_keyboards(language):
    words, table = words_in(language), Snapshot(game_of(2)).view(1)
    yield menus.welcome(words, BOT).keyboard
    yield menus.way_to_a_game({}, words, in_group=False)
    yield menus.privacy(1, "Anna", 0, 0, False, 7, words).keyboard
    yield questions.really_erase(words).keyboard
    for chosen in (False, True):
        person = Person(1, "Anna", language, picture=chosen, outline_suits=chosen, mutes_talk=chosen)
        yield menus.my_settings(person).keyboard
    long = replace(table, title="Пятничный клуб любителей игры в дурака", topic="Вечерние партии")
    yield questions.which_table("leave", [long], Leave, words).keyboard


def group_keyboards(language):
    words, waiting, game = words_in(language), lobby_of(1), game_of(4)
    for level in LEVELS:
        add_computer(waiting, level, 0)
    for options, page, chosen in product(EVERY_OPTION, Page, (False, True)):
        group = Group(-1, "Club", language, picture=chosen, members_only=chosen)
        yield menus.group_settings(group, options, page, BOT).keyboard
        view = replace(Snapshot(waiting).view(None), options=options, display=Display(page=page))
        yield lobby(view, words, BOT).keyboard
    for against in (None, 1):
        votes.cast(game, against, 1, 0)
    table = Snapshot(game).view(1)
    yield board(Snapshot(game).view(None), None, words, BOT).keyboard
    yield play_again(table, words)
    yield menus.new_table_offer(words)
    yield menus.way_to_a_game({"deck": "52"}, words, in_group=True)
    yield ((Button(words.plain("button-open-private")),),)
    yield questions.really_cancel(table, 1, words).keyboard
    for resigns in (False, True):
        yield questions.really_leave(table, 1, words, resigns=resigns).keyboard


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("keyboards", "room"), [(private_keyboards, IN_PRIVATE), (group_keyboards, IN_A_GROUP)])
def test_every_label_fits_its_button(keyboards, room, language):
    rows = {row for keyboard in keyboards(language) for row in keyboard}
    cut = {each.text for row in rows for each in row if width(each.text) > (room + GAP) / len(row) - GAP - PADDING}
    assert not cut, sorted(cut)
