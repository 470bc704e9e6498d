"""Opening the live table: which table a person is shown, whether they may see it, and that they are there."""

from collections.abc import Collection, Mapping

from bot.i18n import language_for
from bot.service.access import Actor, is_blocked
from bot.service.work import Service, Work, use_case
from bot.storage import admin, archive, invites, outbox
from bot.tables import live_table, showing
from bot.tables.match import Match
from bot.tables.people import MemberStatus, Person
from bot.tables.refusal import Refusal
from bot.tables.replay import Step, steps_of
from bot.tables.seat import Presence
from bot.tables.snapshot import Snapshot
from bot.tables.stage import Stage
from bot.tables.table import Table
from bot.tables.venue import Venue
from bot.tables.view import TableView


class TableGone(Refusal):
    def __init__(self) -> None:
        super().__init__("socket-no-table")


async def visitor(
    work: Work,
    user: int,
    language_code: str | None,
    group: int | None,
    statuses: Mapping[tuple[int, int], MemberStatus],
) -> Actor:
    """Nothing is stored about them. A watcher acts from the `group` that they were let in by."""
    if await is_blocked(work, user):
        raise Refusal("socket-blocked")
    person = await work.tx.person(user) or Person(user, "", language_for(language_code, work.config.language))
    return Actor(person, group, in_private=group is None and person.reachable, statuses=statuses)


@use_case
async def enter(work: Work, table_id: str | None, socket: str | None, by: Actor) -> Snapshot:
    """The table named, or their own beside it, or with no name their latest. A `socket` has it in view."""
    table = await _named(work, table_id, by) if table_id else await _latest(work, by)
    if table.seat_of(by.id) is None:
        table = await _own_table_at(work, table.venue, by) or table
    await _require_may_see(work, table, by)
    if table.stage.open and table.seat_of(by.id):
        if socket:
            live_table.arrive(work.load(table), by.id, socket, work.now)
        else:  # It may have been in view when it lost its last socket.
            live_table.leave(work.load(table), by.id, None)
    return Snapshot(table)


@use_case
async def arrive(work: Work, table_id: str, user: int, socket: str) -> None:
    if table := await _seated_at(work, table_id, user):
        live_table.arrive(table, user, socket, work.now)


@use_case
async def stay(work: Work, table_id: str, user: int) -> None:
    if table := await _seated_at(work, table_id, user):
        live_table.stay(table, user, work.now)


@use_case
async def leave(work: Work, table_id: str, user: int, socket: str) -> None:
    if table := await _seated_at(work, table_id, user):
        live_table.leave(table, user, socket)


async def seen(work: Work, table_id: str, by: Actor) -> TableView:
    table = await _named(work, table_id, by)
    await _require_may_see(work, table, by)
    return Snapshot(table).view(by.id)


async def next_table(work: Work, after: str, by: Actor) -> str | None:
    """The lobby or game where they now sit, at the venue of that table."""
    table = await _own_table_at(work, (await _named(work, after, by)).venue, by)
    return table.id if table else None


async def games_beside(work: Work, table_id: str, by: Actor) -> list[TableView]:
    """The other games at its venue, as an onlooker sees them."""
    tables = await work.tx.tables_at((await seen(work, table_id, by)).venue)
    games = [table for table in tables if table.match and table.id != table_id and by.is_inside(table)]
    return [Snapshot(table).view(None) for table in sorted(games, key=lambda table: table.number)]


async def replay(work: Work, table_id: str, by: Actor) -> tuple[TableView, list[Step]]:
    table = await _named(work, table_id, by)
    await _require_may_see(work, table, by)
    if table.stage is not Stage.FINISHED or table.match is None:
        raise Refusal("socket-not-over")
    return Snapshot(table).view(by.id), steps_of(table.match.replayed)


async def versions(service: Service, ids: Collection[str]) -> dict[str, int]:
    async with service.writer.database.reading() as sql:
        return await outbox.versions(sql, list(ids))


async def read(service: Service, ids: Collection[str]) -> list[Snapshot]:
    """Those that still have a row, and can be read."""
    async with service.writer.database.reading() as sql:
        states = await outbox.states(sql, list(ids))
    return [Snapshot(table) for id_, state in states.items() if (table := service.writer.cache.load(id_, state))]


async def shut_out(service: Service) -> dict[int, Refusal]:
    """Those whose pages are to be closed, by user."""
    async with service.writer.database.reading() as sql:
        blocked, erasing = await admin.blocked_or_erasing(sql)
    refusals = dict.fromkeys(blocked - service.config.owners, Refusal("socket-blocked"))
    return refusals | dict.fromkeys(erasing, Refusal("socket-erased"))


async def _named(work: Work, table_id: str, by: Actor) -> Table:
    """It is shared, so not to be changed. A finished game outlives its table's row, in the archive."""
    if table := await work.tx.table(table_id):
        return table
    if (game := await archive.game(work.tx.sql, table_id)) is None:
        raise TableGone
    table = Table(game.id, game.venue, game.options, "", 0.0, Stage.FINISHED, game.seats, match=Match(game.record))
    if table.group and (group := await work.tx.group(table.group)):
        showing.follow_group(table, group)
    showing.follow_person(table, by.person)
    return table


async def _latest(work: Work, by: Actor) -> Table:
    if tables := [table for table in await work.tx.tables_of(by.id) if table.is_seated(by.id)]:
        return max(tables, key=lambda table: (table.match is not None, table.dealt_at))
    if game := await archive.last_of(work.tx.sql, by.id):
        return await _named(work, game.id, by)
    raise TableGone


async def _own_table_at(work: Work, venue: Venue, by: Actor) -> Table | None:
    tables = [table for table in await work.tx.tables_at(venue) if table.announced and table.is_seated(by.id)]
    return max(tables, key=lambda table: (table.match is None, table.dealt_at), default=None)


async def _require_may_see(work: Work, table: Table, by: Actor) -> None:
    if seat := table.seat_of(by.id):
        if seat.presence is Presence.KICKED:
            raise Refusal("you-were-kicked")
    elif table.group is None or not table.announced:
        raise Refusal("not-your-game")
    elif await invites.is_barred(work.tx.sql, table.venue, by.id):
        raise Refusal("socket-removed")
    elif not by.is_inside(table) and not by.is_member(table.group):
        raise Refusal("socket-members-only")


async def _seated_at(work: Work, table_id: str, user: int) -> Table | None:
    table = await work.table(table_id)
    return table if table and table.stage.open and table.seat_of(user) else None
