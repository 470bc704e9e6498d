"""A lobby that is set for later. It stands beside its venue's own lobby, and takes that one's place at its time."""

from dataclasses import replace

from bot.model.display import LobbyPage
from bot.model.lobby import seating
from bot.model.lobby.lobby import Lobby, LobbyEvent
from bot.model.lobby.planned_time import Plan
from bot.model.people import fingerprint
from bot.model.results.closed_table import ClosedTable
from bot.model.results.closing import close
from bot.model.seat import Presence, Seat
from bot.model.stage import PlanEnding, Stage
from bot.model.venue import Venue


def set_for(lobby: Lobby, plan: Plan, now: float) -> Lobby:
    """Those who were being called to play now are let go."""
    if lobby.plan is None:
        lobby = replace(lobby.after(LobbyEvent.SET_FOR_LATER), seats=tuple(lobby.seated), calls=(), time_came=False)
    return replace(lobby, plan=plan, since=now)


def on_its_main_page(lobby: Lobby) -> Lobby:
    for user in lobby.users:
        lobby = lobby.with_display(user, page=LobbyPage.MAIN)
    return replace(lobby, board=replace(lobby.board, page=LobbyPage.MAIN))


def unhidden(lobby: Lobby) -> Lobby:
    return replace(lobby, plan=replace(lobby.plan, hidden=False)) if lobby.plan else lobby


def posted(lobby: Lobby) -> Lobby:
    """Brought into view: in its group, or else for each of its people."""
    lobby = unhidden(lobby).reposted_in_group()
    for user in () if lobby.group else lobby.users:
        lobby = lobby.reposted_for(user)
    return lobby


def following(lobby: Lobby, blank: Lobby, plan: Plan, now: float) -> Lobby:
    """Next week's. A group joins it afresh; a private table has nobody but those who sit there."""
    kept = (seat for seat in lobby.seated if lobby.group is None or not seat.player.is_person)
    lobby = replace(blank.after(LobbyEvent.ANNOUNCED), opener=lobby.opener, seats=tuple(map(_afresh, kept)))
    return on_its_main_page(set_for(lobby, plan, now))


def begin(lobby: Lobby, venue: Venue, now: float, present: int | None) -> Lobby:
    """Its time has come: everyone but `present` is called. It takes in the people of the venue's own lobby."""
    own = venue.lobby or replace(lobby, seats=(), known_members=(), kicked=())
    kicked = (*lobby.kicked, *own.kicked)
    seats = {seat.user: seat for seat in (*lobby.seated, *own.seated) if seat.user}
    people = [seat for user, seat in seats.items() if not venue.game_of(user) and fingerprint(user) not in kicked]
    people = people[: seating.capacity(lobby)]
    room = max(0, lobby.options.rules.max_players - len(people))
    lobby = replace(
        on_its_main_page(lobby).after(LobbyEvent.TIME_CAME).reposted_in_group(),
        plan=None,
        time_came=True,
        since=now,
        seats=(*people, *[seat for seat in lobby.seats if not seat.player.is_person][:room]),
        known_members=(*lobby.known_members, *own.known_members),
        follows=own.follows,
        kicked=kicked,
        newcomer=None,
    )
    for index, seat in enumerate(people):
        if seat.user == present:
            lobby = lobby.with_seat(index, replace(seat, tapped_at=now))
        elif seat.user:
            lobby = seating.call_again(lobby, seat.user)
    return seating.unless_too_few(lobby)


def ended(lobby: Lobby, why: PlanEnding) -> ClosedTable:
    return replace(close(lobby, Stage.EXPIRED), why=why)


def attended(lobby: Lobby, date: float) -> Lobby:
    """A game was dealt at its venue."""
    if lobby.plan and lobby.plan.last_evening_includes(date):
        return replace(lobby, plan=replace(lobby.plan, empty_evenings=0))
    return lobby


def _afresh(seat: Seat) -> Seat:
    return Seat(seat.player, Presence.HERE, replace(seat.display, at_live_table=False, visit=None))
