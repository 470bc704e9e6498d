"""Moving a championship on: when one of its games ends, when its breather does, and when it has waited long enough."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model.cup import standings
from bot.model.cup.championship import BREATHER
from bot.model.lobby import cup_lobby, roll_call
from bot.model.lobby.lobby import Lobby
from bot.model.play import votes
from bot.model.refusal import Refusal
from bot.model.results.closed_table import ClosedTable
from bot.model.seat import Seat
from bot.service.lobby import cancelled_games, dealing, rematches
from bot.service.unit_of_work import UnitOfWork
from bot.storage.queries import titles


async def after_a_game(work: UnitOfWork, closed: ClosedTable) -> None:
    assert closed.cup_round
    if isinstance(lobby := await work.tx.table(closed.cup_round.cup), Lobby):  # Or its group has been blocked.
        work.save(cup_lobby.after_a_game(lobby, closed, work.config.timing, work.now))


async def move_on(work: UnitOfWork, lobby: Lobby) -> None:
    """`execute` brings it here after every change."""
    if any(votes.tally(lobby, None, vote.voters).passes for vote in lobby.votes):  # Others have left since.
        lobby = work.save(cup_lobby.cut_short(lobby))
    if cup_lobby.is_over(lobby, work.now):
        await _end(work, lobby, lobby.seats)
    elif cup_lobby.is_ready(lobby, work.now):
        try:
            await dealing.deal(work, lobby)
        except Refusal as refusal:  # Maintenance ends, so the wait for that has no limit.
            since = work.now if refusal.key == "maintenance" else lobby.since
            work.save(replace(lobby, deals_at=work.now + BREATHER, since=since))
    elif roll_call.is_over(lobby, work.now):
        work.save(replace(lobby, deals_at=None))  # It goes on as soon as enough of them answer their calls.


async def stop_waiting(work: UnitOfWork, lobby: Lobby) -> None:
    """Nothing has happened for a long while. Games end by their own clocks, unless their rows were set aside."""
    assert lobby.cup
    if not lobby.cup.running:
        await _end(work, lobby, lobby.seated)
        return
    for game in lobby.cup.running:
        if await work.tx.table(game.table) is None:
            lobby = cup_lobby.after_a_lost_game(lobby, game.table, work.config.timing, work.now)
    work.save(replace(lobby, since=work.now))


async def _end(work: UnitOfWork, lobby: Lobby, stayed: Sequence[Seat]) -> None:
    closed = cup_lobby.ended(lobby, stayed)
    assert closed.cup
    winners = (closed.cup.entrants[number].user for number in standings.champions(closed.cup))
    await titles.add(work.tx, closed.id, closed.venue, [user for user in winners if user])
    await cancelled_games.keep(work, closed)
    await rematches.after_a_game(work, closed)
