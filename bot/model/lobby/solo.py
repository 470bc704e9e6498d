"""A game against computers, as the start menu offers it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from bot.model.options import PRESETS, Options
from bot.model.seat import LEVELS, ComputerLevel, Seat
from engine.players import Level
from engine.rules import MIN_PLAYERS

SoloRules: TypeAlias = Literal["podkidnoy", "perevodnoy", "last"]
PLAIN_RULES: tuple[SoloRules, ...] = ("podkidnoy", "perevodnoy")


@dataclass(frozen=True)
class SoloMenu:
    rules: SoloRules = "podkidnoy"
    level: ComputerLevel = Level.NORMAL
    seats: int = MIN_PLAYERS
    last: Options = field(default_factory=Options)
    """Those of the person's last game against computers."""

    @staticmethod
    def after(options: Options, seats: Sequence[Seat]) -> "SoloMenu":
        """Set to that game. Among computers of several levels, the strongest counts."""
        levels = [level for level in LEVELS if any(seat.player.level is level for seat in seats)]
        return SoloMenu(_name_of(options), levels[-1], len(seats), options)

    @property
    def choices(self) -> tuple[SoloRules, ...]:
        return (*PLAIN_RULES, "last") if _name_of(self.last) == "last" else PLAIN_RULES

    def options(self, rules: SoloRules) -> Options:
        return self.last if rules == "last" else PRESETS[rules]


def _name_of(options: Options) -> SoloRules:
    return next((name for name in PLAIN_RULES if not options.differences(PRESETS[name])), "last")
