"""Sending a page its states.

A state is sent only if it differs from the last. So a change that the reader cannot see sends nothing, and the timing
of frames tells no more than their content.
"""

from collections.abc import Sequence

from bot.i18n import Words
from bot.live import game_frames
from bot.live.frames import Json
from bot.live.socket import Socket
from bot.live.state import Countdown, countdown, state, ways_to, without_a_table
from bot.model.lobby.solo import SoloMenu
from bot.model.view import TableView
from bot.service.unit_of_work import Service
from bot.wording.game_text import GameText


class StateSender:
    def __init__(self, socket: Socket, service: Service) -> None:
        self.table: TableView | None = None
        """As the page has it."""
        self._socket, self._config, self._clock = socket, service.config, service.clock
        self._sent: tuple[Json, Countdown | None] | None = None

    async def send_table(
        self, table: TableView, last_game: TableView | None, others: Sequence[TableView], words: Words
    ) -> None:
        before, self.table = self.table if self.table and self.table.id == table.id else None, table
        frame = state(table, words, self._config.timing, self._config.username, last_game, others)
        clock = countdown(table, self._config.timing)
        if (frame, clock) != self._sent:
            self._sent = frame, clock
            events = _events(table, before, words) if frame["game"] else []
            await self._socket.send(frame | {"events": events, "clock": clock and clock.at(self._clock.game.now())})

    async def send_start_menu(
        self, menu: SoloMenu, notices: list[str], others: Sequence[TableView], words: Words
    ) -> None:
        self.table, frame = None, without_a_table(menu, words, self._config.timing)
        frame |= {"notices": notices, "otherTables": ways_to(others, words)}
        if (frame, None) != self._sent:
            self._sent = frame, None
            await self._socket.send(frame)


def _events(table: TableView, before: TableView | None, words: Words) -> list[Json]:
    told = GameText(table, words)
    history = told.view.history
    if before and before.game:
        return game_frames.events(told, history, len(before.game.history))
    return [game_frames.deal(told), *game_frames.events(told, history, 0)] if before or not history else []
