"""Opening a table, sitting down at one, and dealing."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.clock import MINUTE
from bot.service.access import Actor, lobby_for, require_served_person, served_group, table_for
from bot.service.history import running_series
from bot.service.lobbies import change_options
from bot.service.settings import starting_options
from bot.service.work import Work, use_case
from bot.storage import archive
from bot.storage.archive import Finished
from bot.tables import lifecycle, lobby, showing
from bot.tables.display import BOARD
from bot.tables.options import Options
from bot.tables.people import MemberStatus, Person
from bot.tables.refusal import Refusal
from bot.tables.seat import Presence, Seat
from bot.tables.stage import Stage
from bot.tables.table import Table
from bot.tables.venue import GroupVenue, Venue, group_of
from engine.players import Level

TABLES_A_PERSON = 10
LOBBY_YIELDS_AFTER = 10 * MINUTE


class Joined(Enum):
    SEATED = auto()
    DEALT = auto()
    RESUMED = auto()
    """They had this seat already, and it is brought back into view."""


@dataclass(frozen=True)
class NotReachable:
    """Hands are dealt in private, so they must first write to the bot, which following this invitation does."""

    invite: str


@use_case
async def open_in_group(work: Work, venue: GroupVenue, rules: Mapping[str, str], by: Actor) -> None:
    """Open a lobby, or bring the venue's table into view. A lobby that has stood idle gives way."""
    if table := await work.table_at(venue):
        in_lobby = table.stage is Stage.LOBBY
        if not in_lobby or work.now - table.since < LOBBY_YIELDS_AFTER:
            if rules and not in_lobby:
                raise Refusal("rules-of-a-running-game")
            if rules and table.opener and not by.manages(table):
                raise Refusal("rules-of-anothers-lobby")
            _choose_rules(work, table, rules)
            showing.repost(table, BOARD)
            return
        lifecycle.expire(table)
    table = await _open(work, venue, await starting_options(work, venue))
    _choose_rules(work, table, rules)
    if by.sender and by.sender.reachable:
        await _seat(work, table, by.sender, follows_lobby=False)
    elif by.sender:
        await _require_spare_table(work, by.id, table)
        table.opener = by.id


@use_case
async def open_in_private(work: Work, rules: Mapping[str, str], by: Actor) -> None:
    """If nobody has come to their last private lobby yet, it serves again."""
    require_served_person(work, by.person)
    for table in await work.tables_of(by.id):
        if table.group is None and table.stage is Stage.LOBBY and table.users == {by.id}:
            showing.repost(table, by.id)
            break
    else:
        table = await _open(work, None, Options())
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
    table = await _open(work, None, Options())
    lobby.add_computer(table, level, work.now)
    await _seat(work, table, by.person, follows_lobby=False)
    await _deal(work, table)
    return Joined.DEALT


@use_case
async def join(work: Work, table_id: str, by: Actor) -> Joined | NotReachable:
    return await _join(work, await table_for(work, table_id, by), by)


@use_case
async def follow_invite(work: Work, invite: str, by: Actor) -> None:
    id_ = invite[: lifecycle.ID_LENGTH]
    table = await work.table(id_) if id_.isalnum() else None
    if table is None or not table.stage.open or not secrets.compare_digest(invite.encode(), table.invite.encode()):
        raise Refusal("dead-link")
    if table.is_seated(by.id):
        showing.repost(table, by.id)
    else:
        await _join(work, table, by)


@use_case
async def play_again(work: Work, game_id: str, by: Actor) -> Joined | NotReachable:
    game = await archive.game(work.tx.sql, game_id)
    if game is None:
        raise Refusal("stale-button")
    played = any(seat.user == by.id and seat.presence is not Presence.KICKED for seat in game.seats)
    if not played and (by.group is None or by.group != group_of(game.venue)):
        raise Refusal("not-your-game")
    table = await work.table_at(game.venue)
    if table and table.stage is Stage.PLAYING:
        raise Refusal("next-game-running")
    return await _join(work, table or await _open_rematch(work, game), by)


@use_case
async def deal(work: Work, table_id: str, by: Actor) -> None:
    table = await lobby_for(work, table_id, by)
    if not table.is_seated(by.id):
        raise Refusal("sit-down-first")
    if table.group:
        await served_group(work, table.group)
    await _deal(work, table)


async def _open(work: Work, venue: Venue | None, options: Options) -> Table:
    table = work.add(lifecycle.open_lobby(venue, options, work.now))
    if table.group:
        showing.follow_group(table, await served_group(work, table.group))
    return table


async def _open_rematch(work: Work, game: Finished) -> Table:
    """A lobby that keeps the game's seats for its players."""
    table = await _open(work, game.venue, game.options)
    for seat in game.seats:
        if seat.player.level:
            table.seats.append(Seat(seat.player))
        elif seat.user and seat.presence is not Presence.KICKED and (person := await work.tx.person(seat.user)):
            table.seats.append(Seat(seat.player, Presence.EXPECTED))
            showing.follow_person(table, person)
            showing.change(table, person.id, follows_lobby=table.group is None)
    return table


def _choose_rules(work: Work, table: Table, rules: Mapping[str, str]) -> None:
    if rules:
        change_options(work, table, rules)


async def _join(work: Work, table: Table, by: Actor) -> Joined | NotReachable:
    if table.is_seated(by.id):
        raise Refusal("already-seated")
    lobby.require_room(table)
    await _admit(work, table, by)
    if not by.in_private and not by.person.reachable:
        lobby.note_member(table, by.id)
        return NotReachable(table.invite)
    all_back = lobby.completes_rematch(table, by.id)
    await _seat(work, table, by.person, follows_lobby=by.in_private)
    if all_back:
        await _deal(work, table)
    return Joined.DEALT if all_back else Joined.SEATED


async def _admit(work: Work, table: Table, by: Actor) -> None:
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
    unverified = status is MemberStatus.HIDDEN and not inside and by.id not in table.known_members
    if members_only and (status is MemberStatus.OUTSIDER or unverified):
        raise Refusal("members-only")


async def _seat(work: Work, table: Table, person: Person, *, follows_lobby: bool) -> None:
    await _require_spare_table(work, person.id, table)
    lobby.sit(table, person.id, person.name, work.now)
    showing.follow_person(table, person)
    showing.change(table, person.id, follows_lobby=follows_lobby)
    await work.tx.save_person(replace(person, reachable=True, guest=person.guest or table.group is not None))


async def _require_spare_table(work: Work, user: int, besides: Table) -> None:
    others = [table for table in await work.tables_of(user) if table.id != besides.id and table.stage.open]
    if sum(table.is_seated(user) or table.opener == user for table in others) >= TABLES_A_PERSON:
        raise Refusal("too-many-tables", limit=TABLES_A_PERSON)


async def _deal(work: Work, table: Table) -> None:
    last = await running_series(work.tx.sql, table.venue, work.date)
    lifecycle.deal(table, last.series if last else table.id, last.durak if last else None, work.now)
