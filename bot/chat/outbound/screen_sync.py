"""Keeps one screen in step with its table on one side, and with its row on the other."""

import contextlib
import logging
from collections.abc import Iterable

from bot.chat.outbound.state import Messages, Posted, Screen
from bot.chat.screens.content import BULK_KEY, BotInfo
from bot.chat.screens.projection import wanted
from bot.model.snapshot import Snapshot
from bot.model.stage import Stage
from bot.model.venue_id import is_inline_chat
from bot.storage.database.documents import Document
from bot.storage.queries.outbox import Drawn, ScreenRow

log = logging.getLogger(__name__)

_MESSAGES = Document("messages/1", Messages)


def posted_messages(stored: str) -> list[Posted]:
    with contextlib.suppress(ValueError):
        return [message for message in _MESSAGES.load(stored).posted.values() if message]
    return []


def is_only_a_call(stored: str) -> bool:
    with contextlib.suppress(ValueError):
        keys = _MESSAGES.load(stored).posted
        return bool(keys) and all(key.startswith(BULK_KEY) for key in keys)
    return False


def newest_message(rows: Iterable[ScreenRow]) -> int:
    return max((message.id for row in rows for message in posted_messages(row.messages)), default=0)


class ScreenSync:
    def __init__(self, table: Snapshot, chat: int, now: float) -> None:
        self.chat, self.table, self.screen = chat, table, Screen(table.id)
        self.row: ScreenRow | None = None
        """None until it is read."""
        self.not_before = 0.0
        self._projected: Snapshot | None = None
        self._at_the_venue: tuple[Snapshot, ...] = ()
        self._outdated, self._offered_at = True, now

    @property
    def stale(self) -> bool:
        return self.row is None or self.row.shown < self.table.version

    @property
    def is_projected(self) -> bool:
        return not self._outdated

    @property
    def final(self) -> bool:
        """Nothing more will be drawn here, unless the table changes again."""
        concerned = self.chat in self.table.chats or self.chat in self.table.calls_without_a_seat
        return not self.stale and not (self.table.stage.open and concerned)

    def offer(self, table: Snapshot, now: float) -> None:
        if table.version > self.table.version:
            self.table = table
            self._outdate(now)

    def pass_over(self, table: Snapshot) -> bool:
        """Counts a newer state as drawn, if the hand rests through it. That spares each move two chats' wording."""
        if self.stale or self._outdated or table.version <= self.table.version:
            return False
        if (hand := table.resting_hand(self.chat)) is None or hand != self.table.resting_hand(self.chat):
            return False
        assert self.row
        self.table = self._projected = table
        self.row = self.row._replace(shown=table.version)
        return True

    def share_venue(self, open_tables: tuple[Snapshot, ...], now: float) -> None:
        shares_a_message = self.table.stage is Stage.PLAYING or is_inline_chat(self.chat)
        if shares_a_message and open_tables != self._at_the_venue:
            self._at_the_venue = open_tables
            self._outdate(now)

    def load(self, row: ScreenRow) -> None:
        self.row = row
        if row.messages != "{}":
            try:
                self.screen.messages = _MESSAGES.load(row.messages)
            except ValueError:
                log.error("The messages of table %s cannot be read, so they are posted afresh.", self.table.id)

    def project(self, bot: BotInfo) -> None:
        """Left until a call can be made, so that states which come and go meanwhile are never worded."""
        table, before = self.table, self._projected
        if self._outdated:
            self._projected, self._outdated = table, False
            self.screen.topic = table.topic if self.chat == table.group else 0
            self.screen.seen_turn = self.row.seen_turn if self.row else 0
            redraw = before is not None and before.redraws != table.redraws
            try:
                self.screen.want(wanted(table, self.chat, bot, self._at_the_venue), self._offered_at, redraw=redraw)
            except Exception:
                log.exception("Table %s could not be drawn.", table.id)

    def note_progress(self, now: float, *, all_drawn: bool) -> bool:
        """Returns whether the row has changed."""
        assert self.row
        before = self.row
        if (turn := self.screen.delivered_turn) and turn != self.row.seen_turn:
            self.row = self.row._replace(seen_turn=turn, seen_at=now)
        if all_drawn and self._projected:
            self.row = self.row._replace(shown=self._projected.version)
        return self.row != before

    def drawn(self) -> Drawn:
        assert self.row
        return Drawn(
            self.table.id, self.chat, self.row._replace(messages=_MESSAGES.dump(self.screen.messages)), self.final
        )

    def _outdate(self, now: float) -> None:
        if not self._outdated:
            self._outdated, self._offered_at = True, now
