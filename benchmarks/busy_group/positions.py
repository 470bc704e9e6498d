"""Reading a game's position from a hand or a board, so that the two can be compared."""

import re
from typing import NamedTuple

_GAME = re.compile(r"Trump (\S+) · stock (\d+) · discards (\d+)(.*?)(?=Trump |\Z)", re.DOTALL)
_CARDS_HELD = re.compile(r"(Friend[A-Z]|You) (\d+)")


class Position(NamedTuple):
    """Any card that is played or picked up changes it."""

    trump: str
    stock: str
    discards: str
    cards_held: tuple[tuple[str, str], ...]


def positions(text: str, reader: str = "") -> list[Position]:
    """One for each game that a message shows."""
    return [
        Position(
            trump, stock, discards, tuple((name.replace("You", reader), n) for name, n in _CARDS_HELD.findall(rest))
        )
        for trump, stock, discards, rest in _GAME.findall(text)
    ]
