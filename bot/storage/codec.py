"""The JSON that tables, groups and options are stored as. Changing their fields needs a migration."""

from typing import Generic, TypeVar

from pydantic import TypeAdapter

from bot.tables.options import Options
from bot.tables.people import Group
from bot.tables.table import Stage, Table

T = TypeVar("T")


class Codec(Generic[T]):
    def __init__(self, kind: type[T]) -> None:
        self._adapter = TypeAdapter(kind)

    def dump(self, value: T) -> str:
        return self._adapter.dump_json(value).decode()

    def load(self, text: str) -> T:
        """Raises `ValueError`, whose text may quote what was stored."""
        return self._adapter.validate_json(text)


TABLE = Codec(Table)
GROUP = Codec(Group)
OPTIONS = Codec(Options)


def read_table(id_: str, state: str) -> Table | None:
    """None if the row is damaged: it does not parse, or its game does not replay."""
    try:
        table = TABLE.load(state)
        if table.match:
            whole = len(table.game.hands) == len(table.seats)
            whole &= (table.game.result is not None) == (table.stage is Stage.FINISHED)
        else:
            whole = table.stage not in (Stage.PLAYING, Stage.FINISHED)
    except ValueError:
        return None
    return table if whole and table.id == id_ else None
