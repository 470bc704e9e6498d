"""How players and tables are called. The results are plain text, still to be escaped."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from bot.screens.words import Words
from bot.tables.people import COMPUTER_MARK
from bot.tables.table import Seat, Table

_WOULD_BE_A_LINK = re.compile(r"(?<![^\s(])[/@#](?=\w)|://|(?<=\w)\.(?=\w\w)")


def names(seats: Sequence[Seat], words: Words) -> list[str]:
    """A different name for each seat. People who share one get the end of their id, which never changes."""
    plain = [_name(seat, words) for seat in seats]
    uses = Counter(name.casefold() for name in plain)
    told_apart = []
    for index, (seat, name) in enumerate(zip(seats, plain, strict=True)):
        if uses[name.casefold()] > 1:
            twins = [other for other, same in zip(seats, plain, strict=True) if same.casefold() == name.casefold()]
            name = f"{name} ({_tag(seat, twins) or index + 1})"
        told_apart.append(name)
    return told_apart


def table_name(table: Table, words: Words) -> str:
    if table.chat is None:
        return private_table_name(table.venue, words)
    return " / ".join(as_text(part) for part in (table.title, table.topic) if part) or words.plain("unnamed-group")


def private_table_name(venue: str, words: Words) -> str:
    return words.plain("private-table", number=int(venue[1:], 16) % 900 + 100)


@lru_cache(maxsize=4096)
def as_text(text: str) -> str:
    """Keep Telegram from making a command or link of it, and right-to-left text from reordering its line."""
    text = _WOULD_BE_A_LINK.sub(lambda match: f"{match[0][0]}\u2060{match[0][1:]}", text)
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text):
        return f"\u200e\u2068{text}\u2069"
    return text


def _name(seat: Seat, words: Words) -> str:
    if seat.level:
        level = words.plain(f"level-{seat.level}")
        return f"{COMPUTER_MARK} {level}" + (f" {seat.number}" if seat.number > 1 else "")
    return as_text(seat.name) or words.plain("unnamed-player")


def _tag(seat: Seat, twins: list[Seat]) -> str:
    if seat.user is None:
        return ""
    ids = {str(twin.user) for twin in twins if twin.user}
    digits = next(digits for digits in range(2, 21) if len({id_[-digits:] for id_ in ids}) == len(ids))
    return str(seat.user)[-digits:]
