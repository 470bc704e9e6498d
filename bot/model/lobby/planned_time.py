"""The time that a game is set for. It follows the calendar, so instants here are epoch seconds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from bot.clock import DAY, HOUR, MINUTE
from bot.model.refusal import Refusal
from bot.model.zones import clock_in, zone_named

PLANS_A_CHAT = 3
MOST_DAYS_AHEAD = 30
POSTED_AHEAD = 6 * HOUR
"""A weekly game's lobby."""
MISSED_AFTER = 30 * MINUTE
_EVENING_LASTS = 6 * HOUR
"""A deal this soon after a weekly game's time shows that people came."""
EMPTY_EVENINGS = 3


@dataclass(frozen=True)
class When:
    """A time as someone said it: after a while, or on the clock, with at most one way of naming the day."""

    after: float = 0.0
    minutes: tuple[int, ...] = ()
    """Since the day's midnight. "At 9" has two readings, in order."""
    weekday: int | None = None
    """Monday is 0."""
    days_ahead: int | None = None
    day: tuple[int, int] | None = None
    """The month, and the day of it."""
    year: int | None = None
    weekly: bool = False

    def readings(self, today: date) -> Iterator[tuple[date, int]]:
        """Each day and minute that may be meant, earliest first. On any day but today, "at 9" is the evening."""
        named = self.weekday is not None or self.days_ahead is not None or self.day is not None
        for ahead in range(-1, MOST_DAYS_AHEAD + 1):  # Yesterday's "1 at night" may be still to come.
            day = today + timedelta(ahead)
            if (
                self.weekday in (None, day.weekday())
                and self.days_ahead in (None, ahead)
                and self.day in (None, (day.month, day.day))
                and self.year in (None, day.year)
            ):
                evening_only = self.weekly or (named and ahead > 0)
                yield from ((day, minute) for minute in (self.minutes[-1:] if evening_only else self.minutes))


@dataclass(frozen=True)
class Plan:
    when: When
    starts_at: float | None = None
    """None until the zone is known."""
    zone: str = ""
    posts_at: float | None = None
    """When its lobby is to be brought into view."""
    hidden: bool = False
    """No chat shows it until then."""
    last_began: float = 0.0
    """Of a weekly game, the evening before this one."""
    empty_evenings: int = 0
    """How many in a row nobody has come to."""
    players: tuple[int, ...] = ()
    """The fingerprints of those who played on the last evening that had a game."""
    moved: bool = False
    """It had another time at first."""

    @property
    def due(self) -> float | None:
        return self.posts_at or self.starts_at

    @property
    def local(self) -> datetime:
        assert self.starts_at
        return clock_in(self.zone, self.starts_at)

    @property
    def weekday(self) -> int:
        """Friday's midnight is Friday's."""
        return (
            (self.local - timedelta(minutes=self.when.minutes[0])).weekday()
            if self.when.weekday is None
            else self.when.weekday
        )

    def last_evening_includes(self, date: float) -> bool:
        return date - self.last_began < _EVENING_LASTS

    def timed(self, when: When, zone: str, now: float) -> "Plan":
        """Set for the first time after `now` that `when` can mean. A clock time waits until there is a zone."""
        starts_at = None if when.minutes else now + when.after
        if when.minutes and zone:
            starts_at, when = _next(when, zone, now)
        if starts_at and starts_at <= now:
            raise Refusal("plan-in-the-past")
        if starts_at and starts_at > now + MOST_DAYS_AHEAD * DAY:
            raise Refusal("plan-out-of-reach", days=MOST_DAYS_AHEAD)
        posts_at = starts_at - POSTED_AHEAD if when.weekly and starts_at and starts_at - POSTED_AHEAD > now else None
        hidden = self.hidden and posts_at is not None
        return replace(self, when=when, starts_at=starts_at, zone=zone, posts_at=posts_at, hidden=hidden)

    def in_zone(self, zone: str, now: float) -> "Plan":
        """A clock time keeps its day and hour, unless that has passed in the new zone."""
        if self.starts_at is None:
            return self.timed(self.when, zone, now)
        moved = self.local.replace(tzinfo=zone_named(zone)).timestamp()
        if self.when.weekly:
            return self.timed(self.when, zone, max(now, moved - DAY))
        return replace(self, zone=zone, starts_at=moved if self.when.minutes and moved > now else self.starts_at)

    def next_week(self, now: float, *, missed: bool) -> "Plan":
        """This evening counts as empty until a game is dealt, unless it is the bot that missed it.

        A game that is started days early does not use up its evening.
        """
        assert self.starts_at
        following = replace(
            self, hidden=True, moved=False, last_began=now, empty_evenings=self.empty_evenings + (not missed)
        )
        return following.timed(
            self.when, self.zone, now if self.starts_at - now > POSTED_AHEAD else max(now, self.starts_at)
        )


def _next(when: When, zone: str, now: float) -> tuple[float, When]:
    """With `when` pinned to that reading. An hour that the clocks skip comes an hour later; one they repeat, first."""
    clock = zone_named(zone)
    readings = list(when.readings(datetime.fromtimestamp(now, clock).date()))
    for day, minute in readings:
        if (at := (datetime.combine(day, time(), clock) + timedelta(minutes=minute)).timestamp()) > now:
            if when.weekly:
                return at, When(minutes=(minute,), weekday=day.weekday(), weekly=True)
            if when.day or when.days_ahead is not None:
                return at, When(minutes=(minute,), day=(day.month, day.day), year=day.year)
            return at, replace(when, minutes=(minute,))
    raise Refusal("plan-in-the-past") if readings else Refusal("plan-out-of-reach", days=MOST_DAYS_AHEAD)
