"""Kicking a player and cancelling a game, and who may do so.

Before the deal: whoever opened the lobby, and admins. After it: an admin who is not playing, or the players by vote.
"""

from dataclasses import dataclass

from bot.clock import HOUR
from bot.service.access import Actor, table_for
from bot.service.work import Work, use_case
from bot.tables import lifecycle, lobby, play, votes
from bot.tables.people import MemberStatus
from bot.tables.refusal import Refusal
from bot.tables.seat import Presence
from bot.tables.snapshot import Snapshot
from bot.tables.stage import Stage
from bot.tables.table import Table
from bot.tables.view import TableView

ANYONE_MAY_CANCEL_AFTER = HOUR


@dataclass(frozen=True)
class VoteCounted:
    votes: int
    needed: int


@dataclass(frozen=True)
class Kicked:
    user: int
    table: TableView
    """As the kicked player saw it just before."""


@dataclass(frozen=True)
class KickWhom:
    table: TableView
    seats: list[int]


@use_case
async def kick(work: Work, table_id: str, whom: int | str, by: Actor) -> Kicked | VoteCounted | KickWhom:
    """`whom` is a user id, or what was typed of a name."""
    table = await table_for(work, table_id, by)
    _require_say(table, by)
    if isinstance(whom, int):
        index = table.index_of(whom)
    else:
        candidates = _kickable(table, by)
        named = [index for index in candidates if _is_called(table.seats[index].player.name, whom)]
        if len(named) != 1:
            return KickWhom(Snapshot(table).view(None), candidates)
        [index] = named
    if index is None or (user := table.seats[index].user) is None:
        raise Refusal("cannot-kick")
    kicked = Kicked(user, Snapshot(table).view(user))
    if table.stage is Stage.LOBBY:
        lobby.remove(table, user, work.now)
        return kicked
    if table.seats[index].presence is Presence.KICKED or index in table.game.round.out:
        raise Refusal("cannot-kick")
    return _vote_or_decide(work, table, index, by) or kicked


@use_case
async def cancel(work: Work, table_id: str, by: Actor) -> VoteCounted | None:
    """None once the table is closed."""
    table = await table_for(work, table_id, by)
    no_clock = table.stage is Stage.PLAYING and (table.all_away or table.solo)
    if not no_clock or work.now - table.since < ANYONE_MAY_CANCEL_AFTER:
        _require_say(table, by)
        if table.stage is Stage.PLAYING:
            return _vote_or_decide(work, table, None, by)
    lifecycle.cancel(table)
    return None


def _require_say(table: Table, by: Actor) -> None:
    """Refuse whoever may neither decide nor vote."""
    if table.stage is Stage.LOBBY:
        if not by.manages(table):
            raise Refusal("not-your-lobby")
    elif _is_dealt_in(table, by):
        play.own_seat(table, by.id)
    else:
        table.require(Stage.PLAYING)
        if not by.is_admin(table.group):
            raise Refusal("players-decide")
        if by.sender is None and table.group:  # It might be a losing player, behind the group's name.
            statuses = [by.status(table.group, seat.user) for seat in table.seats if seat.user]
            if MemberStatus.ANONYMOUS_ADMIN in statuses:
                raise Refusal("anonymous-may-be-playing")


def _vote_or_decide(work: Work, table: Table, against: int | None, by: Actor) -> VoteCounted | None:
    """None if it is carried."""
    if _is_dealt_in(table, by) and (cast := votes.cast(table, against, by.id, work.now)) < votes.needed(table):
        return VoteCounted(cast, votes.needed(table))
    votes.carry(table, against, work.now)
    return None


def _is_dealt_in(table: Table, by: Actor) -> bool:
    return by.sender is not None and table.seat_of(by.id) is not None


def _kickable(table: Table, by: Actor) -> list[int]:
    asker = by.sender and by.id
    others = [i for i, seat in enumerate(table.seats) if seat.user not in (None, asker)]
    if candidates := [index for index in others if table.seats[index].presence is not Presence.KICKED]:
        return candidates
    raise Refusal("nobody-to-kick")


def _is_called(name: str, typed: str) -> bool:
    return bool(typed) and typed.lower() in (name.lower(), name.lower().split(" ")[0])
