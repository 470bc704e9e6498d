"""A game that is set for later."""

from bot.calendar_names import city, weekday
from bot.i18n import Words
from bot.model.lobby.planned_time import Plan
from bot.model.zones import zone_named
from bot.wording.moments import moment


def starts(plan: Plan | None, words: Words) -> str:
    """In the reader's own zone."""
    if not (plan and plan.starts_at):
        return ""
    return words.html("plan-starts", **moment(plan.starts_at, zone_named(plan.zone)))


def weekly(plan: Plan | None, words: Words) -> str:
    """In the zone that it follows, which need not be the reader's."""
    if not (plan and plan.starts_at and plan.when.weekly):
        return ""
    return words.html("plan-weekly", day=plan.weekday, clock=f"{plan.local:%H:%M}", city=city(plan.zone, words))


def plan_in_short(plan: Plan, words: Words) -> str:
    """For a button or a question, where only plain text can stand."""
    local, zone = plan.local, city(plan.zone or "UTC", words)
    day = weekday(local.weekday(), words)
    return words.plain("plan-at", day=day, date=f"{local:%d.%m}", clock=f"{local:%H:%M}", city=zone)


def zone_line(zone: str, words: Words) -> str:
    """In the settings, once there is one."""
    return words.html("zone-line", city=city(zone, words)) if zone else ""
