"""Finding tables, and bringing them into view."""

from bot.clock import DAY
from bot.service.access import Actor, table_for
from bot.service.moves import own_seat
from bot.service.settings import starting_options
from bot.service.work import Work, use_case
from bot.storage import upkeep
from bot.storage.database import upsert
from bot.storage.schema import facts
from bot.tables import showing
from bot.tables.display import BOARD, Peek
from bot.tables.options import Options
from bot.tables.refusal import Refusal
from bot.tables.seat import Presence
from bot.tables.snapshot import Snapshot
from bot.tables.venue import GroupVenue
from bot.tables.view import TableView
from engine.view import View

FACT_LASTS = 7 * DAY


async def table_id_at(work: Work, venue: GroupVenue) -> str:
    for table in await work.tx.tables_at(venue):
        return table.id
    raise Refusal("no-table-here")


async def my_tables(work: Work, by: Actor) -> list[TableView]:
    return [Snapshot(table).view(by.id) for table in await work.tx.tables_of(by.id) if table.is_seated(by.id)]


async def rules_in_force(work: Work, venue: GroupVenue | None, by: Actor) -> tuple[Options, bool]:
    """At the venue, or else at the asker's latest table; and whether that is a solo game, which has no clock."""
    if venue:
        tables = await work.tx.tables_at(venue)
    else:
        tables = [table for table in await work.tx.tables_of(by.id) if table.is_seated(by.id)]
    if latest := max(tables, key=lambda table: table.since, default=None):
        return latest.options, latest.match is not None and latest.solo
    return await starting_options(work, venue) if venue else Options(), False


@use_case
async def repost_board(work: Work, table_id: str, by: Actor) -> None:
    showing.repost(await table_for(work, table_id, by), BOARD)


@use_case
async def repost_hand(work: Work, table_id: str, by: Actor) -> None:
    """Before the deal, their copy of the lobby."""
    table = await table_for(work, table_id, by)
    if table.seat_of(by.id) is None:
        raise Refusal("not-your-game")
    showing.repost(table, by.id)


@use_case
async def repost_all_hands(work: Work, by: Actor) -> int:
    reposted = 0
    for table in await work.tables_of(by.id):
        if (seat := table.seat_of(by.id)) and seat.presence not in (Presence.EXPECTED, Presence.KICKED):
            showing.repost(table, by.id)
            reposted += 1
    return reposted


@use_case
async def note_written(work: Work, user: int, message: int) -> None:
    """A message of their own now lies below a person's hands."""
    for table in await work.tables_of(user):
        if table.match:
            showing.change(table, user, last_written=message)


@use_case
async def peek(work: Work, table_id: str, tap: str | None, by: Actor) -> View:
    """Returns the asker's cards. Given a `tap` in the table's group, their hand is opened there too."""
    table, seat = await own_seat(work, table_id, by)
    if tap and by.is_inside(table):
        showing.change(table, by.id, peek=Peek(tap, work.now))
    return View.of(table.game, seat)


@use_case
async def stop_peeking(work: Work, table_id: str, by: Actor) -> None:
    table, _ = await own_seat(work, table_id, by)
    showing.change(table, by.id, peek=None)


@use_case
async def redraw(work: Work, table_id: str) -> None:
    if (table := await work.table(table_id)) and table.stage.open:
        table.redraws += 1


async def fact(work: Work, name: str) -> bool | None:
    """What a front end has learnt of its surroundings. It is forgotten after a week, in case they have changed."""
    return await upkeep.fact(work.tx.sql, name, learnt_after=work.date - FACT_LASTS)


@use_case
async def learn(work: Work, name: str, holds: bool) -> None:
    await work.tx.write(upsert(work.tx.sql, facts, {"name": name, "holds": holds, "learnt_at": work.date}))
