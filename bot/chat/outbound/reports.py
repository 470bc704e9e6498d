"""Looks a `Report` up, and words it."""

import json
from datetime import UTC, datetime

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.replies import Reply, Report
from bot.chat.screens import counts, menus
from bot.chat.screens.content import BotInfo, paragraphs
from bot.chat.screens.names import names
from bot.i18n import Words, words_in
from bot.service import history, privacy
from bot.service.work import Service
from bot.tables.seat import Player
from bot.tables.venue import GroupVenue


async def pages(sql: AsyncConnection, report: Report, chat: int, service: Service, bot: BotInfo) -> list[Reply]:
    words = words_in(report.language or await history.language_of(sql, chat) or service.config.language)
    venue = GroupVenue(chat, report.topic) if chat < 0 else None
    match report.kind:
        case "duraks":
            most = counts.LINES_IN_A_GROUP if venue else counts.LINES_A_TABLE
            places = await history.durak_counts(sql, venue or chat, service.clock.date())
            text = paragraphs(*(counts.duraks(place, words, most) for place in places))
            text = text or words.html("count-none", at=bot.suffix(venue is not None))
        case "stats":
            stats = await history.stats(sql, Player(report.user, report.name), venue)
            text = counts.stats(stats, words, everywhere=venue is None)
        case "record":
            game = await history.last_game(sql, report.user)
            return [_record(game, words) if game else Reply(words.html("no-record"))]
        case "privacy":
            page = menus.privacy(report.user, report.name, *await privacy.games_and_tables(sql, report.user), words)
            return [Reply(page.html, page.keyboard)]
        case "table-set-aside":
            text = words.html("table-set-aside")
    return [Reply(page, topic=report.topic) for page in counts.pages(text)]


def _record(game: history.LastGame, words: Words) -> Reply:
    date = f"{datetime.fromtimestamp(game.finished_at, UTC):%Y-%m-%d}"
    called = [player.name or name for player, name in zip(game.players, names(game.players, words), strict=True)]
    text = json.dumps(game.record | {"names": called, "date": date}, ensure_ascii=False)
    return Reply(words.html("record-caption"), file=(f"durak-{date}-{game.id}.json", text + "\n"))
