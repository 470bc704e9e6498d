"""A time zone, as it is stored: a name of the IANA database, or a fixed offset such as "UTC+05:30"."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from bot.model.refusal import Refusal

_OFFSET = re.compile(r"UTC([+-])(0\d|1[0-4]):([0-5]\d)")


def zone_named(name: str) -> tzinfo:
    """UTC if none has been chosen."""
    if offset := _OFFSET.fullmatch(name):
        return timezone(int(offset[1] + "1") * timedelta(hours=int(offset[2]), minutes=int(offset[3])))
    try:
        return ZoneInfo(name) if name else UTC
    except (KeyError, ValueError, OSError):
        raise Refusal("unknown-zone") from None


def offset_name(minutes: int) -> str:
    return f"UTC{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}"


def clock_in(zone: str, date: float) -> datetime:
    return datetime.fromtimestamp(date, zone_named(zone))
