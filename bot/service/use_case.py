"""A use case is a function registered here for the class of its first argument. It refuses by raising `Refusal`."""

from functools import singledispatch

from bot.model.commands import Command
from bot.model.outcomes import Outcome
from bot.service.actor import Actor
from bot.service.unit_of_work import UnitOfWork


@singledispatch
async def use_case(command: Command, work: UnitOfWork, by: Actor) -> Outcome:
    raise NotImplementedError(type(command).__name__)
