"""Running totals of the result rows, so that no count has to read the games.

A period's count is each person's total before their first game after it (or now, if there is none), less their total
before their first game in it. No edge is stored, so a month can be read in any zone.
"""

from collections.abc import Collection, Sequence
from enum import StrEnum
from itertools import permutations
from typing import Any

from sqlalchemy import ColumnElement, FromClause, and_, case, delete, func, literal, select, text, true, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.people import Person
from bot.model.results.stats import ONE_LOSS, Count, Form, Stats
from bot.model.seat import LEVELS, ComputerLevel, Player
from bot.model.venue_id import VenueId
from bot.storage.cluster.locks import Lock
from bot.storage.database.engine import upsert
from bot.storage.database.schema import club_aliases, past_totals, people, results, rivals, totals
from bot.storage.database.transaction import Row, Transaction
from bot.storage.queries import friends, titles
from bot.storage.queries.venue_keys import club_key, under_any_name
from engine.players import Level

_total, _rival = totals.c, rivals.c
_SUMS = ("durak", "games", "expected", "epaulettes")


class Kind(StrEnum):
    COUNTED = "counted"
    SOLO = "solo"
    KICKED = "kicked"


class Span(StrEnum):
    SERIES = "series"
    CLUB = "club"
    EVERYWHERE = "all"


# Plain SQL, which both databases read alike: SQLAlchemy would compile an upsert anew for every game.
_STREAK = "CASE WHEN (totals.streak > 0) = (excluded.streak > 0) THEN totals.streak ELSE 0 END + excluded.streak"
_ADD = text(f"""
    INSERT INTO totals
        (span, scope, kind, user_id, level, number, durak, games, expected, epaulettes, streak, best, last_at, series)
    VALUES (:span, :scope, :kind, :user_id, :level, :number, :durak, 1, :expected, :epaulettes, :streak, :best,
        :finished_at, :series)
    ON CONFLICT (span, scope, kind, user_id, level, number) DO UPDATE SET
        {", ".join(f"{name} = totals.{name} + excluded.{name}" for name in _SUMS)},
        streak = {_STREAK},
        best = CASE WHEN {_STREAK} > totals.best THEN {_STREAK} ELSE totals.best END,
        last_at = CASE WHEN excluded.last_at > totals.last_at THEN excluded.last_at ELSE totals.last_at END,
        series = CASE WHEN excluded.last_at < totals.last_at THEN totals.series ELSE excluded.series END
""")
# `last_at` never goes back, so these rows stay in order even if the host's clock does not.
_ADD_PAST = text("""
    INSERT INTO past_totals (user_id, club, at, durak, games, expected, epaulettes)
    SELECT user_id, scope, last_at, durak - :durak, games - 1, expected - :expected, epaulettes - :epaulettes
    FROM totals WHERE span = 'club' AND scope = :club AND kind = 'counted' AND user_id = :user_id
    ON CONFLICT DO NOTHING
""")
_ADD_RIVAL = text("""
    INSERT INTO rivals (user_id, club, rival, games, mine, theirs) VALUES (:user_id, :club, :rival, 1, :durak, :theirs)
    ON CONFLICT (user_id, club, rival) DO UPDATE SET
        games = rivals.games + 1, mine = rivals.mine + excluded.mine, theirs = rivals.theirs + excluded.theirs
""")
_ADD_PARTNER = text("""
    INSERT INTO rivals (user_id, club, rival, games, mine, theirs, together, lost_together)
    VALUES (:user_id, :club, :rival, 0, 0, 0, 1, :durak)
    ON CONFLICT (user_id, club, rival) DO UPDATE SET
        together = rivals.together + 1, lost_together = rivals.lost_together + excluded.lost_together
""")


async def club_of(sql: AsyncConnection, venue: VenueId) -> str:
    key = club_key(venue)
    return await sql.scalar(select(club_aliases.c.counted_as).where(club_aliases.c.club == key)) or key


async def add(tx: Transaction, club: str, results: Sequence[Row], spans: Sequence[Span] = tuple(Span)) -> None:
    """Count one game, given all its result rows."""
    expected = ONE_LOSS // len(set(map(_side, results)))
    seats = [
        row
        | {"club": club, "user_id": row["user_id"] or 0, "level": row["level"] or ""}
        | {"expected": expected, "streak": -1 if row["durak"] else 1, "best": 1 - row["durak"]}
        for row in results
        if row["kind"] != Kind.KICKED and (row["user_id"] or row["level"])
    ]
    await tx.locks.take(Lock.PERSON, *(seat["user_id"] for seat in seats if seat["user_id"]))
    scopes = {Span.SERIES: results[0]["series"], Span.CLUB: club, Span.EVERYWHERE: ""}
    rows = [seat | {"span": span, "scope": scopes[span]} for span in spans for seat in seats]
    counted = [seat for seat in seats if seat["user_id"] and seat["kind"] == Kind.COUNTED]
    opponents: list[Row] = []
    partners: list[Row] = []
    for one, other in permutations(counted, 2):
        pairs = partners if _side(one) == _side(other) else opponents
        pairs.append(one | {"rival": other["user_id"], "theirs": other["durak"]})
    for statement, values in (
        (_ADD, [row for row in rows if row["user_id"] or row["span"] is Span.SERIES]),
        (_ADD_PAST, counted),
        (_ADD_RIVAL, opponents),
        (_ADD_PARTNER, partners),
    ):
        if values:
            await tx.write(statement, values)


def _side(result: Row) -> object:
    return result["seat"] if result["side"] is None else result["side"]


async def count_as(tx: Transaction, venue: VenueId, club: str) -> None:
    """From now on the venue's club is `club`. Its own totals are dropped."""
    key = club_key(venue)
    own = (_total.span == Span.CLUB, _total.scope == key)
    for table in (past_totals, rivals):
        await tx.write(
            delete(table).where(table.c.user_id.in_(select(_total.user_id).where(*own)), table.c.club == key)
        )
    await tx.write(delete(totals).where(*own))
    await tx.write(upsert(club_aliases), [{"club": key, "counted_as": club}])


async def erase(tx: Transaction, user: int) -> None:
    mine = rivals.alias("mine").c
    mirrored = select(mine.rival, mine.club, mine.user_id).where(mine.user_id == user)
    await tx.write(delete(rivals).where(tuple_(_rival.user_id, _rival.club, _rival.rival).in_(mirrored)))
    for table in (rivals, past_totals, totals):
        await tx.write(delete(table).where(table.c.user_id == user))


async def club_counts(
    sql: AsyncConnection, club: str, since: float | None = None, until: float | None = None
) -> list[Count]:
    """Of the games that finished at `since` or later, and before `until`."""
    if since is None:
        return await _counts(sql, _of(Span.CLUB, club, Kind.COUNTED))
    joined, before = _with_totals_at(since, totals.join(people, people.c.id == _total.user_id), club, sql)
    at_the_end: list[ColumnElement[int]] = [_total[name] for name in _SUMS]
    if until is not None:
        joined, after = _with_totals_at(until, joined, club, sql)
        at_the_end = [func.coalesce(after.c[name], _total[name]) for name in _SUMS]
    sums = (end - before.c[name] for name, end in zip(_SUMS, at_the_end, strict=True))
    rows = await sql.execute(
        select(_total.user_id, people.c.name, *sums)
        .select_from(joined)
        .where(_of(Span.CLUB, club, Kind.COUNTED), _total.last_at >= since)
    )
    return [Count(Player(user, name), durak, games, *rest) for user, name, durak, games, *rest in rows.all() if games]


def _with_totals_at(date: float, joined: FromClause, club: str, sql: AsyncConnection) -> tuple[FromClause, FromClause]:
    """Joins each person's totals before their first game from that date on, and returns those rows too."""
    later = past_totals.alias()
    first = select(later).where(later.c.user_id == _total.user_id, later.c.club == club, later.c.at >= date)
    first = first.order_by(later.c.at).limit(1).correlate(totals)
    # One index look-up a person. Each database has to be told so in its own way.
    if sql.dialect.name == "postgresql":
        lateral = first.lateral()
        return joined.outerjoin(lateral, true()), lateral
    past, at = past_totals.alias(), first.with_only_columns(later.c.at).scalar_subquery()
    return joined.outerjoin(past, and_(past.c.user_id == _total.user_id, past.c.club == club, past.c.at == at)), past


async def series_counts(sql: AsyncConnection, series: str, kind: Kind) -> list[Count]:
    """Computers are listed too."""
    return await _counts(sql, _of(Span.SERIES, series, kind))


async def latest_series(sql: AsyncConnection, club: str) -> str | None:
    query = select(_total.series).where(_of(Span.CLUB, club, Kind.COUNTED))
    series: str | None = await sql.scalar(query.order_by(_total.last_at.desc()).limit(1))
    return series


async def clubs_of(sql: AsyncConnection, user: int, limit: int, only: str | None = None) -> Sequence[str]:
    """Where a person has played with others, the latest first. Chats come before private tables, which are many."""
    query = select(_total.scope).where(_total.user_id == user, _total.span == Span.CLUB, _total.kind == Kind.COUNTED)
    query = query.where(_total.scope == only) if only else query
    return (await sql.scalars(query.order_by(_total.scope.startswith("p"), _total.last_at.desc()).limit(limit))).all()


async def games_played(sql: AsyncConnection, users: Collection[int]) -> dict[int, int]:
    """Anywhere, and against computers too. Those with none are left out."""
    theirs = _of(Span.EVERYWHERE, "", Kind.COUNTED, Kind.SOLO), _total.user_id.in_(users)
    rows = await sql.execute(select(_total.user_id, func.sum(_total.games)).where(*theirs).group_by(_total.user_id))
    return {row[0]: int(row[1]) for row in rows}


async def people_in(sql: AsyncConnection, club: str) -> list[Person]:
    """With their names and usernames alone."""
    ids = select(_total.user_id).where(_of(Span.CLUB, club, Kind.COUNTED, Kind.SOLO))
    rows = await sql.execute(select(people.c.id, people.c.name, people.c.username).where(people.c.id.in_(ids)))
    return [Person(id_, name, "", username=username) for id_, name, username in rows.all()]


async def stats(sql: AsyncConnection, player: Player, club: str | None, most_rivals: int) -> Stats:
    scope = _of(Span.CLUB if club else Span.EVERYWHERE, club or "", Kind.COUNTED)
    row = (await sql.execute(select(totals).where(scope, _total.user_id == player.user))).first()
    form = (
        Form(Count(player, row.durak, row.games, row.expected, row.epaulettes), row.streak, row.best) if row else None
    )
    rivalries = await friends.rivalries(sql, player.user, most_rivals, club=club, opponents_only=True)
    partner = await friends.best_partner(sql, player.user, club)
    return Stats(
        player, form, await _by_level(sql, player, club), rivalries, partner, await titles.count(sql, player.user, club)
    )


async def _by_level(sql: AsyncConnection, player: Player, club: str | None) -> dict[ComputerLevel, Count]:
    """No total knows the level, so this reads the person's own result rows."""
    mine, other = results.c, results.alias().c
    strength = case({level.value: rank for rank, level in enumerate(LEVELS)}, value=other.level)
    opposed = other.side.is_(None) | (other.side != mine.side)
    strongest = select(func.max(strength)).where(other.game_id == mine.game_id, opposed).scalar_subquery()
    played = select(strongest.label("strength"), mine.durak, mine.epaulettes)
    # The kind is written into the statement, or its index would not be used.
    played = played.where(mine.user_id == player.user, mine.kind == literal(Kind.SOLO.value, literal_execute=True))
    if club:
        played = played.where(under_any_name(mine.club, club))
    game = played.subquery().c
    sums = select(game.strength, func.sum(game.durak), func.count(), func.sum(game.epaulettes))
    rows = await sql.execute(sums.group_by(game.strength).order_by(game.strength))
    return {LEVELS[rank]: Count(player, durak, games, epaulettes=given) for rank, durak, games, given in rows}


def _of(span: Span, scope: str, *kinds: Kind) -> ColumnElement[bool]:
    return and_(_total.span == span, _total.scope == scope, _total.kind.in_(kinds))


async def _counts(sql: AsyncConnection, condition: ColumnElement[bool]) -> list[Count]:
    # An empty text is read as NULL, which costs nothing to decode.
    level: Any = func.nullif(_total.level, "")
    rows = await sql.execute(
        select(_total.user_id, people.c.name, level, _total.number, *(_total[name] for name in _SUMS))
        .outerjoin(people, people.c.id == _total.user_id)
        .where(condition)
    )
    return [
        Count(Player(user or None, name or "", level and Level(level), number), *sums)
        for user, name, level, number, *sums in rows.all()
    ]
