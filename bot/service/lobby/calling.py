"""Calling people to a lobby, within the limits that keep calls welcome, and their answers other than Join."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model import commands, events
from bot.model.lobby import seating
from bot.model.lobby.calls import CALLS_COUNT_FOR, Call, may_call, may_call_with_everyone
from bot.model.lobby.lobby import Lobby
from bot.model.outcomes import Accepted, Notice, Outcome, Report
from bot.model.people import Person
from bot.model.phrase import Phrase
from bot.model.refusal import Refusal
from bot.model.results.closing import close
from bot.model.seat import Player
from bot.model.stage import Stage
from bot.model.table import Table
from bot.model.venue_id import PrivateVenue
from bot.service.actor import Actor
from bot.service.lobby import venues
from bot.service.permissions import is_blocked
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import call_stops, calls


async def call(work: UnitOfWork, lobby: Lobby, user: int, caller: int | None, *, quietly: bool = False) -> Lobby:
    """Keep a seat for `user`, and call them to it unless `quietly`. The lobby is not saved.

    It comes back unchanged if they cannot be called: someone who may not be called again is not waited for either.
    `caller` is None if nobody in particular calls, as when a game ends.
    """
    willing = await _willing(work, lobby, [user], caller, even_if_stopped=user == caller)
    if not (willing and seating.has_seat_to_keep(lobby, user)):
        return lobby
    rings = not quietly and user != caller
    if rings and not await _within_limits(work, lobby, user, caller):
        return lobby
    lobby = seating.keep_seat(lobby, willing[0], work.now, call=not quietly)
    return await _ring(work, lobby, willing, caller) if rings else lobby


async def call_again(work: UnitOfWork, lobby: Lobby, user: int, caller: int | None) -> Lobby:
    """For someone with a seat, at a time that they did not choose. They lose it if they cannot be called."""
    if not (await _willing(work, lobby, [user], caller) and await _within_limits(work, lobby, user, caller)):
        return replace(lobby.without_call_to(user), seats=tuple(seat for seat in lobby.seats if seat.user != user))
    standing = lobby.call_to(user)
    occasion = standing.occasion if standing and not standing.had_sat_down else "planned_start"
    await calls.add(work.tx, lobby.venue, [user], caller, work.now)
    return seating.call_again(lobby, user, await _as_player(work, caller), occasion)


async def call_without_seats(
    work: UnitOfWork, lobby: Lobby, users: Sequence[int], caller: int | None
) -> tuple[Lobby, int]:
    """For more people than are likely to come. Returns how many are called too. The lobby is not saved."""
    people = await _willing(work, lobby, users, caller)
    earlier = await calls.since(work.tx.sql, lobby.venue, users, work.now - CALLS_COUNT_FOR)
    people = [person for person in people if may_call_with_everyone(earlier[person.id], work.now)]
    return await _ring(work, lobby, people, caller) if people else lobby, len(people)


async def earlier_calls(work: UnitOfWork, table: Table, user: int) -> list[Call]:
    """To the table's venue, oldest first."""
    return (await calls.since(work.tx.sql, table.venue, [user], work.now - CALLS_COUNT_FOR))[user]


@use_case.register
async def decline(command: commands.DeclineCall | commands.StopCalls, work: UnitOfWork, by: Actor) -> Outcome:
    """It counts also when the lobby has just been dealt, and the call is still to be taken down."""
    if (table := await work.tx.table(command.table)) is None:
        raise Refusal("table-closed")
    callers = [call.caller for call in await earlier_calls(work, table, by.id)]
    if isinstance(table, Lobby) and table.is_seated(by.id):
        raise Refusal("already-seated")
    if isinstance(table, Lobby) and ((standing := table.call_to(by.id)) or table.seat_of(by.id)):
        callers.append(standing.caller.user if standing and standing.caller else None)
        turn_down(work, table, by.person)
    if not callers:
        raise Refusal("stale-button")
    await calls.decline(work.tx, table.venue, by.id)
    if isinstance(command, commands.StopCalls) and (source := table.group or callers[-1]):
        if source < 0 or await work.tx.person(source):  # The caller may be erasing themselves.
            await call_stops.add(work.tx, by.id, source)
        await venues.unseat_from_later_weeks(work, table.venue, by.id)
        return Notice(Phrase("toast-calls-stopped"))
    return Accepted(Phrase("toast-not-today"))


@use_case.register
async def withdraw(event: events.CalledAnOutsider, work: UnitOfWork, by: Actor) -> Outcome:
    if isinstance(lobby := await work.tx.table(event.table), Lobby) and lobby.seat_of(event.user) is None:
        work.save(lobby.without_call_to(event.user))
        await work.tx.person(event.user)  # Locks their rows.
        await calls.forget(work.tx, lobby.venue, event.user)
    return None


def turn_down(work: UnitOfWork, lobby: Lobby, person: Person) -> None:
    """A table that waited for them alone is closed, and whoever challenged them to it is told."""
    standing, challenger = lobby.call_to(person.id), lobby.opener
    challenged = standing and standing.occasion == "invitation" and isinstance(lobby.venue, PrivateVenue)
    rest = work.save(seating.remove(lobby, person.id, work.now))
    if challenged and challenger and isinstance(rest, Lobby) and len(rest.seats) == 1:
        work.tx.add_report(challenger, Report("challenge-declined", user=person.id, name=person.name))
        work.save(close(rest, Stage.CANCELLED))


async def _willing(
    work: UnitOfWork, lobby: Lobby, users: Sequence[int], caller: int | None, *, even_if_stopped: bool = False
) -> list[Person]:
    people, source = await work.tx.people(users), None if even_if_stopped else lobby.group or caller
    stopped = await call_stops.among(work.tx.sql, users, source) if source else set()
    return [
        each for each in people if each.reachable and each.id not in stopped and not await is_blocked(work, each.id)
    ]


async def _within_limits(work: UnitOfWork, lobby: Lobby, user: int, caller: int | None) -> bool:
    earlier = await earlier_calls(work, lobby, user)
    if caller and lobby.group is None:  # Anyone can make a new venue of this kind, and so would start afresh.
        earlier += await calls.from_other_venues(work.tx.sql, lobby.venue, user, caller, work.now - CALLS_COUNT_FOR)
    return may_call(earlier, caller)


async def _ring(work: UnitOfWork, lobby: Lobby, people: Sequence[Person], caller: int | None) -> Lobby:
    await calls.add(work.tx, lobby.venue, [person.id for person in people], caller, work.now)
    return seating.call(lobby, people, await _as_player(work, caller), work.now)


async def _as_player(work: UnitOfWork, caller: int | None) -> Player | None:
    known = await work.tx.person(caller) if caller else None
    return Player(known.id, known.name) if known else None
