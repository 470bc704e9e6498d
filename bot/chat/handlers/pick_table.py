"""Which table a command means."""

from collections.abc import Awaitable, Callable
from typing import Literal

from bot.chat.callbacks import AskToCancel, AskWhomToKick, Deal, Leave
from bot.chat.handlers.context import Answer, Context
from bot.chat.screens.menus import new_table_offer
from bot.chat.screens.questions import which_table
from bot.service import viewing
from bot.tables.view import TableView

_BUTTONS = {"deal": Deal, "leave": Leave, "kick": AskWhomToKick, "cancel": AskToCancel}


async def at_table(
    context: Context,
    command: Literal["deal", "leave", "kick", "cancel"],
    act: Callable[[str], Awaitable[Answer]],
    prefer: Callable[[TableView], bool] = lambda table: True,
) -> Answer:
    """Act on the sender's table, or else on the group's. With several to choose from, ask which."""
    meant = await viewing.tables_meant(context.work, context.venue, context.actor)
    tables = list(filter(prefer, meant)) or meant
    if not tables:
        return (
            context.say("no-table-here")
            if context.venue
            else context.say("no-table-of-yours", new_table_offer(context.words))
        )
    if len(tables) == 1:
        return await act(tables[0].id)
    return context.reply(which_table(command, tables, _BUTTONS[command], context.words), *tables)
