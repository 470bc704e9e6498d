"""The game at a table, kept as its record."""

import secrets
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.deal import Deal
from engine.game import Game
from engine.moves import Move
from engine.record import Record


@dataclass(frozen=True, repr=False)
class Match:
    record: dict[str, Any]

    @staticmethod
    def begin(deal: Deal) -> "Match":
        return Match(Record.of(deal, deal.start(), salt=secrets.token_hex(16)).write())

    @property
    def moves(self) -> int:
        return len(self.record["moves"])

    @cached_property
    def replayed(self) -> Record:
        """Raises `BadRecord` if the stored record does not replay."""
        return Record.read(self.record)

    @cached_property
    def game(self) -> Game:
        return self.replayed.game

    @cached_property
    def held_open(self) -> Game | None:
        """See `Game.hold_open`."""
        *_, (before, last_move) = self.replayed.positions()
        return before.hold_open(last_move)

    def after(self, move: Move) -> "Match":
        match = Match(self.record | {"moves": [*self.record["moves"], str(move)]})
        # Fills the cached properties, so that nothing is replayed.
        match.__dict__.update(game=self.game.apply(move), held_open=self.game.hold_open(move))
        return match
