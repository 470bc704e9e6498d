"""Names that fit their seats in the picture. Each can be read as only one of the caption's whole names.

Where no shortening does that, the name gets the number of its seat, which is its place in the caption.
"""

import re
from collections.abc import Iterator, Sequence

from bot.chat.picture import lettering

_LOOKALIKES = str.maketrans(
    "АВЕЁЅІЇЈКМНОРСТУХаеёѕіїјорсухΑΒΕΖΗΙΚΜΝΟΡΤΥΧνοlL",
    "ABEËSIÏJKMHOPCTYXaeësiïjopcyxABEZHIKMNOPTYXvoII",
)
_KEPT = 3
"""The fewest letters worth keeping of a name's beginning."""


def short_names(names: Sequence[str], rooms: Sequence[int], size: int) -> tuple[str, ...]:
    """Each name in at most its room, in pixels at the font's `size`."""
    # Only a seat's number has a "#", and only a cut is an "…": `legible` spells that one as three dots.
    whole = [lettering.legible(name.replace("#", " ")).replace("#", "") for name in names]
    looks = [_look(name) for name in whole]
    short = []
    for seat, (name, room) in enumerate(zip(whole, rooms, strict=True)):
        others = looks[:seat] + looks[seat + 1 :]
        telling = (
            text
            for text in _shortenings(name, others, room, size)
            if text and lettering.width(text, size) <= room and not _could_be_one_of(text, others)
        )
        short.append(next(telling, None) or _cut(name, f" #{seat + 1}", room, size).strip())
    return tuple(short)


def _shortenings(name: str, others: list[str], room: int, size: int) -> Iterator[str]:
    """The most natural first."""
    yield name
    look = _look(name)
    shared = max((_shared_length(look, other) for other in others), default=0)
    spaces = [at for at, char in enumerate(name) if char == " "]
    if spaces and shared >= spaces[0]:  # Namesakes are known by what follows: "Alex… Popov", "Alex… (17)".
        for at in spaces:
            yield _cut(name[:at], name[at:], room, size)
    yield _cut(name, "", room, size)
    # What is left is to skip to the word, or the letter, where it parts from the name most like it.
    for at in (name.rfind(" ", 0, shared + 1), shared - 2, shared):
        if at > _KEPT:
            yield _cut(name[:at], name[at:], room, size)
            yield _cut(f"{name[:_KEPT]}…{name[at:]}", "", room, size)


def _cut(head: str, tail: str, room: int, size: int) -> str:
    """As much of `head` as leaves room for all of `tail`."""
    if lettering.width(head + tail, size) <= room:
        return head + tail
    left = room - lettering.width(f"…{tail}", size)
    length = 0
    while length < len(head) and (left := left - lettering.width(head[length], size)) >= 0:
        length += 1
    return f"{head[: max(length, _KEPT)].rstrip(' …')}…{tail}"


def _could_be_one_of(text: str, others: list[str]) -> bool:
    look = _look(text)
    if "…" not in look:
        return look in others
    parts = look.split("…")
    return any(other.startswith(parts[0]) and re.fullmatch(".*".join(map(re.escape, parts)), other) for other in others)


def _look(text: str) -> str:
    """Equal for texts that are hard to tell apart, such as a Latin and a Cyrillic "Max"."""
    return text.translate(_LOOKALIKES).lower()


def _shared_length(one: str, other: str) -> int:
    return next((at for at, char in enumerate(one) if char != other[at : at + 1]), len(one))
