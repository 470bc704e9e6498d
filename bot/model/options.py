"""Everything a table can choose: the game's rules, how a series is run, and the pace."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal

from bot.clock import DAY, HOUR, MINUTE
from bot.i18n import LANGUAGES
from bot.model.cup.championship import MOST_ROUNDS, USUAL_ROUNDS
from bot.model.refusal import Refusal
from engine import rules
from engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules

PACES = {"30s": 30.0, "60s": MINUTE, "5min": 5 * MINUTE, "1h": HOUR, "24h": DAY}
SLOWEST = DAY
"""A pace that would hold a group's one table for days, so only its settings can choose it."""
REMIND_WITHIN = 20.0
LAST_REMINDER = 0.9
"""The share of a turn that is gone at the second reminder of a game by correspondence."""
SWITCH = {"off": False, "on": True}

CHOICES: Mapping[str, Mapping[str, Any]] = {
    **{
        key: SWITCH if isinstance(values[0], bool) else {str(value): value for value in values}
        for key, values in rules.CHOICES.items()
    },
    "teams": {"off": 0, "on": 2, "threes": 3},  # The players a side. The rules take the number from the deal.
    "places": SWITCH,
    "next_lead": {"after_durak": "after_durak", "lowest_trump": "lowest_trump"},
    "table_size": {str(size): size for size in range(MAX_PLAYERS, MIN_PLAYERS - 1, -1)},
    "rounds": {"off": 0} | {str(rounds): rounds for rounds in range(1, MOST_ROUNDS + 1)},
    "pace": PACES,
    "passing": {"secret": "secret", "open": "open"},
}
"""For each option, its values by the word that stands for them in buttons, commands and locales."""
TIMING_KEYS = ("pace", "passing")
"""The options that have no value until one is chosen, and no part in a preset."""


@dataclass(frozen=True)
class Options:
    rules: Rules = field(default_factory=Rules)
    places: bool = False
    next_lead: Literal["after_durak", "lowest_trump"] = "after_durak"
    pace: float | None = None
    """Seconds a move; None follows the operator's default."""
    passing: Literal["secret", "open"] | None = None
    """None follows the pace."""
    threes: bool = False
    """With partners, three a side are wanted."""
    table_size: int = MAX_PLAYERS
    rounds: int = 0
    """Of a championship. Only its lobby has them, and not its games, so the next lobby does not take them over."""

    @property
    def largest_table(self) -> int:
        return self.rules.max_players if self.rules.teams else min(self.table_size, self.rules.max_players)

    @property
    def a_side(self) -> int:
        """How many are wanted on each side, or 0 without partners. The deck may be too small for them."""
        return (3 if self.threes else 2) if self.rules.teams else 0

    def with_teams_of(self, players: int) -> "Options":
        """Or with 0, without partners."""
        return replace(self, rules=replace(self.rules, teams=players > 0), threes=players == 3)

    def as_dealt_to(self, players: int) -> "Options":
        """The sides are as large as they have turned out, whatever was wanted."""
        return self.with_teams_of(players // 2) if self.rules.teams else self

    def word(self, key: str) -> str | None:
        value = self.a_side if key == "teams" else getattr(self.rules if key in rules.CHOICES else self, key)
        return next((word for word, choice in CHOICES[key].items() if choice == value), None)

    def variant(self, key: str) -> str | int:
        """The option's word for the locales, where only a number can choose a numbered variant or a plural."""
        word = self.word(key) or ""
        return int(word) if word.isdecimal() else word

    def changed(self, key: str, word: str) -> "Options":
        """With one option set, or with the key "preset" those that presets are about."""
        if key == "preset":
            preset = choose(PRESETS, word)
            return self.with_changes({each: preset.word(each) or "" for each in SET_BY_PRESETS})
        if (key, word) == ("rounds", "on"):
            return replace(self, rounds=self.rounds or USUAL_ROUNDS)
        if key not in CHOICES:
            raise Refusal("stale-button")
        change: dict[str, Any] = {key: choose(CHOICES[key], word)}
        if key == "teams":
            return self.with_teams_of(change[key])
        if key == "table_size":  # Partners play at one table, so whoever asks for this wants none.
            return replace(self.with_teams_of(0), **change)
        if key in rules.CHOICES:
            change = {"rules": replace(self.rules, **change)}
        return replace(self, **change)

    def with_changes(self, changes: Mapping[str, str]) -> "Options":
        """A preset goes first, so that the options named with it hold, and partners last, to outweigh a table size."""
        options = self
        for key in sorted(changes, key=lambda key: (key != "preset", key == "teams")):
            options = options.changed(key, changes[key])
        return options

    def differences(self, other: "Options") -> list[str]:
        return [key for key in CHOICES if key not in TIMING_KEYS and self.word(key) != other.word(key)]


@dataclass(frozen=True)
class Timing:
    """The operator's settings."""

    default_pace: float
    computer_pause: float = 0.0
    throw_in_seconds: float = 0.0

    def pace_of(self, options: Options) -> float:
        return options.pace or self.default_pace

    def is_slow(self, options: Options) -> bool:
        """At such a pace people do not watch the table."""
        return self.pace_of(options) >= 5 * MINUTE

    def is_by_correspondence(self, options: Options) -> bool:
        return self.pace_of(options) >= HOUR

    def passing_of(self, options: Options) -> str:
        if not self.throw_in_seconds:
            return "open"
        return options.passing or ("open" if self.is_slow(options) else "secret")

    def makes_only_moves(self, options: Options) -> bool:
        """For a person who has no other. With secret passing, the speed of it would give their hand away."""
        return self.is_by_correspondence(options) and self.passing_of(options) == "open"

    def countdown(self, options: Options) -> float:
        return min(self.throw_in_seconds, self.pace_of(options)) if self.passing_of(options) == "secret" else 0.0

    def remind_after(self, options: Options) -> float:
        return min(self.pace_of(options) / 3, REMIND_WITHIN)


PRESETS = {
    "podkidnoy": Options(),
    "perevodnoy": Options(Rules(transfer=True)),
    "classic": Options(Rules(lead="single", throw_after_take=False), places=True, next_lead="lowest_trump"),
    "no-draws": Options(Rules(draws=False, ask_again=False), places=True),
}
SET_BY_PRESETS = {key for preset in PRESETS.values() for key in preset.differences(Options())}
RULE_KEYS = ("preset", *CHOICES)

SETTINGS: Mapping[str, Mapping[str, Any]] = {
    "preset": PRESETS,
    **CHOICES,
    "language": {code: code for code in LANGUAGES},
    "look": {"picture": True, "text": False},
    "members_only": SWITCH,
    "suits": {"solid": False, "outline": True},
    "talk": {"on": False, "off": True},
}
"""All that a person or a group can set, as in `CHOICES`."""
PERSON_KEYS = ("language", "look", "suits", "talk")
GROUP_KEYS = (*(key for key in RULE_KEYS if key != "rounds"), "language", "look", "members_only")


@lru_cache(maxsize=256)
def nearest_preset(options: Options) -> str:
    alike = [name for name, preset in PRESETS.items() if preset.rules.transfer == options.rules.transfer]
    return min(alike, key=lambda name: len(options.differences(PRESETS[name])))


def choose(choices: Mapping[str, Any], word: str) -> Any:
    if word not in choices:
        raise Refusal("stale-button")
    return choices[word]
