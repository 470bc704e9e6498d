"""Stored JSON. Each document names its format, and one with another format or an unknown key is refused.

A new field needs a default. Any other change needs a new format number, and a migration that rewrites the rows.
"""

from collections import OrderedDict
from typing import Generic, TypeVar

from pydantic import TypeAdapter
from pydantic_core import from_json

from bot.tables.options import Options
from bot.tables.people import Group
from bot.tables.stage import Stage
from bot.tables.table import Table

T = TypeVar("T")

_RECORD_KEYS = {"format", "rules", "hands", "stock", "trump", "leader", "moves", "salt", "seal"}
_TABLES_CACHED = 4096


class Document(Generic[T]):
    def __init__(self, format_: str, kind: type[T]) -> None:
        self._format, self._adapter = format_, TypeAdapter(kind)

    def dump(self, value: T) -> str:
        return f'{{"format":"{self._format}",{self._adapter.dump_json(value).decode()[1:]}'

    def load(self, text: str) -> T:
        """Raises `ValueError`, whose text may quote what was stored."""
        fields = from_json(text)
        if not isinstance(fields, dict) or fields.pop("format", None) != self._format:
            raise ValueError(f"not in the format {self._format}")
        return self._adapter.validate_python(fields, extra="forbid")


TABLE = Document("table/1", Table)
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
        if table.match:
            whole = len(table.game.hands) == len(table.seats)
            whole &= table.match.record.keys() == _RECORD_KEYS
            whole &= not table.asking or table.match.held_open is not None
            whole &= (table.game.result is not None) == (table.stage is Stage.FINISHED)
        else:
            whole = table.stage not in (Stage.PLAYING, Stage.FINISHED)
    except ValueError:
        return None
    return table if whole and table.id == id_ else None
