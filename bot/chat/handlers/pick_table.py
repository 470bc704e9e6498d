"""Which table a command means."""

from collections.abc import Awaitable, Callable
from typing import Literal

from bot.chat.callbacks import AskToCancel, AskWhomToKick, Deal, Leave
from bot.chat.handlers.context import Answer, Context
from bot.chat.screens.menus import new_table_offer
from bot.chat.screens.questions import which_table
from bot.service import finding
from bot.tables.view import TableView

_BUTTONS = {"deal": Deal, "leave": Leave, "kick": AskWhomToKick, "cancel": AskToCancel}


async def at_table(
    context: Context,
    command: Literal["deal", "leave", "kick", "cancel"],
    act: Callable[[str], Awaitable[Answer]],
    prefer: Callable[[TableView], bool] = lambda table: True,
) -> Answer:
    """Act on the sender's table, or else on the group's. With several to choose from, ask which."""
    meant = await finding.tables_meant(context.work, context.venue, context.actor, waiting_too=command == "leave")
    tables = list(filter(prefer, meant)) or meant
    if not tables:
        return (
            context.say("no-table-here")
            if context.venue
            else context.say("no-table-of-yours", new_table_offer(context.words))
        )
    pointless = {"deal": all(table.game for table in tables), "leave": all(table.me is None for table in tables)}
    if len(tables) == 1 or pointless.get(command):  # Any of them gives the same refusal.
        return await act(tables[0].id)
    return context.reply(which_table(command, tables, _BUTTONS[command], context.words), *tables)
