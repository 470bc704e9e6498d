"""Commands that only show something, or that first have to find their table."""

from bot.model import commands, events
from bot.model.options import Options
from bot.model.outcomes import FixedText, Outcome, Refused, RulesInFull
from bot.model.phrase import Phrase
from bot.service.actor import Actor
from bot.service.lobby.venues import starting_options
from bot.service.table_lookup import no_table, tables_meant, which_table
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case


@use_case.register
async def show_text(command: commands.ShowText, work: UnitOfWork, by: Actor) -> Outcome:
    return FixedText(command.name, command.about)


@use_case.register
async def refuse(command: commands.NotUnderstood | events.TurnedAway, work: UnitOfWork, by: Actor) -> Outcome:
    return Refused(command.why if isinstance(command, commands.NotUnderstood) else Phrase(command.reason))


@use_case.register
async def show_rules(command: commands.ShowRules, work: UnitOfWork, by: Actor) -> Outcome:
    """Those of the asker's latest table, and of one with other people if there is any."""
    tables = await tables_meant(work, by)
    table = ([table for table in tables if not table.solo] or tables)[-1] if tables else None
    options = table.options if table else await starting_options(work, by.venue) if by.venue else Options()
    return RulesInFull(options.with_changes(command.changes), table, command.changes)


@use_case.register
async def at_my_table(typed: commands.AtMyTable, work: UnitOfWork, by: Actor) -> Outcome:
    """On the sender's table, or else on the group's. With several to choose from, it asks which."""
    deals, leaves = typed.command is commands.DealCards, typed.command is commands.AskToLeave
    meant = await tables_meant(work, by, waiting_too=leaves)
    tables = [table for table in meant if not (deals and table.game) and not (leaves and table.me is None)]
    if len(tables) > 1:
        return which_table(tables, typed.command)
    if not meant:
        return no_table(by)
    return await use_case(typed.command((tables or meant)[0].id), work, by)  # If none fits, any gives the refusal.
