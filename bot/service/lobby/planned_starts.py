"""What happens when a planned game's time comes, or the time to post it."""

from dataclasses import replace

from bot.model.lobby import planned_lobby, roll_call, seating
from bot.model.lobby.lobby import Lobby
from bot.model.lobby.planned_time import EMPTY_EVENINGS, MISSED_AFTER
from bot.model.outcomes import Report
from bot.model.people import fingerprint
from bot.model.refusal import Refusal
from bot.model.snapshot import name_of
from bot.service.lobby import calling, venues
from bot.service.lobby.free_regulars import free_regulars
from bot.service.unit_of_work import UnitOfWork


async def fall_due(work: UnitOfWork, lobby: Lobby) -> None:
    plan = lobby.plan
    assert plan and plan.starts_at
    if plan.empty_evenings >= EMPTY_EVENINGS and not (lobby.group and lobby.people):
        work.save(planned_lobby.ended(lobby, "unattended"))
    elif work.date < plan.starts_at:
        work.save(planned_lobby.posted(replace(lobby, plan=replace(plan, posts_at=None)), lobby.users))
    elif work.date - plan.starts_at > MISSED_AFTER:
        await _plan_next_week(work, lobby, missed=True)
        work.save(planned_lobby.ended(lobby, "missed-this-week" if plan.when.weekly else "missed"))
    else:
        await start(work, lobby)


async def start(work: UnitOfWork, lobby: Lobby, present: int | None = None) -> None:
    """`present` has asked for it just now, and needs no call."""
    await _plan_next_week(work, lobby, missed=False)
    venue = await work.venue(lobby.venue)
    begun = planned_lobby.begin(lobby, venue, work.now)
    if venue.games or venue.cup:
        await note_attendance(work, lobby, {user for game in venue.games for user in game.users})
        if all(seat.user and venue.busy_at(seat.user) for seat in begun.people):
            work.save(planned_lobby.ended(lobby, "under-way"))
            return
    if venue.lobby:
        work.save(planned_lobby.ended(venue.lobby, "merged"))
        for seat in venue.lobby.seated:
            if seat.user and not begun.seat_of(seat.user):
                work.tx.add_report(seat.user, Report("no-seat-left", table=name_of(lobby)))
    begun = work.save(seating.unless_too_few(await _call_those_with_seats(work, begun, present)))
    if lobby.group and lobby.plan and lobby.plan.players:  # Of a weekly game, which a group joins afresh.
        users = [user for user in await free_regulars(work, begun, present) if fingerprint(user) in lobby.plan.players]
        begun, _ = await calling.call_without_seats(work, begun, users, present)
        work.save(begun)


async def note_attendance(work: UnitOfWork, lobby: Lobby, players: set[int]) -> None:
    """Any game at the venue that evening keeps a weekly game going, whichever lobby it was dealt from."""
    for planned in (await work.venue(lobby.venue)).plans:
        if (attended := planned_lobby.attended(planned, players, work.date)) != planned:
            work.save(attended)


async def _call_those_with_seats(work: UnitOfWork, lobby: Lobby, present: int | None) -> Lobby:
    """The limits on calls apply to all but those who sat down for this very time."""
    caller = present or lobby.opener
    for seat in lobby.seats:
        if not (user := seat.user) or lobby.has_yet_to_call(user):
            continue
        asked_for_it = lobby.is_seated(user) and not present and fingerprint(user) not in lobby.unasked
        if user == present and lobby.is_seated(user):
            lobby = roll_call.note_sign_of_life(lobby, user, work.now)
        elif asked_for_it or user == caller:
            lobby = seating.call_again(lobby, user)
        else:
            lobby = await calling.call_again(work, lobby, user, caller)
    return lobby


async def _plan_next_week(work: UnitOfWork, lobby: Lobby, *, missed: bool) -> None:
    if not (lobby.plan and lobby.plan.when.weekly and lobby.plan.starts_at):
        return
    try:
        blank = await venues.open_lobby(work, lobby.venue, lobby.options)
    except Refusal:  # Its group is no longer served.
        return
    work.save(planned_lobby.following(lobby, blank, lobby.plan.next_week(work.date, missed=missed), work.now))
