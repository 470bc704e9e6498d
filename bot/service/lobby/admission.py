"""Who may sit down in a lobby."""

from dataclasses import replace

from bot.model.lobby import seating
from bot.model.lobby.lobby import Lobby
from bot.model.people import MemberStatus, Person
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.seat import Player
from bot.model.venue import Venue
from bot.model.venue_id import VenueId, group_of
from bot.service.actor import Actor
from bot.service.permissions import require_served_person, served_group
from bot.service.unit_of_work import UnitOfWork
from bot.storage.queries import calls, invites

TABLES_A_PERSON = 10


async def admit(work: UnitOfWork, lobby: Lobby, venue: Venue, by: Actor) -> None:
    require_not_kicked(venue, by)
    if lobby.cup and not (lobby.seat_of(by.id) or lobby.cup.admits(Player(by.id))):
        raise Refusal("cup-takes-nobody", match="yes" if lobby.cup.is_match else "no")
    require_room(lobby, venue, by)
    known, inside = venue.knows_as_member(by.id), by.is_inside(lobby)
    if not (known or inside or lobby.seat_of(by.id)):
        await require_not_barred(work, venue.id, by)
    if lobby.group is None:
        require_served_person(work, by.person)
        return
    members_only = (await served_group(work, lobby.group)).members_only
    if inside and not members_only:
        return
    # Anyone can press the buttons of a public group, so being inside counts only if their status is hidden.
    status = by.status(lobby.group, by.id)
    if status is MemberStatus.BANNED:
        raise Refusal("banned")
    if members_only and (status is MemberStatus.OUTSIDER or (status is MemberStatus.HIDDEN and not (inside or known))):
        raise Refusal("members-only")


async def seat(work: UnitOfWork, lobby: Lobby, person: Person, *, follows_lobby: bool) -> Lobby:
    await require_spare_table(work, person.id, lobby)
    lobby = work.save(seating.sit(lobby, person, work.now, follows_lobby=follows_lobby))
    await invites.lift_bar(work.tx, lobby.venue, person.id)
    await calls.forget(work.tx, lobby.venue, person.id)
    await work.tx.save_person(replace(person, reachable=True, guest=person.guest or lobby.group is not None))
    return lobby


def why_busy(at: GameTable | Lobby | None) -> str:
    return "already-in-the-cup" if isinstance(at, Lobby) else "already-playing"


def leave_the_rest(work: UnitOfWork, rest: Venue, user: int) -> None:
    """To join a game or a championship that is under way. It costs them a seat in the venue's lobby."""
    if rest.busy_at(user):
        raise Refusal("playing-at-another-table")
    if rest.lobby and rest.lobby.seat_of(user):
        work.save(seating.remove(rest.lobby, user, work.now))


def require_room(lobby: Lobby, venue: Venue, by: Actor) -> None:
    """Seats are kept for those who are playing."""
    seating.require_room(lobby, by.id, kept=len(venue.playing - {by.id}))


def require_not_kicked(venue: Venue, by: Actor) -> None:
    if by.sender and venue.keeps_out(by.id):
        raise Refusal("kick-still-holds")


async def require_not_barred(work: UnitOfWork, venue: VenueId, by: Actor) -> None:
    """For the rest of the series, someone who was kicked is seated only as a member of the group."""
    if await invites.is_barred(work.tx.sql, venue, by.id) and not by.is_member(group_of(venue)):
        raise Refusal("kicked-from-here")


async def require_spare_table(work: UnitOfWork, user: int, besides: Lobby) -> None:
    if not await has_spare_table(work, user, besides):
        raise Refusal("too-many-tables", limit=TABLES_A_PERSON)


async def has_spare_table(work: UnitOfWork, user: int, besides: Lobby) -> bool:
    others = [table for table in await work.tx.tables_of(user) if table.id != besides.id]
    # Anyone can press an offer of theirs, so an inline lobby counts only once they sit in it.
    opened = (table for table in others if isinstance(table, Lobby) and table.group and table.opener == user)
    held = len({table.id for table in opened} | {table.id for table in others if table.is_seated(user)})
    return held < TABLES_A_PERSON
