"""A championship's rounds: who has played whom, for how many points, and what is to be played next.

It knows nothing of tables, clocks or chats. People are numbered as they are first dealt in, so that an erasure has
only a name to take away.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from bot.model.seat import Player

MOST_ROUNDS = 10
USUAL_ROUNDS = 3
FINALISTS = 4
BREATHER = 45.0
"""Seconds between rounds."""
_MOST_ENTRANTS = 30


@dataclass(frozen=True)
class CupGame:
    table: str
    seats: tuple[int, ...]
    """The entrant at each."""
    points: tuple[int, ...] | None = None
    """By seat, once it is over."""


CupRound: TypeAlias = tuple[CupGame, ...]


@dataclass(frozen=True)
class RoundName:
    """Which round a table's game belongs to."""

    cup: str
    """The id of the championship's lobby."""
    number: int
    """From 1. The final is 0."""
    rounds: int


@dataclass(frozen=True, repr=False)
class Championship:
    rounds: int
    """How many come before any final."""
    is_match: bool = False
    """The even entrants play the odd ones, in the same seats throughout."""
    entrants: tuple[Player, ...] = ()
    played: tuple[CupRound, ...] = ()
    """The last may be under way."""
    finalists: tuple[int, ...] = ()
    final: CupGame | None = None
    cut_short: bool = False
    """Nothing more is dealt."""
    stayed: tuple[int, ...] | None = None
    """Once it is over, those who were there at the end. Only they can win."""

    @property
    def games(self) -> list[CupGame]:
        return [*(game for round_ in self.played for game in round_), *([self.final] if self.final else [])]

    @property
    def running(self) -> list[CupGame]:
        return [game for game in self.games if game.points is None]

    @property
    def has_rounds_left(self) -> bool:
        return len(self.played) < self.rounds and not self.cut_short

    @property
    def ends_in_a_final(self) -> bool:
        return any(len(round_) > 1 for round_ in self.played) and not self.cut_short

    @property
    def has_games_left(self) -> bool:
        return self.has_rounds_left or (self.ends_in_a_final and self.final is None)

    @property
    def takes_latecomers(self) -> bool:
        return self.has_rounds_left and not self.is_match and len(self.entrants) < _MOST_ENTRANTS

    def number_of(self, player: Player) -> int | None:
        return next(iter(self.numbers_of([player])), None)

    def numbers_of(self, players: Sequence[Player]) -> list[int]:
        """Of those who are entrants."""
        numbers = {each.identity: number for number, each in enumerate(self.entrants)}
        return [numbers[player.identity] for player in players if player.identity in numbers]

    def missing(self, here: Sequence[Player]) -> list[Player]:
        """The people among the entrants who could come back."""
        numbers = self.numbers_of(here)
        return [each for number, each in enumerate(self.entrants) if each.user and number not in numbers]

    def admits(self, player: Player) -> bool:
        """Someone who left may always come back."""
        return self.number_of(player) is not None or self.takes_latecomers

    def may_yet_deal(self, player: Player) -> bool:
        """Whether a round, or a final that they could be in, is still to come."""
        return self.has_games_left and (not self.finalists or self.number_of(player) in self.finalists)

    def named_as(self, players: Sequence[Player]) -> "Championship":
        """With the present names of these."""
        named = {player.identity: player for player in players}
        return replace(self, entrants=tuple(named.get(each.identity, each) for each in self.entrants))

    def entering(self, players: Sequence[Player]) -> "Championship":
        new = (player for player in players if self.number_of(player) is None)
        return replace(self, entrants=(*self.named_as(players).entrants, *new))

    def dealt(self, tables: Mapping[str, Sequence[int]]) -> "Championship":
        """The next round, or the final, has begun at these tables."""
        assert self.has_games_left
        assert not self.running
        games = tuple(CupGame(table, tuple(seats)) for table, seats in tables.items())
        return replace(self, played=(*self.played, games)) if self.has_rounds_left else replace(self, final=games[0])

    def scored(self, table: str, points: Sequence[int]) -> "Championship":
        def score(game: CupGame) -> CupGame:
            return replace(game, points=tuple(points)) if game.table == table and game.points is None else game

        played = tuple(tuple(map(score, round_)) for round_ in self.played)
        return replace(self, played=played, final=self.final and score(self.final))

    def forgetting(self, user: int) -> "Championship":
        return replace(self, entrants=tuple(Player() if each.user == user else each for each in self.entrants))
