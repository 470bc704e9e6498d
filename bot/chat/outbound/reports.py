"""Looks a `Report` up, and words it."""

import json
from dataclasses import replace
from datetime import UTC, datetime

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.replies import Reply
from bot.chat.screens import counts, menus
from bot.chat.screens import past_games as past_screens
from bot.chat.screens.admin import overview
from bot.chat.screens.content import BotInfo, button
from bot.i18n import Words, words_in
from bot.model.commands import AcceptInvite
from bot.model.menus import CountPage
from bot.model.outcomes import Report
from bot.model.seat import Player
from bot.model.venue_id import GroupVenue, is_inline_chat
from bot.service.people import admin, history, past_games, privacy
from bot.service.people.counts import page_of
from bot.service.unit_of_work import Service
from bot.wording.counts import stats
from bot.wording.names import names, table_name


async def worded(sql: AsyncConnection, report: Report, chat: int, service: Service, bot: BotInfo) -> Reply | None:
    """None if there is nothing to say after all, or no way to."""
    if is_inline_chat(chat):
        return None
    words = words_in(report.language or await history.language_of(sql, chat) or service.config.language)
    venue = GroupVenue(chat, report.topic) if chat < 0 else None
    if venue:
        report = replace(report, group=chat, club=None)
    match report.kind:
        case "duraks" | "friends":
            found = await page_of(sql, report, service.clock.date())
            if isinstance(found, CountPage):
                page = counts.duraks(found, words, bot, in_group=venue is not None)
            else:
                page = counts.friends(found, words)
            return Reply(page.html, page.keyboard, report.topic, report.replaces)
        case "stats":
            whose = Player(report.user, report.name)
            if player := await history.player_named(sql, report.name, venue) if venue and not report.user else whose:
                text = stats(await history.stats(sql, player, venue), words, everywhere=venue is None)
            else:
                text = words.html("stats-whose", at=bot.suffix(in_group=True))
        case "games":
            games = await past_games.listed(sql, report)
            page = past_screens.games(games, words, bot, in_private=venue is None)
            return Reply(page.html, page.keyboard, report.topic, report.replaces)
        case "replay":
            if (telling := await past_games.telling(sql, report, service.pacer)) is None:
                return Reply(words.html("replay-not-over"))
            page = past_screens.telling(telling, words_in(words.language, telling.table.display.outline_suits), bot)
            return Reply(page.html, page.keyboard, replaces=report.replaces)
        case "record":
            game = await past_games.record(sql, report)
            return _record(game, words) if game else Reply(words.html("no-record"))
        case "privacy":
            stored = await privacy.stored_about(sql, report.user)
            page = menus.privacy(report.user, report.name, stored, service.config.backup_days, words)
            return Reply(page.html, page.keyboard)
        case "admin":
            text = overview(await admin.overview(sql, service.clock.date()), words)
        case "greeting":  # An upgrade to a supergroup looks at first like being added to a new group.
            greeting = menus.greeting(words, bot)
            return None if await history.has_moved_here(sql, chat) else Reply(greeting.html, greeting.keyboard)
        case "challenge-declined":
            text = words.html(report.kind, name=names([Player(report.user, report.name)], words)[0])
        case "table-set-aside":
            text = words.html("table-set-aside")
        case "left-out" | "no-seat-left" | "kicked-from-lobby" | "plan-called-off":
            assert report.table
            accept = button(words.plain("button-next-game"), AcceptInvite(report.invite), "success")
            text = words.html(report.kind, table=table_name(report.table, words))
            return Reply(text, ((accept,),) if report.invite else ())
    return Reply(text, topic=report.topic)


def _record(game: past_games.GameRecord, words: Words) -> Reply:
    date = f"{datetime.fromtimestamp(game.finished_at, UTC):%Y-%m-%d}"
    called = [player.name or name for player, name in zip(game.players, names(game.players, words), strict=True)]
    text = json.dumps(game.record | {"names": called, "date": date}, ensure_ascii=False)
    return Reply(words.html("record-caption"), file=(f"durak-{date}-{game.id}.json", text + "\n"))
