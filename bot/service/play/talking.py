"""Passing a player's line on to their table."""

from bot.model import commands
from bot.model.outcomes import Outcome
from bot.model.people import tidy
from bot.model.play import talk
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.view import LONGEST_REMARK
from bot.service.actor import Actor
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.wording.typed_moves import reads_as_a_move


@use_case.register
async def say(command: commands.Say | commands.SayAtMyTable, work: UnitOfWork, by: Actor) -> Outcome:
    """At the table named, or else at their only one."""
    text = tidy(command.text, 2 * LONGEST_REMARK)
    games = [table for table in await work.tx.tables_of(by.id) if isinstance(table, GameTable) and table.seat_of(by.id)]
    if reads_as_a_move(text):
        raise Refusal("typed-move" if any(game.is_seated(by.id) for game in games) else "typed-other")
    meant = [
        game for game in games if text and (isinstance(command, commands.SayAtMyTable) or game.id == command.table)
    ]
    seated = [game for game in meant if game.is_seated(by.id)]
    if all(game.solo for game in seated):
        raise Refusal("talk-not-seated" if meant and not seated else "typed-other")
    if len(seated) > 1:
        raise Refusal("talk-which-table")
    if by.person.mutes_talk:
        raise Refusal("talk-muted")
    seat = seated[0].index_of(by.id)
    assert seat is not None
    work.save(talk.say(seated[0], seat, text, work.now))
    return None
