"""A lobby that is set for later. It stands beside its venue's own lobby, and takes that one's place at its time."""

from collections.abc import Iterable
from dataclasses import replace

from bot.clock import HOUR
from bot.model.display import LobbyPage
from bot.model.lobby import seating
from bot.model.lobby.lobby import Lobby, LobbyEvent
from bot.model.lobby.planned_time import Plan
from bot.model.people import fingerprint
from bot.model.results.closed_table import ClosedTable
from bot.model.results.closing import close
from bot.model.seat import Presence, Seat, SeatEvent
from bot.model.stage import PlanEnding, Stage
from bot.model.venue import Venue

_CHANGES_ARE_ONE_WITHIN = HOUR


def set_for(lobby: Lobby, plan: Plan, now: float, by: int | None) -> Lobby:
    """Those who had sat down keep their seats, whether or not they have answered a call. Other calls are withdrawn.

    They hear of a changed time through their copy of the lobby, which is sent once for a run of changes.
    """
    before = lobby.plan
    if before is None:
        back = {call.user for call in lobby.calls if call.had_sat_down}
        seats = (seat.after(SeatEvent.SAT_DOWN) if seat.user in back else seat for seat in lobby.seats)
        lobby = replace(lobby.after(LobbyEvent.SET_FOR_LATER), seats=tuple(seats), calls=(), time_came=False)
        lobby = replace(lobby, seats=tuple(lobby.seated), unasked=())
    elif before.starts_at in (None, plan.starts_at):
        return replace(lobby, plan=plan, since=now)
    others = [seat.user for seat in lobby.seats if seat.user and seat.user != by]
    for user in others if before else ():
        if fingerprint(user) not in lobby.unasked or now - lobby.since > _CHANGES_ARE_ONE_WITHIN:
            lobby = lobby.reposted_for(user)
    plan = replace(plan, moved=before is not None)
    return replace(lobby, plan=plan, since=now, unasked=tuple(map(fingerprint, others)))


def on_its_main_page(lobby: Lobby) -> Lobby:
    for user in lobby.users:
        lobby = lobby.with_display(user, page=LobbyPage.MAIN)
    return replace(lobby, board=replace(lobby.board, page=LobbyPage.MAIN))


def unhidden(lobby: Lobby) -> Lobby:
    return replace(lobby, plan=replace(lobby.plan, hidden=False)) if lobby.plan else lobby


def posted(lobby: Lobby, users: Iterable[int] = ()) -> Lobby:
    """Brought into view: in its group, or else for `users`."""
    lobby = unhidden(lobby).reposted_in_group()
    for user in () if lobby.group else users:
        lobby = lobby.reposted_for(user)
    return lobby


def following(lobby: Lobby, blank: Lobby, plan: Plan, now: float) -> Lobby:
    """Next week's. A group joins it afresh; a private table has nobody but those who sit there."""
    kept = (seat for seat in lobby.seated if lobby.group is None or not seat.player.is_person)
    lobby = replace(blank.after(LobbyEvent.ANNOUNCED), opener=lobby.opener, seats=tuple(map(_afresh, kept)))
    return on_its_main_page(set_for(lobby, plan, now, lobby.opener))


def begin(lobby: Lobby, venue: Venue, now: float) -> Lobby:
    """Its time has come, and it takes in the seats of the venue's own lobby. Nobody has been called yet.

    Whoever is in a game or a championship there has their seat kept.
    """
    own = venue.lobby or replace(lobby, seats=(), calls=(), known_members=(), kicked=())
    kicked = (*lobby.kicked, *own.kicked)
    seats = {seat.user: seat for seat in (*lobby.seated, *own.seated)}
    seats |= {seat.user: seat for seat in own.seats if seat.user not in seats}
    people = [
        _kept(seat) if venue.busy_at(user) else seat
        for user, seat in seats.items()
        if user and fingerprint(user) not in kicked
    ][: seating.capacity(lobby)]
    expected = {seat.user for seat in people if seat.presence is Presence.EXPECTED and seat.display.follows_lobby}
    room = max(0, lobby.table_size - len(people))
    lobby = replace(
        lobby.after(LobbyEvent.TIME_CAME).reposted_in_group(),
        plan=None,
        time_came=True,
        since=now,
        seats=(*people, *[seat for seat in lobby.seats if not seat.player.is_person][:room]),
        calls=tuple(call for call in own.calls if call.user in expected),
        known_members=(*lobby.known_members, *own.known_members),
        follows=own.follows,
        kicked=kicked,
        newcomer=None,
    )
    return on_its_main_page(lobby)


def call_those_kept_from(lobby: Lobby, game: ClosedTable) -> Lobby:
    """They were in that game when the time came."""
    for seat in game.seats:
        if seat.user and seat.presence is not Presence.KICKED and lobby.has_yet_to_call(seat.user):
            lobby = seating.call_again(lobby, seat.user)
    return lobby


def ended(lobby: Lobby, why: PlanEnding) -> ClosedTable:
    return replace(close(lobby, Stage.EXPIRED), why=why)


def attended(lobby: Lobby, users: Iterable[int], date: float) -> Lobby:
    """These people are playing at its venue."""
    if not (lobby.plan and lobby.plan.last_evening_includes(date)):
        return lobby
    earlier_tonight = () if lobby.plan.empty_evenings else lobby.plan.players
    players = tuple(sorted({*earlier_tonight, *map(fingerprint, users)}))
    return replace(lobby, plan=replace(lobby.plan, empty_evenings=0, players=players))


def _kept(seat: Seat) -> Seat:
    return replace(seat, presence=Presence.EXPECTED, display=replace(seat.display, follows_lobby=False))


def _afresh(seat: Seat) -> Seat:
    display = replace(seat.display, follows_lobby=False, at_live_table=False, visit=None)
    return Seat(seat.player, Presence.HERE, display, seat.side)
