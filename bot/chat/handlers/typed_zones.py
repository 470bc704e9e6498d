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
_MOSCOW = 3 * 60
_OFFSETS = range(-12 * 60, 14 * 60 + 1)


def after_the_settings_name(text: str) -> str | None:
    """What follows "timezone", if `text` starts with that."""
    names = sorted(everyones("typed-zone-setting"), key=len, reverse=True)
    match = re.fullmatch(rf"(?is)(?:{'|'.join(map(re.escape, names))})\b[\s:=]*(.*)", text.strip())
    return match[1] if match else None


def read(text: str) -> str:
    """The first call reads some hundreds of names, so make it in a thread."""
    if offset := _OFFSET.fullmatch(re.sub("[−–—]", "-", " ".join(text.lower().split()))):
        minutes = int(offset[2] + "1") * (int(offset[3]) * 60 + int(offset[4] or 0))
        minutes += _MOSCOW * (offset[1] in ("msk", "мск"))
        if minutes in _OFFSETS:
            return offset_name(minutes)
    for name in (text, text.partition(" ")[2] if parsing.says_nothing(text.partition(" ")[0]) else ""):  # "По Москве".
        if zone := _places().get(parsing.stems_of(name)):
            return zone
    raise Refusal("unknown-zone")


@cache
def _places() -> dict[parsing.Stems, str]:
    """Abbreviations such as EST are left out: they name no rule for the summer."""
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
