"""A game, kept as the fields of its record."""

import secrets
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from engine.cards import spell
from engine.deal import Deal
from engine.game import Game
from engine.moves import Move
from engine.record import FORMAT, Record
from engine.rules import Rules


@dataclass(frozen=True, repr=False)
class RecordedGame:
    rules: Rules
    hands: tuple[str, ...]
    stock: str
    trump: str
    leader: int
    moves: tuple[str, ...]
    salt: str
    seal: str

    @staticmethod
    def begin(deal: Deal) -> "RecordedGame":
        return RecordedGame.of(Record.of(deal, deal.start(), salt=secrets.token_hex(16)))

    @staticmethod
    def of(record: Record) -> "RecordedGame":
        deal, moves, salt = record.deal, tuple(map(str, record.moves)), record.salt or ""
        hands = tuple(map(spell, deal.hands))
        game = RecordedGame(
            deal.rules, hands, spell(deal.stock), str(deal.trump), deal.leader, moves, salt, deal.seal(salt)
        )
        vars(game).update(record=record)  # Fills the cached property, so that nothing is replayed.
        return game

    @staticmethod
    def unread(written: dict[str, Any]) -> "RecordedGame":
        """From `Record.write`. Its moves are played through, and so checked, only when they are first needed."""
        dealt = RecordedGame.of(Record.read(written | {"moves": [], "result": None}))
        return replace(dealt, moves=tuple(written["moves"]))

    @cached_property
    def record(self) -> Record:
        """Raises `BadRecord` if the stored fields do not replay."""
        fields = {name: getattr(self, name) for name in ("stock", "trump", "leader", "salt", "seal")}
        lists = {"hands": list(self.hands), "moves": list(self.moves)}
        return Record.read({"format": FORMAT, "rules": self.rules.options(), **fields, **lists})

    @cached_property
    def position(self) -> Game:
        return self.record.game

    @cached_property
    def held_open(self) -> Game | None:
        """See `Game.hold_open`."""
        *_, (before, last_move) = self.record.positions()
        return before.hold_open(last_move)

    def after(self, move: Move) -> "RecordedGame":
        game = replace(self, moves=(*self.moves, str(move)))
        vars(game).update(position=self.position.apply(move), held_open=self.position.hold_open(move))
        return game
