"""Which table a command or a shared button means."""

from collections.abc import Iterable

from bot.service import venues
from bot.service.access import Actor
from bot.service.work import Work
from bot.tables.options import Options
from bot.tables.people import Person, meant_by
from bot.tables.refusal import Refusal
from bot.tables.seat import Player
from bot.tables.snapshot import Snapshot
from bot.tables.table import Table
from bot.tables.venue import GroupVenue
from bot.tables.view import TableView


async def tables_meant(
    work: Work, venue: GroupVenue | None, by: Actor, *, waiting_too: bool = False
) -> list[TableView]:
    """The asker's own, and at a venue where they have none, all that are there. Nobody manages a waiting list."""
    found = await work.tx.tables_at(venue) if venue else await work.tx.tables_of(by.id)
    user = by.id if by.sender else 0
    tables = [table for table in found if table.announced or (waiting_too and table.seat_of(user))]
    mine = [table for table in tables if table.is_seated(user) or (table.match is None and table.seat_of(user))]
    return [Snapshot(table).view(user) for table in sorted(mine or (tables if venue else []), key=_order)]


async def rules_in_force(work: Work, venue: GroupVenue | None, by: Actor) -> tuple[Options, TableView | None]:
    """With the table that they are from: the asker's latest, and one with other people if there is any."""
    tables = await tables_meant(work, venue, by)
    if tables := [table for table in tables if not table.solo] or tables:
        return tables[-1].options, tables[-1]
    return await venues.starting_options(work, venue) if venue else Options(), None


async def person_named(work: Work, venue: GroupVenue | None, whom: int | str, by: Actor) -> Person | None:
    """Among everyone at the tables that a command could mean."""
    players = {player for table in await tables_meant(work, venue, by) for player in table.players}
    return meant_by(whom, await people_of(work, players))


async def people_of(work: Work, players: Iterable[Player]) -> list[Person]:
    return [await work.tx.person(each.user) or Person(each.user, each.name, "") for each in players if each.user]


async def my_game_beside(work: Work, table_id: str, by: Actor) -> str:
    """The asker's game at the venue of this table."""
    games = await work.tx.tables_at(table.venue) if (table := await work.tx.table(table_id)) else []
    if mine := [game for game in games if game.match and game.seat_of(by.id)]:
        return max(mine, key=_order).id
    raise Refusal("not-your-game")


def _order(table: Table) -> tuple[bool, float, int]:
    """Games as they were dealt, and then lobbies."""
    return table.match is None, table.dealt_at or table.since, table.number
