"""Sitting down: by Join, by an invite link, or by Play again."""

import re

from bot.model import commands
from bot.model.lobby import planned_lobby, seating, sides
from bot.model.lobby.lineup import SIDE_CHOICES, SideChoice
from bot.model.lobby.lobby import Lobby
from bot.model.lobby.seat_plan import GAMES_A_VENUE
from bot.model.offers import NEW_TABLE, Offer
from bot.model.outcomes import Accepted, GoToPrivateChat, Notice, Outcome, Question, Refused
from bot.model.phrase import Phrase, TableName
from bot.model.refusal import Refusal
from bot.model.seat import Presence
from bot.model.stage import LobbyState
from bot.model.table import Table
from bot.model.venue import Venue
from bot.model.venue_id import InlineVenue, VenueId, group_of
from bot.model.view import ID
from bot.service.actor import Actor
from bot.service.lobby import admission, calling, cancelled_games, dealing, rematches, venues
from bot.service.lobby.opening import last_solo, new_table
from bot.service.people.history import running_series
from bot.service.permissions import require_no_maintenance, require_served_person, served_group, serves
from bot.service.table_lookup import table_for
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import archive, invites
from bot.storage.queries.archive import ArchivedGame


@use_case.register
async def join(command: commands.Join | commands.ChooseSide, work: UnitOfWork, by: Actor) -> Outcome:
    """In the lobby of that table's venue, or else for its next game."""
    table = await work.tx.table(command.table)
    if table is None or not await _was_called(work, table, by):
        table = await table_for(work, command.table, by)
    venue = (await work.venue(table.venue)).as_it_will_be(table.id)
    if not venue.tables:
        raise Refusal("table-closed")
    lobby = venue.announced_lobby
    if not (isinstance(command, commands.ChooseSide) and lobby and lobby.lineup):
        return await _join(work, venue, by)
    if lobby.is_seated(by.id):
        return _with_side(work, lobby, by, command.side)[1]
    return await _join(work, venue, by, command.side)


@use_case.register
async def join_here(command: commands.JoinHere, work: UnitOfWork, by: Actor) -> Outcome:
    if by.venue is None:
        raise Refusal("join-by-link")
    venue = _or_its_next_plan((await work.venue(by.venue)).as_it_will_be(by.caller.replied_table or "").or_its_cup())
    if not venue.tables:
        raise Refusal("no-table-here")
    return await _join(work, venue, by)


@use_case.register
async def start(command: commands.Start, work: UnitOfWork, by: Actor) -> Outcome:
    """It also seats someone who pressed Join in a group, though their app dropped the link's token."""
    if asked := [table for table in await work.tx.tables_of(by.id) if by.id in table.known_members]:
        latest = max(asked, key=lambda table: table.since)
        return await _join(work, (await work.venue(latest.venue)).as_it_will_be(latest.id), by)
    require_served_person(work, by.person)
    return await last_solo(work, by.id)


@use_case.register
async def follow_invite(command: commands.FollowInvite | commands.AcceptInvite, work: UnitOfWork, by: Actor) -> Outcome:
    """With no lobby open, the next game is offered first, and joined once that is accepted."""
    try:
        async with work.tx.atomic():
            return await _follow_invite(work, command.token, by, accepted=isinstance(command, commands.AcceptInvite))
    except Refusal as refusal:
        return Refused(refusal.why, (NEW_TABLE,) if serves(work, by.person) else ())


@use_case.register
async def play_again(command: commands.PlayAgain | commands.PlayAnew, work: UnitOfWork, by: Actor) -> Outcome:
    game = await archive.game(work.tx.sql, command.table) or await cancelled_games.game(work, command.table)
    if game is None and isinstance(command, commands.PlayAnew):  # Its players are not known any more.
        return await new_table(commands.NewTable(), work, by)
    if game is None:
        raise Refusal("stale-button")
    played = any(seat.user == by.id and seat.presence is not Presence.KICKED for seat in game.seats)
    if not played and not by.is_at(game.venue):
        raise Refusal("not-your-game")
    await require_no_maintenance(work)  # A rematch deals itself, and would only stall.
    venue = await work.venue(game.venue)
    if venue.busy_at(by.id):
        raise Refusal("next-game-running")
    recent = await _recent_games(work, game.venue)
    theirs = (each for each in recent if any(seat.user == by.id for seat in each.seats))
    latest = next(theirs, game if played or not recent else recent[0])  # The button may be on an old result.
    return await _rematch(work, latest, venue, by)


async def _was_called(work: UnitOfWork, table: Table, by: Actor) -> bool:
    """A call that keeps no seat lets them in all the same, also in the seconds that it outlives its lobby."""
    if not by.caller.in_private or by.id in table.users:
        return False
    return bool((isinstance(table, Lobby) and table.call_to(by.id)) or await calling.earlier_calls(work, table, by.id))


async def _follow_invite(work: UnitOfWork, link: str, by: Actor, *, accepted: bool) -> Outcome:
    link, side = _without_side(link)
    token, planned = link[: venues.TOKEN_LENGTH], link[venues.TOKEN_LENGTH :]
    if planned and link.isalnum() and await invites.venue_of(work.tx.sql, link):  # The first release's are longer.
        token, planned = link, ""
    id_ = await invites.venue_of(work.tx.sql, token) if link.isalnum() and re.fullmatch(f"({ID})?", planned) else None
    if id_ is None or not await venues.series_runs(work, id_):
        raise Refusal("dead-link")
    venue = (await work.venue(id_)).as_it_will_be(planned).or_its_cup()
    if not venue.tables and not await running_series(work.tx.sql, id_, work.date):
        venue = _or_its_next_plan(venue)
    if mine := venue.busy_at(by.id) or (venue.lobby if venue.lobby and venue.lobby.is_seated(by.id) else None):
        work.save((planned_lobby.unhidden(mine) if isinstance(mine, Lobby) else mine).reposted_for(by.id))
        return Accepted(Phrase("toast-resumed"))
    admission.require_not_kicked(venue, by)
    if not venue.knows_as_member(by.id):
        await admission.require_not_barred(work, id_, by)
        if not (accepted or venue.announced_lobby):
            title = (await served_group(work, group)).title if (group := group_of(id_)) else ""
            accept = Offer(commands.AcceptInvite(token), Phrase("button-next-game"), "success")
            return Question(Phrase("next-game-offer", table=TableName(id_, title)), (accept,))
    if not venue.tables and (recent := await _recent_games(work, id_)):
        return await _rematch(work, recent[0], venue, by)
    return await _join(work, venue, by, side)


def _naming_side(link: str, side: SideChoice | None) -> str:
    """For someone who chose a side before they had started the bot, so that they need not choose again."""
    return f"{link}-{side}" if side else link


def _without_side(link: str) -> tuple[str, SideChoice | None]:
    side = next((side for side in SIDE_CHOICES if link.endswith(f"-{side}")), None)
    return link.removesuffix(_naming_side("", side)), side


def _or_its_next_plan(venue: Venue) -> Venue:
    """With nothing on just now, the next game that is set for later."""
    return venue.as_it_will_be(venue.plans[0].id) if venue.plans and not venue.tables else venue


async def _recent_games(work: UnitOfWork, venue: VenueId) -> list[ArchivedGame]:
    """The last dealt first, whether it was finished or cancelled. A championship comes before its own games."""
    games = [*await archive.recent_at(work.tx.sql, venue, GAMES_A_VENUE), await cancelled_games.last_at(work, venue)]
    return sorted(filter(None, games), key=lambda game: -game.dealt_at)


async def _rematch(work: UnitOfWork, game: ArchivedGame, venue: Venue, by: Actor) -> Outcome:
    admission.require_not_kicked(venue, by)
    games, seats = await rematches.players_to_call(work, venue, game)
    if venue.games and not any(seat.user not in (None, by.id) for seat in seats):  # The others are playing again.
        return await _join(work, venue, by)
    lobby = venue.lobby or await venues.open_lobby(work, venue.id, await venues.with_new_settings(work, game))
    if games and rematches.is_for_another_table(lobby, game):
        if lobby.state is LobbyState.REMATCH and work.date - game.finished_at < rematches.TOGETHER_WITHIN:
            raise Refusal("another-rematch-gathers")
        return await _join(work, venue, by)
    if not by.is_inside(lobby):
        await admission.require_not_barred(work, venue.id, by)
    lobby = await rematches.call_back(work, lobby, games, seats, by.id)
    if games and lobby.is_seated(by.id):
        return Accepted(Phrase("toast-seated"))
    side = None if lobby.seat_of(by.id) else rematches.side_in(game, by.id)  # No seat is kept for one who walked off.
    return await _join(work, await work.venue(venue.id), by, side)


async def _join(work: UnitOfWork, venue: Venue, by: Actor, side: SideChoice | None = None) -> Outcome:
    if venue.lobby and venue.lobby.cup:
        _come_to_the_cup(work, await work.venue(venue.id), by)
    if venue.lobby and venue.lobby.is_seated(by.id):
        raise Refusal("already-waiting" if venue.lobby.is_waiting_list else "already-seated")
    if mine := venue.busy_at(by.id):
        raise Refusal(admission.why_busy(mine))
    lobby = planned_lobby.unhidden(await venues.lobby_or_waiting_list(work, venue))
    await admission.admit(work, lobby, venue, by)
    if not by.in_private and not by.person.reachable:
        work.save(seating.note_member(lobby, by.id))
        return GoToPrivateChat(_naming_side(lobby.link, side))
    for game in venue.games:
        if by.id in game.known_members:
            work.save(game.forgetting_member(by.id))
    lobby = await admission.seat(work, lobby, by.person, follows_lobby=by.in_private and not lobby.is_waiting_list)
    if lobby.is_waiting_list:
        return Notice(Phrase("toast-waiting"))
    if isinstance(lobby.venue, InlineVenue) and lobby.opener and lobby.seat_of(lobby.opener) is None:
        lobby = work.save(await calling.call(work, lobby, lobby.opener, by.id))  # An edit would not notify the host.
    seated: Outcome = Accepted(Phrase("cup-joined" if lobby.cup else "toast-seated"))
    if side and lobby.lineup:
        try:
            lobby, seated = _with_side(work, lobby, by, side)
        except Refusal:
            seated = Notice(Phrase("seated-side-full"))
    return dealing.dealt(by) if await dealing.deal_if_all_are_back(work, lobby) else seated


def _come_to_the_cup(work: UnitOfWork, venue: Venue, by: Actor) -> None:
    """The end of a game that they have left would take away the seat that they are asking for."""
    if any(game.cup_round and (seat := game.seat_of(by.id)) and seat.presence is Presence.LEFT for game in venue.games):
        raise Refusal("you-left")
    admission.leave_the_rest(work, venue.without_its_cup(), by.id)


def _with_side(work: UnitOfWork, lobby: Lobby, by: Actor, side: SideChoice) -> tuple[Lobby, Accepted]:
    lobby = work.save(sides.choose(lobby, by.id, SIDE_CHOICES[side], work.now))
    return lobby, Accepted(Phrase("toast-side", side=side))
