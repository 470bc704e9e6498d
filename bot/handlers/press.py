"""A button's data. Clients can send anything, so every part is checked as it is read."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from bot.screens.content import Verb
from bot.tables.refusal import Refusal
from bot.tables.table import ID_LENGTH
from engine.cards import Card
from engine.moves import Move

Word = TypeVar("Word", bound=str)

TABLE_ID = re.compile(rf"[0-9a-f]{{{ID_LENGTH}}}")
_NUMBER = re.compile(r"[0-9]{1,18}")


@dataclass(frozen=True)
class Press:
    verb: Verb | None
    table: str
    """A table's or finished game's id, or nothing."""
    parts: tuple[str, ...]

    @staticmethod
    def parse(data: str) -> "Press":
        verb, table, *parts = *data.split(), "", ""
        known = next((known for known in Verb if known == verb), None)
        return Press(known, table if TABLE_ID.fullmatch(table) else "", tuple(filter(None, parts)))

    def word(self, index: int) -> str:
        if index >= len(self.parts):
            raise Refusal("stale-button")
        return self.parts[index]

    def number(self, index: int) -> int:
        if not _NUMBER.fullmatch(self.word(index)):
            raise Refusal("stale-button")
        return int(self.parts[index])

    def one_of(self, index: int, choices: Iterable[Word]) -> Word:
        for choice in choices:
            if choice == self.word(index):
                return choice
        raise Refusal("stale-button")

    def card(self, index: int) -> Card:
        try:
            return Card.parse(self.word(index))
        except ValueError:
            raise Refusal("stale-button") from None

    def move(self, index: int, seat: int) -> Move:
        try:
            return Move.parse(" ".join([str(seat), *self.parts[index:]]))
        except ValueError:
            raise Refusal("stale-button") from None
