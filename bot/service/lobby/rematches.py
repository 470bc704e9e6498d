"""Calling the players of finished games back to a venue's lobby."""

from dataclasses import replace

from bot.clock import MINUTE
from bot.model.lobby import planned_lobby, seating, sides
from bot.model.lobby.lineup import SIDE_CHOICES, SideChoice
from bot.model.lobby.lobby import Lobby, LobbyEvent
from bot.model.lobby.seat_plan import GAMES_A_VENUE
from bot.model.results.closed_table import ClosedTable
from bot.model.seat import Player, Presence, Seat
from bot.model.stage import LobbyState
from bot.model.venue import Venue
from bot.service.lobby import calling, cancelled_games
from bot.service.people.history import SERIES_GAP
from bot.service.unit_of_work import UnitOfWork
from bot.storage.queries import archive
from bot.storage.queries.archive import ArchivedGame

TOGETHER_WITHIN = 5 * MINUTE
"""Games that end this close to each other have one rematch, unless one of them is a partner game."""


async def players_to_call(work: UnitOfWork, venue: Venue, game: ArchivedGame) -> tuple[list[ArchivedGame], list[Seat]]:
    """The games that ended together with `game` and have had no rematch yet, and their players to call:
    not those who left, were kicked, or are in another game or a championship.
    """
    recent = [game, *await archive.recent_at(work.tx.sql, game.venue, GAMES_A_VENUE)]
    together = [
        each
        for each in {each.id: each for each in recent}.values()
        if abs(each.finished_at - game.finished_at) < TOGETHER_WITHIN
        and (each.id == game.id or _may_mix(each, game))
        and not venue.has_called_players_of(each.id)
    ]
    seats = [seat for each in together for seat in each.seats if seat.presence is Presence.HERE]
    free = {user for seat in seats if (user := seat.user) and not venue.busy_at(user) and not venue.keeps_out(user)}
    return together, [seat for seat in seats if seat.user in free or seat.player.level]


async def call_back(
    work: UnitOfWork, lobby: Lobby, games: list[ArchivedGame], seats: list[Seat], caller: int | None
) -> Lobby:
    """Keep their seats in the lobby, and call them to it."""
    among_friends = lobby.group is None and any(seat.user == caller for game in games for seat in game.seats)
    call = among_friends or any(work.date - game.finished_at < SERIES_GAP for game in games)
    lobby = replace(seating.announce(lobby, work.now), follows=lobby.follows + tuple(game.id for game in games))
    partners = games[0] if games and games[0].options.rules.teams else None
    if partners:  # If those who were waiting leave too few seats, the losers give theirs up.
        seats = sorted(seats, key=lambda seat: (not seat.user, seat.player in partners.losers))
    room = min(lobby.options.rules.max_players, len(partners.seats)) if partners else lobby.table_size
    for seat in seats:
        if seat.user:
            lobby = await calling.call(work, lobby, seat.user, caller, quietly=not call)
        elif seat.player.level and len(games) == 1 and len(lobby.seats) < room:
            lobby = seating.add_computer(lobby, seat.player.level, work.now, seat.player.number)
    return work.save(seating.unless_too_few(sides.as_in(lobby, partners.seats) if partners else lobby))


def is_for_another_table(lobby: Lobby, game: ArchivedGame) -> bool:
    """Whether it is the rematch of other games, with whose players those of `game` are not to be mixed."""
    return bool(lobby.follows) and (lobby.options.rules.teams or game.options.rules.teams)


def side_in(game: ArchivedGame, user: int) -> SideChoice | None:
    had = sides.had(Player(user), game.seats, game.options.rules)
    return None if had is None else next(choice for choice, side in SIDE_CHOICES.items() if side == had)


async def after_a_game(work: UnitOfWork, closed: ClosedTable) -> None:
    """If people are waiting for the next game, or a rematch is gathering, this game's players are called to it."""
    lobby = await work.tx.lobby_at(closed.venue)
    if lobby and lobby.time_came:
        lobby = work.save(planned_lobby.call_those_kept_from(lobby, closed))
    if lobby is None or lobby.state is LobbyState.OPEN or not lobby.seats:
        return
    game = await archive.game(work.tx.sql, closed.id) or await cancelled_games.game(work, closed.id)
    if game and is_for_another_table(lobby, game):
        game = None
    games, seats = await players_to_call(work, await work.venue(closed.venue), game) if game else ([], [])
    resigned = {user for each in games if (user := each.resigned)}
    seats = [seat for seat in seats if seat.user not in resigned]
    await call_back(work, lobby.after(LobbyEvent.A_GAME_ENDED), games, seats, None)


def _may_mix(one: ArchivedGame, other: ArchivedGame) -> bool:
    overlapped = one.dealt_at <= other.finished_at and other.dealt_at <= one.finished_at
    return overlapped and not any(game.options.rules.teams or game.options.rounds for game in (one, other))
