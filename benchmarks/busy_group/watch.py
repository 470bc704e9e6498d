"""Compares a group's messages with its players' private hands, which have budgets of their own and are up to date."""

import time
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

from benchmarks.busy_group.positions import Position, positions
from bot.sandbox import Change, Group, Message, Sandbox, Tap, User
from tests.support.screens import PLAY_AGAIN, labelled, table_of

MY_CARDS = "My cards"
_CAUSED_WITHIN = 2.0
"""A change that follows no tap this closely is the work of a clock."""


class Lags:
    """Waits of one kind. Each is for a reader or a table, and may be for a position of some number."""

    def __init__(self) -> None:
        self._ended: list[float] = []
        self._open: defaultdict[Hashable, dict[float, float]] = defaultdict(dict)

    def begin(self, key: Hashable, at: float, number: float | None = None) -> None:
        self._open[key].setdefault(at if number is None else number, at)

    def end(self, key: Hashable, up_to: float = float("inf")) -> None:
        waits = self._open[key]
        self._ended += [time.time() - waits.pop(number) for number in list(waits) if number <= up_to]

    def all(self) -> list[float]:
        return self._ended + [time.time() - at for waits in self._open.values() for at in waits.values()]


@dataclass
class Game:
    began_at: float
    moved_at: float = 0.0
    numbers: dict[Position, int] = field(default_factory=dict)
    seen_by: dict[int, int] = field(default_factory=dict)
    """The number of the position that each player was shown last."""
    moves: int = -1
    over: bool = False


class Watch:
    def __init__(self, sandbox: Sandbox, group: Group, people: list[User]) -> None:
        self.board, self.results, self.replies = Lags(), Lags(), Lags()
        self.my_cards, self.turns, self.two_boards = Lags(), Lags(), Lags()
        self.games: dict[str, Game] = {}
        self.messages = 0
        """For all to see, other than replies."""
        self.asked: list[Tap] = []
        self._group, self._names = group, {user.id: user.name for user in people}
        self._last_tap: dict[str | None, Tap] = {}
        self._in_the_group: dict[tuple[int, str], Message] = {}
        self._announced: set[str] = set()
        sandbox.listen(self._see)

    def tapped(self, hand: Message, tap: Tap) -> None:
        self._last_tap[table_of(hand)] = tap

    def asked_for_cards(self, tap: Tap) -> None:
        self.asked.append(tap)
        self.my_cards.begin(tap.user_id, tap.at)

    def asked_for_the_count(self) -> None:
        self.replies.begin(None, time.time())

    def _see(self, change: Change, message: Message) -> None:
        if not message.from_bot:
            return
        table = table_of(message) if change != "deleted" else None
        if message.chat is self._group:
            if message.only_for is None:
                self._see_in_public(change, message, table)
            elif table:
                self._in_the_group[message.only_for, table] = message
                self.my_cards.end(message.only_for)
        elif message.chat.id in self._names and table:
            self._see_in_private(message, table)
        else:
            return
        self._compare()

    def _see_in_public(self, change: Change, message: Message, table: str | None) -> None:
        if change != "sent":
            return
        if any(button.data and button.data.startswith("count ") for button in message.buttons):
            self.replies.end(None)
            return
        self.messages += 1
        if table and labelled(message, PLAY_AGAIN):
            self._announced.add(table)

    def _see_in_private(self, hand: Message, table: str) -> None:
        reader, at = hand.chat.id, self._changed_at(table)
        for position in positions(hand.text, self._names[reader]):
            game = self.games.setdefault(table, Game(at))
            if game.numbers.get(position, -1) < game.seen_by.get(reader, 0):  # Takes can bring a position back.
                game.moves += 1
                game.numbers[position], game.moved_at = game.moves, at
                self.board.begin(table, at, game.moves)
            game.seen_by[reader] = game.numbers[position]
            if "👉" in hand.text and (reader, table) in self._in_the_group:
                self.turns.begin((reader, table), at, game.numbers[position])
        if labelled(hand, PLAY_AGAIN) and not self.games[table].over:
            self.games[table].over = True
            self.results.begin(table, at)

    def _changed_at(self, table: str) -> float:
        now, tap = time.time(), self._last_tap.get(table)
        answered_at = tap.at + tap.latency if tap and tap.latency else now
        return answered_at if now - answered_at < _CAUSED_WITHIN else now

    def _compare(self) -> None:
        """End the waits for all that the group now shows. A result stands for every position before it."""
        boards = [message for message in self._group.messages if labelled(message, MY_CARDS)]
        if len(boards) > 1:
            self.two_boards.begin(None, time.time(), 0)
        else:
            self.two_boards.end(None)
        shown = [position for board in boards for position in positions(board.text)]
        for table, game in self.games.items():
            self.board.end(table, self._reached(game, shown, table))
        for table in self._announced:
            self.results.end(table)
        for (reader, table), hand in self._in_the_group.items():
            shown = positions(hand.text, self._names[reader])
            if table in self.games:
                self.turns.end((reader, table), self._reached(self.games[table], shown, table))

    def _reached(self, game: Game, shown: list[Position], table: str) -> float:
        numbers = (game.numbers.get(position, -1) for position in shown)
        return float("inf") if table in self._announced else max(numbers, default=-1)
