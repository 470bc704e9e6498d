"""A table's row, in the audit's own terms. Only this module knows the bot's model and the shape of its document."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from bot.tables import absence

from bot.chat.screens.content import BotInfo
from bot.chat.screens.projection import wanted
from bot.model.options import Timing
from bot.model.seat import Presence
from bot.model.snapshot import Snapshot
from bot.storage.database.documents import TABLE
from engine.game import Game
from engine.record import Record


class Seat(NamedTuple):
    user: int | None
    """None for a computer, and for a person who erased themselves."""
    is_person: bool
    kicked: bool


class Look(NamedTuple):
    """What a message shows, and to whom."""

    html: str
    buttons: list[tuple[str, str | None]]
    only_for: int | None


class Due(NamedTuple):
    """A message that a chat should have."""

    look: Look
    required: bool
    """If not, the bot only edits it, and need not post it when it is missing."""


class Bot(NamedTuple):
    """The settings that screens depend on."""

    username: str
    turn_seconds: float
    page_url: str


class StoredTable:
    def __init__(self, state: str) -> None:
        self._table = table = TABLE.load(state)
        self.id, self.group, self.dealt_at = table.id, table.group, table.dealt_at
        self.venue, self.stage, self.open = str(table.venue), str(table.stage), table.stage.open
        self.seats = [Seat(seat.user, seat.player.is_person, seat.presence is Presence.KICKED) for seat in table.seats]
        self.dealt = table.match is not None

    @property
    def record(self) -> Record:
        assert self._table.match
        return self._table.match.replayed

    @property
    def seal(self) -> str:
        assert self._table.match
        return str(self._table.match.record["seal"])

    @property
    def game(self) -> Game:
        """As it is shown, which is a step behind the record while throwers are asked."""
        return self._table.game

    @property
    def all_away(self) -> bool:
        return self._table.all_away

    @property
    def solo(self) -> bool:
        return sum(seat.is_person for seat in self.seats) == 1

    @cached_property
    def chats(self) -> set[int]:
        return set(Snapshot(self._table).chats)

    def seats_user(self, user: int) -> bool:
        return any(seat.user == user for seat in self.seats)

    def messages(self, chat: int, bot: Bot, beside: Iterable["StoredTable"]) -> dict[str, Due]:
        """By a name that lasts. `beside` are the venue's open tables."""
        info = BotInfo(bot.username, Timing(bot.turn_seconds), page_url=bot.page_url)
        messages = {}
        for key, spec in wanted(Snapshot(self._table), chat, info, [Snapshot(each._table) for each in beside]).items():
            buttons = [(button.text, button.data) for row in spec.content.keyboard for button in row]
            only_for = self.seats[spec.ephemeral.seat].user if spec.ephemeral else None
            messages[key] = Due(Look(spec.content.html, buttons, only_for), not spec.edit_only and not spec.ephemeral)
        return messages

    def same_without(self, erased: Collection[int], other: "StoredTable") -> bool:
        """Whether two states of a table differ by these people's erasures, and by nothing else."""
        forms = [replace(each._table.copy(), version=0) for each in (self, other)]
        for form in forms:
            for user in erased:
                absence.erase(form, user, form.since)
                form.displays.pop(user, None)
        return forms[0] == forms[1]
