"""Finished games. Every count derives from the result rows, written once in the finishing transaction."""

import json
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sqlalchemy import Executable, bindparam, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.options import Options
from bot.model.play.game_table import GameTable
from bot.model.play.recorded_game import RecordedGame
from bot.model.results.closed_table import ClosedTable
from bot.model.results.stats import epaulettes, is_counted
from bot.model.seat import Player, Presence, Seat
from bot.model.stage import Stage
from bot.model.venue_id import GroupVenue, VenueId
from bot.storage.cluster.locks import Lock
from bot.storage.database.documents import OPTIONS
from bot.storage.database.schema import games, people, results
from bot.storage.database.transaction import Transaction
from bot.storage.queries import totals
from bot.storage.queries.people import read_group
from bot.storage.queries.totals import Kind, Span
from bot.storage.queries.venue_keys import club_key, parse_venue, venue_key
from engine.moves import Action, Move
from engine.players import Level
from engine.view import View

_result = results.c
_GAME = select(games).where(games.c.id == bindparam("id"))
_RECENT = (
    select(games)
    .where(games.c.venue == bindparam("venue"))
    .order_by(games.c.finished_at.desc())
    .limit(bindparam("limit"))
)
_SEATS = (
    select(results, people.c.id, people.c.name)
    .outerjoin(people, people.c.id == _result.user_id)
    .where(_result.game_id.in_(bindparam("ids", expanding=True)))
    .order_by(_result.seat)
)


@dataclass(frozen=True, repr=False)
class ArchivedGame:
    id: str
    venue: VenueId
    series: str
    dealt_at: float
    finished_at: float
    options: Options
    record: dict[str, Any]
    seats: list[Seat]
    losers: list[Player]
    """In the order of their seats."""

    @property
    def resigned(self) -> int | None:
        """The person who did."""
        last = map(Move.parse, self.record["moves"][-1:])
        return next((self.seats[move.seat].user for move in last if move.action is Action.RESIGN), None)

    def as_table(self) -> ClosedTable:
        """Its moves are not played through until someone looks at them."""
        return ClosedTable(
            id=self.id,
            venue=self.venue,
            options=self.options,
            seats=tuple(self.seats),
            stage=Stage.FINISHED,
            game=RecordedGame.unread(self.record),
        )


async def add(tx: Transaction, table: GameTable, kind: Kind, finished_at: float) -> None:
    assert table.position.result
    await tx.locks.take(Lock.VENUE, venue_key(table.venue))
    shared = {"series": table.series, "finished_at": finished_at}
    documents = {"options": OPTIONS.dump(table.options), "record": json.dumps(table.game.record.write())}
    where_and_when = {"venue": venue_key(table.venue), "dealt_at": table.dealt_at}
    await tx.write(games.insert(), [{"id": table.id, **where_and_when, **documents, **shared}])
    rows, view = [], View.of(table.position, None)
    for index, seat in enumerate(table.seats):
        user, level, number = seat.player.identity
        outcome = {
            "kind": kind if is_counted(view, index, seat.presence) else Kind.KICKED,
            "side": view.rules.team_of(index),
            "durak": int(index in table.position.result.losers),
            "epaulettes": epaulettes(view, index),
            "walked_off": int(seat.presence is Presence.LEFT),
            "kicked": int(seat.presence is Presence.KICKED),
        }
        place = {"game_id": table.id, "seat": index, "club": club_key(table.venue)}
        rows.append({"user_id": user, "level": level, "number": number, **place, **outcome, **shared})
    await tx.write(results.insert(), rows)
    await totals.add(tx, await totals.club_of(tx.sql, table.venue), rows)


async def move_group(tx: Transaction, old: GroupVenue, new: GroupVenue) -> None:
    """Only the last game moves, for the next to follow on from. Games that beat the news to the new id are added."""
    last = await tx.sql.scalar(
        select(games.c.id).where(games.c.venue == venue_key(old)).order_by(games.c.finished_at.desc()).limit(1)
    )
    if last is None:
        return
    club = await totals.club_of(tx.sql, old)
    await totals.count_as(tx, new, club)
    # It may have become a forum meanwhile. No collation sorts a topic's number above these nines.
    topics = games.c.venue.between(venue_key(new), f"{new.group}/{'9' * 20}"), _result.club == club_key(new)
    early = select(results).join(games, games.c.id == _result.game_id).where(*topics)
    rows = (await tx.sql.execute(early.order_by(games.c.finished_at, games.c.id))).all()
    for _, seats in groupby(rows, lambda row: row.game_id):
        await totals.add(tx, club, [row._asdict() for row in seats], [Span.CLUB])
    await tx.write(update(games).where(games.c.id == last).values(venue=venue_key(new)))


async def present_venue(sql: AsyncConnection, venue: VenueId) -> VenueId:
    """Games and totals keep the id that their group had."""
    if isinstance(venue, GroupVenue) and (group := await read_group(sql, venue.group)) and group.moved_to:
        return await present_venue(sql, GroupVenue(group.moved_to))
    return venue


async def game(sql: AsyncConnection, id_: str) -> ArchivedGame | None:
    return await _one(sql, _GAME, id=id_)


async def last_at(sql: AsyncConnection, venue: VenueId) -> ArchivedGame | None:
    return await _one(sql, _RECENT, venue=venue_key(venue), limit=1)


async def recent_at(sql: AsyncConnection, venue: VenueId, limit: int) -> list[ArchivedGame]:
    """The latest first."""
    return await _read(sql, _RECENT, venue=venue_key(venue), limit=limit)


async def last_of(sql: AsyncConnection, user: int, kind: Kind | None = None) -> ArchivedGame | None:
    theirs = select(_result.game_id).where(_result.user_id == user, *([_result.kind == kind] if kind else []))
    newest = theirs.order_by(_result.finished_at.desc()).limit(1)
    return await _one(sql, select(games).where(games.c.id == newest.scalar_subquery()))


async def games_of(sql: AsyncConnection, user: int) -> int:
    """How many finished games name this person, counted or not."""
    return await sql.scalar(select(func.count()).where(_result.user_id == user)) or 0


async def result_rows(sql: AsyncConnection, ids: list[str]) -> dict[str, list[Any]]:
    """By game, in the order of their seats."""
    rows = (await sql.execute(_SEATS, {"ids": ids})).all()
    return {id_: [row for row in rows if row.game_id == id_] for id_ in ids}


async def _one(sql: AsyncConnection, query: Executable, **values: object) -> ArchivedGame | None:
    return next(iter(await _read(sql, query, **values)), None)


async def _read(sql: AsyncConnection, query: Executable, **values: object) -> list[ArchivedGame]:
    """The games that `query` finds, which are all of one venue."""
    if not (found := (await sql.execute(query, values)).all()):
        return []
    seats = await result_rows(sql, [row.id for row in found])
    venue = await present_venue(sql, parse_venue(found[0].venue))
    return [game for row in found if (game := _finished(row, venue, seats[row.id]))]


def _finished(found: Any, venue: VenueId, rows: list[Any]) -> ArchivedGame | None:
    try:
        # The first release named no format here, and to add it would rewrite the whole archive.
        unnamed = not found.options.startswith('{"format"')
        options = OPTIONS.load('{"format":"options/1",' + found.options[1:] if unnamed else found.options)
        record = json.loads(found.record)
    except ValueError:
        return None  # A damaged game must not keep its group from opening the next.
    seats = [Seat(player_of(row), _presence(row)) for row in rows]
    losers = [player_of(row) for row in rows if row.durak]
    dates = found.dealt_at or found.finished_at, found.finished_at
    return ArchivedGame(found.id, venue, found.series, *dates, options, record, seats, losers)


def _presence(row: Any) -> Presence:
    return Presence.KICKED if row.kicked else Presence.LEFT if row.walked_off else Presence.HERE


def player_of(row: Any) -> Player:
    """By the person's own row, which an erasure deletes first."""
    return Player(row.id, row.name or "", Level(row.level) if row.level else None, row.number)
