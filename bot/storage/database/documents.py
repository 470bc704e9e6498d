"""Stored JSON. Each document names its format, and one with another format or an unknown key is refused.

A new field needs a default. Any other change needs a new format number, and a migration that rewrites the rows.
"""

from collections import OrderedDict
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field, TypeAdapter
from pydantic_core import from_json

from bot.model.lobby.lobby import Lobby
from bot.model.options import Options
from bot.model.outcomes import Report
from bot.model.people import Group
from bot.model.play.game_table import GameTable
from bot.model.stage import Stage
from bot.model.table import Table

T = TypeVar("T")

_TABLES_CACHED = 4096


class Document(Generic[T]):
    def __init__(self, format_: str, kind: type[T]) -> None:
        self._format = format_
        self._adapter: TypeAdapter[T] = TypeAdapter(kind)

    def dump(self, value: T) -> str:
        return f'{{"format":"{self._format}",{self._adapter.dump_json(value).decode()[1:]}'

    def load(self, text: str) -> T:
        """Raises `ValueError`, whose text may quote what was stored."""
        fields = from_json(text)
        if not isinstance(fields, dict) or fields.pop("format", None) != self._format:
            raise ValueError(f"not in the format {self._format}")
        return self._adapter.validate_python(fields, extra="forbid")


_ANY_TABLE: Any = Annotated[Table, Field(discriminator="stage")]
TABLE: Document[Table] = Document("table/2", _ANY_TABLE)
REPORT = Document("report/1", Report)
GROUP = Document("group/1", Group)
OPTIONS = Document("options/1", Options)


class TableCache:
    """Saves parsing a row and replaying its game, as long as the row is as it was. The tables in it are shared."""

    def __init__(self) -> None:
        self._recent: OrderedDict[str, tuple[str, Table]] = OrderedDict()

    def load(self, id_: str, state: str) -> Table | None:
        """None if the row is damaged: it does not parse, or its game does not replay."""
        known, table = self._recent.get(id_, ("", None))
        if known != state and (table := _parse(id_, state)):
            self.keep(table, state)
        return table

    def keep(self, table: Table, state: str) -> None:
        self._recent.pop(table.id, None)
        if table.stage.open:
            self._recent[table.id] = (state, table)
        if len(self._recent) > _TABLES_CACHED:
            self._recent.popitem(last=False)

    def last_seen(self, id_: str) -> Table | None:
        """Without asking the database, so it may be out of date."""
        return self._recent[id_][1] if id_ in self._recent else None


def _parse(id_: str, state: str) -> Table | None:
    try:
        table = TABLE.load(state)
        return table if table.id == id_ and _is_whole(table) else None
    except ValueError:
        return None


def _is_whole(table: Table) -> bool:
    """Raises `ValueError` if its game does not replay."""
    if isinstance(table, Lobby) or table.game is None:
        return table.stage is not Stage.FINISHED or table.cup is not None
    if isinstance(table, GameTable) and table.collecting_throw_ins:
        return len(table.game.hands) == len(table.seats) and table.game.held_open is not None
    over = table.game.position.result is not None
    return len(table.game.hands) == len(table.seats) and over == (table.stage is Stage.FINISHED)
