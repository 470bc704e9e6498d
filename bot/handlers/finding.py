"""Which table a command means."""

from collections.abc import Awaitable, Callable
from typing import Literal

from bot.handlers.call import Call
from bot.screens.content import Content, Verb, button, rows
from bot.screens.menus import new_table_offer
from bot.screens.names import names, table_name
from bot.tables.table import Table

_VERBS = {"deal": Verb.DEAL, "leave": Verb.LEAVE, "kick": Verb.KICK_WHOM, "cancel": Verb.CANCEL}


async def my_tables(call: Call) -> list[Table]:
    return [table for table in await call.tx.tables_of(call.person.id) if table.seats_now(call.person.id)]


async def with_table(
    call: Call,
    command: Literal["deal", "leave", "kick", "cancel"],
    act: Callable[[Call, Table], Awaitable[None]],
    prefer: Callable[[Table], bool] = lambda table: True,
) -> None:
    """Act on the group's table, or on the sender's. With several to choose from, ask which."""
    if call.in_group:
        await act(call, await call.table_here())
        return
    mine = await my_tables(call)
    tables = [table for table in mine if prefer(table)] or mine
    if not tables:
        await call.tell("no-table-of-yours", new_table_offer(call.words))
    elif len(tables) == 1:
        await act(call, tables[0])
    else:
        choices = [button(_label(call, table), _VERBS[command], table.id) for table in tables]
        await call.reply(Content(call.html("which-table", command=command), rows(choices, 1)))


def _label(call: Call, table: Table) -> str:
    """A private table's number says little, so the first opponent is named too."""
    called = zip(table.seats, names(table.seats, call.words), strict=True)
    opponents = [name for seat, name in called if seat.user != call.person.id and table.chat is None]
    return " · ".join([table_name(table, call.words), *opponents[:1]])
