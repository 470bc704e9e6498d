"""Reading the time in a `/new`. The words are in `locales/*/typed-times.ftl`.

dateparser reads spans and dates. The hour and the weekday are read here, since it takes "at 9" for September and has
no word for "every", and since only this module knows that "в 24" is a deck and "5 min" a pace.

A word that is not understood may be the day, or the "every", so beside a time it is never just left out.
"""

import re
import threading
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache
from itertools import pairwise

from babel import Locale

from bot.chat.handlers import parsing
from bot.i18n import LANGUAGES
from bot.model.lobby.planned_time import When
from bot.model.refusal import Refusal
from bot.wording.typed_words import everyones

_WORD = re.compile(r",|\d{1,4}(?:[:./-]\d{1,4}){0,2}|[^\W\d_]+(?:'[^\W\d_]+)*")
_CLOCK = re.compile(r"(\d\d?)(?:([:.-])([0-5]\d))?")
_ROUND_MINUTES = re.compile(r"[0-5][05]")
"""No deck has that many cards."""
_MOST_WORDS = 24
_LONGEST_SPAN, _LONGEST_DATE = 6, 3
_HALF_DAY = 12 * 60
_MINUTE, _HOUR = timedelta(minutes=1), timedelta(hours=1)
_BASES = datetime(2028, 1, 1), datetime(2036, 1, 3)
"""A text is read from two days, to tell "tomorrow" from a date. Both years have a 29 February."""
_ONE_AT_A_TIME = threading.Lock()  # dateparser keeps its settings and caches in globals.


def may_name_a_time(text: str) -> bool:
    """Quick, and never wrong when it says no."""
    words = _words(text)
    return _clock(words) is not None or any(_meaning(word) == "in" for word in words[:-1]) or speaks_of_time(text)


def speaks_of_time(text: str) -> bool:
    """Whether words that are no rule look like a time, even a misspelt one. A lone "2 min" is taken for a pace."""
    unknown = _words(parsing.rules(text)[1])
    if unknown and re.search(r"\d[:./]\d\d", text):
        return True
    if all(word.isdecimal() or _meaning(word) in ("unit", "seconds") for word in unknown):
        return False
    return any(_meaning(word) not in ("", "small") for word in unknown) or "unit" in map(_meaning, _words(text))


def require_understood(text: str, when: When | None, rest: str) -> None:
    """Refuses a time that `read` has understood only in part."""
    unknown = parsing.rules(rest)[1]
    words = _words(rest)
    if when and any(word == "30" and _meaning(after) != "seconds" for word, after in pairwise([*words, ","])):
        unknown = unknown or "30"  # It may be the minutes as well as the pace.
    if not (unknown and (when or speaks_of_time(text))):
        return
    if not when and not parsing.rules(read(f"{text} 20:00")[1])[1]:
        raise Refusal("time-needs-an-hour")
    raise Refusal("time-not-understood", words=unknown)


def read(text: str) -> tuple[When | None, str]:
    """The time that `text` names, and the rest of it. The first call takes half a second, so make it in a thread."""
    words = _words(text)
    clock = _clock(words)
    when, words = clock or (When(), words)
    span, rest = _span(words)
    if span and not clock:
        return When(after=span.total_seconds()), " ".join(rest)
    if not clock:
        return None, text
    if span and not span.seconds:  # "In two days at 20:00".
        return replace(when, days_ahead=span.days), " ".join(rest)
    when, words = _weekday(when, words)
    if when.weekday is None and not when.weekly:
        when, words = _date(when, words)
    return when, " ".join(words)


def _clock(words: list[str]) -> tuple[When, list[str]] | None:
    """The surest hour among the words, and the other words."""
    found = [each for index in range(min(len(words), _MOST_WORDS)) if (each := _clock_at(words, index))]
    if not found:
        return None
    _, start, end, minutes = max(found)
    return When(minutes=minutes), words[:start] + words[end:]


def _clock_at(words: list[str], index: int) -> tuple[tuple[bool, ...], int, int, tuple[int, ...]] | None:
    """How sure it is that this word is the hour, where its phrase starts and ends, and its readings."""

    def meaning(at: int) -> str:
        return _meaning(words[at]) if 0 <= at < len(words) else ""

    said, end = meaning(index), index + 1
    if said in ("noon", "midnight"):
        return (True,), index - (meaning(index - 1) == "at"), end, (_HALF_DAY * (1 if said == "noon" else 2),)
    led = meaning(index - 1) == "at"
    if not (match := _CLOCK.fullmatch(_in_figures("hour-1" if led and said == "o-clock" else said) or words[index])):
        return None
    hour, minute, start = int(match[1]), int(match[3] or 0), index - led
    end += meaning(end) == "o-clock" and meaning(end + 1) != "per-move"
    spaced = not match[2] and _is_minutes(words[end : end + 2])  # "В 8 30".
    if spaced:
        minute, end = int(words[end]), end + 1
    part = meaning(end).removeprefix("part-") if meaning(end).startswith("part-") else ""
    end += bool(part)
    if not part and meaning(start - 1).startswith("part-"):  # "Вечером в 8".
        part, start = meaning(start - 1).removeprefix("part-"), start - 1
    colon, after_a_day = match[2] == ":", meaning(start - 1).startswith(("day-", "every-"))
    # A number that counts what follows it is no hour: "at 5 min".
    stands_alone = end == len(words) or end > index + 1 or _follows_an_hour(words[end])
    if hour * 60 + minute >= 2 * _HALF_DAY + colon or not (
        colon or part or (stands_alone and (led or after_a_day or match[2]))
    ):
        return None
    literal = not said and (match[1].startswith("0") or hour > 12 or (hour > 9 and bool(match[2] or spaced)))
    return (colon, bool(part), led), start, end, _readings(hour * 60 + minute, part, literal=literal)


def _in_figures(meaning: str) -> str:
    kind, _, hour = meaning.partition("-")
    return hour if kind == "hour" else f"{int(hour) - 1}:30" if kind == "half" else ""


def _is_minutes(words: list[str]) -> bool:
    """Whether the first word is, given the word after it."""
    return bool(words and _ROUND_MINUTES.fullmatch(words[0])) and all(map(_follows_an_hour, words[1:]))


def _follows_an_hour(word: str) -> bool:
    return _meaning(word) not in ("", "unit", "seconds") or word[0].isdigit() or not parsing.rules(word)[1]


def _readings(minutes: int, part: str, *, literal: bool) -> tuple[int, ...]:
    on_the_dial = minutes % _HALF_DAY
    if minutes >= 13 * 60 or (literal and not part):
        return (minutes,)
    if part == "night" or (part == "evening" and on_the_dial < 60):  # The night belongs to the day before it.
        return (on_the_dial + _HALF_DAY * (2 if on_the_dial < 6 * 60 else 1),)
    if part:
        return (on_the_dial + _HALF_DAY * (part != "am"),)
    return minutes, minutes + _HALF_DAY


def _weekday(when: When, words: list[str]) -> tuple[When, list[str]]:
    """A second weekday is left among the words, so that its writer is told."""
    rest = []
    for word in words:
        kind, _, day = _meaning(word).partition("-")
        if kind in ("day", "every") and day and when.weekday is None:
            when = replace(when, weekday=int(day), weekly=when.weekly or kind == "every")
        elif kind == "weekly":
            when = replace(when, weekly=True)
        elif kind != "small":
            rest.append(word)
    every = [word for word in rest if _meaning(word) == "each"]
    weeks = [word for word in rest if _meaning(word) == "week"]
    if every and (weeks or when.weekday is not None):  # But not "every day".
        return replace(when, weekly=True), [word for word in rest if word not in every + weeks]
    return when, rest


def _span(words: list[str]) -> tuple[timedelta | None, list[str]]:
    """One amount, or whole hours and then minutes. Any further amount is the pace."""
    for start in (at for at, word in enumerate(words[:_MOST_WORDS]) if _meaning(word) == "in"):
        ends = range(start + 2, min(start + _LONGEST_SPAN, len(words)) + 1)
        if spans := [(span, end) for end in ends if (span := _amount(words[start:end]))]:
            (first, end), (whole, last) = spans[0], spans[-1]
            if not first % _HOUR and _MINUTE < whole - first < _HOUR:
                first, end = whole, last
            return first, words[:start] + words[end:]
        number = words[start + 1 : start + 2]
        if not (number and number[0].isdecimal()):
            continue
        if start and (span := _amount([words[start], *number, words[start - 1]])):  # "Минут через 10".
            return span, words[: start - 1] + words[start + 2 :]
        if start + 2 == len(words) and _ROUND_MINUTES.fullmatch(number[0].zfill(2)):  # But "через 2" may be hours.
            return int(number[0]) * _MINUTE, words[:start]
    return None, words


def _amount(words: list[str]) -> timedelta | None:
    if "," in words or not words[-1].isalpha():
        return None
    spelled = " ".join(words[1:]).replace("half an hour", "30 min")
    for amount in (spelled, f"1 {spelled}") if len(words) == 2 else (spelled,):  # "Через годину".
        if (then := _parse(f"{words[0]} {amount}", _BASES[0], "relative-time")) and then - _BASES[0] >= _MINUTE:
            return then - _BASES[0]
    return None


def _date(when: When, words: list[str]) -> tuple[When, list[str]]:
    for start, end in _windows(words):
        text, rest = " ".join(words[start:end]), words[:start] + words[end:]
        if not all(parsing.rules(word)[1] or word.isdecimal() for word in (words[start], words[end - 1])):
            continue
        if re.fullmatch(r"\d\d?[./]\d\d", text):
            day, month = map(int, re.split("[./]", text))
            return replace(when, day=(month, day)), rest
        parser = "absolute-time" if any(map(str.isdigit, text)) else "relative-time"
        first, second = (_parse(text, base, parser) for base in _BASES)
        if first and second and first.date() - _BASES[0].date() == second.date() - _BASES[1].date():
            return replace(when, days_ahead=(first - _BASES[0]).days), rest
        if first and second and (first.month, first.day) == (second.month, second.day):
            return replace(when, day=(first.month, first.day), year=first.year if first == second else None), rest
    return when, words


def _windows(words: list[str]) -> Iterator[tuple[int, int]]:
    """Runs of words without a comma, the longest first."""
    count = min(len(words), _MOST_WORDS)
    for size in range(_LONGEST_DATE, 0, -1):
        yield from ((at, at + size) for at in range(count - size + 1) if "," not in words[at : at + size])


def _parse(text: str, base: datetime, parser: str) -> datetime | None:
    with _ONE_AT_A_TIME:
        import dateparser

        settings = {"RELATIVE_BASE": base, "PARSERS": [parser], "REQUIRE_PARTS": ["day", "month"], "TIMEZONE": "UTC"}
        found = dateparser.parse(text, languages=list(LANGUAGES), settings=settings)
    return found.replace(tzinfo=None) if found else None


def _words(text: str) -> list[str]:
    plain = re.sub("[’ʼ`]", "'", unicodedata.normalize("NFKC", text).lower()).replace("×", "x")
    words: list[str] = []
    for word in _WORD.findall(re.sub(r"\b([ap])\.m\b", r"\1m", plain)):
        words.append(word)
        for size in (2, 3):  # "Half past eight" counts as one word.
            if _meaning(phrase := " ".join(words[-size:])).startswith(("half-", "per-move")):
                words[-size:] = [phrase]
        if words[-3:-2] == [word] and _names_sides(words[-3:]):
            words[-3:] = [" ".join(words[-3:])]
    return words


def _names_sides(words: list[str]) -> bool:
    """Such words count as one, or "2v2" would be read as "в 2" and "2 vs 2" as "вс 2"."""
    if _meaning(words[1]) == "at":  # Only "v" also means "versus": "jan 8 at 8" is a time.
        return parsing.spelling(words[1]) == parsing.spelling("v")
    rules, left_out = parsing.rules(" ".join(words))
    return "teams" in rules and not left_out


def _meaning(word: str) -> str:
    return _meanings().get(parsing.spelling(word), "") if word[0].isalpha() else ""


@cache
def _meanings() -> dict[str, str]:
    kinds = ["in", "at", "o-clock", "noon", "midnight", "each", "week", "weekly", "small"]
    kinds += ["unit", "seconds", "per-move", "date"]
    kinds += [f"part-{part}" for part in ("am", "pm", "evening", "night")]
    kinds += [f"{kind}-{hour}" for kind in ("hour", "half") for hour in range(1, 13)]
    kinds += [f"{kind}-{day}" for kind in ("day", "every") for day in range(7)]
    months = [str(month) for each in LANGUAGES for month in Locale(each).months["format"]["wide"].values()]
    listed = {parsing.spelling(word): kind for kind in kinds for word in everyones("typed-time", kind=kind)}
    return dict.fromkeys(map(parsing.spelling, months), "date") | listed
