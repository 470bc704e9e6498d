"""What happens when a planned game's time comes, or the time to post it."""

from dataclasses import replace

from bot.model.lobby import planned_lobby
from bot.model.lobby.lobby import Lobby
from bot.model.lobby.planned_time import EMPTY_EVENINGS, MISSED_AFTER
from bot.model.refusal import Refusal
from bot.service.lobby import venues
from bot.service.unit_of_work import UnitOfWork


async def fall_due(work: UnitOfWork, lobby: Lobby) -> None:
    plan = lobby.plan
    assert plan and plan.starts_at
    if plan.empty_evenings >= EMPTY_EVENINGS and not (lobby.group and lobby.people):
        work.save(planned_lobby.ended(lobby, "unattended"))
    elif work.date < plan.starts_at:
        work.save(planned_lobby.posted(replace(lobby, plan=replace(plan, posts_at=None))))
    elif work.date - plan.starts_at > MISSED_AFTER:
        await _plan_next_week(work, lobby, missed=True)
        work.save(planned_lobby.ended(lobby, "missed-this-week" if plan.when.weekly else "missed"))
    else:
        await start(work, lobby)


async def start(work: UnitOfWork, lobby: Lobby, present: int | None = None) -> None:
    """`present` has asked for it just now, and needs no call."""
    await _plan_next_week(work, lobby, missed=False)
    venue = await work.venue(lobby.venue)
    begun = planned_lobby.begin(lobby, venue, work.now, present)
    if venue.games:
        await note_attendance(work, lobby)
    if venue.games and not begun.people:
        work.save(planned_lobby.ended(lobby, "under-way"))
        return
    if venue.lobby:
        work.save(planned_lobby.ended(venue.lobby, "merged"))
    work.save(begun)


async def note_attendance(work: UnitOfWork, lobby: Lobby) -> None:
    """Any game at the venue that evening keeps a weekly game going, whichever lobby it was dealt from."""
    for planned in (await work.venue(lobby.venue)).plans:
        if (attended := planned_lobby.attended(planned, work.date)) != planned:
            work.save(attended)


async def _plan_next_week(work: UnitOfWork, lobby: Lobby, *, missed: bool) -> None:
    if not (lobby.plan and lobby.plan.when.weekly and lobby.plan.starts_at):
        return
    try:
        blank = await venues.open_lobby(work, lobby.venue, lobby.options)
    except Refusal:  # Its group is no longer served.
        return
    work.save(planned_lobby.following(lobby, blank, lobby.plan.next_week(work.date, missed=missed), work.now))
