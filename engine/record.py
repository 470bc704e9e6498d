"""The public record format: a deal, its moves and, once finished, its result."""

import difflib
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from engine.cards import Card, parse_cards, spell
from engine.deal import Deal
from engine.game import Game
from engine.moves import Move
from engine.rules import Rules
from engine.state import Result

FORMAT = 1
MAX_MOVES = 20_000
_KEYS = {"format", "rules", "hands", "stock", "trump", "leader", "moves", "result", "salt", "seal"}

T = TypeVar("T")


class BadRecord(ValueError):
    def __init__(self, text: str, move: int | None = None) -> None:
        super().__init__(text)
        self.move = move
        """The move at fault, counting from 1; None when the fault lies elsewhere."""


@dataclass(frozen=True, slots=True, repr=False)
class Record:
    """A game whose moves are all legal. Build one with `read` or `of`."""

    deal: Deal
    moves: tuple[Move, ...]
    game: Game
    """The position after the last move."""
    salt: str | None = None

    @staticmethod
    def of(deal: Deal, game: Game, salt: str | None = None) -> "Record":
        return Record(deal, tuple(event for event in game.events() if isinstance(event, Move)), game, salt)

    @staticmethod
    def read(data: object) -> "Record":
        """Check decoded JSON: its shape, every move, and any result and seal it claims."""
        if not isinstance(data, dict):
            raise BadRecord("a record must be a JSON object")
        _refuse_misspelt_keys(data)
        if _field(data, "format", int) != FORMAT:
            raise BadRecord(f"only format {FORMAT} can be read")
        deal = _read_deal(data)
        texts = _field(data, "moves", list, [])
        if len(texts) > MAX_MOVES:
            raise BadRecord(f"a record holds at most {MAX_MOVES} moves")
        game = deal.start()
        for number, text in enumerate(texts, 1):
            if not isinstance(text, str):
                raise BadRecord("a move must be a string", number)
            try:
                game = game.apply(Move.parse(text))
            except ValueError as error:
                raise BadRecord(str(error), number) from None
        _check_result(data.get("result"), game.result)
        return Record.of(deal, game, _read_salt(data, deal))

    def write(self) -> dict[str, Any]:
        """The record as data for a JSON encoder."""
        data: dict[str, Any] = {
            "format": FORMAT,
            "rules": self.deal.rules.options(),
            "hands": [spell(hand) for hand in self.deal.hands],
            "stock": spell(self.deal.stock),
            "trump": str(self.deal.trump),
            "leader": self.deal.leader,
            "moves": [str(move) for move in self.moves],
        }
        if self.game.result:
            data["result"] = write_result(self.game.result)
        if self.salt is not None:
            data |= {"salt": self.salt, "seal": self.deal.seal(self.salt)}
        return data

    def positions(self) -> Iterator[tuple[Game, Move]]:
        """Each move, with the position it was made in."""
        game = self.deal.start()
        for move in self.moves:
            yield game, move
            game = game.apply(move)


def write_result(result: Result) -> dict[str, Any]:
    return {"durak": result.durak, "out": list(result.out)}


_KINDS: Mapping[type, str] = {int: "a whole number", str: "a string", list: "a list", dict: "an object"}


def _refuse_misspelt_keys(data: dict[str, Any]) -> None:
    """Unknown keys are ignored, so "Moves" would leave a game with no moves."""
    for key in data:
        if key not in _KEYS and (meant := difflib.get_close_matches(key.strip().lower(), _KEYS - data.keys(), 1, 0.85)):
            raise BadRecord(f'{json.dumps(key[:40], ensure_ascii=False)} is not a key; write "{meant[0]}"')


def _field(data: dict[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    value = data.get(key, default)
    if type(value) is not kind:
        raise BadRecord(f'"{key}" must be {_KINDS[kind]}' if key in data else f'"{key}" is missing')
    return value


def _read_deal(data: dict[str, Any]) -> Deal:
    hands = _field(data, "hands", list)
    if not all(isinstance(hand, str) for hand in hands):
        raise BadRecord('each of "hands" must be a string of cards')
    try:
        return Deal(
            rules=Rules.from_options(_field(data, "rules", dict, {})),
            hands=tuple(map(parse_cards, hands)),
            stock=parse_cards(_field(data, "stock", str)),
            trump=Card.parse(_field(data, "trump", str).strip()),
            leader=_field(data, "leader", int),
        )
    except ValueError as error:
        raise BadRecord(str(error)) from None


def _check_result(claimed: object, result: Result | None) -> None:
    if claimed is None:
        return
    if result is None:
        raise BadRecord("the record states a result, but its moves do not finish the game")
    actual = write_result(result)
    stated = {key: claimed[key] for key in actual if key in claimed} if isinstance(claimed, dict) else None
    # The spelling is compared too, since True == 1.
    if stated != actual or json.dumps(stated) != json.dumps(actual):
        raise BadRecord(f"the stated result is wrong: the moves give {json.dumps(actual)}")


def _read_salt(data: dict[str, Any], deal: Deal) -> str | None:
    if "salt" not in data and "seal" not in data:
        return None
    salt = _field(data, "salt", str)
    if not salt.isascii():
        raise BadRecord('"salt" must be ASCII text')
    if _field(data, "seal", str).replace(" ", "").lower() != deal.seal(salt):
        raise BadRecord("the seal does not match the salt and the cards")
    return salt
