"""Which table a typed command or talk means by replying to one of our messages."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.handlers.incoming import Origin
from bot.service.actor import NO_TABLE
from bot.storage.queries import outbox


async def replied_table(sql: AsyncConnection, origin: Origin) -> str | None:
    """A message on a table's screen is that table's. Of any other, only its buttons tell."""
    if origin.quoted is None or origin.chat is None:
        return None
    table = await outbox.table_showing(sql, origin.chat, origin.quoted.message) or origin.quoted.table
    # In a group, people also reply to any message of ours just to be heard under privacy mode.
    return table or (None if origin.in_group else NO_TABLE)
