"""The stretches of time that a count can cover.

A club's months follow one calendar for every reader: that of its group's zone, or else UTC.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import Field

from bot.model.refusal import Refusal
from bot.model.zones import clock_in, zone_named

Recent: TypeAlias = Literal["tonight", "week", "month", "all"]
"""These end now. "month" is the last 30 days."""
PERIODS: tuple[Recent, ...] = get_args(Recent)

Period: TypeAlias = Annotated[str, Field(pattern=f"^({'|'.join(PERIODS)}|20[0-9][0-9]-(0[1-9]|1[0-2]))$")]
"""One of `PERIODS`, or a `Month` as text."""

THIS_MONTH, LAST_MONTH = "this-month", "last-month"
ANY_YEAR = "--"
"""Before a month's number, as in ISO 8601. Like the two above, it is only ever typed: see `pinned`."""


@dataclass(frozen=True, order=True)
class Month:
    year: int
    number: int

    def __str__(self) -> str:
        return f"{self.year}-{self.number:02}"

    @staticmethod
    def of(period: Period) -> "Month | None":
        return Month(int(period[:4]), int(period[5:])) if period[:1].isdecimal() else None

    @staticmethod
    def at(date: float, zone: str) -> "Month":
        shown = clock_in(zone, date)
        month = Month(shown.year, shown.month)
        # A clock that is put back just after midnight shows the old month again.
        return month.plus(1) if date >= month.plus(1).start(zone) else month

    def plus(self, months: int) -> "Month":
        year, index = divmod(12 * self.year + self.number - 1 + months, 12)
        return Month(year, index + 1)

    def start(self, zone: str) -> float:
        """Where summer time repeats that midnight, the first; where it skips it, the moment of the skip."""
        return datetime(self.year, self.number, 1, tzinfo=zone_named(zone)).timestamp()

    def edges(self, zone: str) -> tuple[float, float]:
        """The second belongs to the next month."""
        return self.start(zone), self.plus(1).start(zone)


EARLIEST = Month(2000, 1)


def pinned(period: str, now: Month) -> Period:
    """What a typed period means this month. A month without a year is the latest of that name to have begun."""
    if period in (THIS_MONTH, LAST_MONTH):
        return str(now if period == THIS_MONTH else now.plus(-1))
    if period.startswith(ANY_YEAR):
        return str(now.plus(-((now.number - int(period.removeprefix(ANY_YEAR))) % 12)))
    if (month := Month.of(period)) and month > now:
        raise Refusal("month-to-come")
    return period
