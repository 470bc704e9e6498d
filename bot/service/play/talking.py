"""Passing a player's line on to their table."""

from bot.model import commands
from bot.model.lobby.lobby import Lobby
from bot.model.outcomes import Outcome
from bot.model.people import tidy
from bot.model.play import correspondence, talk
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.results.closed_table import ClosedTable
from bot.model.snapshot import Snapshot
from bot.model.view import LONGEST_REMARK
from bot.service.actor import Actor
from bot.service.lobby import setting_times
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries.talk import tables_still_talking
from bot.wording.typed_moves import is_only_a_move


@use_case.register
async def say(command: commands.Say | commands.SayAtMyTable, work: UnitOfWork, by: Actor) -> Outcome:
    """At the table named or replied to, or else at their only one. Or it answers the question for their zone."""
    text = tidy(command.text, 2 * LONGEST_REMARK)
    named = command.table if isinstance(command, commands.Say) else by.caller.replied_table
    meant = await _tables_meant(work, by.id, named)
    seated = [table for table in meant if table.is_seated(by.id)]
    zone = command.zone if isinstance(command, commands.SayAtMyTable) else ""
    is_talk = (seated and not zone) or (named and meant) or by.caller.on_a_page
    if not is_talk and await setting_times.is_asked_for_zone(work, by):
        return await setting_times.answer_zone(commands.AnswerZone(zone), work, by)
    if any(is_only_a_move(text, Snapshot(table).view(by.id)) for table in seated):
        raise Refusal("typed-move")
    if not meant and any(named in (None, lobby.id) for lobby in await _lobbies_of(work, by.id)):
        raise Refusal("talk-not-dealt")
    if not seated:
        raise Refusal("talk-not-seated" if meant else "typed-other" if named is None else "talk-table-gone")
    if all(table.solo for table in seated):
        raise Refusal("typed-other")
    if not text:
        raise Refusal("talk-not-text")
    if len(seated) > 1:
        raise Refusal("talk-which-table")
    if by.person.mutes_talk:
        raise Refusal("talk-muted")
    seat = seated[0].index_of(by.id)
    assert seat is not None
    table = work.save(talk.say(seated[0], seat, text, work.now))
    if isinstance(table, GameTable):
        work.save(correspondence.announce_talk(table, seat, work.config.timing, work.now))
    return None


async def _tables_meant(work: UnitOfWork, user: int, named: str | None) -> list[GameTable | ClosedTable]:
    """Until a rematch is dealt, its lobby stands for the game that it follows."""
    tables = [*await work.tx.tables_of(user), *await tables_still_talking(work.tx, {user})]
    if named is None and (lobbies := {table.venue for table in tables if isinstance(table, Lobby)}):
        # Someone who has sat down elsewhere is no longer talking to their last game.
        tables = [table for table in tables if table.stage.open or lobbies == {table.venue}]
    followed = [id_ for table in tables if table.id == named and isinstance(table, Lobby) for id_ in table.follows]
    games = [table for table in tables if not isinstance(table, Lobby) and table.seat_of(user)]
    return [game for game in games if named in (None, game.id) or game.id in followed]


async def _lobbies_of(work: UnitOfWork, user: int) -> list[Lobby]:
    return [table for table in await work.tx.tables_of(user) if isinstance(table, Lobby)]
