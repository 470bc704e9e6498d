"""A table's row, in the audit's own terms. Only this module knows the bot's model and the shape of its document."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from bot.chat.screens.content import BotInfo
from bot.chat.screens.projection import wanted
from bot.model import erasing
from bot.model.cup.championship import Championship
from bot.model.cup.points import POINT
from bot.model.lobby.lobby import Lobby
from bot.model.options import Timing
from bot.model.play.game_table import GameTable
from bot.model.results.closed_table import ClosedTable
from bot.model.seat import Presence
from bot.model.snapshot import Snapshot
from bot.model.venue_id import InlineVenue
from bot.storage.database.documents import TABLE
from engine.game import Game
from engine.record import Record


class Seat(NamedTuple):
    user: int | None
    """None for a computer, and for a person who erased themselves."""
    is_person: bool
    kicked: bool
    stand_in: bool


class CupGame(NamedTuple):
    table: str
    users: list[int | None]
    points: list[Fraction] | None
    """By seat, once it is over."""


class Cup(NamedTuple):
    rounds: dict[int, list[CupGame]]
    """By their numbers. The final is 0."""
    finalists: set[int | None]
    stayed: set[int | None]


class Look(NamedTuple):
    """What a message shows."""

    html: str
    buttons: list[tuple[str, str | None]]


class Due(NamedTuple):
    """A message that a chat should have."""

    look: Look
    required: bool
    """If not, the bot only edits it, and need not post it when it is missing."""


class Bot(NamedTuple):
    """The settings that screens depend on."""

    username: str
    turn_seconds: float
    throw_in_seconds: float
    page_url: str


class StoredTable:
    def __init__(self, state: str, last_open_state: str | None = None) -> None:
        """A closed table forgets when it was dealt. Its last open state knows."""
        self._table = table = TABLE.load(state)
        last_open = TABLE.load(last_open_state) if last_open_state else table
        self._in_play = last_open if isinstance(last_open, GameTable) else None
        self._last_game = table.game if isinstance(table, ClosedTable) else None
        self.id, self.group = table.id, table.group
        self.inline = table.venue if isinstance(table.venue, InlineVenue) else None
        self.venue, self.stage, self.open = str(table.venue), str(table.stage), table.stage.open
        self.seats = [
            Seat(seat.user, seat.player.is_person, seat.presence is Presence.KICKED, seat.presence.stand_in)
            for seat in table.seats
        ]
        self.dealt, self.dealt_at = self._in_play is not None, self._in_play.dealt_at if self._in_play else 0.0
        self.cup = _cup(table.cup) if not isinstance(table, GameTable) and table.cup else None
        self.cup_round = (
            None if isinstance(table, Lobby) or not table.cup_round else (table.cup_round.cup, table.cup_round.number)
        )

    @property
    def record(self) -> Record:
        assert self._in_play
        return (self._last_game or self._in_play.game).record

    @property
    def number(self) -> int:
        assert self._in_play
        return self._in_play.number

    @property
    def game(self) -> Game:
        """As it is shown, which is a step behind the record while throwers are asked."""
        assert self._in_play
        return (self._last_game or self._in_play).position

    @property
    def all_away(self) -> bool:
        return isinstance(self._table, GameTable) and self._table.all_away

    @property
    def solo(self) -> bool:
        return sum(seat.is_person for seat in self.seats) == 1

    @cached_property
    def chats(self) -> set[int]:
        snapshot = Snapshot(self._table)
        return snapshot.chats | snapshot.calls_without_a_seat.keys()

    def seats_user(self, user: int) -> bool:
        return any(seat.user == user for seat in self.seats)

    def messages(self, chat: int, bot: Bot, beside: Iterable["StoredTable"]) -> dict[str, Due]:
        """By a name that lasts. `beside` are the venue's open tables."""
        info = BotInfo(
            bot.username, Timing(bot.turn_seconds, throw_in_seconds=bot.throw_in_seconds), page_url=bot.page_url
        )
        messages = {}
        for key, spec in wanted(Snapshot(self._table), chat, info, [Snapshot(each._table) for each in beside]).items():
            buttons = [(button.text, button.data) for row in spec.content.keyboard for button in row]
            messages[key] = Due(Look(spec.content.html, buttons), not spec.edit_only)
        return messages

    def same_without(self, erased: Collection[int], other: "StoredTable") -> bool:
        """Whether two states of a table differ by these people's erasures, and by nothing else."""
        forms = [replace(each._table, version=0) for each in (self, other)]
        for user in erased:
            forms = [erasing.erase(form, user, now=0) for form in forms]
        return forms[0] == forms[1]


def _cup(cup: Championship) -> Cup:
    def users(entrants: Iterable[int]) -> list[int | None]:
        return [cup.entrants[number].user for number in entrants]

    played = {**dict(enumerate(cup.played, 1)), **({0: (cup.final,)} if cup.final else {})}
    rounds = {
        number: [
            CupGame(
                game.table, users(game.seats), [Fraction(each, POINT) for each in game.points] if game.points else None
            )
            for game in games
        ]
        for number, games in played.items()
    }
    return Cup(rounds, set(users(cup.finalists)), set(users(cup.stayed or ())))
