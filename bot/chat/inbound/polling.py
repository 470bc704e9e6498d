"""Long polling. The offset, which tells Telegram to forget an update, never passes one that is not safe."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Collection
from typing import Any, TypedDict
from urllib.parse import urlsplit

from bot.chat.api import Api, result_of
from bot.chat.api_errors import ApiError, Failure
from bot.chat.inbound import UPDATE_KINDS
from bot.chat.inbound.intake import Intake
from bot.chat.inbound.status import IntakeStatus
from bot.clock import MINUTE
from bot.errors import Fatal
from bot.service import webhook_ownership
from bot.service.unit_of_work import Service
from bot.storage.database.engine import Unavailable

log = logging.getLogger(__name__)

_LONG_POLL = 10
"""Short, since a connection that goes silent is not noticed, and stops no clock, until the poll is overdue."""
_REPLY_WITHIN = 10.0
_BATCH = 100
_LATE = 6.0
"""A poll that is this much overdue counts as a gap. Telegram itself holds one for 3 s if it repeats an offset."""


class _GetUpdates(TypedDict):
    offset: int
    timeout: int
    allowed_updates: list[str]


class Poller:
    def __init__(
        self, api: Api, intake: Intake, status: IntakeStatus, service: Service, *, replaces_webhook: bool
    ) -> None:
        self._api, self._intake, self._status = api, intake, status
        self._service, self._clock, self._replaces_webhook = service, service.clock, replaces_webhook
        self._offset = 0

    async def run(self) -> None:
        if host := await self._remove_own_webhook():
            raise Fatal(
                f"This token's updates go to a webhook at {host}, and polling would take them from it. A second bot"
                " needs its own token. If that webhook is no longer wanted, start once with DURAK_REPLACES_WEBHOOK=on."
            )
        failures, rival_named_at = 0, float("-inf")
        while True:
            try:
                await self._poll()
            except ApiError as error:
                self._status.failed()
                if error.failure is Failure.CONFLICT:
                    if self._clock.ticks() - rival_named_at > MINUTE:
                        rival_named_at = self._clock.ticks()
                        log.error("Another program is polling with this token, or set a webhook: %s", error)
                        # After a switch, the deployment on its way out may have set it once more.
                        with contextlib.suppress(ApiError):
                            await self._remove_own_webhook()
                elif failures == 1:  # One failed poll is normal, so only the second is logged.
                    log.warning("Updates are not arriving (%s). Clocks stand still until they do.", error)
                await self._clock.sleep(max(error.retry_after, min(0.1 * 2 ** min(failures, 6), 5)))
                failures += 1
            else:
                if failures > 1:
                    log.info("Updates are arriving again.")
                failures = 0

    async def _remove_own_webhook(self) -> str | None:
        """Its waiting updates are kept. Returns the host of a webhook that is another's, and so stays."""
        url = (await self._api.insist(self._api.bot.get_webhook_info)).url
        ours = self._replaces_webhook or not url
        with contextlib.suppress(Unavailable):
            ours = ours or await webhook_ownership.is_ours(self._service, url)
        if not ours:
            return urlsplit(url).hostname or "another address"
        await self._api.insist(self._api.bot.delete_webhook)
        if url:
            log.warning("The webhook at %s is removed, since DURAK_WEBHOOK_URL is unset.", urlsplit(url).hostname)
            with contextlib.suppress(Unavailable):
                await webhook_ownership.note(self._service, url, ours=False)
        return None

    async def _poll(self) -> None:
        check = self._clock.game.begin_check()
        batch = await self._fetch()
        if batch is None:
            return
        self._status.connected()
        numbered = {
            raw["update_id"]: raw for raw in batch if isinstance(raw, dict) and type(raw.get("update_id")) is int
        }
        if numbered:
            await self._until_safe([safe for id_ in sorted(numbered) if (safe := self._intake.submit(numbered[id_]))])
        elif batch:
            await self._clock.sleep(1)  # No offset can confirm an update without an id, so do not spin on it.
        # Ids can restart lower, so the offset follows this batch alone and is dropped after an empty one.
        self._offset = max(numbered) + 1 if numbered else 0
        if len(batch) < _BATCH:
            self._clock.game.end_check(check)

    async def _until_safe(self, unsafe: Collection[asyncio.Future[None]]) -> None:
        while unsafe:
            _, unsafe = await asyncio.wait(unsafe, timeout=0.25)
            if unsafe and self._intake.stuck:
                self._clock.game.stop()

    async def _fetch(self) -> list[Any] | None:
        """None if the poll was given up, because the game clock wants a check at once."""
        game, began = self._clock.game, time.monotonic()
        wait = _LONG_POLL if game.running and not game.check_wanted.is_set() else 0
        game.check_wanted.clear()
        payload = _GetUpdates(offset=self._offset, timeout=wait, allowed_updates=UPDATE_KINDS)
        # The typed method parses every update whole, and loses the batch if one of them cannot be parsed.
        poll = asyncio.create_task(self._api.post("getUpdates", payload, timeout=wait + _REPLY_WITHIN))
        check_wanted = asyncio.create_task(game.check_wanted.wait())
        try:
            await asyncio.wait([poll, check_wanted] if wait else [poll], return_when=asyncio.FIRST_COMPLETED)
        finally:
            check_wanted.cancel()
            poll.cancel()
        if (overdue := time.monotonic() - began - wait) > _LATE:
            game.stop(overdue)
        return list(result_of(poll.result())) if poll.done() else None
