"""Finished games. Every count derives from the result rows, written once in the finishing transaction."""

import json
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Row, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import codec
from bot.storage.schema import games, people, results
from bot.tables.options import Options
from bot.tables.stats import Rivalry, Stats
from bot.tables.table import Count, Presence, Seat, Table, club_of, group_venue
from engine.players import Level

_result = results.c
_with_names = results.outerjoin(people, people.c.id == _result.user_id)


class Kind(StrEnum):
    COUNTED = "counted"
    SOLO = "solo"
    KICKED = "kicked"


@dataclass(frozen=True, repr=False)
class Finished:
    id: str
    venue: str
    series: str
    finished_at: float
    options: Options
    record: dict[str, Any]
    seats: list[Seat]
    durak: Seat | None


async def add(sql: AsyncConnection, table: Table, now: float) -> None:
    assert table.match
    assert table.game.result
    shared = {"series": table.series, "finished_at": now}
    record = json.dumps(table.match.replayed().write())
    options = codec.OPTIONS.dump(table.options)
    await sql.execute(
        games.insert(), {"id": table.id, "venue": table.venue, "options": options, "record": record, **shared}
    )
    kind = Kind.SOLO if table.solo else Kind.COUNTED
    rows = [
        {
            "game_id": table.id,
            "seat": index,
            "user_id": seat.user,
            "level": seat.level,
            "number": seat.number,
            "club": club_of(table.venue),
            "kind": Kind.KICKED if seat.presence is Presence.KICKED else kind,
            "durak": int(index == table.game.result.durak),
            **shared,
        }
        for index, seat in enumerate(table.seats)
    ]
    await sql.execute(results.insert(), rows)


async def game(sql: AsyncConnection, id_: str) -> Finished | None:
    return await _latest(sql, games.c.id == id_)


async def last_at(sql: AsyncConnection, venue: str) -> Finished | None:
    return await _latest(sql, games.c.venue == venue)


async def last_of(sql: AsyncConnection, user: int) -> Finished | None:
    newest = select(_result.game_id).where(_result.user_id == user).order_by(_result.finished_at.desc()).limit(1)
    return await _latest(sql, games.c.id == newest.scalar_subquery())


async def club_counts(sql: AsyncConnection, club: str) -> list[Count]:
    totals = (
        select(_result.user_id, func.sum(_result.durak).label("durak"), func.count().label("games"))
        .where(_result.club == club, _result.kind == Kind.COUNTED)
        .group_by(_result.user_id)
        .subquery()
    )
    rows = await sql.execute(select(totals, people.c.name).join(people, people.c.id == totals.c.user_id))
    return [Count(Seat(row.user_id, row.name), row.durak, row.games) for row in rows]


async def series_counts(sql: AsyncConnection, series: str, kind: Kind) -> list[Count]:
    """Computers are listed too; people who erased themselves are not."""
    player = (_result.user_id, _result.level, _result.number, people.c.name)
    rows = await sql.execute(
        select(*player, func.sum(_result.durak).label("durak"), func.count().label("games"))
        .select_from(_with_names)
        .where(_result.series == series, _result.kind == kind)
        .group_by(*player)
    )
    return [Count(_seat(row), row.durak, row.games) for row in rows if row.user_id or row.level]


async def venues_of(sql: AsyncConnection, user: int, limit: int) -> list[str]:
    """Where a person last played in each of their clubs, the latest first."""
    venues = await sql.scalars(
        select(games.c.venue)
        .join(results, _result.game_id == games.c.id)
        .where(_result.user_id == user, _result.kind == Kind.COUNTED)
        .group_by(games.c.venue)
        .order_by(func.max(_result.finished_at).desc())
    )
    by_club: dict[str, str] = {}
    for venue in venues:
        by_club.setdefault(club_of(venue), venue)
    return list(by_club.values())[:limit]


async def stats(sql: AsyncConnection, user: int, club: str | None) -> Stats:
    mine = results.alias("mine").c
    # `|| ''` keeps the planner on this person's index, and off the club's far larger one.
    scope = [mine.user_id == user, *([mine.club + "" == club] if club else [])]
    played = (await sql.execute(select(mine.kind, mine.durak).where(*scope).order_by(mine.finished_at))).all()
    rivals = await sql.execute(
        select(people.c.id, people.c.name, func.count(), func.sum(mine.durak), func.sum(_result.durak))
        .where(*scope, mine.kind == Kind.COUNTED, _result.game_id == mine.game_id)
        .where(_result.kind == Kind.COUNTED, _result.user_id != user, people.c.id == _result.user_id)
        .group_by(people.c.id, people.c.name)
        .order_by(func.count().desc(), people.c.id)
    )
    return Stats(
        counted=[bool(durak) for kind, durak in played if kind == Kind.COUNTED],
        solo=[bool(durak) for kind, durak in played if kind == Kind.SOLO],
        rivals=[Rivalry(Seat(id_, name), *numbers) for id_, name, *numbers in rivals],
    )


async def games_of(sql: AsyncConnection, user: int) -> int:
    """How many finished games name this person, counted or not."""
    return await sql.scalar(select(func.count()).where(_result.user_id == user)) or 0


async def anonymise(sql: AsyncConnection, user: int) -> None:
    await sql.execute(update(results).where(_result.user_id == user).values(user_id=None))


async def move_group(sql: AsyncConnection, old: int, new: int) -> None:
    """Only basic groups move, and they have no topics."""
    await sql.execute(update(results).where(_result.club == str(old)).values(club=str(new)))
    await sql.execute(update(games).where(games.c.venue == group_venue(old, 0)).values(venue=group_venue(new, 0)))


async def _latest(sql: AsyncConnection, condition: ColumnElement[bool]) -> Finished | None:
    found = (await sql.execute(select(games).where(condition).order_by(games.c.finished_at.desc()).limit(1))).first()
    if found is None:
        return None
    try:
        options, record = codec.OPTIONS.load(found.options), json.loads(found.record)
    except ValueError:
        return None  # A damaged game must not keep its group from opening the next.
    query = select(results, people.c.name).select_from(_with_names).where(_result.game_id == found.id)
    rows = (await sql.execute(query.order_by(_result.seat))).all()
    seats = [_seat(row) for row in rows]
    for seat, row in zip(seats, rows, strict=True):
        if row.kind == Kind.KICKED:
            seat.presence = Presence.KICKED
    durak = next((seat for seat, row in zip(seats, rows, strict=True) if row.durak), None)
    return Finished(found.id, found.venue, found.series, found.finished_at, options, record, seats, durak)


def _seat(row: Row[*tuple[Any, ...]]) -> Seat:
    return Seat(row.user_id, row.name or "", level=Level(row.level) if row.level else None, number=row.number)
