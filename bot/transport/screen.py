"""One table's messages in one chat, and the next call that brings them closer to the newest state.

What a message shows is remembered only in memory, so after a restart every message of a changed screen is
drawn again. Cards for one person in a group go only into a message that Telegram confirmed as ephemeral.
"""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.clock import Clock
from bot.screens.content import Site, Wanted
from bot.screens.projection import wanted
from bot.screens.scene import Scene
from bot.screens.words import words_in
from bot.storage.codec import Codec
from bot.storage.outbox import Drawn, ScreenRow
from bot.tables.table import Presence, Table
from bot.transport.api import ApiError, Failure
from bot.transport.courier import Courier, Posted
from bot.transport.reports import Reports

log = logging.getLogger(__name__)

_BOARD_REPOSTS = 1  # With the lobby and the result, that makes the three messages a game may add to a group.
_PLACEHOLDER_WITHIN = 14.0
_PICTURE_ATTEMPTS = 3
_NEVER = float("-inf")


class Step(NamedTuple):
    key: str
    urgent: bool
    last_tried: float


@dataclass
class Messages:
    posted: dict[str, Posted | None] = field(default_factory=dict)
    """By key. None marks one that is not to be posted again."""
    reposts: int = 0


@dataclass
class _Progress:
    look: int | None = None
    scene: Scene | None = None
    last_tried: float = _NEVER
    refused_version: int = 0
    picture_failures: int = 0
    suspected_failures: int = 0
    """Counted against the picture only if words alone get through: an outage or a mute costs no picture."""
    painted: tuple[Scene, bytes] | None = None
    """Kept until it is delivered, so that a retry does not draw it again."""


_MESSAGES = Codec(Messages)


class Screen:
    def __init__(self, table: Table, chat: int, site: Site, clock: Clock) -> None:
        self.chat, self.table_id, self.version = chat, table.id, table.version
        self.table: Table | None = table
        """The newest state, until it is all drawn."""
        self.not_before = _NEVER
        self.row: ScreenRow | None = None
        self.final = False
        self._site, self._clock = site, clock
        self._messages = Messages()
        self._wanted: dict[str, Wanted] | None = None
        self._progress: dict[str, _Progress] = {}

    def offer(self, table: Table) -> None:
        if table.version > self.version:
            self.table, self.version, self.final, self._wanted = table, table.version, False, None

    def load(self, row: ScreenRow | None) -> None:
        """No row means that everything has been drawn already."""
        self.row = row or ScreenRow(self.version, "{}", 0, 0.0)
        try:
            self._messages = _MESSAGES.load(self.row.messages)
        except ValueError:
            log.error("The messages of table %s cannot be read, so they are posted afresh.", self.table_id)
        if row is None:
            self.table, self.final = None, True

    def drawn(self) -> Drawn:
        assert self.row
        return Drawn(self.table_id, self.chat, self.row._replace(messages=_MESSAGES.dump(self._messages)), self.final)

    def steps(self) -> list[Step]:
        """What is still to be done. Notes that a turn was delivered, and that the screen is up to date."""
        table = self.table
        assert table
        assert self.row
        if self._wanted is None:
            self._wanted = wanted(table, self.chat, self._site)
        steps = list(self._steps(table, self._wanted))
        due = {step.key for step in steps}
        on_the_clock = any(message.on_the_clock and key not in due for key, message in self._wanted.items())
        if on_the_clock and self.row.seen_turn != table.turn:
            self.row = self.row._replace(seen_turn=table.turn, seen_at=self._clock.now())
        if not steps:
            self._progress = {key: progress for key, progress in self._progress.items() if key in self._wanted}
            self.give_up()
        return steps

    def stop_clock(self) -> None:
        """Its reader is being kept waiting, so their time starts afresh once their hand is through."""
        assert self.row
        self.row = self.row._replace(seen_turn=0)

    def give_up(self) -> None:
        """Count the newest state as shown."""
        assert self.table
        assert self.row
        self.row = self.row._replace(shown=self.version)
        self.final = not self.table.live or self.chat not in self.table.chats
        self.table = self._wanted = None

    async def take(self, step: Step, courier: Courier, reports: Reports) -> bool:
        """Make the step's one call. Returns whether a message was posted; raises `ApiError` to be tried again."""
        table, key = self.table, step.key
        assert table
        assert self._wanted is not None
        message = self._wanted.get(key)
        progress = self._progress.setdefault(key, _Progress())
        progress.last_tried = self._clock.ticks()
        was_posted = key in self._messages.posted
        try:
            if message is None:
                await self._delete(key, courier)
            elif message.only_for and not was_posted:
                await self._send_placeholder(table, key, message, courier, reports)
            elif progress.suspected_failures:
                await self._draw_words(table, key, message, progress, courier)
            else:
                await self._draw(table, key, message, progress, courier)
        except ApiError as error:
            progress.look = progress.scene = None
            if error.passing:
                if message and message.on_the_clock:
                    self.stop_clock()
                raise
            progress.suspected_failures = 0
            await self._refused(table, key, error, reports)
            if message and message.only_for and error.failure is not Failure.GONE:
                self._messages.posted[key] = None
        return not was_posted

    def _steps(self, table: Table, messages: dict[str, Wanted]) -> Iterator[Step]:
        posted = self._messages.posted
        posting = False
        for key, message in messages.items():
            progress = self._progress.get(key) or _Progress()
            if key in posted:
                needed = posted[key] is not None and progress.look != _look(table, message)
            else:
                late = message.only_for and self._clock.now() - message.only_for[1].at > _PLACEHOLDER_WITHIN
                needed = not message.edit_only and not late
            if needed and progress.refused_version != table.version:
                posting |= key not in posted
                yield Step(key, message.urgent or key not in posted, progress.last_tried)
        for key in [key for key in posted if key not in messages]:
            if posted[key] is None:
                del posted[key]
            elif not posting:  # What replaces it goes up first.
                yield Step(key, False, (self._progress.get(key) or _Progress()).last_tried)

    async def _draw(self, table: Table, key: str, message: Wanted, progress: _Progress, courier: Courier) -> None:
        posted = self._messages.posted.get(key)
        if message.only_for and not (posted and posted.receiver == message.only_for[0]):
            raise AssertionError("a hand was about to be shown to a group")
        scene = message.content.scene if progress.picture_failures < _PICTURE_ATTEMPTS else None
        picture = None
        if scene and not (posted and scene == progress.scene):
            if not progress.painted or progress.painted[0] != scene:
                painted = await courier.paint(scene)
                progress.painted = (scene, painted) if painted else None
            scene, picture = progress.painted or (None, None)
        if posted and posted.photo and scene is None:  # No edit turns a picture back into text.
            self._retire(key)
            posted = None
        try:
            if posted:
                await courier.edit(self.chat, posted, message.content, picture)
            else:
                posted = await courier.send(self.chat, self._thread(table), message.content, picture)
        except ApiError as error:
            if picture and error.failure is Failure.REJECTED:
                log.info("The picture of table %s was refused: %s", table.id, error)
                progress.suspected_failures = _PICTURE_ATTEMPTS
                return
            if picture and error.failure is Failure.TROUBLE:
                progress.suspected_failures = 1
            if error.failure is not Failure.UNCHANGED:
                raise
        assert posted
        self._messages.posted[key] = replace(posted, photo=scene is not None)
        progress.look, progress.scene, progress.painted = _look(table, message), scene, None
        if picture:
            progress.picture_failures = 0

    async def _draw_words(self, table: Table, key: str, message: Wanted, progress: _Progress, courier: Courier) -> None:
        """After a picture failed, find out whether it was the picture's fault."""
        if posted := self._messages.posted.get(key):
            try:
                await courier.edit(self.chat, posted, message.content, None)
            except ApiError as error:
                if error.passing or error.failure is Failure.CLOSED:  # Any other is for the next call to meet.
                    raise
        else:
            posted = await courier.send(self.chat, self._thread(table), message.content, None)
            self._messages.posted[key] = posted
        progress.picture_failures += progress.suspected_failures
        progress.suspected_failures = 0

    async def _send_placeholder(
        self, table: Table, key: str, message: Wanted, courier: Courier, reports: Reports
    ) -> None:
        assert message.only_for
        user, peek = message.only_for
        html = words_in(table.language).html("peek-placeholder")
        posted = await courier.send_placeholder(self.chat, self._thread(table), user, peek.query, html)
        # An expired message's id may be given out again, and to delete the old one would then delete this.
        others = {other: old for other, old in self._messages.posted.items() if old != posted}
        self._messages.posted = others | {key: posted}
        self._progress[key].last_tried = _NEVER
        if posted.receiver is None:
            self._retire(key)
            self._messages.posted[key] = None
        await reports.ephemeral_works(posted.receiver is not None)

    async def _delete(self, key: str, courier: Courier) -> None:
        posted = self._messages.posted[key]
        assert posted
        try:
            await courier.delete(self.chat, posted)
        except ApiError as error:
            if error.passing:
                raise
        del self._messages.posted[key]  # If it is too old to delete, its buttons are harmless.

    async def _refused(self, table: Table, key: str, error: ApiError, reports: Reports) -> None:
        messages = self._messages
        if error.failure is Failure.GONE:
            self._retire(key)
            if key.startswith("board") and messages.reposts < _BOARD_REPOSTS:
                messages.reposts += 1
            elif not key.startswith(("hand", "lobby")):
                messages.posted[key] = None
            return
        seat = table.seat_of(self.chat)
        if error.failure is Failure.MIGRATED:
            await reports.migrated(self.chat, error.new_chat)
        elif error.failure is not Failure.CLOSED:
            log.warning("A message of table %s was refused: %s", table.id, error)
        elif seat and seat.presence is Presence.HERE:
            await reports.unreachable(self.chat)
        self._progress[key].refused_version = table.version

    def _retire(self, key: str) -> None:
        """Free the key, and leave its message to be deleted."""
        if posted := self._messages.posted.pop(key, None):
            self._messages.posted[f"old {posted.id}"] = posted

    def _thread(self, table: Table) -> int:
        return table.thread if self.chat == table.chat else 0


def _look(table: Table, message: Wanted) -> int:
    return hash((message.content, table.redraws))
