"""Setting a game for later, and the time zone that its hour is in."""

from dataclasses import replace
from functools import partial

from bot.calendar_names import city
from bot.clock import MINUTE
from bot.model import commands
from bot.model.lobby import planned_lobby
from bot.model.lobby.lobby import Lobby
from bot.model.lobby.planned_time import PLANS_A_CHAT, Plan, When
from bot.model.outcomes import Accepted, Notice, Outcome
from bot.model.phrase import Phrase
from bot.model.refusal import Refusal
from bot.model.venue_id import InlineVenue
from bot.model.zones import clock_in, zone_named
from bot.service.actor import Actor
from bot.service.lobby import planned_starts
from bot.service.people.membership import update_group, update_person
from bot.service.permissions import served_group
from bot.service.table_lookup import lobby_for
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case


@use_case.register
async def set_time(command: commands.SetTime, work: UnitOfWork, by: Actor) -> Outcome:
    lobby = await _managed(work, command.table, by)
    lobby = await set_for(work, lobby, _changed(lobby.plan, command), by)
    assert lobby.plan
    work.save(planned_lobby.on_its_main_page(lobby) if command.part in ("in", "at") else lobby)
    return Accepted(Phrase("toast-time-set" if lobby.plan.starts_at else "toast-which-zone"))


@use_case.register
async def start_now(command: commands.StartNow, work: UnitOfWork, by: Actor) -> Outcome:
    lobby = await _managed(work, command.table, by)
    if lobby.plan is None:
        raise Refusal("stale-button")
    await planned_starts.start(work, lobby, present=by.id)
    return Accepted(Phrase("toast-table-open"))


@use_case.register
async def choose_zone(command: commands.ChooseZone, work: UnitOfWork, by: Actor) -> Outcome:
    lobby = await _managed(work, command.table, by)
    if lobby.plan is None or lobby.plan.starts_at:
        raise Refusal("stale-button")
    await _set_zone(work, lobby.group, command.zone, by)
    return Accepted(_zone_is(work, command.zone))


@use_case.register
async def type_zone(command: commands.SetZone, work: UnitOfWork, by: Actor) -> Outcome:
    """A group's is for its admins to change. Whoever has been asked for it may answer."""
    now = await _zone_of(work, by.group, by)
    if not command.zone:
        return Notice(_zone_is(work, now) if now else Phrase("zone-unset"))
    if by.group and not (await is_asked_for_zone(work, by) or by.is_admin(by.group)):
        raise Refusal("admins-only")
    await _set_zone(work, by.group, command.zone, by)
    return Notice(_zone_is(work, command.zone))


@use_case.register
async def answer_zone(command: commands.AnswerZone, work: UnitOfWork, by: Actor) -> Outcome:
    """What others say in reply to the question is their own talk."""
    if not await is_asked_for_zone(work, by):
        return None
    if not command.zone:
        raise Refusal("unknown-zone")
    return await type_zone(commands.SetZone(command.zone), work, by)


async def is_asked_for_zone(work: UnitOfWork, by: Actor) -> bool:
    if by.sender is None or await _zone_of(work, by.group, by):
        return False
    plans = [(lobby.opener, lobby.plan) for lobby in await _plans_of(work, by.group, by)]
    return any(opener == by.id and plan and plan.starts_at is None for opener, plan in plans)


async def take_zone_of_time(work: UnitOfWork, zone: str, by: Actor) -> Phrase | None:
    """A zone typed with an hour answers the question for it. It never changes the one that other games follow."""
    now = await _zone_of(work, by.group, by)
    if not now:
        await _set_zone(work, by.group, zone, by)
        return _zone_is(work, zone)
    if zone != now:
        raise Refusal("other-zone", city=partial(city, now))
    return None


async def set_for(work: UnitOfWork, lobby: Lobby, when: When, by: Actor) -> Lobby:
    """It is not saved."""
    if lobby.plan is None and len(await _plans_of(work, lobby.group, by)) >= PLANS_A_CHAT:
        raise Refusal("too-many-plans", limit=PLANS_A_CHAT)
    plan = (lobby.plan or Plan(when)).timed(when, await _zone_of(work, lobby.group, by), work.date)
    return planned_lobby.set_for(lobby, plan, work.now, by.id)


async def already_set(work: UnitOfWork, when: When, by: Actor) -> Lobby | None:
    """The game that this chat has at that very time. Asking for a weekly one again renews it."""
    wanted = Plan(when).timed(when, await _zone_of(work, by.group, by), work.date)
    for lobby in await _plans_of(work, by.group, by):
        assert lobby.plan
        same = lobby.plan.starts_at == wanted.starts_at if wanted.starts_at else lobby.plan.when == when
        if same and by.venue in (None, lobby.venue) and lobby.plan.when.weekly >= when.weekly:
            return replace(lobby, plan=replace(lobby.plan, empty_evenings=0))
    return None


def _changed(plan: Plan | None, command: commands.SetTime) -> When:
    when, value = plan.when if plan else When(), command.value
    if command.part == "in" and value:
        if when.weekly:
            raise Refusal("weekly-needs-an-hour")
        return When(after=value * MINUTE)
    if command.part == "at":
        return replace(when, after=0, minutes=(value,))
    if plan and plan.starts_at and when.minutes:
        if command.part == "on" and value < 7:
            return When(minutes=when.minutes, weekday=value, weekly=when.weekly)
        if command.part == "weekly":
            return When(minutes=when.minutes, weekday=plan.weekday, weekly=bool(value))
    raise Refusal("stale-button")


async def _managed(work: UnitOfWork, table_id: str, by: Actor) -> Lobby:
    lobby = await lobby_for(work, table_id, by)
    if lobby.is_waiting_list or isinstance(lobby.venue, InlineVenue):
        raise Refusal("stale-button")
    if not by.manages(lobby):
        raise Refusal("not-your-lobby")
    return lobby


async def _plans_of(work: UnitOfWork, group: int | None, by: Actor) -> list[Lobby]:
    """A group's, in all its topics, or the private ones that a person manages."""
    tables = await (work.tx.tables_in(group) if group else work.tx.tables_of(by.id))
    plans = [table for table in tables if table.plan and table.group == group]
    return [lobby for lobby in plans if group or lobby.opener == by.id]


async def _zone_of(work: UnitOfWork, group: int | None, by: Actor) -> str:
    return (await served_group(work, group) if group else by.person).timezone


async def _set_zone(work: UnitOfWork, group: int | None, zone: str, by: Actor) -> None:
    """A game whose time moves is posted again, so that those who joined see it."""
    zone_named(zone)
    if group:
        await update_group(work, replace(await served_group(work, group), timezone=zone))
    else:
        await update_person(work, replace(by.person, timezone=zone))
    for lobby in await _plans_of(work, group, by):
        assert lobby.plan
        try:
            plan = lobby.plan.in_zone(zone, work.date)
        except Refusal:
            work.save(planned_lobby.ended(lobby, "out-of-reach"))
        else:
            moved = lobby.plan.starts_at not in (None, plan.starts_at) and not lobby.plan.hidden
            lobby = planned_lobby.set_for(lobby, plan, work.now, by.id)
            work.save(planned_lobby.posted(lobby, [by.id]) if moved else lobby)


def _zone_is(work: UnitOfWork, zone: str) -> Phrase:
    return Phrase("zone-is", city=partial(city, zone), clock=f"{clock_in(zone, work.date):%H:%M}")
