"""A venue has one lobby and up to five games, which share a series and an invite link.

While games run, those who ask for the next one wait in a lobby that is not announced yet. It is shown, and they are
called, when someone opens it or a game ends.
"""

import secrets
from dataclasses import dataclass

from bot.clock import MINUTE
from bot.service.access import is_blocked, require_no_maintenance, served_group
from bot.service.history import SERIES_GAP, running_series
from bot.service.work import Work
from bot.storage import archive, calls, invites
from bot.storage.archive import Finished
from bot.tables import lifecycle, lobby, seat_plan, showing
from bot.tables.calls import CALLS_COUNT_FOR, may_call
from bot.tables.options import SLOWEST, Options
from bot.tables.people import Person, fingerprint
from bot.tables.refusal import Refusal
from bot.tables.seat import Presence, Seat
from bot.tables.seat_plan import GAMES_A_VENUE
from bot.tables.stage import Stage
from bot.tables.table import Table
from bot.tables.venue import GroupVenue, Venue
from engine.rules import MIN_PLAYERS
from engine.view import View

TOGETHER_WITHIN = 5 * MINUTE
"""Games that end this close to each other have one rematch."""
_LAST_CARDS = 12
"""With no more than this in play, a game has a minute or two to go."""
_STILL_IN = Presence.HERE, Presence.AWAY


@dataclass(frozen=True)
class OpenTables:
    """A venue's open tables."""

    lobby: Table | None
    games: list[Table]
    """Oldest first."""

    def game_of(self, user: int) -> Table | None:
        """The game that `user` has neither left nor gone out of."""
        for game in self.games:
            seat = game.seat_of(user)
            if seat and seat.presence in _STILL_IN and game.index_of(user) not in game.game.round.out:
                return game
        return None

    def keeps_out(self, user: int) -> bool:
        """A kick holds for as long as its lobby or game is open."""
        return any(fingerprint(user) in table.kicked for table in (self.lobby, *self.games) if table)

    @property
    def playing(self) -> set[int]:
        """Who will be called to the next lobby, and has no seat in it yet."""
        users = {seat.user for game in self.games for seat in game.seats if seat.user and seat.presence in _STILL_IN}
        return {user for user in users if not (self.lobby and self.lobby.seat_of(user))}


async def open_tables(work: Work, venue: Venue) -> OpenTables:
    tables = await work.tables_at(venue)
    games = sorted((table for table in tables if table.stage is Stage.PLAYING), key=lambda table: table.dealt_at)
    return OpenTables(next((table for table in tables if table.stage is Stage.LOBBY), None), games)


async def starting_options(work: Work, venue: Venue) -> Options:
    """The group's choice, or else the options of the venue's latest game."""
    group = await work.tx.group(venue.group) if isinstance(venue, GroupVenue) else None
    if group and group.options:
        return group.options
    if games := [table for table in await work.tx.tables_at(venue) if table.match]:
        return max(games, key=lambda table: table.dealt_at).options
    last = await archive.last_at(work.tx.sql, venue)
    return last.options if last else Options()


async def open_lobby(work: Work, venue: Venue | None, options: Options) -> Table:
    token = await invites.token_of(work.tx.sql, venue) if venue and await series_runs(work, venue) else None
    table = work.add(lifecycle.open_lobby(venue, options, work.now))
    if table.group:
        showing.follow_group(table, await served_group(work, table.group))
    if token:
        table.invite = token
    else:
        await replace_invite(work, table)
        await invites.lift_bars(work.tx, table.venue)
    return table


async def replace_invite(work: Work, table: Table) -> None:
    table.invite = secrets.token_hex(16)
    await invites.set_token(work.tx, table.venue, table.invite)


async def series_runs(work: Work, venue: Venue) -> bool:
    return bool(await work.tables_at(venue) or await running_series(work.tx.sql, venue, work.date))


async def with_new_settings(work: Work, game: Finished | Table) -> Options:
    """The game's options, with whatever its group has changed in its settings since that deal."""
    group = await work.tx.group(game.venue.group) if isinstance(game.venue, GroupVenue) else None
    if group is None or group.options is None:
        return game.options
    changed = (key for key, changed_at in group.changed_at.items() if changed_at > game.dealt_at)
    return game.options.with_changes({key: word for key in changed if (word := group.options.word(key))})


async def players_to_call(work: Work, here: OpenTables, game: Finished) -> tuple[list[Finished], list[Seat]]:
    """The games that ended together with `game` and have had no rematch yet, and their players to call:
    not those who left, were kicked, or are in another game.
    """
    called = {id_ for table in (here.lobby, *here.games) if table for id_ in table.follows}
    recent = [game, *await archive.recent_at(work.tx.sql, game.venue, GAMES_A_VENUE)]
    together = [
        each
        for each in {each.id: each for each in recent}.values()
        if abs(each.finished_at - game.finished_at) < TOGETHER_WITHIN
        and each.dealt_at <= game.finished_at
        and game.dealt_at <= each.finished_at
        and each.id not in called
    ]
    seats = [seat for each in together for seat in each.seats if seat.presence is Presence.HERE]
    free = {seat.user for seat in seats if seat.user and not here.game_of(seat.user) and not here.keeps_out(seat.user)}
    return together, [seat for seat in seats if seat.user in free or seat.player.level]


async def call_back(work: Work, table: Table, games: list[Finished], seats: list[Seat], caller: int | None) -> None:
    """Keep their seats in the lobby, and call them to it."""
    recently = any(work.date - game.finished_at < SERIES_GAP for game in games)
    lobby.announce(table, work.now)
    table.follows += tuple(game.id for game in games)
    for seat in seats:
        if seat.user and (person := await work.tx.person(seat.user)) and person.reachable:
            if not await is_blocked(work, seat.user):
                await _keep_seat(work, table, person, caller, call=recently or table.group is None)
        elif seat.player.level and len(games) == 1 and len(table.seats) < table.options.rules.max_players:
            lobby.add_computer(table, seat.player.level, work.now)


async def _keep_seat(work: Work, table: Table, person: Person, caller: int | None, *, call: bool) -> None:
    """Someone who may not be called again is not waited for either."""
    if call and person.id != caller and table.seat_of(person.id) is None:
        if not may_call(await calls.since(work.tx.sql, table.venue, person.id, work.now - CALLS_COUNT_FOR), caller):
            return
        await calls.add(work.tx, table.venue, person.id, caller, work.now)
    lobby.keep_seat(table, person, work.now, call=call)


async def after_a_game(work: Work, game: Table) -> None:
    """If people are waiting for the next game, or a rematch is gathering, this game's players are called to it."""
    for seat in game.seats:
        if seat.user and seat.presence is Presence.KICKED:
            await invites.bar(work.tx, game.venue, seat.user)
    waiting = await work.tx.lobby_at(game.venue)
    if waiting and (waiting.deals_itself if waiting.announced else waiting.seats):
        table, finished = work.load(waiting), await archive.game(work.tx.sql, game.id)
        here = await open_tables(work, game.venue)
        games, seats = await players_to_call(work, here, finished) if finished else ([], [])
        resigned = {user for each in games if (user := each.resigned)}
        table.awaits_others = False
        await call_back(work, table, games, [seat for seat in seats if seat.user not in resigned], None)


async def deal(work: Work, table: Table) -> list[Table]:
    """Seat everyone in the lobby at as many tables as it takes."""
    await require_no_maintenance(work)
    if table.group:
        await served_group(work, table.group)
    if len(table.seated) < MIN_PLAYERS:
        raise Refusal("too-few-players")
    running = (await open_tables(work, table.venue)).games
    last = await running_series(work.tx.sql, table.venue, work.date)
    earlier = await archive.recent_at(work.tx.sql, table.venue, GAMES_A_VENUE) if last else []
    earlier = [game for game in earlier if last and game.series == last.series]
    plan = seat_plan.plan(table.seated, table.options, [game.seats for game in earlier])
    if len(running) + len(plan) > GAMES_A_VENUE:
        raise Refusal("too-many-games", limit=GAMES_A_VENUE)
    table.series, table.dealt_at = running[0].series if running else last.series if last else table.id, work.date
    tables = [table, *(work.add(lifecycle.open_beside(table)) for _ in plan[1:])]
    for each, seats in zip(tables, plan, strict=True):
        users = {seat.user for seat in seats if seat.user}
        played = (game for game in earlier if not users.isdisjoint(seat.user for seat in game.seats))
        lifecycle.deal(each, seats, next((game.durak for game in played), None), work.now)
    number_games(running + tables)
    return tables


async def deal_if_all_are_back(work: Work, table: Table) -> bool:
    if table.stage is not Stage.LOBBY or not lobby.all_are_back(table):
        return False
    lobby.call_again_if_stale(table, work.now)
    if lobby.all_are_back(table) and table.group:
        table.awaits_others = any(map(_about_to_end, (await open_tables(work, table.venue)).games))
    if not lobby.all_are_back(table):
        return False
    try:
        await deal(work, table)
    except Refusal:  # Deal will say why.
        table.deals_itself = False
    return table.match is not None


def _about_to_end(game: Table) -> bool:
    view = View.of(game.game, None)
    moving = not game.solo and not game.all_away and game.options.pace != SLOWEST
    return moving and view.stock + sum(view.counts) <= _LAST_CARDS


def number_games(games: list[Table]) -> None:
    """A lone game needs no number. One that has a number keeps it."""
    for game in games if len(games) > 1 else []:
        game.number = game.number or min(set(range(1, len(games) + 1)) - {each.number for each in games})
