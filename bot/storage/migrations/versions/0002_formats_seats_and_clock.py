"""Every JSON document names its format; seats, series totals and the game clock get rows of their own.

It runs in one transaction. A document that cannot be read is left as it is, for the bot to report when it meets it.
"""

import contextlib
import html
import json
import time
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Json = dict[str, Any]


def upgrade() -> None:
    _create_tables()
    tables = _rewrite("tables", "state", "table/1", lambda row, old: _table(old))
    _rewrite("groups", "state", "group/1", lambda row, old: old)
    _rewrite("parked", "body", "update/1", lambda row, old: {"update": old}, key=("id", "mark"))
    _rewrite("replies", "body", "reply/1", lambda row, old: _reply(old))
    seats_at = {table["id"]: [seat["player"]["user"] for seat in table["seats"]] for table in tables}
    _rewrite(
        "screens",
        "messages",
        "messages/1",
        lambda row, old: _messages(old, seats_at.get(row.table_id, [])),
        key=("table_id", "chat"),
    )
    for table in tables:
        _seat(table, seats_at[table["id"]])
    _start_clock(max((table["since"] for table in tables), default=0))
    _convert_archive()


def _run(statement: str, **values: object) -> sa.CursorResult[Any]:
    return op.get_bind().execute(sa.text(statement), values)


def _create_tables() -> None:
    def key(name: str, kind: Any) -> sa.Column[Any]:
        return sa.Column(name, kind, primary_key=True, autoincrement=False)

    def values(kind: Any, *names: str) -> list[sa.Column[Any]]:
        return [sa.Column(name, kind, nullable=False) for name in names]

    op.rename_table("notes", "replies")
    op.add_column("people", sa.Column("username", sa.Text, nullable=False, server_default=""))
    for name in ("outline_suits", "mutes_talk"):
        op.add_column("people", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_index("people_by_username", "people", ["username"])
    op.create_table("taps", *values(sa.Text, "body"), *values(sa.Double, "at"))
    op.create_table("seats", key("user_id", sa.BigInteger), key("table_id", sa.Text))
    player = key("user_id", sa.BigInteger), key("level", sa.Text), key("number", sa.Integer)
    totals = values(sa.Integer, "durak", "games")
    op.create_table("series_totals", key("series", sa.Text), key("kind", sa.Text), *player, *totals)
    op.create_table("erasures", key("user_id", sa.BigInteger), *values(sa.Double, "erased_at"))
    op.create_table("game_clock", key("id", sa.Integer), *values(sa.Double, "seconds", "resumed_at", "ran_at"))


def _rewrite(
    table: str, column: str, format_: str, convert: Callable[[Any, Json], Json], key: tuple[str, ...] = ("id",)
) -> list[Json]:
    documents, rows = [], []
    for row in _run(f"SELECT {', '.join(key)}, {column} FROM {table}").all():
        with contextlib.suppress(ValueError, KeyError, TypeError, AttributeError):
            documents.append({"format": format_, **convert(row, json.loads(row[-1]))})
            rows.append(row._asdict() | {column: json.dumps(documents[-1], separators=(",", ":"))})
    if rows:
        where = " AND ".join(f"{name} = :{name}" for name in key)
        op.get_bind().execute(sa.text(f"UPDATE {table} SET {column} = :{column} WHERE {where}"), rows)
    return documents


def _pick(old: Json, *same: str, **renamed: str) -> Json:
    return {name: old[name] for name in same} | {name: old[old_name] for name, old_name in renamed.items()}


def _table(old: Json) -> Json:
    def player(seat: Json) -> Json:
        return _pick(seat, "user", "name", "level", "number")

    def page(chat: int | None) -> Json:
        return {"page": old["pages"].get(str(chat), "main")}

    def display(seat: Json) -> Json:
        return {
            **_pick(seat, "language", "picture", picked="picking", ticked="selection", reposts="posting"),
            **_pick(seat, follows_lobby="private_lobby"),
            "last_written": _hand_id(old["id"], seat) + 1 if seat["buried"] else 0,
            **page(seat["user"]),
            "peek": seat["peek"] and _pick(seat["peek"], "at", tap="query"),
        }

    displays = {str(seat["user"]): display(seat) for seat in old["seats"] if seat["user"]}
    if old["chat"]:
        displays["0"] = _pick(old, "language", "picture", reposts="posting") | page(old["chat"])
    return {
        **_pick(old, "id", "options", "invite", "since", "stage", "title", "topic", "opener", "match", "series"),
        **_pick(old, "turn", "not_before", "voted_at", "redraws", "version", known_members="vouched"),
        "venue": {"group": old["chat"], "topic": old["thread"]} if old["chat"] else {"first_table": old["venue"][1:]},
        "displaced": old["venue"].endswith("/-1"),
        "seats": [
            {"player": player(seat), "reminded_after": 20 if old["pinged"] else None}
            | _pick(seat, "presence", "timeouts", "missed", stand_in_shown="marked")
            for seat in old["seats"]
        ],
        "votes": [
            {"against": None if motion == "cancel" else int(motion), "voters": voters}
            for motion, voters in old["votes"].items()
        ],
        "counts": [count | {"player": player(count["player"])} for count in old["counts"]],
        "displays": displays,
    }


def _hand_id(table: str, seat: Json) -> int:
    rows = _run("SELECT messages FROM screens WHERE table_id = :id AND chat = :user", id=table, user=seat["user"])
    with contextlib.suppress(ValueError, KeyError, TypeError):
        return int(json.loads(rows.scalar() or "")["posted"][f"hand {seat['posting']}"]["id"])
    return 0


def _reply(old: Json) -> Json:
    text = html.unescape(json.dumps(old, ensure_ascii=False))
    named = _run("SELECT id FROM people WHERE name != '' AND replace(:text, name, '') != :text", text=text)
    return _pick(old, "html", "keyboard", "replaces", "file", topic="thread") | {"about": list(named.scalars())}


def _messages(old: Json, users: list[int | None]) -> Json:
    """A message for one person in a group is now addressed by their seat, so that this row names nobody."""
    posted: Json = {}
    for key, message in old.get("posted", {}).items():
        if message is None or message["receiver"] is None:
            posted[key] = message and _pick(message, "id", "photo")
        elif message["receiver"] in users:
            seat = users.index(message["receiver"])
            if key.startswith("peek "):  # The key no longer holds the press. An earlier press's message is to go.
                key = f"peek {seat}"
                if earlier := posted.get(key):
                    posted[f"old {earlier['id']}"] = earlier
            posted[key] = {"id": message["id"], "for_seat": seat}
    return {"posted": posted, "reposts": old.get("reposts", 0)}


def _seat(table: Json, seated: list[int | None]) -> None:
    if table["stage"] in ("lobby", "playing"):
        for user in {*seated, table["opener"]} - {None}:
            _run("INSERT INTO seats (user_id, table_id) VALUES (:user, :id)", user=user, id=table["id"])
    for user in {table["opener"], *table["known_members"]} - {None, *seated}:  # Kept only to look their tables up.
        _run("DELETE FROM screens WHERE table_id = :id AND chat = :user AND shown >= wanted", user=user, id=table["id"])


def _start_clock(last_turn: float) -> None:
    """Stored instants were epoch seconds, so the game clock goes on from the last of them. Turns start afresh."""
    seconds = max(last_turn, _run("SELECT max(handled_at) FROM updates").scalar() or 0) or time.time()
    _run("INSERT INTO game_clock (id, seconds, resumed_at, ran_at) VALUES (1, :seconds, 0, 0)", seconds=seconds)
    _run("UPDATE screens SET seen_at = :seconds WHERE seen_turn > 0", seconds=seconds)


def _convert_archive() -> None:
    """In slices of the ids, which are hexadecimal, so that no statement runs into a time-out."""
    _run("UPDATE games SET venue = replace(venue, '/-1', '/0') WHERE venue LIKE '%/-1'")  # Once a displaced game's.
    for low, high in pairwise(["", *(f"{prefix:02x}" for prefix in range(8, 256, 8)), "g"]):
        _run(
            "UPDATE games SET options = :start || substr(options, 2) WHERE id >= :low AND id < :high",
            start='{"format":"options/1",',
            low=low,
            high=high,
        )
        _run(
            "INSERT INTO series_totals (series, kind, user_id, level, number, durak, games)"
            " SELECT series, kind, coalesce(user_id, 0), coalesce(level, ''), number, sum(durak), count(*) FROM results"
            " WHERE series >= :low AND series < :high AND (user_id IS NOT NULL OR level IS NOT NULL)"
            " GROUP BY series, kind, user_id, level, number",
            low=low,
            high=high,
        )
    op.create_index("series_totals_by_user", "series_totals", ["user_id"])
