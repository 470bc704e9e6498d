"""The one way in. Every command goes through `execute`, from a button, a typed command, a page or a timer.

What every command needs is done here, so that no use case has to remember it.
"""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import NamedTuple

from bot.model import commands, deadlines
from bot.model.commands import AtTable, Command, OnHand
from bot.model.events import Event
from bot.model.lobby import roll_call
from bot.model.lobby.lobby import Lobby
from bot.model.outcomes import Outcome, Refused
from bot.model.people import Group, Person
from bot.model.phrase import Phrase
from bot.model.play import clocks, correspondence
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.results.closed_table import ClosedTable
from bot.model.table import Table
from bot.service.actor import Actor, Caller
from bot.service.lobby import (
    calling,
    calling_everyone,
    challenges,
    cups,
    dealing,
    inline,
    joining,
    opening,
    setting_times,
    setup,
)
from bot.service.people import admin, counts, friends, history, membership, past_games, privacy, settings, texts
from bot.service.permissions import is_blocked
from bot.service.play import (
    finishing,
    leaving,
    live_access,
    moderation,
    moves,
    page_leases,
    replays,
    reposting,
    talking,
    timer_events,
)
from bot.service.unit_of_work import Service, UnitOfWork
from bot.service.use_case import use_case
from bot.storage.database.transaction import Prefetch, UpdateKey
from engine.moves import IllegalMove

USE_CASES = (
    *(calling, calling_everyone, challenges, dealing, inline, joining, opening, setting_times, setup),
    *(admin, counts, friends, history, membership, past_games, privacy, settings, texts),
    *(leaving, live_access, moderation, moves, page_leases, replays, reposting, talking, timer_events),
)
"""Importing a module registers its use cases."""

_NOBODY = Caller()
_OPEN_TO_THE_BLOCKED = (
    *(OnHand, commands.MyCards, commands.ShowHands),
    *(commands.Leave, commands.AskToLeave, commands.ConfirmLeave, commands.Stay),
    *(commands.ShowRecord, commands.SendRecord),
    *(commands.ShowPrivacy, commands.DeclineCall, commands.StopCalls, commands.Erase, Event),
)
"""They may finish their games and erase themselves. So a move costs no look at the list."""


class Executed(NamedTuple):
    outcome: Outcome
    """None if there is nothing to say, as for a command that was handled before."""
    person: Person | None = None
    group: Group | None = None
    """Read only for a command that names no table."""


async def execute(
    work: UnitOfWork, command: Command, caller: Caller = _NOBODY, key: UpdateKey | None = None
) -> Executed:
    """A command takes effect whole or not at all, and at most once for a `key`. Raises `StatusNeeded`."""
    if key and work.tx.was_handled(key):
        return Executed(None)
    person = group = None
    try:
        async with whole_or_not_at_all(work):
            person = await membership.meet_person(work, caller)
        if caller.group and not caller.on_a_page and not isinstance(command, AtTable | Event):
            async with whole_or_not_at_all(work):
                group = await membership.meet_group(work, caller, person)
        outcome = await _decide(work, command, Actor(caller, person, group.id if group else caller.group))
    except Refusal as refusal:
        outcome = Refused(refusal.why)
    except IllegalMove as illegal:
        card, target = illegal.cards[:1], illegal.cards[1:2]
        outcome = Refused(Phrase(f"illegal-{illegal.reason.name.lower()}", card=card, target=target))
    if key:
        work.tx.mark_handled(key, work.now)
    return Executed(outcome, person, group)


async def run(service: Service, event: Event) -> Outcome:
    """In a commit of its own, or of whatever else is waiting. Raises `Unavailable`."""
    table = event.table if isinstance(event, AtTable) else None
    return (await service.run(lambda work: execute(work, event), Prefetch(table))).outcome


@contextlib.asynccontextmanager
async def whole_or_not_at_all(work: UnitOfWork) -> AsyncIterator[None]:
    """Finishes the games that the block has brought to an end, deals the lobbies that are ready, and saves them all."""
    try:
        async with work.tx.atomic():
            yield
            for before, table in _changed(work):
                await finishing.finish_if_over(work, before, table)
            for _, table in _changed(work):
                if isinstance(table, Lobby):
                    await (cups.move_on if table.cup else dealing.deal_if_all_are_back)(work, table)
            for before, table in _changed(work):
                _save(work, before, table)
    finally:
        work.before.clear()


async def _decide(work: UnitOfWork, command: Command, by: Actor) -> Outcome:
    typed = command.typed if isinstance(command, commands.AtMyTable | commands.ChooseTable) else None
    wanted = commands.AT_A_TABLE[typed] if typed else type(command)
    if by.sender and not issubclass(wanted, _OPEN_TO_THE_BLOCKED) and await is_blocked(work, by.id):
        raise Refusal("person-blocked")
    if isinstance(command, OnHand):
        async with whole_or_not_at_all(work):  # It stands even if the command is then refused.
            await moves.note_tap(work, command, by)
    elif by.sender and isinstance(command, AtTable) and not isinstance(command, Event):
        async with whole_or_not_at_all(work):
            if isinstance(table := await work.tx.table(command.table), Lobby) and table.is_seated(by.id):
                work.save(roll_call.note_sign_of_life(table, by.id, work.now))
    async with whole_or_not_at_all(work):
        return await use_case(command, work, by)


def _changed(work: UnitOfWork) -> list[tuple[Table | None, Table]]:
    return [(before, table) for id_, before in work.before.items() if (table := work.tx.loaded_table(id_))]


def _save(work: UnitOfWork, before: Table | None, table: Table) -> None:
    timing = work.config.timing
    if isinstance(table, GameTable):
        table = correspondence.dated(table, timing, work.date - work.now)
        if not (isinstance(before, GameTable) and before.turn == table.turn):
            table = clocks.remind_at_once(table, timing, work.now)
    if table != before:
        table = replace(table, version=table.version + 1)
        if isinstance(before, ClosedTable) and isinstance(table, ClosedTable):
            table = replace(table, amended=True)
    work.tx.save_table(table, deadlines.due(table, timing))
