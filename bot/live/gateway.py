"""A page's way to the service: what its person may be shown, and what comes of their requests."""

import hashlib
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.i18n import Words, words_in
from bot.live.frames import CloseSocket, Code
from bot.live.page_commands import ONLY_ASK
from bot.live.page_frames import Request
from bot.live.sign_in import SignIn
from bot.model import commands, outcomes
from bot.model.events import TableEvent
from bot.model.lobby.solo import SoloMenu
from bot.model.outcomes import Outcome
from bot.model.people import Author, MemberStatus
from bot.model.refusal import Refusal
from bot.service import execute
from bot.service.actor import Actor, Caller, LookUp, StatusNeeded
from bot.service.lobby import opening
from bot.service.people import counts
from bot.service.play import live_access
from bot.service.play.live_access import Arrival
from bot.service.unit_of_work import Service, UnitOfWork
from bot.storage.database.transaction import Prefetch, UpdateKey

T = TypeVar("T")
_FIND_OR_OPEN = commands.NewTable, commands.PlaySolo, commands.Challenge
"""Sent again, they bring up the table that they opened, to which the page has yet to go."""


class Gateway:
    """Its methods raise `Refusal` if the person is turned away. A command's refusal is its outcome."""

    def __init__(self, sign_in: SignIn, words: Words, service: Service, look_up: LookUp) -> None:
        self.words = words
        """By their settings, once those have been read."""
        self._author, self._service, self._look_up = Author(sign_in.user, "", sign_in.language_code), service, look_up

    async def latest_table(self) -> str | None:
        return await self._run(live_access.latest_table)

    async def start_menu(self) -> SoloMenu:
        return await self._run(lambda work, by: opening.last_solo(work, by.id))

    async def arrive(self, table_id: str | None) -> Arrival:
        return await self._run(lambda work, by: live_access.arrive(work, table_id, by), table_id)

    async def ask(self, request: Request, lease: list[TableEvent], watches_from: int | None) -> Outcome:
        """The `lease` changes in the same commit. A `Later` is returned only if it has something to say meanwhile."""
        command = request.command
        key = None if isinstance(command, (*ONLY_ASK, *_FIND_OR_OPEN)) else _key_of(request, self._author.id)

        async def handle(work: UnitOfWork, by: Actor) -> Outcome:
            for change in lease:
                await execute.execute(work, change)
            return (await execute.execute(work, command, by.caller, key)).outcome

        group = watches_from if isinstance(command, commands.AtTable) else None
        outcome = await self._run(handle, request.table, key, group)
        if isinstance(outcome, outcomes.Report):
            return await counts.look_up(self._service, outcome)
        return await outcome.work() if isinstance(outcome, outcomes.Later) and outcome.meanwhile is None else outcome

    async def _run(
        self,
        action: Callable[[UnitOfWork, Actor], Awaitable[T]],
        table_id: str | None = None,
        key: UpdateKey | None = None,
        group: int | None = None,
    ) -> T:
        """No transaction waits on Telegram, so after a look-up it is run again."""
        statuses: dict[tuple[int, int], MemberStatus] = {}
        caller = Caller(self._author, group, in_private=group is None, on_a_page=True, statuses=statuses)

        async def job(work: UnitOfWork) -> T:
            by = await live_access.actor_for(work, caller)
            result, person = await action(work, by), await work.tx.person(by.id) or by.person
            self.words = words_in(person.language, person.outline_suits)
            return result

        while True:
            try:
                return await self._service.run(job, Prefetch(table_id, self._author.id, key))
            except StatusNeeded as needed:
                if (status := await self._look_up(*needed.member)) is None:
                    raise CloseSocket(Code.UNAVAILABLE, Refusal("try-again")) from None
                statuses[needed.member] = status


def _key_of(request: Request, user: int) -> UpdateKey:
    """What it is remembered by among the handled updates, whose own ids are positive. It names nobody."""
    digest = hashlib.sha256(f"{user} {request.id}".encode()).digest()
    return -int.from_bytes(digest[:7]) - 1, int.from_bytes(digest[7:14])
