"""Passing a player's line on to their table."""

from typing import NamedTuple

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


class _Meant(NamedTuple):
    """Of the speaker's tables: the one that they named or replied to, or else all."""

    named: bool
    games: list[GameTable | ClosedTable]
    seated: list[GameTable | ClosedTable]
    """The games that they have not left."""
    a_lobby: bool


@use_case.register
async def say(command: commands.Say, work: UnitOfWork, by: Actor) -> Outcome:
    _pass_on(work, command.text, await _tables_meant(work, by.id, command.table), by)
    return None


@use_case.register
async def say_at_my_table(command: commands.SayAtMyTable, work: UnitOfWork, by: Actor) -> Outcome:
    """Private text is also how the question for a time zone is answered."""
    meant = await _tables_meant(work, by.id, by.caller.replied_table)
    is_talk = (meant.seated and not command.zone) or (meant.named and meant.games)
    if not is_talk and await setting_times.is_asked_for_zone(work, by):
        return await setting_times.answer_zone(commands.AnswerZone(command.zone), work, by)
    _pass_on(work, command.text, meant, by)
    return None


def _pass_on(work: UnitOfWork, line: str, meant: _Meant, by: Actor) -> None:
    text = tidy(line, 2 * LONGEST_REMARK)
    if any(is_only_a_move(text, Snapshot(table).view(by.id)) for table in meant.seated):
        raise Refusal("typed-move")
    if not meant.games:
        raise Refusal("talk-not-dealt" if meant.a_lobby else "talk-table-gone" if meant.named else "typed-other")
    if not meant.seated:
        raise Refusal("talk-not-seated")
    if all(table.solo for table in meant.seated):
        raise Refusal("typed-other")
    if not text:
        raise Refusal("talk-not-text")
    if len(meant.seated) > 1:
        raise Refusal("talk-which-table")
    if by.person.mutes_talk:
        raise Refusal("talk-muted")
    [table] = meant.seated
    seat = table.index_of(by.id)
    assert seat is not None
    table = work.save(talk.say(table, seat, text, work.now))
    if isinstance(table, GameTable):
        work.save(correspondence.announce_talk(table, seat, work.config.timing, work.now))


async def _tables_meant(work: UnitOfWork, user: int, named: str | None) -> _Meant:
    """Until a rematch is dealt, its lobby stands for the game that it follows. So does a championship."""
    tables = [*await work.tx.tables_of(user), *await tables_still_talking(work.tx, {user})]
    lobbies = [table for table in tables if isinstance(table, Lobby) and named in (None, table.id)]
    games = [table for table in tables if not isinstance(table, Lobby) and table.seat_of(user)]
    if named is None:  # Someone who has sat down elsewhere is no longer talking to their last game.
        games = [game for game in games if game.stage.open or all(lobby.venue == game.venue for lobby in lobbies)]
    else:
        meant = {named, *(id_ for lobby in lobbies for id_ in lobby.follows)}
        games = [game for game in games if game.id in meant or (game.cup_round and game.cup_round.cup == named)]
    return _Meant(named is not None, games, [game for game in games if game.is_seated(user)], bool(lobbies))
