"""Passing a player's line on to their table."""

from bot.service.access import Actor
from bot.service.work import Work, use_case
from bot.tables import talk
from bot.tables.refusal import Refusal
from bot.tables.stage import Stage


async def is_playing(work: Work, by: Actor) -> bool:
    return any(table.match and table.is_seated(by.id) for table in await work.tx.tables_of(by.id))


@use_case
async def say(work: Work, text: str, table_id: str | None, by: Actor) -> bool:
    """At the table named, or else at their only one. False if no other people would hear it."""
    games = [table for table in await work.tables_of(by.id) if table.stage is Stage.PLAYING]
    seats = [(table, table.index_of(by.id)) for table in games if table_id in (None, table.id)]
    match [(table, seat) for table, seat in seats if seat is not None and table.is_seated(by.id)]:
        case [] if seats:
            raise Refusal("talk-not-seated")
        case found if all(table.solo for table, _ in found):
            return False
        case [(table, seat)]:
            if by.person.mutes_talk:
                raise Refusal("talk-muted")
            talk.say(table, seat, text, work.now)
            return True
    raise Refusal("talk-which-table")
