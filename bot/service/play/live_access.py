"""Opening the live table: which table a person is shown, whether they may see it, and that they are there."""

from collections.abc import Collection

from bot.model import commands, events
from bot.model.commands import SettingChanges
from bot.model.lobby.lobby import Lobby
from bot.model.offers import Offer
from bot.model.outcomes import GoToTable, Later, Outcome, Question, Replayed, RulesInFull
from bot.model.phrase import Phrase
from bot.model.play import live_table
from bot.model.play.game_table import GameTable
from bot.model.play.recorded_game import RecordedGame
from bot.model.refusal import Refusal
from bot.model.results.closed_table import ClosedTable
from bot.model.results.replay import steps_of
from bot.model.seat import Presence
from bot.model.snapshot import Snapshot
from bot.model.stage import Stage
from bot.model.table import Table
from bot.model.venue import Venue
from bot.service.actor import Actor, Caller
from bot.service.people.membership import meet_person
from bot.service.permissions import is_blocked
from bot.service.unit_of_work import Service, UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import admin, archive, invites, outbox
from engine.record import Record


class TableGone(Refusal):
    def __init__(self) -> None:
        super().__init__("socket-no-table")


async def visitor(work: UnitOfWork, caller: Caller) -> Actor:
    by = Actor(caller, await meet_person(work, caller), caller.group)
    if await is_blocked(work, by.id):
        raise Refusal("socket-blocked")
    return by


async def table_to_show(work: UnitOfWork, table_id: str | None, by: Actor) -> Snapshot:
    """The table named, or their own beside it, or with no name their latest."""
    table = await _named(work, table_id, by) if table_id else await _latest(work, by)
    if table.seat_of(by.id) is None:
        table = _own_table_at(await work.venue(table.venue), by) or table
    await _require_may_see(work, table, by)
    return Snapshot(table)


async def next_table(work: UnitOfWork, after: str, by: Actor) -> str | None:
    """The lobby or game where they now sit, at the venue of that table."""
    table = _own_table_at(await work.venue((await _named(work, after, by)).venue), by)
    return table.id if table else None


@use_case.register
async def note_page(
    event: events.PageShown | events.PageStillShown | events.PageHidden, work: UnitOfWork, by: Actor
) -> Outcome:
    table = await work.tx.table(event.table)
    if isinstance(table, Lobby | GameTable) and table.seat_of(event.user):
        match event:
            case events.PageShown():
                work.save(live_table.arrive(table, event.user, event.socket, work.now))
            case events.PageStillShown():
                work.save(live_table.stay(table, event.user, work.now))
            case events.PageHidden():
                work.save(live_table.leave(table, event.user, event.socket))
    return None


@use_case.register
async def show_rules(command: commands.ShowTableRules, work: UnitOfWork, by: Actor) -> Outcome:
    table = await _seen(work, command.table, by)
    return RulesInFull(table.options, Snapshot(table).view(by.id), SettingChanges())


@use_case.register
async def watch(command: commands.AskWhichToWatch | commands.Watch, work: UnitOfWork, by: Actor) -> Outcome:
    """Another game at the table's venue."""
    venue = await work.venue((await _seen(work, command.table, by)).venue)
    games = [game for game in venue.games if game.id != command.table and by.is_inside(game)]
    if isinstance(command, commands.Watch):
        games = [game for game in games if game.id == command.game]
    if not games:
        raise Refusal("socket-no-other-game")
    answers = tuple(
        Offer(commands.Watch(command.table, game.id), Phrase("private-table", number=game.number))
        for game in sorted(games, key=lambda game: game.number)
    )
    return GoToTable(games[0].id) if len(games) == 1 else Question(Phrase("socket-watch-which"), answers)


@use_case.register
async def replay(command: commands.AskForReplay, work: UnitOfWork, by: Actor) -> Outcome:
    table = await _seen(work, command.table, by)
    if not isinstance(table, ClosedTable) or table.stage is not Stage.FINISHED or (game := table.game) is None:
        raise Refusal("socket-not-over")

    async def step_through() -> Outcome:
        return Replayed(Snapshot(table).view(by.id), steps_of(game.record))

    return Later(step_through)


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


async def _seen(work: UnitOfWork, table_id: str, by: Actor) -> Table:
    table = await _named(work, table_id, by)
    await _require_may_see(work, table, by)
    return table


async def _named(work: UnitOfWork, table_id: str, by: Actor) -> Table:
    """A finished game outlives its table's row, in the archive."""
    if table := await work.tx.table(table_id):
        return table
    if (game := await archive.game(work.tx.sql, table_id)) is None:
        raise TableGone
    recorded = RecordedGame.of(Record.read(game.record))
    table = ClosedTable(
        id=game.id, venue=game.venue, options=game.options, seats=tuple(game.seats), stage=Stage.FINISHED, game=recorded
    )
    if table.group and (group := await work.tx.group(table.group)):
        table = table.following_group(group)
    return table.following_person(by.person)


async def _latest(work: UnitOfWork, by: Actor) -> Table:
    if tables := [table for table in await work.tx.tables_of(by.id) if table.is_seated(by.id)]:
        return max(tables, key=lambda table: table.dealt_at if isinstance(table, GameTable) else 0)
    if game := await archive.last_of(work.tx.sql, by.id):
        return await _named(work, game.id, by)
    raise TableGone


def _own_table_at(venue: Venue, by: Actor) -> Table | None:
    tables = venue.tables if venue.announced_lobby else venue.games
    return next((table for table in reversed(tables) if table.is_seated(by.id)), None)


async def _require_may_see(work: UnitOfWork, table: Table, by: Actor) -> None:
    if seat := table.seat_of(by.id):
        if seat.presence is Presence.KICKED:
            raise Refusal("you-were-kicked")
    elif table.group is None or (isinstance(table, Lobby) and table.is_waiting_list):
        raise Refusal("not-your-game")
    elif await invites.is_barred(work.tx.sql, table.venue, by.id):
        raise Refusal("socket-removed")
    elif not by.is_inside(table) and not by.is_member(table.group):
        raise Refusal("socket-members-only")
