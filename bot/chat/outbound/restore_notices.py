"""Tells each chat whose tables a restore has closed, and takes the cards and buttons off their messages.

There may be tens of thousands, so they become replies only as fast as they can be sent.
"""

import contextlib

from bot.chat import replies
from bot.chat.outbound.screen_sync import is_only_a_call, posted_messages
from bot.chat.outbound.sender import REPAINTS_A_SECOND
from bot.chat.replies import Reply
from bot.chat.screens.menus import new_table_offer
from bot.i18n import words_in
from bot.model.venue_id import GroupVenue, is_inline_chat
from bot.service.people import history
from bot.service.unit_of_work import Service, UnitOfWork
from bot.storage.database.engine import Unavailable
from bot.storage.queries import closed_screens
from bot.storage.queries.venue_keys import parse_venue


async def send(service: Service) -> None:
    """Returns once all are on their way."""
    while True:
        with contextlib.suppress(Unavailable):
            async with service.writer.database.reading() as sql:
                if not await closed_screens.any_left(sql):
                    return
            if service.clock.game.running:  # Or they would pile up while Telegram is out of reach.
                await service.run(_queue_a_seconds_worth)
        await service.clock.sleep(1)


async def _queue_a_seconds_worth(work: UnitOfWork) -> None:
    queued = 0
    while queued < REPAINTS_A_SECOND and (screens := await closed_screens.take_one_chat(work.tx.sql)):
        chat = screens[0].chat
        words = words_in(await history.language_of(work.tx.sql, chat) or work.config.language)
        closed = words.html("closed-by-restore-message")
        edits = [
            Reply(closed, replaces=message.id, replaces_photo=message.photo, replaces_inline=message.inline)
            for screen in screens
            for message in posted_messages(screen.messages)
        ]
        seated_at = (screen for screen in screens if not is_only_a_call(screen.messages))
        venues = (parse_venue(screen.venue) for screen in seated_at if not is_inline_chat(chat))
        topics = {venue.topic if isinstance(venue, GroupVenue) and chat < 0 else 0 for venue in venues}
        notices = [Reply(words.html("closed-by-restore"), new_table_offer(words), topic) for topic in topics]
        for reply in edits + notices:
            work.tx.add_reply(chat, replies.dump(reply))
            queued += 1
