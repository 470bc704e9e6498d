"""Reading what people type: the names of commands, and rules and settings. The words are in `locales/*/typed.ftl`.

Every language is understood from everyone, in Cyrillic or Latin letters, whatever the case and punctuation. A text is
taken only if all of it has exactly one meaning.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache, partial
from itertools import product
from typing import TypeAlias

from bot.i18n import LANGUAGES, Words, words_in
from bot.model.commands import Settings
from bot.model.options import CHOICES, RULE_KEYS, SETTINGS, SWITCH
from bot.model.refusal import Refusal
from bot.model.results.stats import PERIODS, Period

Spelling: TypeAlias = tuple[str, ...]
Reading: TypeAlias = frozenset[tuple[str, str]]
"""Settings, each as its key and the word for its value."""

_MOST_WORDS = 60
_MOST_READINGS = 8
_LONGEST_QUOTE = 20
_WORD = re.compile(r"\d+|[^\W\d_]+(?:['’ʼ][^\W\d_]+)*")
_LATIN = str.maketrans(
    dict(zip("абвгґдеёєэзиіїйыклмнопрстуфхyjw", "abvggdeeeeziiiiiklmnoprstufhiiv", strict=True))
    | {"ж": "zh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "iu", "я": "ia"}
    | dict.fromkeys("ъь'’ʼ", "")
)


def command_named(typed: str, commands: tuple[str, ...]) -> str | None:
    return typed.lower() if typed.lower() in commands else _other_names(commands).get("".join(_phrase(typed)))


def says_nothing(text: str) -> bool:
    """Whether it is no more than punctuation and words such as "please"."""
    return all(_vocabulary().get((word,)) == {frozenset()} for word in _phrase(text))


def names_rules(text: str) -> bool:
    try:
        return bool(settings(text, RULE_KEYS))
    except Refusal:
        return False


def settings(text: str, keys: Collection[str]) -> Settings:
    """The word for each setting that `text` names, among `keys`."""
    typed = _words(text)
    if len(typed) > _MOST_WORDS:
        raise Refusal("typed-unclear")
    readings = _readings(tuple(map(_spelling, typed)))
    if (understood := max(readings)) < len(typed):
        raise _not_understood(typed[understood:], keys)
    reading, *others = readings[understood]
    if others:
        raise Refusal("typed-unclear")
    chosen = Settings()
    for key, word in sorted(reading):
        if key not in keys:
            raise Refusal("setting-elsewhere", option=partial(_name, key), owner=_owner(key))
        if chosen.setdefault(key, word) != word:
            raise Refusal("typed-twice", option=partial(_name, key), choices=partial(_choices, key))
    return chosen


def period(text: str) -> Period:
    """Of a count; all time if `text` names none."""
    phrase = tuple(word for word in _phrase(text) if not says_nothing(word) and (word,) not in _periods()[None])
    for each in PERIODS:
        if phrase in _periods()[each]:
            return each
    if phrase:
        raise Refusal("unknown-period")
    return "all"


@cache
def _periods() -> dict[Period | None, set[Spelling]]:
    """Under None are the words that may stand beside any."""
    everyones = [words_in(language) for language in LANGUAGES]
    return {
        each: {
            _phrase(text) for words in everyones for text in _listed(words.plain("typed-period", period=each or "any"))
        }
        for each in (*PERIODS, None)
    }


def _readings(phrase: Spelling) -> dict[int, set[Reading]]:
    """What the first words can mean, by their number."""
    readings: dict[int, set[Reading]] = {0: {frozenset()}}
    for end in range(1, len(phrase) + 1):
        found = {
            before | meaning
            for start, so_far in readings.items()
            for meaning in _vocabulary().get(phrase[start:end], ())
            for before in so_far
        }
        if found:
            readings[end] = set(list(found)[:_MOST_READINGS])
    return readings


def _not_understood(rest: list[str], keys: Collection[str]) -> Refusal:
    phrase = tuple(map(_spelling, rest))
    for key, language in product(keys, LANGUAGES):
        if any(phrase[: len(name)] == name for name in map(_phrase, [key, *_names(key, words_in(language))])):
            return Refusal("unknown-value", option=partial(_name, key), choices=partial(_choices, key))
    return Refusal("unknown-rule" if "deck" in keys else "unknown-setting", word=rest[0][:_LONGEST_QUOTE])


def _owner(key: str) -> str:
    return "table" if key in RULE_KEYS else "group" if key == "members_only" else "person"


@cache
def _vocabulary() -> dict[Spelling, set[Reading]]:
    everyones = [words_in(language) for language in LANGUAGES]
    meanings: defaultdict[Spelling, set[Reading]] = defaultdict(set)
    for key, values in SETTINGS.items():
        for word in values:
            for text in _ways_to_say(key, word, everyones):
                meanings[_phrase(text)].add(frozenset({(key, word)}))
    for words in everyones:
        for preset in SETTINGS["preset"]:  # "No draws" is the preset, and not the one option.
            meanings[_phrase(words.plain(f"preset-{preset}"))] = {frozenset({("preset", preset)})}
        for filler in _listed(words.plain("typed-fillers")):
            meanings[_phrase(filler)].add(frozenset())
    return dict(meanings)


def _ways_to_say(key: str, word: str, everyones: list[Words]) -> Iterator[str]:
    names = {key, *(name for words in everyones for name in _names(key, words))}
    values = {value for words in everyones for value in _values(key, word, words)}
    yield from (f"{name} {value}" for name, value in product(names, {word, *values}))
    if word in SWITCH:
        befores = {each for words in everyones for each in _listed(words.plain("typed-before", value=word))}
        yield from (f"{before} {name}" for before, name in product(befores, names))
        yield from names if SWITCH[word] else ()
    else:
        yield from values
    if key in CHOICES and key != "pace":  # As on its button.
        yield from (words.plain(f"option-{key}", value=int(word) if word.isdecimal() else word) for words in everyones)


@cache
def _other_names(commands: tuple[str, ...]) -> dict[str, str]:
    return {
        "".join(_phrase(name)): command
        for command, language in product(commands, LANGUAGES)
        for name in _listed(words_in(language).plain("typed-command", command=command))
    }


def _name(key: str, words: Words) -> str:
    return _names(key, words)[0]


def _names(key: str, words: Words) -> list[str]:
    return _listed(words.plain("typed-setting", key=key))


def _values(key: str, word: str, words: Words) -> list[str]:
    return _listed(words.plain("typed-value", value=word if word in SWITCH else f"{key}-{word}"))


def _choices(key: str, words: Words) -> str:
    return ", ".join([*_values(key, word, words), word][0] for word in SETTINGS[key])


def _listed(text: str) -> list[str]:
    return [each.strip() for each in text.split(",") if _words(each)]


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).lower())


def _phrase(text: str) -> Spelling:
    return tuple(map(_spelling, _words(text)))


def _spelling(word: str) -> str:
    """The same for переводной, perevodnoy, perevodnoi and perevodnoj."""
    return re.sub(r"([a-z])\1+", r"\1", word.translate(_LATIN).replace("kh", "h").replace("ie", "e"))
