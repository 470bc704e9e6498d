"""A page's side of the lease on its person's hand. `model.play.live_table` has the rule."""

import secrets

from bot.model import events
from bot.model.play import live_table
from bot.service import execute
from bot.service.unit_of_work import Service


class HandLease:
    def __init__(self, service: Service, user: int) -> None:
        self._service, self._user, self._socket = service, user, secrets.token_hex(4)
        self._seen_at: float | None = None
        """On the game clock."""
        self._stored: events.SeenAtPage | None = None

    def note(self, *, here: bool) -> None:
        self._seen_at = self._service.clock.game.now() if here else None

    def changes(self, table_id: str | None) -> list[events.TableEvent]:
        """What the caller must execute to hold this table's hand and no other, if the person is at the page."""
        stored, wanted = self._stored, self._wanted(table_id)
        self._stored, changes = wanted, list[events.TableEvent]()
        if stored and self._lasts(stored.at) and not (wanted and wanted.table == stored.table):
            changes.append(events.LeftPage(stored.table, self._user, self._socket))
        if wanted and wanted != stored:
            changes.append(wanted)
        return changes

    def void(self, table_id: str) -> None:
        """The table has closed, so there is no hand to give back."""
        if self._stored and self._stored.table == table_id:
            self._stored = None

    async def hold(self, table_id: str | None) -> None:
        """Most calls cost no transaction."""
        for change in self.changes(table_id):
            await execute.run(self._service, change)

    def _wanted(self, table_id: str | None) -> events.SeenAtPage | None:
        if table_id and self._seen_at is not None and self._lasts(self._seen_at):
            return events.SeenAtPage(table_id, self._user, self._socket, self._seen_at)
        return None

    def _lasts(self, seen_at: float) -> bool:
        return self._service.clock.game.now() < seen_at + live_table.LEASE
