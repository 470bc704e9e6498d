"""A page takes a hand over from the chat, or gives it back. `model.play.live_table` has the rule."""

from bot.model import events
from bot.model.lobby.lobby import Lobby
from bot.model.outcomes import Outcome
from bot.model.play import live_table
from bot.model.play.game_table import GameTable
from bot.service.actor import Actor
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case


@use_case.register
async def renew(event: events.SeenAtPage, work: UnitOfWork, by: Actor) -> Outcome:
    if isinstance(table := await work.tx.table(event.table), Lobby | GameTable):
        work.save(live_table.renew(table, event.user, event.socket, event.at, work.now))
    return None


@use_case.register
async def release(event: events.LeftPage, work: UnitOfWork, by: Actor) -> Outcome:
    if isinstance(table := await work.tx.table(event.table), Lobby | GameTable):
        work.save(live_table.release(table, event.user, event.socket))
    return None
