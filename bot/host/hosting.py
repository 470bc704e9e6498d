"""The steps of a table's life that depend on more than the table itself."""

from dataclasses import dataclass

from bot.clock import HOUR
from bot.storage import archive
from bot.storage.archive import Finished, Kind
from bot.storage.transaction import Transaction
from bot.tables import clocks, lobby, play
from bot.tables.clocks import Timing
from bot.tables.options import Options
from bot.tables.people import Group, Person
from bot.tables.refusal import Refusal
from bot.tables.table import Presence, Seat, Stage, Table, group_venue

SERIES_GAP = 12 * HOUR
TABLES_A_PERSON = 10


@dataclass(frozen=True)
class Place:
    """A group, or one topic of a forum."""

    group: Group
    thread: int = 0

    @property
    def venue(self) -> str:
        return group_venue(self.group.id, self.thread)


@dataclass(frozen=True)
class Host:
    """Acts inside one transaction, at one instant."""

    tx: Transaction
    now: float
    timing: Timing

    async def save(self, table: Table, *, redraw: bool = True) -> None:
        if table.stage is Stage.PLAYING and table.game.result:
            table.stage, table.votes = Stage.FINISHED, {}
            await archive.add(self.tx.sql, table, self.now)
            kind = Kind.SOLO if table.solo else Kind.COUNTED
            table.counts = await archive.series_counts(self.tx.sql, table.series, kind)
        self.tx.save(table, clocks.due(table, self.timing), redraw=redraw)

    async def starting_options(self, place: Place) -> Options:
        if place.group.options:
            return place.group.options
        last = await archive.last_at(self.tx.sql, place.venue)
        return last.options if last else Options()

    def new_table(self, options: Options, place: Place | None, venue: str | None = None) -> Table:
        table = Table.new(place.venue if place else venue, options, self.now)
        if place:
            table.thread = place.thread
            follow(table, place.group)
        return table

    async def require_spare_table(self, user: int, besides: Table) -> None:
        tables = [table for table in await self.tx.tables_of(user) if table.id != besides.id]
        if sum(table.seats_now(user) or table.opener == user for table in tables) >= TABLES_A_PERSON:
            raise Refusal("too-many-tables", limit=TABLES_A_PERSON)

    async def seat(self, table: Table, person: Person, *, private_lobby: bool) -> None:
        """Seat someone the bot can write to, deal if that completes a rematch, and save."""
        await self.require_spare_table(person.id, besides=table)
        all_back = lobby.completes_rematch(table, person.id)
        seat = lobby.sit(table, person, self.now)
        seat.private_lobby = private_lobby
        person.reachable = True
        person.guest |= table.chat is not None
        if person != await self.tx.person(person.id):
            await self.tx.save_person(person)
        if all_back:
            await self.deal(table)
        else:
            await self.save(table)

    async def last_of_series(self, venue: str) -> Finished | None:
        """The venue's last game, if its series is still running."""
        last = await archive.last_at(self.tx.sql, venue)
        return last if last and self.now - last.finished_at < SERIES_GAP else None

    async def deal(self, table: Table) -> None:
        if last := await self.last_of_series(table.venue):
            play.deal(table, last.series, last.durak, self.now)
        else:
            play.deal(table, table.id, None, self.now)
        await self.save(table)
        for seat in table.seats:
            if seat.user:
                await self.bury(seat.user, play.BURIED, besides=table.id)

    async def rematch(self, game: Finished, place: Place | None) -> Table:
        """A lobby, not saved yet, that keeps the game's seats for its players."""
        table = self.new_table(game.options, place, game.venue)
        for seat in game.seats:
            if seat.level:
                table.seats.append(Seat(level=seat.level, number=seat.number))
            elif seat.user and seat.presence is not Presence.KICKED and (person := await self.tx.person(seat.user)):
                table.seats.append(lobby.seat_for(person, Presence.EXPECTED))
                table.seats[-1].private_lobby = place is None
        return table

    async def bury(self, user: int, depth: int, besides: str | None = None) -> None:
        """Note that something was written below a person's hands."""
        for table in await self.tx.tables_of(user):
            seat = table.seat_of(user)
            if seat and table.stage is Stage.PLAYING and table.id != besides and seat.buried < play.BURIED:
                seat.buried += depth
                await self.save(table, redraw=False)


def follow(table: Table, group: Group) -> None:
    table.chat, table.title, table.topic = group.id, group.title, group.topics.get(table.thread, "")
    table.language, table.picture = group.language, group.picture
