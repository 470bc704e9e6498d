"""A page's side of the lease on its person's hand. `model.play.live_table` has the rule."""

import secrets

from bot.model import events
from bot.model.play import live_table
from bot.service import execute
from bot.service.unit_of_work import Service


class Lease:
    def __init__(self, service: Service, user: int) -> None:
        self._service, self._user, self._socket = service, user, secrets.token_hex(4)
        self._seen_at: float | None = None
        """On the game clock."""
        self._stored: events.SeenAtPage | None = None

    def note(self, *, here: bool) -> None:
        self._seen_at = self._service.clock.game.now() if here else None

    def renewal(self, table_id: str | None) -> events.SeenAtPage | None:
        """For the caller to execute. None if the table knows of the latest sign, or there is none to tell of."""
        if (wanted := self._wanted(table_id)) in (None, self._stored):
            return None
        self._stored = wanted
        return wanted

    def void(self, table_id: str) -> None:
        """The table has closed, so there is no hand to give back."""
        if self._stored and self._stored.table == table_id:
            self._stored = None

    async def hold(self, table_id: str | None) -> None:
        """On this table's hand and no other, if the person is at the page. Most calls cost no transaction."""
        stored, wanted = self._stored, self._wanted(table_id)
        if stored and self._lasts(stored.at) and not (wanted and wanted.table == stored.table):
            await execute.run(self._service, events.LeftPage(stored.table, self._user, self._socket))
            self._stored = None
        if renewal := self.renewal(table_id):
            await execute.run(self._service, renewal)

    def _wanted(self, table_id: str | None) -> events.SeenAtPage | None:
        if table_id and self._seen_at is not None and self._lasts(self._seen_at):
            return events.SeenAtPage(table_id, self._user, self._socket, self._seen_at)
        return None

    def _lasts(self, seen_at: float) -> bool:
        return self._service.clock.game.now() < seen_at + live_table.LEASE
