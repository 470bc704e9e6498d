"""Commands that only show something, or that first have to find their table."""

from bot.model import commands, events
from bot.model.options import Options
from bot.model.outcomes import Accepted, FixedText, Notice, Outcome, Refused, RulesInFull
from bot.model.phrase import Phrase
from bot.service.actor import Actor
from bot.service.lobby.venues import starting_options
from bot.service.play.leaving import require_asked
from bot.service.table_lookup import QUESTION_LASTS, no_table, tables_meant, which_table
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import archive

_JUST_GREETED = 10.0


@use_case.register
async def show_text(command: commands.ShowText, work: UnitOfWork, by: Actor) -> Outcome:
    group = await work.tx.group(by.group) if by.group and command.name == "greeting" else None
    if group and work.date - group.greeted_at < _JUST_GREETED:  # Some apps send /start as they add a bot.
        return None
    return FixedText(command.name, command.about)


@use_case.register
async def refuse(command: commands.NotUnderstood | events.TurnedAway, work: UnitOfWork, by: Actor) -> Outcome:
    return Refused(command.why if isinstance(command, commands.NotUnderstood) else Phrase(command.reason))


@use_case.register
async def show_rules(command: commands.ShowRules, work: UnitOfWork, by: Actor) -> Outcome:
    """Those of the table replied to, or of the asker's latest, and of one with other people if there is any."""
    tables = await tables_meant(work, by)
    table = ([table for table in tables if not table.solo] or tables)[-1] if tables else None
    played = table or (await archive.game(work.tx.sql, by.caller.replied_table) if by.caller.replied_table else None)
    options = played.options if played else await starting_options(work, by.venue) if by.venue else Options()
    return RulesInFull(options.with_changes(command.changes), table, command.changes)


@use_case.register
async def at_my_table(command: commands.AtMyTable, work: UnitOfWork, by: Actor) -> Outcome:
    """On the sender's table, or else on the group's. With several to choose from, it asks which."""
    deals, leaves = command.typed == "deal", command.typed == "leave"
    meant = await tables_meant(work, by, command.typed)
    tables = [
        table for table in meant if not (deals and (table.game or table.cup)) and not (leaves and table.me is None)
    ]
    if len(tables) > 1:
        return which_table(tables, command.typed, by.sender, work.now)
    if not meant:
        return no_table(by)
    chosen = (tables or meant)[0]  # If none fits, any gives the refusal.
    return await use_case(commands.AT_A_TABLE[command.typed](chosen.id), work, by)


@use_case.register
async def choose_table(command: commands.ChooseTable, work: UnitOfWork, by: Actor) -> Outcome:
    """The question works once and for a short while, since what comes of it takes its place."""
    require_asked(command.user, by)
    if work.now - command.asked_at > QUESTION_LASTS:
        return Notice(Phrase("which-table-too-late", command=command.typed))
    outcome = await use_case(commands.AT_A_TABLE[command.typed](command.table), work, by)
    return Notice(outcome.text) if isinstance(outcome, Accepted) else outcome
