"""Finished games. Every count derives from the result rows, written once in the finishing transaction."""

import json
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import insert
from bot.storage.documents import OPTIONS
from bot.storage.schema import games, people, results, series_totals
from bot.storage.transaction import Transaction
from bot.storage.venues import club_key, parse_venue, venue_key
from bot.tables.options import Options
from bot.tables.seat import Player, Presence, Seat
from bot.tables.stats import Count, Rivalry, Stats
from bot.tables.table import Table
from bot.tables.venue import GroupVenue, Venue
from engine.players import Level

_result, _total = results.c, series_totals.c


class Kind(StrEnum):
    COUNTED = "counted"
    SOLO = "solo"
    KICKED = "kicked"


@dataclass(frozen=True, repr=False)
class Finished:
    id: str
    venue: Venue
    series: str
    finished_at: float
    options: Options
    record: dict[str, Any]
    seats: list[Seat]
    durak: Player | None


async def add(tx: Transaction, table: Table, kind: Kind, finished_at: float) -> None:
    assert table.match
    assert table.game.result
    shared = {"series": table.series, "finished_at": finished_at}
    documents = {"options": OPTIONS.dump(table.options), "record": json.dumps(table.match.replayed.write())}
    await tx.write(games.insert(), [{"id": table.id, "venue": venue_key(table.venue), **documents, **shared}])
    rows, totals = [], []
    for index, seat in enumerate(table.seats):
        user, level, number = seat.player.identity
        seat_kind = Kind.KICKED if seat.presence is Presence.KICKED else kind
        outcome = {"kind": seat_kind, "number": number, "durak": int(index == table.game.result.durak)}
        place = {"game_id": table.id, "seat": index, "club": club_key(table.venue)}
        rows.append({"user_id": user, "level": level, **place, **outcome, **shared})
        if user or level:
            totals.append({"series": table.series, "user_id": user or 0, "level": level or "", "games": 1, **outcome})
    await tx.write(results.insert(), rows)
    if totals:
        first = insert(tx.sql, series_totals)
        more = {"games": _total.games + 1, "durak": _total.durak + first.excluded.durak}
        await tx.write(first.on_conflict_do_update(index_elements=series_totals.primary_key, set_=more), totals)


async def move_group(tx: Transaction, old: GroupVenue, new: GroupVenue) -> None:
    await tx.write(update(results).where(_result.club == club_key(old)).values(club=club_key(new)))
    await tx.write(update(games).where(games.c.venue == venue_key(old)).values(venue=venue_key(new)))


async def game(sql: AsyncConnection, id_: str) -> Finished | None:
    return await _latest(sql, games.c.id == id_)


async def last_at(sql: AsyncConnection, venue: Venue) -> Finished | None:
    return await _latest(sql, games.c.venue == venue_key(venue))


async def last_of(sql: AsyncConnection, user: int) -> Finished | None:
    newest = select(_result.game_id).where(_result.user_id == user).order_by(_result.finished_at.desc()).limit(1)
    return await _latest(sql, games.c.id == newest.scalar_subquery())


async def club_counts(sql: AsyncConnection, venue: Venue) -> list[Count]:
    totals = (
        select(_result.user_id, func.sum(_result.durak).label("durak"), func.count().label("games"))
        .where(_result.club == club_key(venue), _result.kind == Kind.COUNTED)
        .group_by(_result.user_id)
        .subquery()
    )
    rows = await sql.execute(select(totals, people.c.name).join(people, people.c.id == totals.c.user_id))
    return [Count(Player(user, name), durak, played) for user, durak, played, name in rows]


async def series_counts(sql: AsyncConnection, series: str, kind: Kind) -> list[Count]:
    """Computers are listed too; people who erased themselves are not."""
    rows = await sql.execute(
        select(series_totals, people.c.name)
        .outerjoin(people, people.c.id == _total.user_id)
        .where(_total.series == series, _total.kind == kind)
    )
    return [Count(_player(row), row.durak, row.games) for row in rows]


async def venues_of(sql: AsyncConnection, user: int, limit: int) -> list[Venue]:
    """Where a person last played in each of their clubs, the latest first."""
    keys = await sql.scalars(
        select(games.c.venue)
        .join(results, _result.game_id == games.c.id)
        .where(_result.user_id == user, _result.kind == Kind.COUNTED)
        .group_by(games.c.venue)
        .order_by(func.max(_result.finished_at).desc())
    )
    by_club: dict[str, Venue] = {}
    for venue in map(parse_venue, keys):
        by_club.setdefault(club_key(venue), venue)
    return list(by_club.values())[:limit]


async def stats(sql: AsyncConnection, player: Player, venue: Venue | None, most_rivals: int) -> Stats:
    mine = results.alias("mine").c
    # `|| ''` keeps the planner on this person's index, and off the club's far larger one.
    scope = [mine.user_id == player.user, *([mine.club + "" == club_key(venue)] if venue else [])]
    played = (await sql.execute(select(mine.kind, mine.durak).where(*scope).order_by(mine.finished_at))).all()
    rivals = await sql.execute(
        select(people.c.id, people.c.name, func.count(), func.sum(mine.durak), func.sum(_result.durak))
        .where(*scope, mine.kind == Kind.COUNTED, _result.game_id == mine.game_id)
        .where(_result.kind == Kind.COUNTED, _result.user_id != player.user, people.c.id == _result.user_id)
        .group_by(people.c.id, people.c.name)
        .order_by(func.count().desc(), people.c.id)
        .limit(most_rivals)
    )
    return Stats(
        player,
        counted=[bool(durak) for kind, durak in played if kind == Kind.COUNTED],
        solo=[bool(durak) for kind, durak in played if kind == Kind.SOLO],
        rivals=[Rivalry(Player(id_, name), *numbers) for id_, name, *numbers in rivals],
    )


async def games_of(sql: AsyncConnection, user: int) -> int:
    """How many finished games name this person, counted or not."""
    return await sql.scalar(select(func.count()).where(_result.user_id == user)) or 0


async def _latest(sql: AsyncConnection, condition: ColumnElement[bool]) -> Finished | None:
    found = (await sql.execute(select(games).where(condition).order_by(games.c.finished_at.desc()).limit(1))).first()
    if found is None:
        return None
    try:
        options, record = OPTIONS.load(found.options), json.loads(found.record)
    except ValueError:
        return None  # A damaged game must not keep its group from opening the next.
    query = select(results, people.c.name).outerjoin(people, people.c.id == _result.user_id)
    rows = (await sql.execute(query.where(_result.game_id == found.id).order_by(_result.seat))).all()
    seats = [Seat(_player(row), Presence.KICKED if row.kind == Kind.KICKED else Presence.HERE) for row in rows]
    durak = next((_player(row) for row in rows if row.durak), None)
    return Finished(found.id, parse_venue(found.venue), found.series, found.finished_at, options, record, seats, durak)


def _player(row: Any) -> Player:
    return Player(row.user_id or None, row.name or "", Level(row.level) if row.level else None, row.number)
