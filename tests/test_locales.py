"""Every sentence in every language: that it exists, renders, fits, and survives Fluent's traps."""

import ast
import re
from functools import cache
from itertools import product
from pathlib import Path

import pytest
from fluent.syntax import ast as ftl
from fluent.syntax import parse
from fluent.syntax.visitor import Visitor

from bot import i18n
from bot.chat.handlers.typed_commands import GROUP_MENU, PRIVATE_MENU
from bot.i18n import LANGUAGES, Words, language_for, words_in
from bot.model.options import CHOICES, PRESETS, Options, Timing
from bot.model.people import NAME_LENGTH, TITLE_LENGTH
from bot.model.play.role import Role
from bot.model.results.periods import PERIODS
from bot.model.seat import LEVELS
from bot.tools.sandbox.markup import parse_html, utf16_length
from bot.wording.advice import hint_text
from bot.wording.rules import rules_text
from engine.moves import Action, Move, Reason
from engine.players.hints import Hint, Why
from engine.state import Phase

ROOT = Path(__file__).parent.parent
COUNTS = (0, 1, 2, 5, 11, 21, 22, 112)
PLURALS = {"zero", "one", "two", "few", "many"}
LONGEST = {
    "name": "N" * NAME_LENGTH,
    "table": "T" * TITLE_LENGTH,
    "at": "@" + "b" * 32,
    "cards": " ".join(["10♥"] * 6),
    "choices": ", ".join(PRESETS),
}
ONLY_LOOK_LIKE_KEYS = {"last-month", "stand-alone", "come-back", "done-ahead", "no-cache", "no-referrer", "open-table"}
OPTIONS = CHOICES.keys() - {"pace"}

COMPUTED = {
    "advice-{}": list(Action),
    "button-{}": ["take", "done", "beat", "transfer", "resign", "stand-in"],
    "command-{}": [*GROUP_MENU, *PRIVATE_MENU],
    "computers-{}": LEVELS,
    "confirm-{}": ["resign", "stand-in"],
    "illegal-{}": [reason.name.lower() for reason in Reason],
    "level-{}": LEVELS,
    "look-{}": ["picture", "text"],
    "news-{}": ["lead", *(action for action in Action if action not in (Action.TAKE, Action.DONE))],
    "option-{}": OPTIONS,
    "period-{}": PERIODS,
    "preset-{}": PRESETS,
    "prompt-{}": [Phase.LEAD, Phase.THROW_IN, Phase.TAKING, "beat", "transfer", "beat-transfer", "take"],
    "role-{}": [role.name.lower() for role in Role if role is not Role.WAITING],
    "rule-{}": OPTIONS - {"rounds", "table_size"},
    "status-{}": [Phase.THROW_IN, Phase.TAKING],
    "toast-{}": [action for action in Action if action is not Action.RESIGN],
    "why-{}": list(Why),
    "{}-{}": ["game-cancelled", "game-expired", "lobby-cancelled", "lobby-expired"],
}
"""The keys that the source builds with an f-string, by its pattern."""

every_language = pytest.mark.parametrize("language", LANGUAGES)


class Variables(Visitor):
    """The variables of one message, each with the values that reach all its variants."""

    def __init__(self, message):
        self.values = {}
        self.visit(message)

    def visit_VariableReference(self, node):
        self.values.setdefault(node.id.name, {LONGEST.get(node.id.name, 1234567)})

    def visit_SelectExpression(self, node):
        keys = [variant.key for variant in node.variants]
        named = {key.name for key in keys if isinstance(key, ftl.Identifier)}
        numbered = {int(key.value) for key in keys if isinstance(key, ftl.NumberLiteral)}
        self.values[node.selector.id.name] = {*COUNTS, *numbered} if numbered or named & PLURALS else named
        self.generic_visit(node)


@cache
def entries(language):
    resources = [parse(path.read_text("utf-8")) for path in (ROOT / "locales" / language).glob("*.ftl")]
    return [entry for resource in resources for entry in resource.body if isinstance(entry, ftl.Message)]


@cache
def variables(language):
    return {message.id.name: Variables(message).values for message in entries(language)}


def renderings(language, key):
    choices = variables(language)[key]
    return [
        words_in(language).html(key, **dict(zip(choices, values, strict=True))) for values in product(*choices.values())
    ]


@cache
def source():
    paths = [path for path in (ROOT / "bot").rglob("*.py") if not path.is_relative_to(ROOT / "bot" / "tools")]
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]


def spellings(node):
    """The keys an expression may give, with {} for each computed part."""
    match node:
        case ast.Constant(str(key)):
            return [key]
        case ast.IfExp(body=one, orelse=other):
            return spellings(one) + spellings(other)
        case ast.JoinedStr(parts):
            return ["".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)]
    return []


def expanded(spelling):
    if "{}" not in spelling:
        return [spelling]
    return [spelling.partition("{}")[0] + word for word in COMPUTED[spelling]]


def keys_passed_to(*functions, among=()):
    calls = [node for node in among or source() if isinstance(node, ast.Call) and node.args]
    first = [call.args[0] for call in calls if ast.unparse(call.func).rpartition(".")[2] in functions]
    return {key for node in first for spelling in spellings(node) for key in expanded(spelling)}


def keys_of_toasts():
    """A tap is answered with the phrase that an outcome carries."""
    calls = [node for node in source() if isinstance(node, ast.Call)]
    carriers = [call for call in calls if ast.unparse(call.func).endswith(("Accepted", "Notice", "Refused", "_toast"))]
    phrases = [node for call in carriers for node in ast.walk(call) if isinstance(node, ast.Call)]
    keys = keys_passed_to("Refusal") | keys_passed_to("Phrase", among=phrases)
    return {key for key in keys if not key.startswith("admin-")} | {
        key for key in variables("en") if key.startswith("toast-")
    }


def keys_named():
    """Also those that reach the locale through a variable."""
    named = {spelling for node in source() for spelling in spellings(node)}
    return {key for spelling in named if spelling in COMPUTED or "{}" not in spelling for key in expanded(spelling)}


def keys_on_the_page():
    page = ROOT / "bot" / "live" / "page"
    text = "".join(path.read_text("utf-8") for path in (page / "index.html", *page.glob("*.js")))
    endings = {"live-card-": "shdc", "live-rank-": "jqka"}
    return {key + end for key in re.findall(r'["`](live-[\w-]+)', text) for end in endings.get(key, [""])}


def test_every_folder_is_a_language_on_offer():
    assert {path.parent.name for path in (ROOT / "locales").glob("*/*.ftl")} == set(LANGUAGES)


@every_language
def test_a_language_has_each_english_key_once(language):
    assert sorted(message.id.name for message in entries(language)) == sorted(variables("en"))


@every_language
def test_a_translation_uses_the_english_variables_and_variants(language):
    def shape(values):
        return {name: {word for word in words if isinstance(word, str)} for name, words in values.items()}

    for key, values in variables(language).items():
        assert shape(values) == shape(variables("en")[key]), key


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_no_sentence_is_left_in_english(language):
    same = {key for key in variables("en") if renderings(language, key) == renderings("en", key)}
    assert same <= {"button-add", "seat-taken", "month-name", "month-earlier", "month-later"}


@every_language
def test_every_variant_renders_as_html_that_telegram_takes(language):
    for key in variables(language):
        for html in renderings(language, key):
            text, _ = parse_html(html)
            assert 0 < utf16_length(text) <= 1024, key
            assert not re.search(r"[{}$]|  ", text), key


@every_language
def test_toasts_are_short_and_plain(language):
    toasts = keys_of_toasts()
    assert {"illegal-too_weak", "table-full", "vote-counted"} <= toasts
    for key in toasts:
        assert all(utf16_length(text) <= 200 for text in renderings(language, key)), key
    for key in toasts | keys_passed_to("plain"):
        assert not any("<" in text for text in renderings(language, key)), key


@every_language
def test_menus_and_descriptions_fit_telegrams_limits(language):
    limits = {"description": 512, "short-description": 120} | dict.fromkeys(expanded("command-{}"), 256)
    for key, limit in limits.items():
        assert utf16_length(words_in(language).plain(key)) <= limit, key


def test_every_key_the_source_uses_exists():
    families = {key.partition("-")[0] for key in variables("en")}
    alike = {key for key in keys_named() if (word := re.fullmatch(r"(\w+)-[\w-]+", key)) and word[1] in families}
    used = keys_passed_to("plain", "html", "about", "Phrase", "Refusal") | alike
    assert used - variables("en").keys() - PRESETS.keys() - ONLY_LOOK_LIKE_KEYS == set()


def test_no_key_is_unused():
    assert variables("en").keys() - keys_named() - keys_on_the_page() == set()


def test_the_page_uses_the_keys_that_it_is_sent():
    assert keys_on_the_page() == i18n.templates("en").keys()


@pytest.mark.parametrize(
    ("language", "key", "one", "few", "many"),
    [
        ("ru", "news-took", "карту", "карты", "карт"),
        ("ru", "stats-people", "партии", "партий", "партий"),
        ("ru", "stats-best-streak", "партия", "партии", "партий"),
        ("ru", "stats-rival", "партию", "партии", "партий"),
        ("uk", "news-took", "карту", "карти", "карт"),
        ("uk", "stats-people", "партії", "партій", "партій"),
        ("uk", "stats-best-streak", "партія", "партії", "партій"),
        ("uk", "stats-rival", "партію", "партії", "партій"),
    ],
)
def test_slavic_plurals(language, key, one, few, many):
    for count, noun in {1: one, 2: few, 5: many, 11: many, 12: many, 21: one, 22: few}.items():
        text = words_in(language).plain(key, **dict.fromkeys(variables(language)[key], count))
        assert re.search(rf"\b{count} {noun}\b", text), text


@pytest.mark.parametrize("language", ["ru", "uk"])
def test_court_cards_have_cyrillic_letters(language):
    assert words_in(language).ranks[-5:] == ("10", "В", "Д", "К", "Т")


def test_a_telegram_language_falls_back_to_the_default():
    assert [language_for(code, "uk") for code in ("ru", "en-GB", "de", None)] == ["ru", "en", "uk", "uk"]


# Fluent's five traps.


def test_arguments_are_escaped_in_html_and_nowhere_else():
    name = "<b>Tom & Jerry"
    assert parse_html(words_in("en").html("kicked", name=name))[0].startswith(name)
    assert words_in("en").plain("button-remove", name=name) == f"Remove {name}"


def test_no_isolation_mark_gets_into_a_link():
    link = "https://t.me/durak_bot?start=abc"
    assert words_in("ru").html("lobby-invite", link=link).splitlines()[-1] == link


@every_language
def test_the_digits_of_an_id_are_not_grouped(language):
    assert "(-1002000000001)" in words_in(language).plain("group-not-served", id=-1002000000001)


def test_an_option_that_is_a_number_chooses_its_variant():
    def told(key, word, language):
        return rules_text(Options().changed(key, word), words_in(language), Timing(60))

    assert "five in the first bout" in told("first_bout", "5", "en")
    assert "52 карты." in told("deck", "52", "ru")
    assert "36 карт." in told("deck", "36", "ru")


def test_a_malformed_entry_stops_the_locale_from_loading(tmp_path, monkeypatch):
    (tmp_path / "de").mkdir()
    (tmp_path / "de" / "game.ftl").write_text("court-ranks = J Q K A\nbroken = { $name\n")
    monkeypatch.setattr(i18n, "files", lambda package: tmp_path)
    with pytest.raises(ValueError, match=r"de/game\.ftl is malformed at: broken"):
        Words("de")


def test_a_missing_argument_is_an_error_rather_than_a_gap():
    with pytest.raises(ValueError, match="kicked"):
        words_in("en").html("kicked")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_advice_with_any_reason_fits_a_pop_up(language):
    moves = map(Move.parse, ("0 attack 10s 10h 10d 10c 9s 9h", "0 beat 10h 10s", "0 transfer 10s"))
    for move, why in product(moves, Why):
        assert utf16_length(hint_text(Hint(move, why), words_in(language))) <= 200, (move, why)
