"""Reading a time zone: a city or a country in any of our languages, an IANA name, or an offset."""

import re
from functools import cache
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global

from bot.calendar_names import city
from bot.chat.handlers import parsing
from bot.i18n import LANGUAGES, words_in
from bot.model.refusal import Refusal
from bot.model.zones import offset_name
from bot.wording.typed_words import everyones

_OFFSET = re.compile(r"(utc|gmt|msk|мск)? ?([+-]) ?(\d\d?)(?::?([0-5]\d))?")
_LONGEST_NAME, _MOST_WORDS = 5, 24
_MOSCOW = 3 * 60
_OFFSETS = range(-12 * 60, 14 * 60 + 1)


def after_the_settings_name(text: str) -> str | None:
    """What follows "timezone", if `text` starts with that."""
    names = sorted(everyones("typed-zone-setting"), key=len, reverse=True)
    match = re.fullmatch(rf"(?is)(?:{'|'.join(map(re.escape, names))})\b[\s:=]*(.*)", text.strip())
    return match[1] if match else None


def read(text: str) -> str:
    if zone := named_by(text):
        return zone
    raise Refusal("unknown-zone")


def named_by(text: str) -> str:
    """Empty unless all of `text` names one."""
    words = [word for word in text.lower().split() if word not in _small_words()]
    if len(words) > _LONGEST_NAME:
        return ""
    name = " ".join(words).strip(",.!")
    if offset := _OFFSET.fullmatch(re.sub("[−–—]", "-", name)):
        minutes = int(offset[2] + "1") * (int(offset[3]) * 60 + int(offset[4] or 0))
        minutes += _MOSCOW * (offset[1] in ("msk", "мск"))
        return offset_name(minutes) if minutes in _OFFSETS else ""
    return _places().get(parsing.stems_of(name), "")


def split_off(text: str) -> tuple[str, str]:
    """The zone that follows a time, as in "20:00 по Берлину", and the rest of `text`. "+1" there may be a friend."""
    words = text.split()
    for start in range(1, min(len(words), _MOST_WORDS)):
        if words[start][0].isalpha() and not parsing.says_nothing(words[start - 1]):  # But not "с Софией".
            for end in range(min(start + _LONGEST_NAME, len(words)), start, -1):
                if zone := named_by(" ".join(words[start:end])):
                    return zone, " ".join(words[:start] + words[end:])
    return "", text


@cache
def _small_words() -> frozenset[str]:
    return frozenset(everyones("typed-zone-words"))


@cache
def _places() -> dict[parsing.Stems, str]:
    """The IANA names without a city, such as EST, are left out: some have no rule for the summer."""
    known = available_timezones()
    countries = {
        code: [zone for zone in zones if zone in known] for code, zones in get_global("territory_zones").items()
    }
    names = [(zone, zone) for zone in sorted(known) if "/" in zone and not zone.startswith("Etc/")]
    for language in LANGUAGES:
        words, territories = words_in(language), Locale(language).territories
        for code, zones in countries.items():
            if code.isalpha() and code != "ZZ":
                names += [(territories.get(code, ""), zones[0])] if len(zones) == 1 else []
                names += [(city(zone, words), zone) for zone in zones]
    for language in LANGUAGES:
        for line in words_in(language).plain("typed-places").splitlines():
            zone, _, places = line.partition(":")
            names += [(place, zone.strip()) for place in places.split(",")]
    return {stems: zone for name, zone in names if (stems := parsing.stems_of(name))}
