"""The whole bot at a glance, for its owners."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figures:
    games: int
    lobbies: int
    seated: int
    finished: int
    finished_lately: int
    people: int
    groups: int
    blocked: int


@dataclass(frozen=True)
class Overview:
    figures: Figures
    maintenance: str | None
    busiest: dict[int, str]
    """Titles by id."""
    blocked: dict[int, str]
    """Names and titles by id, the latest first. Empty where none is stored."""
