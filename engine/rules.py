"""The options of a single game."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Literal

HAND = 6
MIN_PLAYERS = 2
MAX_PLAYERS = 6
ENDLESS_TAKES = 50
"""This many bouts in a row that begin with an empty stock and end in a take are a draw."""

CHOICES: Mapping[str, tuple[bool | int | str, ...]] = {
    "deck": (36, 52, 24),
    "transfer": (False, True),
    "throwers": ("all", "neighbours"),
    "first_bout": (6, 5),
    "lead": ("several", "single"),
    "ask_again": (True, False),
    "throw_after_take": (True, False),
    "draws": (True, False),
    "shed": (False, True),
    "teams": (False, True),
}
"""Every option's values, the default first."""


@dataclass(frozen=True, slots=True)
class Rules:
    deck: int = 36
    transfer: bool = False
    throwers: Literal["all", "neighbours"] = "all"
    first_bout: int = 6
    lead: Literal["several", "single"] = "several"
    ask_again: bool = True
    throw_after_take: bool = True
    draws: bool = True
    shed: bool = False
    teams: bool = False

    def __post_init__(self) -> None:
        for key, values in CHOICES.items():
            value = getattr(self, key)
            # Types are compared too, since 1 == True and 36.0 == 36.
            if type(value) is not type(values[0]) or value not in values:
                raise ValueError(f"the option {key} must be one of {', '.join(map(json.dumps, values))}")

    @property
    def max_players(self) -> int:
        return min(MAX_PLAYERS, self.deck // HAND)

    @property
    def table_sizes(self) -> tuple[int, ...]:
        sizes = range(MIN_PLAYERS, self.max_players + 1)
        return tuple(size for size in sizes if not self.teams or size in (4, 6))

    def side_of(self, seat: int) -> int:
        """Seats of one side win and lose together. Without `teams`, each is a side of its own."""
        return seat % 2 if self.teams else seat

    def team_of(self, seat: int) -> int | None:
        """Its side, for showing or storing: None where each plays alone."""
        return self.side_of(seat) if self.teams else None

    def partners_of(self, seat: int, players: int) -> tuple[int, ...]:
        return tuple(other for other in range(players) if other != seat and self.side_of(other) == self.side_of(seat))

    @staticmethod
    def from_options(options: Mapping[str, Any]) -> "Rules":
        for key in options:
            if key not in CHOICES:
                raise ValueError(f"{key[:40]!r} is not an option; the options are {', '.join(CHOICES)}")
        return Rules(**options)

    def options(self) -> dict[str, bool | int | str]:
        """The options that differ from the defaults."""
        return {key: getattr(self, key) for key, values in CHOICES.items() if getattr(self, key) != values[0]}

    def refuse_unknown(self, known: Collection[str], reader: str) -> None:
        """For a copy of the rules, which would otherwise play as if an option that it lacks had its default."""
        if unknown := [key for key in self.options() if key not in known]:
            raise ValueError(f"{reader} does not know the option {unknown[0]}")
