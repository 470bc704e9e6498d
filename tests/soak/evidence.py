"""What was seen and what was stored in one run, with the look-ups that several checks share."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from bot.tools.sandbox import Chat, Group, Sandbox, Tap
from engine.game import Game
from tests.soak.books import Save
from tests.soak.hands import Hands
from tests.soak.replay import face_up, positions_shown
from tests.soak.stored import Bot, StoredTable
from tests.soak.witness import Sight, Witness


@dataclass
class Evidence:
    sandbox: Sandbox
    witness: Witness
    hands: Hands
    bot: Bot
    taps: list[Tap]
    tables: dict[str, StoredTable]
    rewritten: list[StoredTable]
    saves: dict[str, list[Save]]
    last_open_at: dict[str, float]
    set_aside: set[str]
    records: dict[str, Any]
    results: set[tuple[str, int, int, bool]]
    pairs: dict[tuple[int, int], tuple[int, int]]
    titles: list[tuple[str, int]]
    counts_shown: dict[Chat, str | None]
    logs: str
    secrets: list[str]
    deadlock_reports: list[str] | None
    """None on SQLite."""
    found: Counter[str] = field(default_factory=Counter)
    """What the check last run looked at."""

    @cached_property
    def games(self) -> list[StoredTable]:
        return [table for table in self.tables.values() if table.dealt]

    @cached_property
    def positions(self) -> dict[str, dict[tuple[int, ...] | None, list[Game]]]:
        """By table and by `progress`. Only a finished game is shown without that."""
        positions: dict[str, dict[tuple[int, ...] | None, list[Game]]] = defaultdict(dict)
        for table in self.games:
            for game in positions_shown(table):
                held = (game.hands[seat].bit_count() for seat in (game.bout.attacker, game.bout.defender))
                progress = None if game.result else (len(game.round.stock), *held)
                positions[table.id].setdefault(progress, []).append(game)
        return positions

    def club(self, table: StoredTable) -> str:
        """A group is known by its newest id."""
        return str(table.inline.chat if table.inline else self._upgrades.get(table.group, table.group) or table.venue)

    def beside(self, table: StoredTable) -> list[StoredTable]:
        """Every game that its club has had."""
        return self._games_by_club[self.club(table)]

    def seats_of(self, reader: int, table: StoredTable) -> list[int]:
        user = None if reader in self.witness.erased and not table.seats_user(reader) else reader
        return [index for index, seat in enumerate(table.seats) if seat.is_person and seat.user == user]

    def may_see(self, reader: int, table: StoredTable, sight: Sight) -> bool:
        seats = self.seats_of(reader, table)
        for game in self.positions[table.id].get(sight.progress, ()):
            hidden = sight.cards & ~face_up(game)
            if not hidden or any(not hidden & ~game.hands[seat] for seat in seats):
                return True
        return False

    @cached_property
    def _upgrades(self) -> dict[int | None, int]:
        groups = (chat for chat in self.sandbox.chats.values() if isinstance(chat, Group))
        return {group.former.id: group.id for group in groups if group.former}

    @cached_property
    def _games_by_club(self) -> dict[str, list[StoredTable]]:
        clubs: dict[str, list[StoredTable]] = defaultdict(list)
        for table in self.games:
            clubs[self.club(table)].append(table)
        return clubs
