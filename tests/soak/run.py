"""One soak: play through the faults, let things settle, and gather the evidence."""

import asyncio
import contextlib
import re
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bot.tools.sandbox import Chat, Sandbox
from tests.soak import sabotage
from tests.soak.any_chat import AnyChatParty
from tests.soak.championship import CupParty
from tests.soak.evening import Evening
from tests.soak.evidence import Evidence
from tests.soak.fleet import FAULT_RATES, PUBLIC_URL, THROW_IN_SECONDS, TURN_SECONDS, Fleet
from tests.soak.hands import Hands
from tests.soak.happenings import something_happens
from tests.soak.pages import Pages
from tests.soak.partners import PartnerParty
from tests.soak.party import Cast, Guest, Party
from tests.soak.stored import Bot
from tests.soak.troubles import Spell
from tests.soak.witness import Witness
from tests.support.crowd import Crowd
from tests.support.postgres import Postgres
from tests.support.screens import newest
from tests.support.waiting import within

_GAMES_A_PARTY = 4
_EVENTFUL = 0.8
_WITH_PARTNERS = 0.15
_PARTIES_A_STRONG_COMPUTER = 30
_STUCK_AFTER = 45.0
"""With no message changing for this long, waiting any longer is of no use."""


@dataclass(frozen=True)
class Plan:
    games: int
    kills: int
    tables: int
    seed: int
    workers: int
    sabotage: str | None

    @property
    def short(self) -> bool:
        """Too short for a spell of flood limits, a game against a strong computer, or the bot to give up on a call."""
        return self.games < 50

    @property
    def time_limit(self) -> float:
        return 300 + 3 * self.games + 20 * self.kills


class Soak:
    def __init__(self, plan: Plan, sandbox: Sandbox, folder: Path, postgres: Postgres | None) -> None:
        self.plan, self.sandbox = plan, sandbox
        self.crowd, self.witness = Crowd(sandbox, plan.seed), Witness(sandbox)
        self._hands = Hands(sandbox, self.witness)
        command = [sys.executable, "-P", sabotage.__file__, *filter(None, [plan.sabotage])]
        self.fleet = Fleet(sandbox, self.witness, folder, command, postgres, plan.workers, plan.seed)
        self._books = self.fleet.books
        self._parties: list[Party] = []
        self._last_call = False

    async def run(self) -> Evidence:
        try:
            await self.fleet.start()
            await self._books.keep_closed_tables()
            await self.fleet.wait_for_fair_shares()
            spell = Spell(self.crowd, self.witness, self.fleet, long=not self.plan.short)
            await spell.run()
            await self._play()
            # A bystander plays at more private tables than /duraks lists.
            self._parties += [party for party in spell.parties if party.group]
            counts = await self._ask_for_counts()
            await self.fleet.require_erased()
            self.fleet.require_running()
        finally:
            self.crowd.resting = True
            await self.fleet.kill_all()
        self.witness.read_calls()
        logs = self.fleet.logs
        return Evidence(
            sandbox=self.sandbox,
            witness=self.witness,
            hands=self._hands,
            bot=Bot(self.sandbox.username, TURN_SECONDS, THROW_IN_SECONDS, f"{PUBLIC_URL}/table/"),
            taps=self.crowd.taps,
            tables=await self._books.tables(),
            rewritten=await self._books.rewritten_tables(),
            saves=await self._books.saves(),
            last_open_at=await self._books.last_open_at(),
            set_aside=set(re.findall(r"Table (\w+) cannot be read", logs)),  # Erasure may have taken the row.
            records=await self._books.records_by_table(),
            results=await self._books.results(),
            pairs=await self._books.pairs(),
            titles=await self._books.titles(),
            counts_shown=counts,
            logs=logs,
            secrets=self.fleet.secrets,
            deadlock_reports=self.fleet.deadlocks,
        )

    async def _play(self) -> None:
        plan, faults, earlier = self.plan, self.sandbox.faults, len(self.witness.finished)

        def finished() -> int:
            return len(self.witness.finished) - earlier

        faults.randomly(FAULT_RATES, seed=plan.seed)
        faults.delay = 0.01  # So that a kill often falls between a call and its reply.
        gadabouts = [Guest(self.crowd, self.witness) for _ in range(2)]
        async with asyncio.TaskGroup() as tasks:
            tables = [tasks.create_task(self._host(gadabouts[n % 2])) for n in range(plan.tables)]
            tables += [tasks.create_task(self._host_evenings(kind)) for kind in (Evening, CupParty)]
            tables += [tasks.create_task(self._host_a_solo_game())]
            tables += [tasks.create_task(self._host_often(kind)) for kind in (self._in_any_chat, self._with_partners)]
            reporting = tasks.create_task(self._report())
            pages = tasks.create_task(Pages(self.crowd, self.witness, self._hands, self.fleet.listeners).run())
            try:
                async with asyncio.timeout(plan.time_limit):
                    await self.fleet.torment(plan.kills, lambda: finished() / plan.games, flood=not plan.short)
                    await self._wait_for(lambda: finished() >= plan.games)
                    self._last_call = True
                    faults.clear()
                    await self._wait_for(lambda: all(table.done() for table in tables))
                    await self._settle()
                    pages.cancel()  # Their hands return to the chats.
                    await self._settle()
            except TimeoutError:
                self.witness.breaches.append(f"the games took longer than {plan.time_limit:.0f} s")
            for task in (*tables, reporting, pages):
                task.cancel()
        if finished() < plan.games:
            self.witness.breaches.append(f"only {finished()} of {plan.games} games were finished")

    async def _host(self, gadabout: Guest) -> None:
        """One party after another."""
        while not self._last_call:
            strong = not self.plan.short and len(self._parties) % _PARTIES_A_STRONG_COMPUTER == 0
            cast = Cast.draw(self.crowd.random, gadabout, strong=strong)
            partners = not strong and self.crowd.random.random() < _WITH_PARTNERS
            await self._see_through(self._with_partners() if partners else Party(self.crowd, self.witness, cast))

    def _in_any_chat(self) -> Party:
        return AnyChatParty(self.crowd, self.witness, self.crowd.random.choice((2, 2, 3)))

    def _with_partners(self) -> Party:
        return PartnerParty(self.crowd, self.witness, short=self.plan.short)

    async def _host_often(self, new_party: Callable[[], Party]) -> None:
        """A party's first game is played out in peace, so that even a short run has one of its kind to look at."""
        while not self._last_call:
            party = new_party()
            if await party.deal():
                await party.see_it_out()
            await self._see_through(party)

    async def _see_through(self, party: Party) -> None:
        self._parties.append(party)
        for _ in range(_GAMES_A_PARTY):
            if self._last_call or not party.people or not await party.deal():
                break
            if party.random.random() < _EVENTFUL:
                await something_happens(party)
            await party.see_it_out()

    async def _host_evenings(self, kind: type[Evening | CupParty]) -> None:
        """One after another, or in a short run just one."""
        while True:
            self._parties.append(evening := kind(self.crowd, self.witness, short=self.plan.short))
            await evening.play()
            if self._last_call or self.plan.short:
                return

    async def _host_a_solo_game(self) -> None:
        """So that even a short run has a hand that only the end of a lease brings back."""
        self._parties.append(party := Party(self.crowd, self.witness, Cast(1, None)))
        if await party.deal():
            # Without the taps of `see_it_out`, which would bring it back too.
            await self._wait_for(lambda: party.over or party.table in self.witness.damaged)

    async def _report(self) -> None:
        while True:
            await asyncio.sleep(30)
            print(f"{len(self.witness.finished)} games finished, {self.fleet.kills} kills", flush=True)

    async def _wait_for(self, done: Callable[[], bool]) -> None:
        while not await within(lambda: done() or self._stuck, _STUCK_AFTER):
            self.fleet.require_running()

    async def _settle(self) -> None:
        """Let clocks and stand-ins finish the games that were walked out on, championships end, and queues empty."""
        calm = 0
        while calm < 2 and not self._stuck:
            await asyncio.sleep(0.3)
            moving = any(table.cup or (table.dealt and not table.all_away) for table in await self._books.open_tables())
            queued = self.sandbox.updates.pending() or not await self._books.idle()
            calm = 0 if moving or queued else calm + 1
        if parked := await self._books.parked():
            self.witness.breaches.append(f"{parked} parked updates were never handled")

    @property
    def _stuck(self) -> bool:
        return time.time() - self.witness.changed_at > _STUCK_AFTER

    async def _ask_for_counts(self) -> dict[Chat, str | None]:
        async def ask(party: Party) -> str | None:
            chat, last = party.place, party.place.last_id
            if party.group:
                party.group.owner.send(chat, self.crowd.command("duraks"))
            else:
                party.people[0].user.send(chat, "/duraks all")
            reply = await within(lambda: newest(chat, lambda message: message.id > last), _STUCK_AFTER)
            return reply.text if reply else None

        parties = [party for party in self._parties if party.group or party.people]
        return dict(zip((party.place for party in parties), await asyncio.gather(*map(ask, parties)), strict=True))


async def soak(plan: Plan, folder: Path) -> tuple[Soak, Evidence]:
    with Postgres() if plan.workers else contextlib.nullcontext() as postgres:
        async with Sandbox(log_calls=True) as sandbox:
            sandbox.version = (10, 5)  # So that the bot can switch inline mode on.
            one = Soak(plan, sandbox, folder, postgres)
            return one, await one.run()
