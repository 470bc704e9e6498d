"""What is stored about a person, and erasing it."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model import commands, erasing
from bot.model.offers import Offer
from bot.model.outcomes import Notice, Outcome, Question, Report
from bot.model.people import StoredAbout
from bot.model.phrase import Phrase
from bot.model.refusal import Refusal
from bot.service.actor import Actor
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.maintenance import ledger
from bot.storage.queries import admin, archive, call_stops, calls, erasure, people, titles

CLEARING_TAKES = 5.0
"""For this long after an erasure the id is kept, so that their hands can be taken down and the erasure confirmed."""


async def stored_about(sql: AsyncConnection, user: int) -> StoredAbout:
    return StoredAbout(
        games=await archive.games_of(sql, user),
        open_tables=await people.open_tables_of(sql, user),
        titles=await titles.count(sql, user),
        calls=await calls.naming(sql, user),
        stopped_sources=len(await call_stops.of(sql, user)),
        blocked=await admin.is_blocked(sql, user),
    )


@use_case.register
async def show_privacy(command: commands.ShowPrivacy, work: UnitOfWork, by: Actor) -> Outcome:
    return Report("privacy", user=by.id, name=by.person.name)


@use_case.register
async def erase(command: commands.Erase, work: UnitOfWork, by: Actor) -> Outcome:
    if not by.in_private:
        raise Refusal("stale-button")
    if command.step == "ask":  # Keep comes where Erase was, so that a double tap erases nothing.
        keep = Offer(commands.Erase("no"), Phrase("button-keep"))
        yes = Offer(commands.Erase("yes"), Phrase("button-erase-confirm"), "danger")
        return Question(Phrase("confirm-erase"), (keep, yes))
    if command.step == "yes" and await work.tx.person(by.id):  # Or they are erased already.
        await ledger.note(work.tx, "erase", by.id)
        await erase_person(work, by.id)
    return Notice(Phrase("erased" if command.step == "yes" else "not-erased"))


async def erase_person(work: UnitOfWork, user: int) -> None:
    """`Erasures` does the rest, a few seconds later."""
    for table in await erasure.tables_naming(work.tx, user):
        work.save(erasing.erase(table, user, work.now))
    await erasure.begin(work.tx, user, work.date)
