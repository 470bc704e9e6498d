"""Which bot a database belongs to, and which profile Telegram has been given for it."""

from sqlalchemy import exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import Fatal
from bot.storage.database.engine import insert
from bot.storage.database.schema import identity, people


async def claim(sql: AsyncConnection, bot_id: int, username: str, replaces: int | None) -> str:
    """Returns the digest of its published profile."""
    this = {"bot_id": bot_id, "username": username, "profile": ""}
    await sql.execute(insert(sql, identity).values(id=1, **this).on_conflict_do_nothing())
    await refuse_another_bot(sql, bot_id, replaces)
    this["profile"] = await sql.scalar(select(identity.c.profile).where(identity.c.bot_id == bot_id)) or ""
    await sql.execute(update(identity).values(this))
    return str(this["profile"])


async def refuse_another_bot(sql: AsyncConnection, bot_id: int, replaces: int | None) -> None:
    """It could reach none of the players."""
    owner = (await sql.execute(select(identity))).first()
    if owner and owner.bot_id not in (bot_id, replaces) and await sql.scalar(select(exists(people.select()))):
        raise Fatal(
            f"DURAK_TOKEN is another bot's: the database belongs to @{owner.username}. Use that bot's token or"
            f" another database, or set DURAK_REPLACES_BOT={owner.bot_id} to hand this one over."
        )


async def note_profile(sql: AsyncConnection, digest: str) -> None:
    await sql.execute(update(identity).values(profile=digest))
