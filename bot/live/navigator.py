"""Takes a page from table to table, and keeps the hub told of what it follows and watches."""

import re
from math import inf

from bot.clock import MINUTE, Clock
from bot.live.following import Need
from bot.live.gateway import Gateway
from bot.live.hub import Hub, OpenPage
from bot.model.lobby.solo import SoloMenu
from bot.model.phrase import Phrase
from bot.model.refusal import Refusal
from bot.model.view import ID
from bot.service.play.live_access import Arrival, TableGone

WATCHERS_CHECKED_EVERY = 5 * MINUTE


class Navigator:
    """If a table cannot be entered, `Refusal` or `CloseSocket` is raised and the page stays where it was."""

    def __init__(self, page: OpenPage, gateway: Gateway, hub: Hub, clock: Clock) -> None:
        self.start_menu = SoloMenu()
        self.notices: list[Phrase] = []
        """Why the start menu is shown, if it was not asked for."""
        self.watches_from: int | None = None
        """The group whose membership lets them see a table where they have no seat."""
        self._page, self._tables, self._gateway, self._hub, self._clock = page, page.tables, gateway, hub, clock
        self._look_again_at = inf

    async def open(self, asked_for: str | None) -> None:
        """None for their latest table, and "" for the start menu."""
        await self.enter(await self._gateway.latest_table() if asked_for is None else asked_for or None)
        self._tables.dismiss_calls(up_to=Need.SLOW_TURN)  # They knew of those when they chose what to open.

    async def enter(self, table_id: str | None) -> None:
        """Or the start menu, if there is no such table."""
        known, notices = set(self._tables.by_id.values()), []
        try:
            shown, others, watches_from = await self._arrive(table_id)
        except TableGone as gone:
            (shown, others, watches_from), notices = await self._arrive(None), [gone.why]
        if shown is None:
            self.start_menu, self.notices = await self._gateway.start_menu(), notices
        watched = shown if shown and self._page.user not in shown.users_by_seat else None
        self._hub.watch(self._page, watched.id if watched else None)
        self._tables.move_to(shown, others, outdated=known)
        self.watches_from = watches_from
        self._look_again_at = self._clock.ticks() + WATCHERS_CHECKED_EVERY if watched else inf

    async def go_to_start_menu(self, menu: SoloMenu) -> None:
        await self.enter(None)
        self.start_menu = menu
        self._tables.dismiss_calls(up_to=Need.FAST_TURN)

    async def go_where_called(self) -> None:
        while table_id := self._tables.take_call():
            await self.enter(table_id)

    async def change_place(self) -> None:
        """They have gained or lost a seat in a lobby, so they play, watch, sit elsewhere, or have no table."""
        try:
            await self.look_again()
        except Refusal:
            await self.enter(None)

    async def look_again(self) -> None:
        await self.enter(self._tables.shown_id)

    def look_again_soon(self) -> None:
        self._look_again_at = -inf

    async def look_again_if_due(self) -> None:
        if self._clock.ticks() >= self._look_again_at:
            await self.look_again()

    def stop_following_old_tables(self) -> None:
        self._tables.forget_old()
        self._hub.follow(self._page, self._tables.by_id.keys())

    async def _arrive(self, table_id: str | None) -> Arrival:
        """A table is followed before it is read, so that no change falls in between."""
        if table_id:
            if not re.fullmatch(ID, table_id):
                raise TableGone
            self._hub.follow(self._page, {*self._tables.by_id, table_id})
        return await self._gateway.arrive(table_id)
