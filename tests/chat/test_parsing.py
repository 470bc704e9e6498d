"""Rules and commands as people write them."""

from itertools import product

import pytest

from bot.chat.handlers import parsing
from bot.chat.handlers.typed_commands import COMMANDS
from bot.i18n import LANGUAGES, words_in
from bot.model.options import SETTINGS
from bot.model.refusal import Refusal


def read(text):
    return parsing.settings(text, SETTINGS)


@pytest.mark.parametrize(
    "text",
    ["perevodnoi 52", "52, Perevodnoj!", "«Переводной» 52 карты", "перевідний, колода: 52", "koloda=52 i perevidnyi"],
)
def test_rules_are_read_in_any_language_order_and_punctuation(text):
    assert read(text) == {"preset": "perevodnoy", "deck": "52"}


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("24", {"deck": "24"}),
        ("24 h", {"pace": "24h"}),
        ("24 24ч", {"deck": "24", "pace": "24h"}),
        ("no draws", {"preset": "no-draws"}),
        ("bez nich'ikh", {"preset": "no-draws"}),
        ("draws no shed TRUE", {"draws": "off", "shed": "on"}),
        ("без перевода, подкидывают соседи", {"transfer": "off", "throwers": "neighbours"}),
        ("first-bout 5 5 min", {"first_bout": "5", "pace": "5min"}),
        ("Perevodnoy · 52 cards · 30 s a move", {"preset": "perevodnoy", "deck": "52", "pace": "30s"}),
        ("mute talk", {"talk": "off"}),
    ],
)
def test_a_word_is_read_with_its_neighbours(text, meaning):
    assert read(text) == meaning


def test_every_setting_can_be_typed_by_its_key_and_as_the_bot_suggests():
    for key, values in SETTINGS.items():
        for word, language in product(values, LANGUAGES):
            words = words_in(language)
            suggested = f"{parsing._names(key, words)[0]} {[*parsing._values(key, word, words), word][0]}"
            assert read(f"{key} {word}") == read(suggested) == {key: word}, suggested


def test_no_phrase_and_no_name_of_a_command_has_two_meanings():
    assert [phrase for phrase, meanings in parsing._vocabulary().items() if len(meanings) > 1] == []
    for command, language in product(COMMANDS, LANGUAGES):
        for name in parsing._listed(words_in(language).plain("typed-command", command=command)):
            assert parsing.command_named(name, tuple(COMMANDS)) == command, name


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("perevodnoy jokers", "unknown-rule"),
        ("не переводной", "unknown-rule"),
        ("deck 40", "unknown-value"),
        ("pace", "unknown-value"),
        ("36 52", "typed-twice"),
        ("transfer no shed", "typed-unclear"),
        ("transfer no shed " * 20, "typed-unclear"),
        ("52 " * 1000, "typed-unclear"),
    ],
)
def test_what_has_not_one_meaning_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text)
