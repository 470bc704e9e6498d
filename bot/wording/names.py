"""How players and tables are called. The results are plain text, still to be escaped."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.i18n import Words
from bot.model.people import COMPUTER_MARK
from bot.model.phrase import TableName
from bot.model.seat import Player
from bot.model.venue_id import GroupVenue, InlineVenue

_WOULD_BE_A_LINK = re.compile(r"(?:[@#]|(?<!<)/)(?=\S)|\$(?=[A-Z1])|\+(?=\d)|\.(?=[^\s.])")
"""What starts a mention, hashtag, command, cashtag or phone number, or joins a domain. TDLib's MessageEntity.cpp finds
them after almost any sign, and none of them goes on past a word joiner."""


def names(players: Sequence[Player], words: Words, nearby: Iterable[Player] = ()) -> list[str]:
    """A different name for each. People who share one, also with someone `nearby`, get the end of their id."""
    here = {None, *(player.user for player in players)}
    others = {player.user: player for player in nearby if player.user not in here}
    return _told_apart([*players, *others.values()], words)[: len(players)]


def _told_apart(players: Sequence[Player], words: Words) -> list[str]:
    plain = [_name(player, words) for player in players]
    if len(set(map(str.casefold, plain))) == len(plain):
        return plain
    alike: defaultdict[str, list[Player]] = defaultdict(list)
    for player, name in zip(players, plain, strict=True):
        alike[name.casefold()].append(player)
    digits = {name: _digits_to_tell_apart(twins) for name, twins in alike.items() if len(twins) > 1}
    for index, (player, name) in enumerate(zip(players, plain, strict=True)):
        if count := digits.get(name.casefold()):
            plain[index] = f"{name} ({str(player.user)[-count:] if player.user else index + 1})"
    return plain


def table_name(table: TableName, words: Words) -> str:
    if isinstance(venue := table.venue, GroupVenue):
        name = " / ".join(map(as_text, filter(None, (table.title, table.topic)))) or words.plain("unnamed-group")
    else:
        serial = venue.chat if isinstance(venue, InlineVenue) else int(venue.first_table, 16)
        name = table_number(serial % 900 + 100, words)
    return f"{name} / {table_number(table.number, words)}" if table.number else name


def table_number(number: int, words: Words) -> str:
    return words.plain("private-table", number=number)


@lru_cache(maxsize=4096)
def as_text(text: str) -> str:
    """Keep Telegram from making a command or link of it, and right-to-left text from reordering its line."""
    text = _WOULD_BE_A_LINK.sub(lambda match: f"{match[0]}\u2060", text)
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text):
        return f"\u200e\u2068{text}\u2069"
    return text


def _name(player: Player, words: Words) -> str:
    if player.level:
        called = words.plain(f"computers-{player.level}").split(", ")
        return f"{COMPUTER_MARK} {called[max(player.number - 1, 0) % len(called)]}"
    return as_text(player.name) or words.plain("unnamed-player")


def _digits_to_tell_apart(twins: list[Player]) -> int:
    ids = {str(twin.user) for twin in twins if twin.user}
    return next(digits for digits in range(2, 21) if len({id_[-digits:] for id_ in ids}) == len(ids))
