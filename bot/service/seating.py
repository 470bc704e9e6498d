"""Opening a table, sitting down at one, asking for the next game, and dealing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.clock import MINUTE
from bot.service import venues
from bot.service.access import Actor, lobby_for, require_no_maintenance, require_served_person, served_group, table_for
from bot.service.lobbies import change_options
from bot.service.venues import OpenTables
from bot.service.work import Work, use_case
from bot.storage import archive, calls, invites
from bot.storage.archive import Finished
from bot.tables import lifecycle, lobby, showing
from bot.tables.display import BOARD
from bot.tables.options import Options
from bot.tables.people import MemberStatus, Person
from bot.tables.refusal import Refusal
from bot.tables.seat import Presence
from bot.tables.seat_plan import GAMES_A_VENUE
from bot.tables.snapshot import Snapshot
from bot.tables.stage import Stage
from bot.tables.table import Table
from bot.tables.venue import GroupVenue, Venue, group_of
from bot.tables.view import TableView
from engine.players import Level

TABLES_A_PERSON = 10
LOBBY_YIELDS_AFTER = 10 * MINUTE


class Joined(Enum):
    SEATED = auto()
    DEALT = auto()
    WAITING = auto()
    """For the next game, to which they will be called."""
    RESUMED = auto()
    """They had this seat already, and it is brought back into view."""


@dataclass(frozen=True)
class NotReachable:
    """Hands are dealt in private, so they must first write to the bot, which following this invitation does."""

    invite: str


@dataclass(frozen=True)
class NextGameOffered:
    venue: Venue
    title: str


@use_case
async def open_in_group(work: Work, venue: GroupVenue, rules: Mapping[str, str], by: Actor) -> None:
    """Open a lobby, or bring into view the open one or the sender's game. A lobby that has stood idle gives way."""
    here = await venues.open_tables(work, venue)
    table = here.lobby
    if by.sender and here.game_of(by.id):
        if rules:
            raise Refusal("rules-of-a-running-game")
        for game in here.games:
            showing.repost(game, BOARD)
        return
    if table and table.announced:
        idle = work.now - table.since
        if idle < (lobby.STILL_WAITING_FOR if table.follows or here.games else LOBBY_YIELDS_AFTER):
            _require_not_kicked(here, by)
            if idle >= LOBBY_YIELDS_AFTER and by.sender:  # People were called to it, so it only changes hands.
                table.opener = by.id
            if rules and table.opener and not by.manages(table):
                raise Refusal("rules-of-anothers-lobby")
            _choose_rules(work, table, rules)
            showing.repost(table, BOARD)
            return
        lifecycle.expire(table)
        table = None
    _require_not_kicked(here, by)
    table = table or await venues.open_lobby(work, venue, await venues.starting_options(work, venue))
    lobby.announce(table, work.now)
    _choose_rules(work, table, rules)
    if by.sender:
        await _require_spare_table(work, by.id, table)
        table.opener = by.id
        if not by.sender.reachable:
            lobby.note_member(table, by.id)
        elif not table.is_seated(by.id):
            _require_room(table, here, by)
            await _seat(work, table, by.sender, follows_lobby=False)


@use_case
async def open_in_private(work: Work, rules: Mapping[str, str], by: Actor) -> None:
    """If nobody has come to their last private lobby yet, it serves again."""
    require_served_person(work, by.person)
    for table in await work.tables_of(by.id):
        if table.group is None and table.stage is Stage.LOBBY and table.announced and table.users == {by.id}:
            showing.repost(table, by.id)
            break
    else:
        table = await venues.open_lobby(work, None, Options())
        await _seat(work, table, by.person, follows_lobby=True)
    _choose_rules(work, table, rules)


@use_case
async def play_computer(work: Work, level: Level, by: Actor) -> Joined:
    require_served_person(work, by.person)
    for table in await work.tables_of(by.id):
        opponents = [seat.player.level for seat in table.seats if seat.user != by.id]
        if table.group is None and table.stage is Stage.PLAYING and opponents == [level]:
            showing.repost(table, by.id)
            return Joined.RESUMED
    table = await venues.open_lobby(work, None, Options())
    lobby.add_computer(table, level, work.now)
    await _seat(work, table, by.person, follows_lobby=False)
    await venues.deal(work, table)
    return Joined.DEALT


@use_case
async def join(work: Work, where: str | GroupVenue, by: Actor) -> Joined | NotReachable:
    """At a venue, or at that of the table with this id: in its lobby, or else for its next game."""
    venue = (await table_for(work, where, by)).venue if isinstance(where, str) else where
    here = await venues.open_tables(work, venue)
    if not here.lobby and not here.games:
        raise Refusal("table-closed" if isinstance(where, str) else "no-table-here")
    return await _join(work, await _lobby_or_waiting_list(work, venue, here), here, by)


@use_case
async def follow_invite(
    work: Work, token: str, by: Actor, *, accepted: bool = False
) -> Joined | NotReachable | NextGameOffered:
    """With no lobby open, the next game is offered first, and joined once they have `accepted`."""
    venue = await invites.venue_of(work.tx.sql, token) if token.isalnum() else None
    if venue is None or not await venues.series_runs(work, venue):
        raise Refusal("dead-link")
    here = await venues.open_tables(work, venue)
    tables = [*here.games, *([here.lobby] if here.lobby else [])]
    if mine := here.game_of(by.id) or (here.lobby if here.lobby and here.lobby.is_seated(by.id) else None):
        showing.repost(mine, by.id)
        return Joined.RESUMED
    _require_not_kicked(here, by)
    pressed_join = any(by.id in table.known_members for table in tables)
    if not pressed_join:
        await _require_not_barred(work, venue, by)
    if not (accepted or pressed_join or (here.lobby and here.lobby.announced)):
        group = await served_group(work, id_) if (id_ := group_of(venue)) else None
        return NextGameOffered(venue, group.title if group else "")
    if not tables and (last := await archive.last_at(work.tx.sql, venue)):
        return await _rematch(work, last, here, by)
    return await _join(work, await _lobby_or_waiting_list(work, venue, here), here, by)


@use_case
async def finish_joining(work: Work, by: Actor) -> Joined | NotReachable | None:
    """Someone who pressed Join in a group has now started the bot, though their app dropped the link's token."""
    asked = [table for table in await work.tables_of(by.id) if by.id in table.known_members]
    if not asked:
        return None
    venue = max(asked, key=lambda table: table.since).venue
    here = await venues.open_tables(work, venue)
    return await _join(work, await _lobby_or_waiting_list(work, venue, here), here, by)


@use_case
async def play_again(work: Work, game_id: str, by: Actor) -> Joined | NotReachable:
    game = await archive.game(work.tx.sql, game_id)
    if game is None:
        raise Refusal("stale-button")
    played = any(seat.user == by.id and seat.presence is not Presence.KICKED for seat in game.seats)
    if not played and (by.group is None or by.group != group_of(game.venue)):
        raise Refusal("not-your-game")
    await require_no_maintenance(work)  # A rematch deals itself, and would only stall.
    here = await venues.open_tables(work, game.venue)
    if here.game_of(by.id):
        raise Refusal("next-game-running")
    recent = await archive.recent_at(work.tx.sql, game.venue, GAMES_A_VENUE)
    theirs = (each for each in recent if any(seat.user == by.id for seat in each.seats))
    latest = next(theirs, game if played or not recent else recent[0])  # The button may be on an old result.
    return await _rematch(work, latest, here, by)


@use_case
async def deal(work: Work, table_id: str, by: Actor) -> dict[int, TableView]:
    """Returns those who were called and had not come, each with the lobby as they saw it."""
    table = await lobby_for(work, table_id, by)
    if not table.is_seated(by.id):
        raise Refusal("sit-down-first")
    missing = (seat.user for seat in table.seats if seat.user and seat.presence is Presence.EXPECTED)
    views = {user: Snapshot(table.copy()).view(user) for user in missing}
    await venues.deal(work, table)
    return {user: view for user, view in views.items() if view.display.follows_lobby}


@use_case
async def replace_invite(work: Work, table_id: str, by: Actor) -> None:
    table = await lobby_for(work, table_id, by)
    if not by.manages(table):
        raise Refusal("not-your-lobby")
    await venues.replace_invite(work, table)


async def _rematch(work: Work, game: Finished, here: OpenTables, by: Actor) -> Joined | NotReachable:
    _require_not_kicked(here, by)
    games, seats = await venues.players_to_call(work, here, game)
    if here.games and not any(seat.user not in (None, by.id) for seat in seats):  # The others are playing again.
        return await _join(work, await _lobby_or_waiting_list(work, game.venue, here), here, by)
    table = here.lobby or await venues.open_lobby(work, game.venue, await venues.with_new_settings(work, game))
    if not by.is_inside(table):
        await _require_not_barred(work, game.venue, by)
    await venues.call_back(work, table, games, seats, by.id)
    return Joined.SEATED if games and table.is_seated(by.id) else await _join(work, table, here, by)


def _choose_rules(work: Work, table: Table, rules: Mapping[str, str]) -> None:
    if rules:
        change_options(work, table, rules)


async def _lobby_or_waiting_list(work: Work, venue: Venue, here: OpenTables) -> Table:
    if here.lobby:
        return here.lobby
    last = here.games[-1] if here.games else await archive.last_at(work.tx.sql, venue)
    options = await venues.with_new_settings(work, last) if last else Options()
    table = await venues.open_lobby(work, venue, options)
    table.announced = False
    return table


async def _join(work: Work, table: Table, here: OpenTables, by: Actor) -> Joined | NotReachable:
    if table.is_seated(by.id):
        raise Refusal("already-seated" if table.announced else "already-waiting")
    if here.game_of(by.id):
        raise Refusal("already-playing")
    _require_not_kicked(here, by)
    _require_room(table, here, by)
    await _admit(work, table, here, by)
    if not by.in_private and not by.person.reachable:
        lobby.note_member(table, by.id)
        return NotReachable(table.invite)
    for game in here.games:
        game.known_members = tuple(other for other in game.known_members if other != by.id)
    await _seat(work, table, by.person, follows_lobby=by.in_private and table.announced)
    if not table.announced:
        return Joined.WAITING
    return Joined.DEALT if await venues.deal_if_all_are_back(work, table) else Joined.SEATED


def _require_room(table: Table, here: OpenTables, by: Actor) -> None:
    """Seats are kept for those who are playing."""
    lobby.require_room(table, by.id, kept=len(here.playing - {by.id}))


async def _admit(work: Work, table: Table, here: OpenTables, by: Actor) -> None:
    known = any(by.id in each.known_members for each in (table, *here.games))
    if not (known or by.is_inside(table) or table.seat_of(by.id)):
        await _require_not_barred(work, table.venue, by)
    if table.group is None:
        require_served_person(work, by.person)
        return
    members_only, inside = (await served_group(work, table.group)).members_only, by.is_inside(table)
    if inside and not members_only:
        return
    # Anyone can press the buttons of a public group, so being inside counts only if their status is hidden.
    status = by.status(table.group, by.id)
    if status is MemberStatus.BANNED:
        raise Refusal("banned")
    if members_only and (
        status is MemberStatus.OUTSIDER or (status is MemberStatus.HIDDEN and not inside and not known)
    ):
        raise Refusal("members-only")


def _require_not_kicked(here: OpenTables, by: Actor) -> None:
    if by.sender and here.keeps_out(by.id):
        raise Refusal("kick-still-holds")


async def _require_not_barred(work: Work, venue: Venue, by: Actor) -> None:
    """For the rest of the series, someone who was kicked is seated only as a member of the group."""
    if await invites.is_barred(work.tx.sql, venue, by.id) and not by.is_member(group_of(venue)):
        raise Refusal("kicked-from-here")


async def _seat(work: Work, table: Table, person: Person, *, follows_lobby: bool) -> None:
    await _require_spare_table(work, person.id, table)
    lobby.sit(table, person, work.now)
    showing.change(table, person.id, follows_lobby=follows_lobby)
    await invites.lift_bar(work.tx, table.venue, person.id)
    await calls.accept(work.tx, table.venue, person.id)
    await work.tx.save_person(replace(person, reachable=True, guest=person.guest or table.group is not None))


async def _require_spare_table(work: Work, user: int, besides: Table) -> None:
    others = [table for table in await work.tables_of(user) if table.id != besides.id and table.stage.open]
    if sum(table.is_seated(user) or table.opener == user for table in others) >= TABLES_A_PERSON:
        raise Refusal("too-many-tables", limit=TABLES_A_PERSON)
