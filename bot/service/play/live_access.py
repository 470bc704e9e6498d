"""Which table a page is shown, and whether its person may see it."""

from dataclasses import replace
from typing import NamedTuple

from bot.clock import HOUR
from bot.model import commands
from bot.model.commands import SettingChanges
from bot.model.lobby.lobby import Lobby
from bot.model.offers import Offer
from bot.model.outcomes import GoToTable, Outcome, Question, RulesInFull, Standings
from bot.model.phrase import Phrase
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.results.closed_table import ClosedTable
from bot.model.seat import Presence
from bot.model.snapshot import Snapshot, games_before
from bot.model.table import Table
from bot.service.actor import Actor, Caller
from bot.service.people.membership import meet_person
from bot.service.permissions import is_blocked, served_group
from bot.service.play.finishing import series_so_far
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import archive, invites
from bot.storage.queries.archive import ArchivedGame

_RESULT_IS_NEWS_FOR = HOUR


class TableGone(Refusal):
    def __init__(self) -> None:
        super().__init__("socket-no-table")


class Arrival(NamedTuple):
    shown: Snapshot | None
    others: list[Snapshot]
    """The person's open tables, and the games that a lobby which is shown follows."""
    watches_from: int | None = None


async def actor_for(work: UnitOfWork, caller: Caller) -> Actor:
    by = Actor(caller, await meet_person(work, caller), caller.group)
    if await is_blocked(work, by.id):
        raise Refusal("socket-blocked")
    return by


async def latest_table(work: UnitOfWork, by: Actor) -> str | None:
    """For a page that names none."""
    now_on = (table for table in await work.tx.tables_of(by.id) if not table.plan)
    if tables := [table for table in now_on if _has_a_place(table, by.id)]:
        return max(tables, key=lambda table: table.dealt_at if isinstance(table, GameTable) else 0).id
    game = await archive.last_of(work.tx.sql, by.id)
    if game is None or work.date - game.finished_at > _RESULT_IS_NEWS_FOR:
        return None
    return next((game.id for seat in game.seats if seat.user == by.id and seat.presence is Presence.HERE), None)


async def arrive(work: UnitOfWork, table_id: str | None, by: Actor) -> Arrival:
    """At the table named, unless they do not play there and do at another of its venue."""
    others: list[Table] = [table for table in await work.tx.tables_of(by.id) if table.seat_of(by.id)]
    if table_id is None:
        return Arrival(None, list(map(Snapshot, others)))
    table = await _named(work, table_id, by)
    if not (table.stage.open and table.seat_of(by.id)):
        table = await _own_table_beside(work, table, by) or table
    watches_from = await require_may_see(work, table, by)
    others += [game for id_ in games_before(table) if (game := await work.tx.table(id_))]
    return Arrival(Snapshot(table), list(map(Snapshot, others)), watches_from)


@use_case.register
async def show_rules(command: commands.ShowTableRules, work: UnitOfWork, by: Actor) -> Outcome:
    table = await visible_table(work, command.table, by)
    return RulesInFull(table.options, Snapshot(table).view(by.id), SettingChanges())


@use_case.register
async def switch_table(command: commands.SwitchTable, work: UnitOfWork, by: Actor) -> Outcome:
    """To one of their own, or to the standings of a championship that they watch."""
    table = await work.tx.table(command.to)
    if table and not isinstance(table, GameTable) and table.cup:
        await require_may_see(work, table, by)
    elif table is None or not _has_a_place(table, by.id):
        raise Refusal("not-your-game")
    return GoToTable(table.id)


@use_case.register
async def show_standings(command: commands.ShowStandings, work: UnitOfWork, by: Actor) -> Outcome:
    if (cup := await _cup_of(work, await visible_table(work, command.table, by))) is None:
        raise Refusal("table-closed")
    return Standings(Snapshot(cup).view(by.id))


@use_case.register
async def watch(command: commands.AskWhichToWatch | commands.Watch, work: UnitOfWork, by: Actor) -> Outcome:
    """Another game at the table's venue."""
    venue = await work.venue((await visible_table(work, command.table, by)).venue)
    games = [game for game in venue.games if game.id != command.table]
    if venue.cup and venue.cup.id == command.table:
        games = [game for game in games if game.cup_round]
    games = [game for game in games if by.is_inside(game) or await _is_in_its_cup(work, game, by)]
    if isinstance(command, commands.Watch):
        games = [game for game in games if game.id == command.game]
    if not games:
        raise Refusal("socket-no-other-game")
    answers = tuple(
        Offer(commands.Watch(command.table, game.id), Phrase("private-table", number=game.number))
        for game in sorted(games, key=lambda game: game.number)
    )
    return GoToTable(games[0].id) if len(games) == 1 else Question(Phrase("socket-watch-which"), answers)


async def visible_table(work: UnitOfWork, table_id: str, by: Actor) -> Table:
    table = await _named(work, table_id, by)
    await require_may_see(work, table, by)
    return table


async def own_group(work: UnitOfWork, table: Table, by: Actor) -> int:
    """The table's group, whose count and games are for its members. 0 for a guest, or if it has none."""
    is_theirs = by.is_inside(table) or by.is_member(table.group)
    return (await served_group(work, table.group)).id if table.group and is_theirs else 0


async def finished_game(work: UnitOfWork, table_id: str, by: Actor) -> ClosedTable:
    """For someone who may look back at it. Only a game that was played to its end is in the archive."""
    if (game := await archive.game(work.tx.sql, table_id)) is None:
        raise Refusal("replay-not-over")
    table = await _as_shown(work, game, by)
    await require_may_see(work, table, by)
    return table


async def require_may_see(work: UnitOfWork, table: Table, by: Actor) -> int | None:
    """Returns the group, if it is as its member that they may. A player or an entrant may be only a guest there."""
    seat = table.seat_of(by.id)
    if seat and seat.presence is Presence.KICKED:
        raise Refusal("you-were-kicked")
    if seat or await _is_in_its_cup(work, table, by):
        return None
    if table.group is None or (isinstance(table, Lobby) and table.is_waiting_list):
        raise Refusal("not-your-game")
    if await invites.is_barred(work.tx.sql, table.venue, by.id):
        raise Refusal("socket-removed")
    if not by.is_inside(table) and not by.is_member(table.group):
        raise Refusal("socket-members-only")
    return table.group


async def _named(work: UnitOfWork, table_id: str, by: Actor) -> Table:
    """A finished game outlives its table's row, in the archive."""
    if table := await work.tx.table(table_id):
        return table
    if (game := await archive.game(work.tx.sql, table_id)) is None:
        raise TableGone
    finished = await _as_shown(work, game, by)
    return replace(finished, counts=await series_so_far(work, finished, game.series))


async def _as_shown(work: UnitOfWork, game: ArchivedGame, by: Actor) -> ClosedTable:
    table = game.as_table()
    if table.group and (group := await work.tx.group(table.group)):
        table = table.following_group(group)
    return table.following_person(by.person)


async def _own_table_beside(work: UnitOfWork, table: Table, by: Actor) -> Table | None:
    """A lobby, a game, or else, unless `table` is there to be watched, the standings."""
    venue = await work.venue(table.venue)
    tables: list[Table | None] = [*reversed(venue.tables if venue.announced_lobby else venue.games)]
    if not table.stage.open:
        tables += [venue.cup, await _cup_of(work, table)]
    return next((each for each in tables if each and _has_a_place(each, by.id)), None)


async def _cup_of(work: UnitOfWork, game: Table) -> Table | None:
    """An archived game does not name its championship, which is found if it is its venue's latest."""
    if not isinstance(game, Lobby) and game.cup_round:
        return await work.tx.table(game.cup_round.cup)
    if not (isinstance(game, ClosedTable) and game.game):
        return None
    ended = await invites.last_cancelled(work.tx.sql, game.venue)
    for table in ((await work.venue(game.venue)).cup, await work.tx.table(ended) if ended else None):
        cup = table.cup if isinstance(table, Lobby | ClosedTable) else None
        if cup and any(each.table == game.id for each in cup.games):
            return table
    return None


async def _is_in_its_cup(work: UnitOfWork, game: Table, by: Actor) -> bool:
    return (cup := await _cup_of(work, game)) is not None and _has_a_place(cup, by.id)


def _has_a_place(table: Table, user: int) -> bool:
    """A seat that they have not given up, or one that is kept for them in a rematch."""
    return (seat := table.seat_of(user)) is not None and not seat.presence.gone
