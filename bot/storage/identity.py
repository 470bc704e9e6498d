"""Which bot a database belongs to, and which profile Telegram has been given for it."""

from sqlalchemy import exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import Fatal
from bot.storage.database import insert
from bot.storage.schema import identity, people


async def claim(sql: AsyncConnection, bot_id: int, username: str, replaces: int | None) -> str:
    """Returns the digest of its published profile. Another bot could reach none of the players, so it is refused."""
    this = {"bot_id": bot_id, "username": username, "profile": ""}
    await sql.execute(insert(sql, identity).values(id=1, **this).on_conflict_do_nothing())
    owner = (await sql.execute(select(identity))).one()
    if owner.bot_id == bot_id:
        this["profile"] = owner.profile
    elif owner.bot_id != replaces and await sql.scalar(select(exists(people.select()))):
        raise Fatal(
            f"DURAK_TOKEN is @{username}'s, but the database belongs to @{owner.username}. Use that bot's token or"
            f" another database, or set DURAK_REPLACES_BOT={owner.bot_id} to hand this one over."
        )
    await sql.execute(update(identity).values(this))
    return str(this["profile"])


async def note_profile(sql: AsyncConnection, digest: str) -> None:
    await sql.execute(update(identity).values(profile=digest))
