"""Closing a table. `service.play.finishing` does all that follows from the end of a game."""

from dataclasses import replace

from bot.model.lobby.lobby import Lobby
from bot.model.play import talk
from bot.model.play.game_table import GameTable
from bot.model.results.closed_table import ClosedTable, Ending
from bot.model.results.stats import Count
from bot.model.stage import Stage


def close(table: Lobby | GameTable, ending: Ending, counts: tuple[Count, ...] = ()) -> ClosedTable:
    if isinstance(table, Lobby):
        return ClosedTable(**table.common_fields(), stage=ending, was_dealt=False)
    assert ending is not Stage.FINISHED or table.position.result, "the game is not over"
    return ClosedTable(
        **table.common_fields(),
        stage=ending,
        game=table.game,
        number=table.number,
        cup_round=table.cup_round,
        passed_votes=table.passed_votes,
        counts=counts,
    )


def finish(table: GameTable, counts: tuple[Count, ...], now: float) -> ClosedTable:
    """Its people may go on talking."""
    closed = close(table, Stage.FINISHED, counts)
    return closed if table.solo else replace(closed, talk=talk.recent(table), talk_until=now + talk.AFTER_THE_RESULT)
