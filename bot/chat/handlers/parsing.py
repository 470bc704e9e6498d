"""Reading what people type: the names of commands, rules and settings. The words are in `locales/*/typed.ftl`.

Every language is understood from everyone, in Cyrillic or Latin letters, whatever the case, punctuation and word
endings. The longest known phrase wins, and the small words that people put round a command mean nothing.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import cache, partial
from itertools import product
from typing import TypeAlias

from bot.i18n import LANGUAGES, Words, words_in
from bot.model.commands import SettingChanges
from bot.model.options import CHOICES, RULE_KEYS, SETTINGS, SWITCH
from bot.model.people import tidy
from bot.model.refusal import Refusal
from bot.wording.typed_words import everyones, listed

Stems: TypeAlias = tuple[str, ...]
Vocabulary: TypeAlias = dict[Stems, tuple[str, str] | None]
"""For each phrase, a key and the word for its value. Small words have neither."""

_CUP = "cup"
_LONGEST_PHRASE = 8
_LONGEST_QUOTE = 60
_WORD = re.compile(r",|\d+(?::\d\d)?|[^\W\d_]+(?:['’ʼ][^\W\d_]+)*")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ogo|omu|ami|a[hm]|o[mv]|em|i[hm]|[aeiou]+|e?s)$")
_LATIN = str.maketrans(
    dict(zip("абвгґдеёєэзиіїйыклмнопрстуфхyjw", "abvggdeeeeziiiiiklmnoprstufhiiv", strict=True))
    | {"ж": "zh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "iu", "я": "ia"}
    | dict.fromkeys("ъь'’ʼ", "")
)


def command_named(typed: str, commands: tuple[str, ...]) -> str | None:
    return typed.lower() if typed.lower() in commands else _other_names(commands).get(spelling(typed))


def says_nothing(text: str) -> bool:
    return not read(text, _vocabulary(()))[1]


def rules(text: str) -> tuple[SettingChanges, str]:
    """Those that `text` names, and the words that are left out."""
    chosen, left_out = read(text, _vocabulary(RULE_KEYS) | _cup_names())
    if _CUP in chosen:  # Then a number alone counts its rounds.
        numbers = {(word,): ("rounds", word) for word in CHOICES["rounds"] if word.isdecimal()}
        chosen, left_out = read(text, numbers | _vocabulary(RULE_KEYS) | _cup_names())
        chosen.setdefault("rounds", chosen.pop(_CUP))
    return chosen, left_out


def settings(text: str, keys: Collection[str]) -> SettingChanges:
    """Refuses a text of which any word would be left out."""
    chosen, left_out = read(text, _vocabulary(tuple(SETTINGS)))
    if key := min(chosen.keys() - keys, default=None):
        owner = "table" if key in RULE_KEYS else "group" if key == "members_only" else "person"
        raise Refusal("setting-elsewhere", option=partial(_name, key), owner=owner)
    if not left_out:
        return chosen
    for key in keys:
        if any(stems_of(left_out)[: len(name)] == name for name in map(stems_of, everyones("typed-setting", key=key))):
            raise Refusal("unknown-value", option=partial(_name, key), choices=partial(_choices, key))
    raise Refusal("unknown-rule" if "deck" in keys else "unknown-setting", word=left_out)


def read(text: str, vocabulary: Vocabulary) -> tuple[SettingChanges, str]:
    """From the end, since "no" belongs to the word after it if it can. Of two values for one key the last holds."""
    words, stems = _words(text), stems_of(text)
    chosen, left_out, end = SettingChanges(), list[str](), len(words)
    while end:
        start = _phrase_start(stems, end, vocabulary)
        if start is None:  # A number counts what follows it: "30 min" is not the pace "30".
            start = end - 2 if end > 1 and words[end - 2].isdecimal() else end - 1
            left_out[:0] = words[start:end]
        elif meaning := vocabulary[stems[start:end]]:
            # "No perevodnoy" does not say what to play instead.
            denied = stems[start - 1 : start] in _denials() and _phrase_start(stems, start, vocabulary) is None
            start -= denied
            if denied or chosen.setdefault(*meaning) != meaning[1]:
                left_out[:0] = words[start:end]
        end = start
    return chosen, tidy(" ".join(left_out), _LONGEST_QUOTE)


def _phrase_start(stems: Stems, end: int, vocabulary: Vocabulary) -> int | None:
    return next((at for at in range(max(0, end - _LONGEST_PHRASE), end) if stems[at:end] in vocabulary), None)


@cache
def _vocabulary(keys: tuple[str, ...]) -> Vocabulary:
    meanings = {
        stems_of(text): (key, word) for key in keys for word in SETTINGS[key] for text in _ways_to_say(key, word)
    }
    # "No draws" is the preset, and not the one option.
    presets = {phrase: ("preset", "no-draws") for phrase in map(stems_of, everyones("preset-no-draws")) if keys}
    return dict.fromkeys(map(stems_of, [",", *everyones("typed-fillers")])) | meanings | presets


@cache
def _cup_names() -> Vocabulary:
    return dict.fromkeys(map(stems_of, [_CUP, *everyones("typed-command", command=_CUP)]), (_CUP, "on"))


@cache
def _denials() -> set[Stems]:
    return set(map(stems_of, everyones("typed-without")))


def _ways_to_say(key: str, word: str) -> Iterator[str]:
    names, values = {key, *everyones("typed-setting", key=key)}, everyones("typed-value", value=_value_key(key, word))
    yield from (f"{name} {value}" for name, value in product(names, {word, *values}))
    yield from everyones("typed-value", value=f"{key}-{word}")
    if word.isdecimal():
        yield from everyones("typed-number-of", key=key, number=word)
        for spelt in everyones("typed-number", number=f"n{word}"):
            yield from everyones("typed-number-of", key=key, number=spelt)
    elif word == "off":
        yield from (f"{without} {name}" for without, name in product(everyones("typed-without"), names))
    elif word == "on":
        yield from names
    for words in map(words_in, LANGUAGES) if key in CHOICES and key != "pace" else ():  # As on its button.
        yield words.plain(f"option-{key}", value=int(word) if word.isdecimal() else word)


@cache
def _other_names(commands: tuple[str, ...]) -> dict[str, str]:
    return {spelling(name): command for command in commands for name in everyones("typed-command", command=command)}


def _value_key(key: str, word: str) -> str:
    return word if word in SWITCH else f"{key}-{word}"


def _name(key: str, words: Words) -> str:
    return listed(words, "typed-setting", key=key)[0]


def _choices(key: str, words: Words) -> str:
    return ", ".join([*listed(words, "typed-value", value=_value_key(key, word)), word][0] for word in SETTINGS[key])


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).lower())


def stems_of(text: str) -> Stems:
    """The same for переводной, переводного and в переводном."""
    return tuple(_ENDING.sub("", spelling(word)) for word in _words(text))


def spelling(word: str) -> str:
    """The same for переводной, perevodnoy, perevodnoi and perevodnoj."""
    latin = "".join(_words(word)).translate(_LATIN).replace("kh", "h").replace("ie", "e")
    return re.sub(r"([a-eg-z])\1+", r"\1", latin)  # "Off" is not "of".
