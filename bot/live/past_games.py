"""Finished games on a page: their list, and whose game a replay is."""

from bot.i18n import Words
from bot.live import blocks
from bot.live.frames import Json, button
from bot.live.state import seats_in_a_game
from bot.model.commands import AskForReplay, ShowGames
from bot.model.offers import Offer
from bot.model.past_games import GamesPage, record_of
from bot.model.phrase import Phrase
from bot.model.view import TableView
from bot.wording.game_text import GameText
from bot.wording.names import table_name
from bot.wording.past_games import game_lines
from bot.wording.rules import game_name


def listed(page: GamesPage, words: Words) -> Json:
    lines: list[Json | None] = []
    for game, text in zip(page.games, game_lines(page, words), strict=True):
        line = blocks.line(
            text, Offer(AskForReplay(game.id), Phrase("button-replay")), words.plain("button-replay"), words
        )
        lines.append(line | {"button": line["button"] | {"table": game.id}, "at": int(game.finished_at)})
    return blocks.menu(
        "games",
        words.plain("command-games"),
        *(lines or [blocks.text(words.html("no-record" if isinstance(page.shown, ShowGames) else "games-none"))]),
        blocks.row(page.other_pages(), words),
    )


def replayed(table: TableView, words: Words) -> Json:
    """The page may be at another table, or at none."""
    return {
        "table": table.id,
        "title": table_name(table.name, words),
        "subtitle": game_name(table.options, words),
        "seats": seats_in_a_game(GameText(table, words)),
        "me": table.me,
        "menu": [button(offer, words) | {"table": table.id} for offer in record_of(table)],
    }
