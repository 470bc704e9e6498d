"""Reaching the service as a front end does."""

from functools import wraps

from bot.model.outcomes import Refused
from bot.model.people import Author
from bot.service.actor import Caller
from bot.service.execute import execute, whole_or_not_at_all


def as_a_use_case(steps):
    """Runs `steps` as `execute` runs a command."""

    @wraps(steps)
    async def whole(work, *arguments, **named):
        async with whole_or_not_at_all(work):
            await steps(work, *arguments, **named)

    return whole


async def store(service, table):
    @as_a_use_case
    async def save(work):
        await work.tx.table(table.id)  # A row is read, and so locked, before it is changed.
        work.save(table)

    await service.run(save)


async def stored(service, table_id):
    return await service.run(lambda work: work.tx.table(table_id))


async def outcome_of(service, command, user=1, group=-100, **details):
    caller = Caller(Author(user, f"Player {user}", "en") if user else None, group=group, **details)
    return (await service.run(lambda work: execute(work, command, caller))).outcome


async def refusal_of(service, command, user=1, **details):
    outcome = await outcome_of(service, command, user, **details)
    return outcome.text.key if isinstance(outcome, Refused) else None
