"""A table that is over. It is kept until its talk has ended and its last messages are drawn."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal, TypeAlias

from bot.model.base_table import BaseTable
from bot.model.cup.championship import Championship, RoundName
from bot.model.play.recorded_game import RecordedGame
from bot.model.results.ranking import MonthTitles
from bot.model.results.stats import Count
from bot.model.stage import PlanEnding, Stage
from bot.model.view import PassedVote, Remark

Ending: TypeAlias = Literal[Stage.FINISHED, Stage.CANCELLED, Stage.EXPIRED]


@dataclass(frozen=True, kw_only=True, repr=False)
class ClosedTable(BaseTable):
    stage: Ending
    plan: ClassVar[None] = None
    was_dealt: bool = True
    why: PlanEnding | None = None
    game: RecordedGame | None = None
    """Only a finished one is ever shown."""
    number: int = 0
    cup_round: RoundName | None = None
    cup: Championship | None = None
    """It was a championship's lobby, and is finished without a game of its own."""
    passed_votes: tuple[PassedVote, ...] = ()
    counts: tuple[Count, ...] = ()
    """The series so far, this game included."""
    last_month: MonthTitles | None = None
    """Only on its club's first result of a month."""
    talk: tuple[Remark, ...] = ()
    talk_until: float | None = field(default=None, compare=False)
    """On the game clock. None once talk has ended."""
    kept_until: float | None = field(default=None, compare=False)
    """Of a cancelled game or a championship, whose players can be called to another until then."""
    amended: bool = field(default=False, compare=False)
    """It has changed since it closed. Such a change is only ever an edit, which notifies nobody."""
