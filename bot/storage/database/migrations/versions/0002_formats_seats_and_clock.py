"""JSON documents name their format; seats, running totals and the game clock get rows of their own.

It runs in one transaction. A document that cannot be read is left as it is, for the bot to report when it meets it.
"""

import contextlib
import html
import json
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Json = dict[str, Any]

_RESULTS_AT_ONCE = 50_000
_MONTH = 30 * 86400
_EXPECTED = "60 / (SELECT count(*) FROM results AS seat WHERE seat.game_id = results.game_id)"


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
    for name in ("epaulettes", "walked_off"):
        op.add_column("results", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    sums = "durak", "games", "expected", "epaulettes"
    op.create_table(
        "totals",
        *(key(name, sa.Text) for name in ("span", "scope", "kind")),
        *(key("user_id", sa.BigInteger), key("level", sa.Text), key("number", sa.Integer)),
        *values(sa.Integer, *sums, "streak", "best"),
        *values(sa.Double, "last_at"),
        *values(sa.Text, "series"),
        sqlite_with_rowid=False,
    )
    for name, columns in (
        ("past_totals", [key("at", sa.Double), *values(sa.Integer, *sums)]),
        ("rivals", [key("rival", sa.BigInteger), *values(sa.Integer, "games", "mine", "theirs")]),
    ):
        op.create_table(name, key("user_id", sa.BigInteger), key("club", sa.Text), *columns, sqlite_with_rowid=False)
    op.create_table("club_aliases", key("club", sa.Text), *values(sa.Text, "counted_as"))
    op.create_table("invites", key("venue", sa.Text), *values(sa.Text, "token"))
    op.create_index("invites_by_token", "invites", ["token"], unique=True)
    op.create_table("barred", key("venue", sa.Text), key("user_id", sa.BigInteger))
    op.create_table("blocked", key("id", sa.BigInteger), *values(sa.Double, "blocked_at"))
    op.create_table("maintenance", key("id", sa.Integer), *values(sa.Text, "reason"))
    op.add_column("games", sa.Column("dealt_at", sa.Double))
    op.drop_index("one_table_a_venue", "tables")
    op.create_index("tables_by_venue", "tables", ["venue"])
    is_lobby = sa.text("stage = 'lobby'")
    op.create_index(
        "one_lobby_a_venue", "tables", ["venue"], unique=True, sqlite_where=is_lobby, postgresql_where=is_lobby
    )
    op.create_table("erasures", key("user_id", sa.BigInteger), *values(sa.Double, "erased_at"))
    op.create_table(
        "identity", key("id", sa.Integer), *values(sa.BigInteger, "bot_id"), *values(sa.Text, "username", "profile")
    )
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
        "deals_itself": any(seat["presence"] == "expected" for seat in old["seats"]),
        "dealt_at": old["since"],
        "seats": [
            {"player": player(seat), "reminded_after": 20 if old["pinged"] else None}
            | ({"tapped_at": old["since"]} if old["stage"] == "lobby" else {})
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
        _run(
            "INSERT INTO invites SELECT venue, :token FROM tables WHERE id = :id", token=table["invite"], id=table["id"]
        )
        _run("UPDATE tables SET venue = replace(venue, '/-1', '/0') WHERE id = :id", id=table["id"])  # A second game.
        for user in {*seated, table["opener"], *table["known_members"]} - {None}:
            _run("INSERT INTO seats (user_id, table_id) VALUES (:user, :id)", user=user, id=table["id"])
    for user in {table["opener"], *table["known_members"]} - {None, *seated}:  # Kept only to look their tables up.
        _run("DELETE FROM screens WHERE table_id = :id AND chat = :user AND shown >= wanted", user=user, id=table["id"])


def _start_clock(last_turn: float) -> None:
    """Stored instants were epoch seconds, so the game clock goes on from the last of them. Turns start afresh."""
    seconds = max(last_turn, _run("SELECT max(handled_at) FROM updates").scalar() or 0) or time.time()
    _run("INSERT INTO game_clock (id, seconds, resumed_at, ran_at) VALUES (1, :seconds, 0, 0)", seconds=seconds)
    _run("UPDATE screens SET seen_at = :seconds WHERE seen_turn > 0", seconds=seconds)


def _convert_archive() -> None:
    """The games themselves are not rewritten. Results are read in slices, so that no statement runs into a time-out."""
    _run(  # Once a displaced game's.
        "UPDATE games SET venue = replace(venue, '/-1', '/0')"
        " WHERE venue IN (SELECT venue FROM games WHERE venue LIKE '%/-1')"
    )
    op.drop_index("results_by_club")
    for low, high in pairwise(["", *(f"{prefix:02x}" for prefix in range(8, 256, 8)), "g"]):  # Ids are hexadecimal.
        _run(  # A computer's streak is never shown.
            "INSERT INTO totals SELECT 'series', series, kind, 0, level, number,"
            f" sum(durak), count(*), sum({_EXPECTED}), 0, 0, 0, max(finished_at), series FROM results"
            " WHERE series >= :low AND series < :high AND level IS NOT NULL GROUP BY series, kind, level, number",
            low=low,
            high=high,
        )
    op.drop_index("results_by_series")
    month_ago = min(_run("SELECT max(finished_at) FROM games").scalar() or 0, time.time()) - _MONTH
    for first, last in _slices_of_people():
        _total_people(first, last, month_ago)
        _run(
            "INSERT INTO rivals SELECT me.user_id, me.club, other.user_id, count(*), sum(me.durak), sum(other.durak)"
            " FROM results AS me JOIN results AS other ON other.game_id = me.game_id AND other.seat != me.seat"
            " WHERE me.user_id BETWEEN :first AND :last AND me.kind = 'counted'"
            " AND other.kind = 'counted' AND other.user_id != me.user_id GROUP BY me.user_id, me.club, other.user_id",
            first=first,
            last=last,
        )
    op.create_index("totals_by_user", "totals", ["user_id", "span", "last_at"])


def _slices_of_people() -> Iterator[tuple[int, int]]:
    """Ranges of ids, each with about `_RESULTS_AT_ONCE` results."""
    query, first = "SELECT user_id FROM results WHERE user_id >= :first ORDER BY user_id LIMIT 1 OFFSET :rows", 0
    while last := _run(query, first=first, rows=_RESULTS_AT_ONCE).scalar():
        yield first, last
        first = last + 1
    yield first, 2**63 - 1


def _total_people(first: int, last: int, month_ago: float) -> None:
    rows: Any = _run(
        f"SELECT user_id, kind, club, series, finished_at, durak, {_EXPECTED} FROM results"
        " WHERE user_id BETWEEN :first AND :last AND kind != 'kicked' ORDER BY user_id, finished_at",
        first=first,
        last=last,
    )
    totals, past = [], dict[tuple[int, str, float], tuple[int, ...]]()
    for user, results in groupby(rows.all(), itemgetter(0)):
        scopes: defaultdict[tuple[str, str, str], list[Any]] = defaultdict(list)
        for _, kind, club, series, at, durak, expected in results:
            game = (durak, expected, at, series)
            scopes["all", "", kind].append(game)
            scopes["club", club, kind].append(game)
            scopes["series", series, kind].append(game)
        for (span, scope, kind), games in scopes.items():
            lost = chances = streak = best = 0
            keeps_past = (span, kind) == ("club", "counted")
            for played, (durak, expected, at, _) in enumerate(games):
                if keeps_past and at >= month_ago and (user, scope, at) not in past:
                    past[user, scope, at] = (lost, played, chances, 0)
                chances += expected
                if durak:
                    lost, streak = lost + 1, streak - 1 if streak < 0 else -1
                else:
                    streak = streak + 1 if streak > 0 else 1
                    best = max(streak, best)
            totals.append((span, scope, kind, user, "", 0, lost, len(games), chances, 0, streak, best, *games[-1][2:]))
    _insert("totals", sorted(totals))
    _insert("past_totals", [key + sums for key, sums in past.items()])


def _insert(table: str, rows: Sequence[tuple[Any, ...]]) -> None:
    """In the driver's own terms, which is several times quicker."""
    if rows:
        numbered = op.get_bind().dialect.name == "postgresql"
        marks = ", ".join(f"${number}" if numbered else "?" for number in range(1, len(rows[0]) + 1))
        op.get_bind().exec_driver_sql(f"INSERT INTO {table} VALUES ({marks})", rows)
