"""A table with its game in progress."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from bot.model.base_table import OpenTable
from bot.model.cup.championship import RoundName
from bot.model.play.recorded_game import RecordedGame
from bot.model.seat import Presence
from bot.model.stage import Stage
from bot.model.view import PassedVote, Remark
from engine.game import Game


@dataclass(frozen=True, kw_only=True, repr=False)
class GameTable(OpenTable):
    stage: Literal[Stage.PLAYING] = Stage.PLAYING
    plan: ClassVar[None] = None
    game: RecordedGame
    series: str
    dealt_at: float
    """In epoch seconds."""
    epoch: float | None = None
    """The date at which the game clock read 0, in a game whose deadlines are shown as dates."""
    number: int = 0
    """Tells the games of one venue apart, once there are several."""
    turn: int = 1
    collecting_throw_ins: bool = False
    """The throwers are being asked, all at once; see `throwing`."""
    countdown: float = 0.0
    """The seconds that a thrower other than the lead attacker has. With open passing it is 0."""
    not_before: float = field(default=0.0, compare=False)
    """The clock has been checked, and nothing can happen until then."""
    passed_votes: tuple[PassedVote, ...] = ()
    talk: tuple[Remark, ...] = ()
    cup_round: RoundName | None = None

    @property
    def position(self) -> Game:
        """The one that everyone is shown. While throw-ins are collected, the record may be a step ahead of it."""
        return (self.game.held_open if self.collecting_throw_ins else None) or self.game.position

    @property
    def all_away(self) -> bool:
        """If so, the game holds still for those who may come back. A championship's never does, since others wait."""
        presences = {seat.presence for seat in self.people}
        return (
            Presence.AWAY in presences
            and self.cup_round is None
            and Presence.HERE not in presences
            and not any(self.seats[index].player.is_person for index in self.position.round.out)
        )
