"""What is on offer for setting a lobby's time. Both front ends lay these out."""

from functools import partial

from bot.calendar_names import city, weekday
from bot.i18n import words_in
from bot.model import commands
from bot.model.commands import SetTime
from bot.model.offers import Offer
from bot.model.phrase import Phrase, duration, verbatim
from bot.model.venue_id import InlineVenue
from bot.model.view import TableView

_MINUTES_FROM_NOW = (15, 30, 60)
_HOURS = (19, 20, 21, 22)


class PlanOffers:
    def __init__(self, table: TableView) -> None:
        self._table, self._id, self._plan = table, table.id, table.plan

    @property
    def available(self) -> bool:
        """An inline message cannot be posted again when its time comes."""
        return not isinstance(self._table.name.venue, InlineVenue)

    @property
    def title(self) -> Phrase:
        return Phrase("button-time" if self._plan else "button-later")

    def spans(self) -> list[Offer]:
        return [
            Offer(SetTime(self._id, "in", minutes), Phrase("button-in", time=duration(minutes * 60)))
            for minutes in _MINUTES_FROM_NOW
        ]

    def hours(self) -> list[Offer]:
        now = self._plan.when.minutes if self._plan else ()
        return [
            Offer(SetTime(self._id, "at", hour * 60), verbatim(f"{hour}:00"), chosen=now == (hour * 60,))
            for hour in _HOURS
        ]

    def days(self) -> list[Offer]:
        """Once there is an hour to go with them."""
        if not (self._plan and self._plan.starts_at and self._plan.when.minutes):
            return []
        now = self._plan.weekday
        return [Offer(SetTime(self._id, "on", day), partial(weekday, day), chosen=day == now) for day in range(7)]

    def weekly(self) -> list[Offer]:
        now = self._plan is not None and self._plan.when.weekly
        switch = Offer(SetTime(self._id, "weekly", int(not now)), Phrase("button-weekly"), chosen=now)
        return [switch] if self.days() else []

    def instead(self) -> list[Offer]:
        start = Offer(commands.StartNow(self._id), Phrase("button-start-now"))
        return [start, Offer(commands.AskToCancel(self._id), Phrase("button-call-off"))] if self._plan else []

    def zones(self) -> list[Offer]:
        """While a clock time waits for one. Any other can be typed."""
        if self._plan is None or self._plan.starts_at:
            return []
        names = words_in(self._table.display.language).plain("zones-offered").split()
        return [Offer(commands.ChooseZone(self._id, name), partial(city, name)) for name in names]
