"""Bringing tables into view."""

from bot.service import venues
from bot.service.access import Actor
from bot.service.moves import own_seat
from bot.service.work import Work, use_case
from bot.tables import showing
from bot.tables.display import BOARD, Peek
from bot.tables.refusal import Refusal
from bot.tables.seat import Presence
from bot.tables.venue import GroupVenue
from engine.view import View


@use_case
async def repost_board(work: Work, venue: GroupVenue, by: Actor) -> None:
    """The games' board, or the lobby if there is no game or the asker is in it."""
    here = await venues.open_tables(work, venue)
    lobby = [here.lobby] if here.lobby and here.lobby.announced else []
    in_lobby = lobby and by.sender and lobby[0].is_seated(by.id)
    if not (tables := lobby if in_lobby else here.games or lobby):
        raise Refusal("no-table-here")
    for table in tables:
        showing.repost(table, BOARD)


@use_case
async def repost_hand(work: Work, table_id: str, by: Actor) -> None:
    table, _ = await own_seat(work, table_id, by)
    showing.repost(table, by.id)


@use_case
async def repost_hands(work: Work, venue: GroupVenue | None, by: Actor) -> int:
    """At one venue or at all of them, and before the deal their copy of the lobby. Returns how many."""
    reposted = 0
    for table in await work.tables_of(by.id):
        if (seat := table.seat_of(by.id)) and seat.presence is not Presence.KICKED and venue in (None, table.venue):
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
