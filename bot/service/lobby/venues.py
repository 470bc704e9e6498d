"""What a venue gives each new lobby: its series, its invite link and its options."""

import secrets
from dataclasses import replace
from statistics import mode

from bot.model.lobby import seating
from bot.model.lobby.calls import REGULARS_PLAYED_WITHIN
from bot.model.lobby.dealing import new_table_id
from bot.model.lobby.lobby import Lobby
from bot.model.options import Options
from bot.model.play.game_table import GameTable
from bot.model.venue import Venue
from bot.model.venue_id import InlineVenue, PrivateVenue, VenueId, group_of
from bot.service.lobby import cancelled_games
from bot.service.people.history import running_series
from bot.service.permissions import served_group
from bot.service.unit_of_work import UnitOfWork
from bot.storage.queries import archive, invites, regulars
from bot.storage.queries.archive import ArchivedGame
from bot.storage.queries.people import read_people

TOKEN_LENGTH = 32


async def open_lobby(work: UnitOfWork, venue: VenueId | None, options: Options) -> Lobby:
    """It starts as a waiting list, and is not saved yet. Without a venue, it starts a private one."""
    token = await invites.token_of(work.tx.sql, venue) if venue and await series_runs(work, venue) else None
    id_ = new_table_id()
    lobby = Lobby(id=id_, venue=venue or PrivateVenue(id_), options=options, invite=token or "", since=work.now)
    if lobby.group:
        lobby = lobby.following_group(await served_group(work, lobby.group))
        played = await regulars.of(work.tx.sql, lobby.venue, work.date - REGULARS_PLAYED_WITHIN, 1)
        lobby = replace(lobby, has_regulars=bool(played))
    elif isinstance(venue, InlineVenue):
        lobby = replace(lobby, board=replace(lobby.board, language=await _language_at(work, venue)))
    if token is None:
        lobby = await with_new_invite(work, lobby)
        await invites.lift_bars(work.tx, lobby.venue)
    return lobby


async def lobby_or_waiting_list(work: UnitOfWork, venue: Venue) -> Lobby:
    if venue.lobby:
        return venue.lobby
    last = await latest_game(work, venue.id)
    return await open_lobby(work, venue.id, await with_new_settings(work, last) if last else Options())


async def latest_game(work: UnitOfWork, venue: VenueId) -> GameTable | ArchivedGame | None:
    games = (await work.venue(venue)).games
    return games[-1] if games else await archive.last_at(work.tx.sql, venue)


async def with_new_invite(work: UnitOfWork, lobby: Lobby) -> Lobby:
    lobby = replace(lobby, invite=secrets.token_hex(TOKEN_LENGTH // 2))
    await invites.set_token(work.tx, lobby.venue, lobby.invite)
    for other in await work.tx.tables_at(lobby.venue):
        if isinstance(other, Lobby) and other.id != lobby.id:
            work.save(replace(other, invite=lobby.invite))
    return lobby


async def unseat_from_later_weeks(work: UnitOfWork, venue: VenueId, user: int) -> None:
    """A private weekly game carries its seats over. In a group people join each week afresh."""
    for lobby in (await work.venue(venue)).plans if isinstance(venue, PrivateVenue) else ():
        if lobby.seat_of(user):
            work.save(seating.remove(lobby, user, work.now))


async def series_runs(work: UnitOfWork, venue: VenueId) -> bool:
    runs = await work.tx.tables_at(venue) or await running_series(work.tx.sql, venue, work.date)
    return bool(runs or await cancelled_games.last_at(work, venue))


async def starting_options(work: UnitOfWork, venue: VenueId) -> Options:
    """The group's choice, or else the options of the venue's latest game."""
    group = await work.tx.group(id_) if (id_ := group_of(venue)) else None
    if group and group.options:
        return group.options
    last = await latest_game(work, venue)
    return last.options if last else Options()


async def with_new_settings(work: UnitOfWork, game: ArchivedGame | GameTable) -> Options:
    """The game's options, with whatever its group has changed in its settings since that deal."""
    group = await work.tx.group(id_) if (id_ := group_of(game.venue)) else None
    if group is None or group.options is None:
        return game.options
    changed = (key for key, changed_at in group.changed_at.items() if changed_at > game.dealt_at)
    return game.options.with_changes({key: word for key in changed if (word := group.options.word(key))})


async def _language_at(work: UnitOfWork, venue: InlineVenue) -> str:
    """Such a chat has no settings, so it follows the players of its last game."""
    if isinstance(last := await latest_game(work, venue), GameTable):
        return last.board.language
    people = await read_people(work.tx.sql, [seat.user for seat in last.seats if seat.user] if last else [])
    return mode([people[user].language for user in sorted(people)] or [work.config.language])
