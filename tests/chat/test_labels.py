"""No label outside the hand is cut on a 360 dp Android phone."""

from dataclasses import replace
from itertools import product

import pytest

from bot.chat.handlers.incoming import Incoming, Origin
from bot.chat.handlers.responses import Responder
from bot.chat.picture.lettering import font
from bot.chat.screens import counts, menus
from bot.chat.screens.board import board
from bot.chat.screens.content import BotInfo, Button
from bot.chat.screens.lobby import call_without_a_seat, lobby
from bot.chat.screens.results import result
from bot.i18n import LANGUAGES, words_in
from bot.model import commands
from bot.model.commands import SettingChanges
from bot.model.display import Display, LobbyPage
from bot.model.lobby import seating
from bot.model.lobby.solo import SoloMenu
from bot.model.menus import FriendsPage
from bot.model.offers import Offer
from bot.model.options import CHOICES, PRESETS, Options, Timing
from bot.model.outcomes import Question
from bot.model.people import Group, Person, StoredAbout
from bot.model.phrase import Phrase
from bot.model.play import votes
from bot.model.results.closing import close
from bot.model.results.stats import Rivalry
from bot.model.seat import LEVELS, Player
from bot.model.snapshot import Snapshot
from bot.model.stage import Stage
from bot.service.table_lookup import which_table
from tests.model.tables import game_of, lobby_of, move, with_computers

BOT = BotInfo("bot", Timing(60))
IN_PRIVATE, IN_A_GROUP = 360 - 15, 360 - 67
GAP, PADDING = 5, 15
EVERY_OPTION = [*PRESETS.values(), *(Options().changed(key, word) for key in CHOICES for word in CHOICES[key])]


def width(label):
    """In dp. Android's Roboto Medium at 15 dp is at most 94% as wide as the font that we ship."""
    return 0.94 * font(150).getlength(label) / 10


def keys_of(question, words):
    incoming = Incoming(Origin(1), None, commands.Start())
    return Responder(incoming, BOT, words, words).respond(question).reply.keyboard


def keys_of_answers(answers, words):
    return keys_of(Question(Phrase("confirm-erase"), tuple(Offer(*answer) for answer in answers)), words)


def private_keyboards(language):
    words = words_in(language)
    for rules, level, seats in product(("podkidnoy", "perevodnoy", "last"), LEVELS, (2, 6, "2v2", "3v3")):
        yield menus.welcome(SoloMenu(rules, level, seats, PRESETS["classic"]), words, BOT).keyboard
    yield menus.way_to_a_game(SettingChanges(), words, BOT, in_group=False)
    call = Snapshot(seating.call(lobby_of(1), [Person(2, "Boris", language)], Player(1, "Anna"), 0)).view(2)
    yield call_without_a_seat(call, call.lobby.call, words).keyboard
    yield menus.privacy(1, "Anna", StoredAbout(0, 0, 0, 0, 0, False), 7, words).keyboard
    yield keys_of_answers(
        [(commands.Erase("no"), Phrase(key)) for key in ("button-keep", "button-erase-confirm")], words
    )
    for chosen in (False, True):
        person = Person(1, "Anna", language, picture=chosen, outline_suits=chosen, mutes_talk=chosen)
        yield menus.my_settings(person, []).keyboard
    for name in ("Oleg", "Максим", "Маргарита", "Шамиль Ш.", "Александра"):
        friends = [Rivalry(Player(1, name), 1, 0, 1), Rivalry(Player(2, "Ян"), 1, 0, 1)]
        yield counts.friends(FriendsPage(friends, 5, 200), words).keyboard
    long = replace(game_of(2), title="Пятничный клуб любителей игры в дурака", topic="Вечерние партии")
    yield keys_of(which_table([Snapshot(long).view(1)], "leave", None, 0), words)


def group_keyboards(language):
    words, waiting, game = words_in(language), with_computers(lobby_of(1), *LEVELS), game_of(4)
    for options, page, chosen in product(EVERY_OPTION, LobbyPage, (False, True)):
        group = Group(-1, "Club", language, picture=chosen, members_only=chosen)
        yield menus.group_settings(group, options, page, BOT).keyboard
        view = replace(Snapshot(waiting).view(None), options=options, display=Display(page=page))
        yield lobby(view, words, BOT).keyboard
    for against in (None, 1):
        game = votes.cast(game, against, 1, 0)
    yield board([Snapshot(game).view(None)], None, words, BOT).keyboard
    yield result(Snapshot(close(move(game_of(2), "0 resign"), Stage.FINISHED)).view(None), words, BOT).keyboard
    yield menus.new_table_offer(words)
    yield menus.way_to_a_game(SettingChanges(deck="52"), words, BOT, in_group=True)
    yield ((Button(words.plain("button-open-private")),),)
    for yes, no in (("cancel-confirm", "play-on"), ("resign", "stay"), ("stand-in", "stay")):
        answers = (
            (commands.Cancel(game.id), Phrase(f"button-{yes}")),
            (commands.Stay(game.id, 1), Phrase(f"button-{no}")),
        )
        yield keys_of_answers(answers, words)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("keyboards", "room"), [(private_keyboards, IN_PRIVATE), (group_keyboards, IN_A_GROUP)])
def test_every_label_fits_its_button(keyboards, room, language):
    rows = {row for keyboard in keyboards(language) for row in keyboard}
    cut = {each.text for row in rows for each in row if width(each.text) > (room + GAP) / len(row) - GAP - PADDING}
    assert not cut, sorted(cut)
