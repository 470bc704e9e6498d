"""What a front end has learnt of its surroundings. It is forgotten after a week, in case they have changed."""

from bot.clock import DAY
from bot.service.work import Work, use_case
from bot.storage import upkeep

_LASTS = 7 * DAY


async def recall(work: Work, name: str) -> bool | None:
    return await upkeep.fact(work.tx.sql, name, learnt_after=work.date - _LASTS)


@use_case
async def learn(work: Work, name: str, holds: bool) -> None:
    await upkeep.set_fact(work.tx, name, holds, work.date)
