"""Leaving a table of one's own accord."""

from dataclasses import dataclass

from bot.service.access import Actor, table_for
from bot.service.finishing import finish_if_over
from bot.service.work import Work, use_case
from bot.storage import calls
from bot.tables import absence, lobby, play, votes
from bot.tables.refusal import Refusal
from bot.tables.snapshot import Snapshot
from bot.tables.stage import Stage
from bot.tables.view import TableView


@dataclass(frozen=True)
class Left:
    table: TableView


@dataclass(frozen=True)
class ConfirmationNeeded:
    table: TableView
    resigns: bool
    """If not, a stand-in finishes the seat."""


@use_case
async def leave(
    work: Work, table_id: str, by: Actor, *, confirmed_resigning: bool | None = None, lobby_only: bool = False
) -> Left | ConfirmationNeeded:
    """A game is left only once its player has confirmed what leaving now means."""
    table = await table_for(work, table_id, by)
    view = Snapshot(table).view(by.id)
    if lobby_only or table.stage is Stage.LOBBY:
        table.require(Stage.LOBBY)
        if view.me is None:
            raise Refusal("not-seated")
        if not table.is_seated(by.id):
            await calls.decline(work.tx, table.venue, by.id)
        lobby.remove(table, by.id, work.now)
        return Left(view)
    seat = play.own_seat(table, by.id)
    if (resigns := absence.leaving_resigns(table, seat)) != confirmed_resigning:
        return ConfirmationNeeded(view, resigns)
    absence.leave(table, seat, work.config.timing, work.now)
    if table.game.result is None:
        votes.recount(table, work.now)
    await finish_if_over(work, table)
    return Left(view)
