"""A lobby, a game and a closed table become separate kinds of document, and hands inside a group are forgotten.
Seats lose what the drawn wait for throwers needed.

A document that cannot be read is left as it is, for the bot to report when it meets it.
"""

import contextlib
import json
import zlib
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

Json = dict[str, Any]


def upgrade() -> None:
    _rewrite("tables", "state", ("id",), _table)
    _rewrite("screens", "messages", ("table_id", "chat"), _messages)
    _rewrite("closed_screens", "messages", ("table_id", "chat"), _messages)
    op.execute("DELETE FROM facts WHERE name LIKE 'ephemeral messages at %'")
    # A page now has only a lease on a hand, which the timers must look at even where no clock runs.
    resting = sa.text("UPDATE tables SET due_at = 0 WHERE stage = 'playing' AND state LIKE :resting")
    op.execute(resting.bindparams(resting='%"at_live_table":true%'))


def _rewrite(table: str, column: str, key: tuple[str, ...], convert: Callable[[Json], Json]) -> None:
    connection, rows = op.get_bind(), []
    for row in connection.execute(sa.text(f"SELECT {', '.join(key)}, {column} FROM {table}")).all():
        with contextlib.suppress(ValueError, KeyError, TypeError, AttributeError):
            rows.append(row._asdict() | {column: json.dumps(convert(json.loads(row[-1])), separators=(",", ":"))})
    if rows:
        where = " AND ".join(f"{name} = :{name}" for name in key)
        connection.execute(sa.text(f"UPDATE {table} SET {column} = :{column} WHERE {where}"), rows)


def _messages(old: Json) -> Json:
    posted = {
        key: message and _pick(message, "id", "photo")
        for key, message in old["posted"].items()
        if message is None or message.get("for_seat") is None
    }
    return old | {"posted": posted}


def _table(old: Json) -> Json:
    if old["format"] != "table/1":
        raise ValueError("not a table")
    common = {
        "format": "table/2",
        **_pick(old, "id", "stage", "venue", "options", "title", "topic", "redraws", "version"),
        "seats": [_seat(seat) | {"display": _display(old, seat["player"]["user"])} for seat in old["seats"]],
        "board": _display(old, 0),
    }
    played = _pick(old, "number", passed_votes="carried")
    if old["stage"] not in ("lobby", "playing"):
        game = _game(old) if old["stage"] == "finished" else None
        return common | played | _pick(old, "counts") | {"game": game, "was_dealt": old["match"] is not None}
    kicked = [seat["player"]["user"] for seat in old["seats"] if seat["presence"] == "kicked"]
    common |= _pick(old, "since", "known_members", "follows")
    common["kicked"] = old.get("kicked") or [zlib.crc32(str(user).encode()) % 2**20 for user in kicked if user]
    if old["stage"] == "lobby":
        return common | _pick(old, "invite", "opener") | {"state": _lobby_state(old)}
    return {
        **common,
        **played,
        **_pick(old, "series", "dealt_at", "turn", "not_before", "votes", "voted_at", "talk", "erased"),
        **_pick(old, collecting_throw_ins="asking"),
        "game": _game(old),
    }


def _seat(old: Json) -> Json:
    """Throwers who are being asked finish that asking as with open passing: whoever holds a match is awaited."""
    kept = {name: value for name, value in old.items() if name != "stand_in_shown"}
    return kept | {"answer": _pick(old.get("answer", {}), "cards", "done")}


def _lobby_state(old: Json) -> str:
    if not old.get("announced", True):
        return "waiting list"
    return ("held" if old.get("awaits_others") else "rematch") if old.get("deals_itself") else "open"


def _game(old: Json) -> Json:
    record = old["match"]["record"]
    return {name: record[name] for name in ("rules", "hands", "stock", "trump", "leader", "moves", "salt", "seal")}


def _display(old: Json, reader: int | None) -> Json:
    return {name: value for name, value in old["displays"].get(str(reader), {}).items() if name != "peek"}


def _pick(old: Json, *same: str, **renamed: str) -> Json:
    """A field that an earlier migration left out has its default."""
    names = {name: name for name in same} | renamed
    return {name: old[old_name] for name, old_name in names.items() if old_name in old}
