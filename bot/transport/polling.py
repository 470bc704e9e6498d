"""Long polling. The offset, which tells Telegram to forget an update, never passes one that is not committed."""

import asyncio
import logging
from collections.abc import Collection
from typing import Any

from bot.clock import MINUTE, Clock
from bot.host.ear import Ear
from bot.transport.api import UPDATE_KINDS, Api, ApiError, Failure
from bot.transport.intake import Intake
from bot.transport.request import TIMEOUT

log = logging.getLogger(__name__)

_LONG_POLL = 25
_BATCH = 100
_LOOK_EVERY = 0.25
_LATE = 6.0
"""A poll this slow counts as a gap. Telegram itself holds one for three seconds if it repeats an offset."""


class Poller:
    def __init__(self, api: Api, intake: Intake, ear: Ear, clock: Clock) -> None:
        self._api, self._intake, self._ear, self._clock = api, intake, ear, clock
        self._offset: int | None = None

    async def run(self) -> None:
        await self._api.insist("deleteWebhook")  # Its waiting updates are kept.
        failures, rival_named_at = 0, float("-inf")
        while True:
            try:
                await self._poll()
            except ApiError as error:
                self._ear.failed()
                if error.failure is Failure.CONFLICT:
                    if self._clock.ticks() - rival_named_at > MINUTE:
                        rival_named_at = self._clock.ticks()
                        log.error("Another program is polling with this token, or set a webhook: %s", error)
                elif failures == 1:  # One failure alone is everyday weather.
                    log.warning("Updates are not arriving (%s). Clocks stand still until they do.", error)
                await self._clock.sleep(max(error.retry_after, min(0.1 * 2 ** min(failures, 6), 5)))
                failures += 1
            else:
                if failures > 1:
                    log.info("Updates are arriving again.")
                failures = 0

    async def _poll(self) -> None:
        asked_at, gaps = self._clock.now(), self._ear.gaps
        batch = await self._fetch()
        if batch is None:
            return
        self._ear.connected()
        numbered = {
            raw["update_id"]: raw for raw in batch if isinstance(raw, dict) and type(raw.get("update_id")) is int
        }
        if numbered:
            await self._commit([self._intake.submit(numbered[id_]) for id_ in sorted(numbered)])
        elif batch:
            await self._clock.sleep(1)  # No offset can confirm an update without an id, so do not spin on it.
        # Ids can restart lower, so the offset follows this batch alone and is dropped after an empty one.
        self._offset = max(numbered) + 1 if numbered else None
        if len(batch) < _BATCH:
            self._intake.when_all_handled(lambda: self._ear.caught_up(asked_at, gaps))

    async def _commit(self, safe: Collection[asyncio.Future[None]]) -> None:
        while safe:
            _, safe = await asyncio.wait(safe, timeout=_LOOK_EVERY)
            if safe and self._intake.stuck:
                self._ear.gap()

    async def _fetch(self) -> list[Any] | None:
        """None if the poll was given up, because a clock wants to know at once whether a tap is waiting."""
        ear = self._ear
        wait = 0 if ear.hurried.is_set() or ear.hearing.since is None else _LONG_POLL
        ear.hurried.clear()
        began = self._clock.ticks()
        poll = asyncio.ensure_future(
            self._api.call(
                "getUpdates",
                within=wait + TIMEOUT,
                offset=self._offset,
                timeout=wait,
                allowed_updates=UPDATE_KINDS,
            )
        )
        hurried = asyncio.ensure_future(ear.hurried.wait())
        try:
            await asyncio.wait([poll, hurried] if wait else [poll], return_when=asyncio.FIRST_COMPLETED)
        finally:
            hurried.cancel()
            poll.cancel()
        if not poll.done():
            return None
        if not wait and self._clock.ticks() - began > _LATE and ear.hearing.since:
            ear.gap()
        return list(poll.result())
