"""A game against computers, as the start menu offers it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from bot.model.options import PRESETS, Options
from bot.model.seat import LEVELS, ComputerLevel, Seat
from engine.players import Level
from engine.rules import MIN_PLAYERS

SoloRules: TypeAlias = Literal["podkidnoy", "perevodnoy", "last"]
SoloSides: TypeAlias = Literal["2v2", "3v3"]
SoloSeats: TypeAlias = int | SoloSides
"""So many, each for themselves, or two sides."""
A_SIDE: dict[SoloSeats, int] = {"2v2": 2, "3v3": 3}
PLAIN_RULES: tuple[SoloRules, ...] = ("podkidnoy", "perevodnoy")


@dataclass(frozen=True)
class SoloMenu:
    rules: SoloRules = "podkidnoy"
    level: ComputerLevel = Level.NORMAL
    seats: SoloSeats = MIN_PLAYERS
    last: Options = field(default_factory=Options)
    """Those of the person's last game against computers, apart from partners, whom `seats` chooses."""

    @staticmethod
    def after(options: Options, seats: Sequence[Seat]) -> "SoloMenu":
        """Set to that game. Among computers of several levels, the strongest counts."""
        levels = [level for level in LEVELS if any(seat.player.level is level for seat in seats)]
        sides = next((name for name, players in A_SIDE.items() if players == options.a_side), None)
        options = options.with_teams_of(0)
        return SoloMenu(_name_of(options), levels[-1], sides or len(seats), options)

    @property
    def choices(self) -> tuple[SoloRules, ...]:
        return (*PLAIN_RULES, "last") if _name_of(self.last) == "last" else PLAIN_RULES

    @property
    def options(self) -> Options:
        return (self.last if self.rules == "last" else PRESETS[self.rules]).with_teams_of(A_SIDE.get(self.seats, 0))

    @property
    def players(self) -> int:
        return self.seats if isinstance(self.seats, int) else 2 * A_SIDE[self.seats]

    def fitted(self) -> "SoloMenu":
        """With no more seats than its deck has room for."""
        room = self.options.rules.max_players
        return self if self.players <= room else replace(self, seats="2v2" if self.seats in A_SIDE else room)


def _name_of(options: Options) -> SoloRules:
    return next((name for name in PLAIN_RULES if not options.differences(PRESETS[name])), "last")
