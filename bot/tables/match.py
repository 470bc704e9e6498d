"""The game at a table, kept as its record."""

import secrets
from collections import OrderedDict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.deal import Deal
from engine.game import Game
from engine.moves import Move
from engine.record import Record

_POSITIONS_KEPT = 4096
_positions: OrderedDict[str, tuple[dict[str, Any], Game]] = OrderedDict()
"""The newest record and position of recent games, by salt, so that a move need not replay its game."""


@dataclass(frozen=True, repr=False)
class Match:
    record: dict[str, Any]

    @staticmethod
    def begin(deal: Deal) -> "Match":
        return Match(Record.of(deal, deal.start(), salt=secrets.token_hex(16)).write())

    @property
    def seal(self) -> str:
        return str(self.record["seal"])

    @property
    def moves(self) -> int:
        return len(self.record["moves"])

    @cached_property
    def game(self) -> Game:
        """Raises `BadRecord` if the stored record does not replay."""
        record, game = _positions.get(str(self.record.get("salt")), (None, None))
        if game is None or record != self.record:
            game = Record.read(self.record).game
            self._remember(game)
        return game

    def after(self, move: Move) -> "Match":
        game = self.game.apply(move)
        match = Match(self.record | {"moves": [*self.record["moves"], str(move)]})
        match._remember(game)
        return match

    def replayed(self) -> Record:
        return Record.read(self.record)

    def _remember(self, game: Game) -> None:
        self.__dict__["game"] = game
        salt = str(self.record.get("salt"))
        _positions.pop(salt, None)
        if game.result is None:
            _positions[salt] = (self.record, game)
        if len(_positions) > _POSITIONS_KEPT:
            _positions.popitem(last=False)
