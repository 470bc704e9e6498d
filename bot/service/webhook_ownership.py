"""Whether the webhook that Telegram has is one that a bot on this database set."""

import hashlib

from bot.service.unit_of_work import Service
from bot.storage.queries import flags


async def is_ours(service: Service, url: str) -> bool:
    return await service.read(lambda sql: flags.raised_at(sql, _name(service, url))) is not None


async def note(service: Service, url: str, *, ours: bool) -> None:
    await service.run(lambda work: flags.put(work.tx, _name(service, url), ours, work.date))


def _name(service: Service, url: str) -> str:
    """It has the database's place in it, so that a copy elsewhere is another bot. The URL may be a secret."""
    return f"webhook {hashlib.sha256(f'{service.writer.database.name} {url}'.encode()).hexdigest()}"
