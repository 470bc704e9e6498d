"""Kicking a player and cancelling a game, and who may do so.

Before the deal: whoever opened the lobby, and admins. After it: an admin who is not playing, or the players by vote.
"""

from dataclasses import dataclass

from bot.clock import HOUR, MINUTE
from bot.service.access import Actor, table_for
from bot.service.finding import people_of
from bot.service.finishing import finish_if_over
from bot.service.work import Work, use_case
from bot.storage import invites
from bot.tables import lobby, play, votes
from bot.tables.people import MemberStatus, fingerprint, meant_by
from bot.tables.refusal import Refusal
from bot.tables.snapshot import Snapshot
from bot.tables.stage import Stage
from bot.tables.table import Table
from bot.tables.view import TableView

ANYONE_MAY_CANCEL_AFTER = HOUR
QUESTION_LASTS = 5 * MINUTE


@dataclass(frozen=True)
class VoteCounted:
    table: TableView
    votes: int
    needed: int


@dataclass(frozen=True)
class Kicked:
    user: int
    table: TableView
    """As the kicked player saw it just before."""
    announced: bool = False
    """It ends a vote that was called in the asker's chat, so the table tells of it there."""


@dataclass(frozen=True)
class KickWhom:
    table: TableView
    seats: list[int]
    asked_at: int


@dataclass(frozen=True)
class Cancelled:
    table: TableView
    announced: bool


@dataclass(frozen=True)
class WouldEndGame:
    table: TableView


@use_case
async def kick(work: Work, table_id: str, whom: int | str, by: Actor) -> Kicked | VoteCounted | KickWhom:
    """`whom` is a user id, or what was typed. Unless that means exactly one person at the table, they are asked."""
    table = await table_for(work, table_id, by)
    _require_say(table, by)
    if isinstance(whom, int):
        return await _kick(work, table, whom, by)
    if person := meant_by(whom, await people_of(work, (seat.player for seat in table.seats))):
        return await _kick(work, table, person.id, by)
    return KickWhom(Snapshot(table).view(None), _kickable(table, by), int(work.now))


@use_case
async def kick_chosen(
    work: Work, table_id: str, user: int, asked_in: Stage, asked_at: int, by: Actor
) -> Kicked | VoteCounted:
    """The answer to `KickWhom`."""
    table = await table_for(work, table_id, by)
    if table.stage is not asked_in or work.now - asked_at > QUESTION_LASTS:
        raise Refusal("old-question")
    _require_say(table, by)
    return await _kick(work, table, user, by)


@use_case
async def cancel(work: Work, table_id: str, by: Actor, *, confirmed: bool) -> Cancelled | VoteCounted | WouldEndGame:
    """A lobby is closed and a vote is counted at once, but a game is ended only if that is `confirmed`."""
    table = await table_for(work, table_id, by)
    view = Snapshot(table).view(None)
    no_clock = table.stage is Stage.PLAYING and (table.all_away or table.solo)
    if not no_clock or work.now - table.since < ANYONE_MAY_CANCEL_AFTER:
        _require_say(table, by)
        if not table.solo and (counted := _vote(work, table, None, by)):
            return counted
    if table.stage is Stage.PLAYING and not confirmed:
        return WouldEndGame(view)
    announced = _called_here(table, None, by)
    votes.carry(table, None, work.now)
    await finish_if_over(work, table)
    return Cancelled(view, announced)


async def _kick(work: Work, table: Table, user: int, by: Actor) -> Kicked | VoteCounted:
    if by.sender and user == by.id:
        raise Refusal("cannot-kick-yourself")
    index = table.index_of(user)
    if index is None or not votes.can_be_kicked(table, index):
        raise Refusal("cannot-kick")
    if counted := _vote(work, table, index, by):
        return counted
    kicked = Kicked(user, Snapshot(table).view(user), _called_here(table, index, by))
    if table.stage is Stage.LOBBY:
        table.kicked += (fingerprint(user),)
        lobby.remove(table, user, work.now)
    else:
        votes.carry(table, index, work.now)
    await invites.bar(work.tx, table.venue, user)
    await finish_if_over(work, table)
    return kicked


def _require_say(table: Table, by: Actor) -> None:
    """Refuse whoever may neither decide nor vote."""
    if table.stage is Stage.LOBBY:
        if not by.manages(table):
            raise Refusal("not-your-lobby")
    elif _is_dealt_in(table, by):
        play.own_seat(table, by.id)
    else:
        table.require(Stage.PLAYING)
        if not by.is_admin(table.group) or (by.sender and fingerprint(by.id) in table.erased):
            raise Refusal("players-decide")
        if by.sender is None and table.group:  # It might be a losing player, behind the group's name.
            statuses = [by.status(table.group, seat.user) for seat in table.seats if seat.user]
            if MemberStatus.ANONYMOUS_ADMIN in statuses or table.erased:
                raise Refusal("anonymous-may-be-playing")


def _vote(work: Work, table: Table, against: int | None, by: Actor) -> VoteCounted | None:
    """None, with nothing changed, if their word decides it."""
    if table.stage is Stage.LOBBY or not _is_dealt_in(table, by):
        return None
    if votes.count_with(table, against, by.id) >= (needed := votes.needed(table)):
        return None
    cast = votes.cast(table, against, by.id, work.now, in_private=by.in_private)
    return VoteCounted(Snapshot(table).view(None), cast, needed)


def _called_here(table: Table, against: int | None, by: Actor) -> bool:
    here = table.index_of(by.id) if by.in_private else None
    return any(vote.against == against and vote.called_by == here for vote in table.votes)


def _is_dealt_in(table: Table, by: Actor) -> bool:
    return by.sender is not None and table.seat_of(by.id) is not None


def _kickable(table: Table, by: Actor) -> list[int]:
    asker = by.sender and by.id
    candidates = [i for i, seat in enumerate(table.seats) if seat.user != asker and votes.can_be_kicked(table, i)]
    if not candidates:
        raise Refusal("nobody-to-kick")
    if table.stage is Stage.PLAYING and _is_dealt_in(table, by):
        votes.count_with(table, candidates[0], by.id)  # Nobody is offered if no vote could pass.
    return candidates
