"""The .jsonl files beside this one were written by a separate implementation of the rules."""

import hashlib
import json
from pathlib import Path

import pytest

from engine.moves import IllegalMove, Move
from engine.record import MAX_MOVES, BadRecord, Record

OPEN = {"format": 1, "hands": ["7s Kd", "8s 6d"], "stock": "9c Ah", "trump": "Ah", "leader": 0, "moves": []}
SEAL = hashlib.sha256(b"pepper|7s Kd|8s 6d|9c Ah|Ah").hexdigest()[:16]
SEALED = OPEN | {"salt": "pepper", "seal": SEAL}


def records(name):
    return [
        pytest.param(json.loads(line), id=f"{file} line {number}")
        for file in (name, f"teams-{name}")
        for number, line in enumerate(Path(__file__).with_name(file).read_text().splitlines(), 1)
    ]


@pytest.mark.parametrize("data", records("legal.jsonl"))
def test_a_legal_game_reaches_its_stated_result_by_listed_moves(data):
    record = Record.read(data)
    assert record.write()["result"] == data["result"]
    for game, move in record.positions():
        listed = {(move.action, frozenset(move.cards)) for move in game.legal_moves()}
        assert move.action == "resign" or (move.action, frozenset(move.cards)) in listed


@pytest.mark.parametrize("data", records("illegal.jsonl"))
def test_an_illegal_game_fails_at_its_last_move(data):
    *legal, last = data["moves"]
    with pytest.raises(BadRecord) as caught:
        Record.read(data)
    assert caught.value.move == len(legal) + 1
    with pytest.raises(IllegalMove):
        Record.read(data | {"moves": legal, "result": None}).game.apply(Move.parse(last))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"format": 2}, "only format 1"),
        ({"leader": True}, '"leader" must be a whole number'),
        ({"leader": 2}, "a seat from 0 to 1"),
        ({"hands": ["7s"]}, "2 to 6 players"),
        ({"rules": {"teams": True}}, "seats 4 or 6 players, not 2"),
        ({"hands": ["7s", ""]}, "no hand may start empty"),
        ({"hands": ["7s", ["8s"]]}, "a string of cards"),
        ({"hands": ["7s", "9c"]}, "9c appears twice"),
        ({"hands": ["7s", "5s"]}, "5s is not in a deck of 36"),
        ({"hands": ["7s", "1s"]}, "'1s' is not a card"),
        ({"trump": "9c"}, "last card of the stock"),
        ({"rules": {"jokers": True}}, "'jokers' is not an option"),
        ({"rules": {"transfer": 1}}, "must be one of false, true"),
        ({"moves": ["0 take"] * (MAX_MOVES + 1)}, "at most 20000 moves"),
        ({"result": {"durak": 0, "out": []}}, "do not finish the game"),
        ({"moves": ["1 resign"], "result": {"durak": 0, "out": []}}, "result is wrong"),
        ({"moves": ["1 resign"], "result": {"durak": True, "out": []}}, "result is wrong"),
        ({"seal": SEAL}, '"salt" is missing'),
    ],
)
def test_a_fault_outside_the_moves_is_named(change, reason):
    with pytest.raises(BadRecord, match=reason) as caught:
        Record.read(OPEN | change)
    assert caught.value.move is None


@pytest.mark.parametrize("move", [7, "", "take", "-1 take", "1 pass", "1 take 7s", "1 beat 7s", "1 beat 7s 8x"])
def test_a_misspelt_move_is_refused_by_its_number(move):
    with pytest.raises(BadRecord) as caught:
        Record.read(OPEN | {"moves": ["0 attack 7s", move]})
    assert caught.value.move == 2


def test_unknown_keys_are_ignored():
    assert Record.read(OPEN | {"date": "Friday"}) == Record.read(OPEN)


def test_the_seal_is_the_start_of_a_sha256_of_the_salt_and_the_deal():
    assert Record.read(SEALED).write()["seal"] == SEAL


@pytest.mark.parametrize(
    "change", [{"salt": "paprika"}, {"hands": ["7s 6d", "8s Kd"]}, {"stock": "Ah 9c", "trump": "9c"}]
)
def test_any_change_to_the_deal_breaks_the_seal(change):
    with pytest.raises(BadRecord, match="seal does not match"):
        Record.read(SEALED | change)
