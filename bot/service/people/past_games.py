"""A chat's finished games, the telling of one, and its record.

The writer only checks who asks. The rest is looked up afterwards, with the names as they are by then.
"""

from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model import commands
from bot.model.commands import LATEST, RECORD_LINK, REPLAY_LINK, ShowGames, ShowTableGames
from bot.model.display import Display
from bot.model.outcomes import FixedText, GoToPrivateChat, Notice, Outcome, Report
from bot.model.past_games import GAMES_A_PAGE, GamesPage, Telling
from bot.model.phrase import Phrase
from bot.model.refusal import Refusal
from bot.model.results.bouts import bouts_of
from bot.model.seat import Player
from bot.model.snapshot import Snapshot
from bot.model.venue_id import GroupVenue
from bot.service.actor import NO_TABLE, Actor
from bot.service.pacing import Pacer
from bot.service.play.live_access import finished_game, own_group, visible_table
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import archive, past_games
from bot.storage.queries.people import read_group, read_people


@dataclass(frozen=True, repr=False)
class GameRecord:
    id: str
    finished_at: float
    players: list[Player]
    record: dict[str, Any]


@use_case.register
async def show_games(command: ShowGames, work: UnitOfWork, by: Actor) -> Outcome:
    """In a group they are the group's, so an anonymous admin may ask too."""
    return Report("games", user=0 if by.group else by.id, game=command.before)


@use_case.register
async def show_table_games(command: ShowTableGames, work: UnitOfWork, by: Actor) -> Outcome:
    """A guest is shown their own."""
    group = await own_group(work, await visible_table(work, command.table, by), by)
    return Report("games", user=by.id, game=command.before, group=group, asked_at=command.table)


@use_case.register
async def replay_typed(command: commands.ShowReplay, work: UnitOfWork, by: Actor) -> Outcome:
    """Of the game that they reply to. Failing that, a group chooses among its games, and a person means their last."""
    game = await _game_meant(work, by)
    if by.group:
        return FixedText("private-only", REPLAY_LINK + game) if game else Report("games", game=LATEST)
    return await tell(commands.TellGame(game), work, by) if game else Notice(Phrase("no-record"))


@use_case.register
async def tell(command: commands.TellGame | commands.TurnTelling, work: UnitOfWork, by: Actor) -> Outcome:
    """Each page asks again whether they may see it."""
    if not by.in_private:
        raise Refusal("stale-button")
    await finished_game(work, command.table, by)
    page = command.page if isinstance(command, commands.TurnTelling) else 0
    return Report("replay", user=by.id, game=command.table, page=page)


@use_case.register
async def record_typed(command: commands.ShowRecord, work: UnitOfWork, by: Actor) -> Outcome:
    game = await _game_meant(work, by)
    if by.group:
        return FixedText("private-only", RECORD_LINK + game if game else "record")
    return await send_record(commands.SendRecord(game), work, by) if game else Notice(Phrase("no-record"))


@use_case.register
async def send_record(command: commands.SendRecord, work: UnitOfWork, by: Actor) -> Outcome:
    """Only to those who played. A page cannot hand over a file, so it goes to their chat."""
    if (await finished_game(work, command.table, by)).seat_of(by.id) is None:
        raise Refusal("record-not-yours")
    report = Report("record", user=by.id, game=command.table)
    if by.caller.on_a_page and by.person.reachable:
        work.tx.add_report(by.id, report)
        return Notice(Phrase("record-sent"))
    return report if by.in_private else GoToPrivateChat(RECORD_LINK + command.table)


async def listed(sql: AsyncConnection, report: Report) -> GamesPage:
    """The group's games, or else those of whoever asked."""
    before, limit = None if report.game == LATEST else report.game, GAMES_A_PAGE + 1
    if report.group:
        games = await past_games.in_club(sql, GroupVenue(report.group), before, limit)
    else:
        games = await past_games.of_player(sql, report.user, before, limit)
    shown = ShowTableGames(report.asked_at, report.game) if report.asked_at else ShowGames(report.game)
    return GamesPage(games[:GAMES_A_PAGE], shown, has_earlier=len(games) > GAMES_A_PAGE)


async def telling(sql: AsyncConnection, report: Report, pacer: Pacer) -> Telling | None:
    if (game := await archive.game(sql, report.game)) is None:
        return None
    table, reader = game.as_table(), (await read_people(sql, [report.user])).get(report.user)
    if table.group and (group := await read_group(sql, table.group)):
        table = table.following_group(group)
    played = table.game
    assert played
    record = await pacer.call(lambda: played.record)
    view = await pacer.call(lambda: Snapshot(table).view(report.user))
    view = replace(view, display=Display(outline_suits=reader is not None and reader.outline_suits))
    return Telling(view, game.finished_at, await pacer.collect(bouts_of(record)), report.page)


async def record(sql: AsyncConnection, report: Report) -> GameRecord | None:
    """Of the game that the report names, or else of their last."""
    game = await (archive.game(sql, report.game) if report.game else archive.last_of(sql, report.user))
    return GameRecord(game.id, game.finished_at, [seat.player for seat in game.seats], game.record) if game else None


async def _game_meant(work: UnitOfWork, by: Actor) -> str | None:
    """In a group, people reply to any message of ours just to be heard, so only a result counts."""
    replied = by.caller.replied_table
    if by.group:
        return replied if replied and await archive.game(work.tx.sql, replied) else None
    if replied and replied != NO_TABLE:
        return replied
    return next((game.id for game in await past_games.of_player(work.tx.sql, by.id, None, 1)), None)
