"""The rules menus of a lobby, and of a group's settings. Both front ends lay these out."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.model.commands import Command, SetOption
from bot.model.offers import Offer
from bot.model.options import CHOICES, PACES, PRESETS, SLOWEST, TIMING_KEYS, Options, Timing
from bot.model.phrase import Phrase, duration
from bot.model.view import TableView
from engine.rules import MAX_PLAYERS

FINER_POINTS = tuple(
    key for key in CHOICES if len(CHOICES[key]) == 2 and key not in ("transfer", "throwers", *TIMING_KEYS)
)
"""The switches on the second page of a rules menu. The first has those that tables argue about."""
_TWO_TABLES = 6


@dataclass(frozen=True)
class OptionOffers:
    options: Options
    set_option: Callable[[str, str], Command]
    slowest_too: bool = True

    @staticmethod
    def of_a_lobby(table: TableView) -> "OptionOffers":
        slowest_too = table.group is None or table.options.pace == SLOWEST
        return OptionOffers(table.options, lambda key, word: SetOption(table.id, key, word), slowest_too)

    def games(self) -> list[Offer]:
        """Unlike the presets of the same names, these change only whether there are transfers."""
        now = self.options.word("transfer")
        return [
            Offer(self.set_option("transfer", word), Phrase(f"preset-{name}"), chosen=word == now)
            for word, name in (("off", "podkidnoy"), ("on", "perevodnoy"))
        ]

    def decks(self, label: str = "button-deck") -> list[Offer]:
        now = self.options.rules.deck
        return [
            Offer(self.set_option("deck", str(size)), Phrase(label, value=size), chosen=size == now)
            for size in sorted(CHOICES["deck"].values())
        ]

    def table_sizes(self, people: int) -> list[Offer]:
        """Once there are enough people for that to matter."""
        matters = people >= _TWO_TABLES or self.options.table_size < MAX_PLAYERS
        return self._numbers("table_size", (4, MAX_PLAYERS)) if matters and not self.options.rules.teams else []

    def game_or_cup(self) -> list[Offer]:
        is_cup = bool(self.options.rounds)
        return [
            Offer(self.set_option("rounds", "off"), Phrase("option-rounds", value="off"), chosen=not is_cup),
            Offer(self.set_option("rounds", "on"), Phrase("button-cup"), chosen=is_cup),
        ]

    def rounds(self) -> list[Offer]:
        """Of a championship."""
        return self._numbers("rounds", (2, 3, 5)) if self.options.rounds else []

    def presets(self) -> list[Offer]:
        return [
            Offer(
                self.set_option("preset", name),
                Phrase(f"preset-{name}"),
                chosen=self.options.changed("preset", name) == self.options,
            )
            for name in PRESETS
        ]

    def paces(self, timing: Timing) -> list[Offer]:
        return [
            Offer(self.set_option("pace", word), duration(seconds), chosen=seconds == timing.pace_of(self.options))
            for word, seconds in PACES.items()
            if self.slowest_too or seconds < SLOWEST
        ]

    def passings(self, timing: Timing) -> list[Offer]:
        """None if the operator has made every table open."""
        chosen = timing.passing_of(self.options)
        return [
            Offer(self.set_option("passing", word), Phrase("option-passing", value=word), chosen=word == chosen)
            for word in (CHOICES["passing"] if timing.throw_in_seconds else ())
        ]

    def values(self, key: str) -> list[Offer]:
        """All the values of an option, side by side."""
        return [
            Offer(
                self.set_option(key, word),
                Phrase(f"option-{key}", value=self.options.changed(key, word).variant(key)),
                chosen=word == self.options.word(key),
            )
            for word in CHOICES[key]
        ]

    def finer_points(self) -> list[Offer]:
        return [self.switch(key) for key in FINER_POINTS]

    def switch(self, key: str) -> Offer:
        """It shows an option as it stands, and sets its other value."""
        [other] = CHOICES[key].keys() - {self.options.word(key)}
        return Offer(self.set_option(key, other), Phrase(f"option-{key}", value=self.options.variant(key)))

    def _numbers(self, key: str, usual: tuple[int, ...]) -> list[Offer]:
        """The usual values of an option that has many, and its present one if that was typed."""
        wanted = {*usual, getattr(self.options, key)}
        offers = zip(CHOICES[key].values(), self.values(key), strict=True)
        return [offer for value, offer in sorted(offers, key=lambda each: each[0]) if value in wanted]
