"""Calling the players of finished games back to a venue's lobby."""

from dataclasses import replace

from bot.clock import MINUTE
from bot.model.lobby import planned_lobby, seating
from bot.model.lobby.lobby import Lobby, LobbyEvent
from bot.model.lobby.seat_plan import GAMES_A_VENUE
from bot.model.results.closed_table import ClosedTable
from bot.model.seat import Presence, Seat
from bot.model.stage import LobbyState
from bot.model.venue import Venue
from bot.service.lobby import calling, cancelled_games
from bot.service.people.history import SERIES_GAP
from bot.service.unit_of_work import UnitOfWork
from bot.storage.queries import archive
from bot.storage.queries.archive import ArchivedGame

TOGETHER_WITHIN = 5 * MINUTE
"""Games that end this close to each other have one rematch."""


async def players_to_call(work: UnitOfWork, venue: Venue, game: ArchivedGame) -> tuple[list[ArchivedGame], list[Seat]]:
    """The games that ended together with `game` and have had no rematch yet, and their players to call:
    not those who left, were kicked, or are in another game.
    """
    recent = [game, *await archive.recent_at(work.tx.sql, game.venue, GAMES_A_VENUE)]
    together = [
        each
        for each in {each.id: each for each in recent}.values()
        if abs(each.finished_at - game.finished_at) < TOGETHER_WITHIN
        and (each.id == game.id or (each.dealt_at <= game.finished_at and game.dealt_at <= each.finished_at))
        and not venue.has_called_players_of(each.id)
    ]
    seats = [seat for each in together for seat in each.seats if seat.presence is Presence.HERE]
    free = {user for seat in seats if (user := seat.user) and not venue.game_of(user) and not venue.keeps_out(user)}
    return together, [seat for seat in seats if seat.user in free or seat.player.level]


async def call_back(
    work: UnitOfWork, lobby: Lobby, games: list[ArchivedGame], seats: list[Seat], caller: int | None
) -> Lobby:
    """Keep their seats in the lobby, and call them to it."""
    among_friends = lobby.group is None and any(seat.user == caller for game in games for seat in game.seats)
    call = among_friends or any(work.date - game.finished_at < SERIES_GAP for game in games)
    lobby = replace(seating.announce(lobby, work.now), follows=lobby.follows + tuple(game.id for game in games))
    for seat in seats:
        if seat.user:
            lobby = await calling.call(work, lobby, seat.user, caller, quietly=not call)
        elif seat.player.level and len(games) == 1 and len(lobby.seats) < lobby.options.rules.max_players:
            lobby = seating.add_computer(lobby, seat.player.level, work.now)
    return work.save(seating.unless_too_few(lobby))


async def after_a_game(work: UnitOfWork, closed: ClosedTable) -> None:
    """If people are waiting for the next game, or a rematch is gathering, this game's players are called to it."""
    lobby = await work.tx.lobby_at(closed.venue)
    if lobby and lobby.time_came:
        lobby = work.save(planned_lobby.call_those_kept_from(lobby, closed))
    if lobby is None or lobby.state is LobbyState.OPEN or not lobby.seats:
        return
    game = await archive.game(work.tx.sql, closed.id) or await cancelled_games.game(work, closed.id)
    games, seats = await players_to_call(work, await work.venue(closed.venue), game) if game else ([], [])
    resigned = {user for each in games if (user := each.resigned)}
    seats = [seat for seat in seats if seat.user not in resigned]
    await call_back(work, lobby.after(LobbyEvent.A_GAME_ENDED), games, seats, None)
