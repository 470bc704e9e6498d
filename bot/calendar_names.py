"""Time zones, weekdays and months, by the names that the Unicode CLDR has for them."""

from functools import cache

from babel import Locale
from babel.core import get_global

from bot.i18n import Words


def city(zone: str, words: Words) -> str:
    """An offset is its own name."""
    return _cities(words.language).get(zone) or zone.rpartition("/")[2].replace("_", " ")


def weekday(day: int, words: Words) -> str:
    return str(Locale(words.language).days["format"]["abbreviated"][day]).capitalize()


def month_name(number: int, words: Words, *, in_a_date: bool = False) -> str:
    """In a date it is "января", and by itself "январь"."""
    return str(Locale(words.language).months["format" if in_a_date else "stand-alone"]["wide"][number])


@cache
def _cities(language: str) -> dict[str, str]:
    """The CLDR keeps a zone under its first name, such as Europe/Kiev."""
    renamed, zones = get_global("zone_aliases"), Locale(language).time_zones
    return {renamed.get(zone, zone): zones[zone]["city"] for zone in map(str, zones) if "city" in zones[zone]}
