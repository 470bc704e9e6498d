"""Sitting down, standing up and choosing the rules, before the deal."""

from collections.abc import Sequence
from dataclasses import replace

from bot.clock import MINUTE
from bot.model.lobby import seat_plan
from bot.model.lobby.calls import Occasion, StandingCall
from bot.model.lobby.lobby import Lobby, LobbyEvent
from bot.model.options import Options
from bot.model.people import Person, fingerprint
from bot.model.refusal import Refusal
from bot.model.results.closed_table import ClosedTable
from bot.model.results.closing import close
from bot.model.seat import Player, Presence, Seat, SeatEvent, new_computer
from bot.model.stage import LobbyState, Stage
from engine.players import Level
from engine.rules import MAX_PLAYERS, MIN_PLAYERS

_KNOWN_MEMBERS_KEPT = 30
_TWO_PAIRS = 4
_SILENT_AFTER = 5 * MINUTE
"""Or after the time for a move, if that is longer: the players of a slow game are never all there at once."""


def capacity(lobby: Lobby) -> int:
    return seat_plan.capacity(lobby.options, in_group=lobby.group is not None)


def require_room(lobby: Lobby, user: int, kept: int = 0) -> None:
    """A seat that is kept for someone counts as taken, as do `kept` more. In a group, computers give way."""
    if lobby.group and lobby.options.rules.teams:  # It is one table, so it cannot keep seats for the group's others.
        if lobby.seat_of(user) is None and len(lobby.people) >= capacity(lobby):
            raise Refusal("teams-full", seats=capacity(lobby))
        return
    taken = len(lobby.people if lobby.group or lobby.options.rounds or kept else lobby.seats) + kept
    if lobby.seat_of(user) is None and taken >= capacity(lobby):
        raise Refusal("lobby-full" if capacity(lobby) > MAX_PLAYERS else "table-full", seats=capacity(lobby))


def sit(lobby: Lobby, person: Person, now: float, *, follows_lobby: bool) -> Lobby:
    if lobby.is_seated(person.id):
        raise Refusal("already-seated")
    require_room(lobby, person.id)
    lobby = _with_seat_for(lobby, person, now, follows_lobby=follows_lobby).forgetting_member(person.id)
    lobby = lobby.without_call_to(person.id).with_display(person.id, silent=follows_lobby)
    lobby = _without_seatless_calls(lobby) if len(lobby.people) >= capacity(lobby) else lobby
    index = lobby.index_of(person.id)
    assert index is not None
    lobby = lobby.with_seat(index, replace(lobby.seats[index].after(SeatEvent.SAT_DOWN), tapped_at=now))
    if lobby.is_waiting_list:
        return lobby
    return _tell_the_host(lobby, person.id) if lobby.opener else replace(lobby, opener=person.id)


def has_seat_to_keep(lobby: Lobby, user: int) -> bool:
    return lobby.seat_of(user) is None and len(lobby.people) < capacity(lobby)


def keep_seat(lobby: Lobby, person: Person, now: float, *, call: bool) -> Lobby:
    """For a player of the last game. With `call`, they get the lobby in their own chat."""
    lobby = _with_seat_for(lobby, person, now, follows_lobby=call)
    return (
        lobby if lobby.opener else lobby.after(LobbyEvent.PLAYERS_CALLED_BACK)
    )  # One that /new opened waits for Deal.


def call(lobby: Lobby, people: Sequence[Person], caller: Player | None, now: float) -> Lobby:
    """It takes the place of any earlier call to them."""

    def occasion(user: int) -> Occasion:
        return "rematch" if lobby.follows and lobby.seat_of(user) else "invitation"

    calls = [StandingCall(each.id, each.language, occasion(each.id), caller, now) for each in people]
    return replace(_with_calls(lobby, calls), since=now)


def announce(lobby: Lobby, now: float) -> Lobby:
    """Show a waiting list as a lobby, and call those on it."""
    if not lobby.is_waiting_list:
        return lobby
    lobby = replace(lobby.after(LobbyEvent.ANNOUNCED), since=now)
    for user in lobby.users:
        lobby = lobby.with_display(user, follows_lobby=True)
    return call_again_if_silent(lobby, now)


def call_again_if_silent(
    lobby: Lobby, now: float, caller: Player | None = None, occasion: Occasion = "roll_call"
) -> Lobby:
    """So that nobody is dealt in long after they asked, and loses on the clock."""
    for seat in lobby.seated:
        if seat.user and is_silent(lobby, seat, now):
            lobby = call_again(lobby, seat.user, caller=caller, occasion=occasion)
    return lobby


def is_silent(lobby: Lobby, seat: Seat, now: float) -> bool:
    return now - seat.seen_at > max(_SILENT_AFTER, lobby.options.pace or 0)


def call_again(lobby: Lobby, user: int, caller: Player | None = None, occasion: Occasion = "roll_call") -> Lobby:
    """Someone who has sat down must say that they are still here. They asked to play, so no limit on calls applies."""
    index = lobby.index_of(user)
    assert index is not None
    lobby = replace(lobby, newcomer=None) if user == lobby.opener else lobby  # The call takes the place of that news.
    lobby = _with_calls(lobby, [StandingCall(user, lobby.seats[index].display.language, occasion, caller, 0)])
    return lobby.with_seat(index, lobby.seats[index].after(SeatEvent.WAITED_TOO_LONG)).reposted_for(user)


def note_member(lobby: Lobby, user: int) -> Lobby:
    members = (*lobby.forgetting_member(user).known_members, user)
    return replace(lobby, known_members=members[-_KNOWN_MEMBERS_KEPT:])


def remove(lobby: Lobby, user: int, now: float) -> Lobby | ClosedTable:
    """Take away someone's seat if they have one, and pass on the lobby if it was theirs."""
    lobby = _with_seats(lobby.forgetting_member(user), [seat for seat in lobby.seats if seat.user != user], now)
    lobby = replace(lobby, newcomer=None) if lobby.newcomer == user else lobby
    others = [seat.user for seat in lobby.seated if seat.user]
    lobby = lobby.without_call_to(user) if others else _without_seatless_calls(lobby.without_call_to(user))
    votes = (replace(vote, voters=tuple(each for each in vote.voters if each != user)) for vote in lobby.votes)
    lobby = replace(lobby, votes=tuple(vote for vote in votes if vote.voters))
    if not (others or lobby.cup) and (lobby.group is None or lobby.is_waiting_list):
        return close(replace(lobby, opener=None), Stage.CANCELLED)
    return replace(lobby, opener=next(iter(others), None), newcomer=None) if lobby.opener == user else lobby


def kick(lobby: Lobby, user: int, now: float) -> Lobby | ClosedTable:
    return remove(replace(lobby, kicked=(*lobby.kicked, fingerprint(user))), user, now)


def add_computer(lobby: Lobby, level: Level, now: float, number: int = 1) -> Lobby:
    if len(lobby.seats) >= (seats := lobby.options.largest_table):
        raise Refusal("no-seat-for-a-computer" if lobby.group else "table-full", seats=seats)
    return replace(lobby, seats=(*lobby.seats, new_computer(lobby.seats, level, number)), since=now)


def remove_computer(lobby: Lobby, level: Level, number: int, now: float) -> Lobby:
    return _with_seats(lobby, [seat for seat in lobby.seats if seat.player.identity != (None, level, number)], now)


def set_options(lobby: Lobby, options: Options, now: float) -> Lobby:
    if options.rules.teams and len(lobby.seats) > MAX_PLAYERS:
        raise Refusal("teams-too-many", count=len(lobby.seats))
    only_people = len(lobby.people) == len(lobby.seats)
    room = seat_plan.capacity(options, in_group=lobby.group is not None) if only_people else options.largest_table
    if len(lobby.seats) > room and (options.rules.teams or options.rules.max_players < lobby.options.rules.max_players):
        raise Refusal("deck-too-small", deck=options.rules.deck, seats=room)
    if len(lobby.seats) > room and (options.table_size, options.rounds) != (
        lobby.options.table_size,
        lobby.options.rounds,
    ):
        raise Refusal("too-few-seats", count=len(lobby.seats), seats=room)
    return replace(lobby, options=options, since=now)


def for_two_pairs(lobby: Lobby, now: float) -> Lobby:
    """Without the computers that would make it three against three. If its people do, it stays so."""
    if len(lobby.people) <= _TWO_PAIRS:
        return _with_seats(lobby, _without_spare_computers(lobby.seats, _TWO_PAIRS), now)
    if lobby.options.rules.teams:
        raise Refusal("teams-too-many-for-pairs", count=len(lobby.people))
    return lobby


def unless_too_few(lobby: Lobby) -> Lobby:
    """A rematch that has nobody to wait for becomes an ordinary lobby."""
    return lobby if len(lobby.seats) >= MIN_PLAYERS else lobby.after(LobbyEvent.CANNOT_DEAL_ITSELF)


def _tell_the_host(lobby: Lobby, guest: int) -> Lobby:
    """They may have put the phone away since inviting. A group sees its lobby, and a rematch deals itself."""
    host = next((seat for seat in lobby.seated if seat.user and seat.user == lobby.opener != guest), None)
    if lobby.group or lobby.state is not LobbyState.OPEN or host is None or host.display.at_live_table:
        return lobby
    if fingerprint(guest) in lobby.heralded:
        return lobby
    return replace(lobby, newcomer=guest, heralded=(*lobby.heralded[-_KNOWN_MEMBERS_KEPT:], fingerprint(guest)))


def _with_calls(lobby: Lobby, calls: Sequence[StandingCall]) -> Lobby:
    return replace(lobby, calls=tuple({call.user: call for call in (*lobby.calls, *calls)}.values()))


def _without_seatless_calls(lobby: Lobby) -> Lobby:
    return replace(lobby, calls=tuple(call for call in lobby.calls if lobby.seat_of(call.user)))


def _with_seats(lobby: Lobby, seats: Sequence[Seat], now: float) -> Lobby:
    return unless_too_few(replace(lobby, seats=tuple(seats), since=now))


def _with_seat_for(lobby: Lobby, person: Person, now: float, *, follows_lobby: bool) -> Lobby:
    seats = list(lobby.seats)
    if lobby.seat_of(person.id) is None:
        seats.append(Seat(Player(person.id), Presence.EXPECTED))
    lobby = replace(lobby, seats=_without_spare_computers(seats, lobby.table_size), since=now)
    return lobby.following_person(person).with_display(person.id, follows_lobby=follows_lobby)


def _without_spare_computers(seats: Sequence[Seat], size: int) -> tuple[Seat, ...]:
    """They are there only to fill one table. The last to come go first."""
    computers = [seat for seat in reversed(seats) if not seat.player.is_person]
    spare = computers[: max(0, len(seats) - size)]
    return tuple(seat for seat in seats if seat not in spare)
