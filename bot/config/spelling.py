"""Telling a misspelt setting from another program's variable."""

import difflib
import re
from collections.abc import Collection, Iterable

from bot.errors import Fatal

SET_BY_A_PLATFORM = re.compile(r"\w+_(SERVICE_HOST|SERVICE_PORT(_\w+)?|PORT(_\d+_\w+)?)")
"""Kubernetes sets these for every service, and a service may well be called durak or durak-database."""
_PREFIX = re.compile(r"^(DURAK[_-]*|D[URAKC]{3,5}[_-]+|DUR[A-Z]{1,3}[_-]+)(BOT_)?")
"""Ours, or nearly."""


def closest_setting(name: str, known: Collection[str]) -> str | None:
    """The setting that a misspelt name is closest to."""
    if not name.isascii():  # No other program has such a name, so a loose likeness is enough.
        return next(iter(difflib.get_close_matches(name, known, cutoff=0.5)), None)
    if _PREFIX.match(name):
        known = [each for each in known if each.startswith("DURAK_")]
    names = {each.removeprefix("DURAK_"): each for each in known}  # The prefix would make all names alike.
    return next((names[close] for close in difflib.get_close_matches(_PREFIX.sub("", name), names, cutoff=0.77)), None)


def refuse_misspelt(given: Iterable[str], known: Collection[str]) -> None:
    """A name without our prefix, or like no setting, may be another program's, and stops nothing."""
    for name in sorted(given):
        if name in known or SET_BY_A_PLATFORM.fullmatch(name):
            continue
        if not name.isascii() and (meant := closest_setting(name, known)):
            place = next(place for place, letter in enumerate(name, 1) if not letter.isascii())
            raise Fatal(f"{name} is not a setting: its character {place} is not a Latin letter. Type {meant} afresh.")
        if _PREFIX.match(name) and (meant := closest_setting(name, known)):
            raise Fatal(f"{name} is not a setting. Rename it to {meant}, or remove it.")
