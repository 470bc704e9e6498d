"""`durak-bot replay`."""

import json
from typing import Annotated, Any

import typer

from bot.tools.records.record_files import Entry, RecordFile, complaint, entries
from bot.tools.records.story import seat_names, tell
from bot.tools.records.terminal import say
from engine.record import BadRecord, Record, write_result


def replay(
    file: RecordFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each record.")] = False,
) -> None:
    """Check and tell each recorded game. The exit status is 1 if any record is bad."""
    bad = False
    for entry in entries(file):
        bad |= isinstance(entry.record, BadRecord)
        if as_json:
            say(json.dumps(_verdict(entry.record)))
        else:
            say(*_account(entry), "")
    if bad:
        raise typer.Exit(1)


def _verdict(record: Record | BadRecord) -> dict[str, Any]:
    if isinstance(record, BadRecord):
        return {"error": str(record), "move": record.move or 0}
    game = record.game
    return write_result(game.result) if game.result else {"to_act": game.to_act}


def _account(entry: Entry) -> list[str]:
    line, record, names = entry
    if isinstance(record, BadRecord):
        return [complaint(line, record)]
    return [f"Game at line {line}", *tell(record, seat_names(names, len(record.deal.hands)))]
