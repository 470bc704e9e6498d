"""Reading the period of a count. The words are in `locales/*/periods.ftl`.

It has small words of its own, since those of other commands would turn "to January" or "last game" into a period
that was not asked for.
"""

import re
import unicodedata
from functools import cache

from bot.chat.handlers.parsing import Stems, Vocabulary, read, stems_of
from bot.model.refusal import Refusal
from bot.model.results.periods import ANY_YEAR, LAST_MONTH, PERIODS, THIS_MONTH
from bot.wording.typed_words import everyones

_YEAR, _MONTH = "(?P<year>20[0-9][0-9])", "(?P<month>0?[1-9]|1[0-2])"
_DATES = [
    re.compile(rf"(?<![\d./-]){date}(?![./-]?\d)\s*(?P<after>[^\W\d_]*)")
    for date in (f"{_YEAR}[./-]{_MONTH}", f"{_MONTH}[./-]{_YEAR}", _YEAR)
]
_LENGTH_OF_A_LIST = re.compile(r"^\s*(?:3|5|10|20)(?:\s+(?P<after>[^\W\d_]+)|\s*$)")


def period(text: str) -> str:
    """For `periods.pinned`; all time if `text` names none."""
    text = unicodedata.normalize("NFKC", text).lower()
    text, year, month = _without_date(_without_length(text))
    chosen, left_out = read(text, _vocabulary())
    named = chosen.get("period", "")
    if month and not named:
        named = f"{ANY_YEAR}{month:02}"
    elif month:
        raise Refusal("unknown-period")
    if left_out or (year and not named.startswith(ANY_YEAR)):
        raise Refusal("unknown-period")
    return named.replace(ANY_YEAR, f"{year}-") if year else named or "all"


def _without_length(text: str) -> str:
    """The number in "/top 10 of the week" says nothing, unlike that in "10 weeks"."""
    found = _LENGTH_OF_A_LIST.match(text)
    if found and not found["after"]:
        return ""
    return text[found.end() :] if found and stems_of(found["after"]) in _small_words() else text


def _without_date(text: str) -> tuple[str, int, int]:
    """The rest, the year and the month's number, each 0 if it is not there in digits."""
    for pattern in _DATES:
        if found := pattern.search(text):
            after = "" if found["after"] in everyones("typed-after-a-year") else found["after"]
            rest = f"{text[: found.start()]} {after}{text[found.end() :]}"
            return rest, int(found["year"]), int(found.groupdict().get("month", 0))
    return text, 0, 0


@cache
def _small_words() -> frozenset[Stems]:
    return frozenset(map(stems_of, [",", *everyones("typed-around-a-period")]))


def _ways_to_say() -> list[tuple[Stems, str]]:
    lists = {each: everyones("typed-period", period=each) for each in (*PERIODS, THIS_MONTH, LAST_MONTH)}
    lists |= {f"{ANY_YEAR}{number:02}": everyones("typed-month", month=f"m{number}") for number in range(1, 13)}
    return [(stems_of(text), meant) for meant, texts in lists.items() for text in texts]


@cache
def _vocabulary() -> Vocabulary:
    return dict.fromkeys(_small_words()) | {stems: ("period", meant) for stems, meant in _ways_to_say()}
