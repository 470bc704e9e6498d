"""How a game ended."""

from html import escape

from bot.chat.callbacks import PlayAgain
from bot.chat.screens.content import Content, Keyboard, button
from bot.i18n import Words
from bot.tables.view import TableView
from bot.wording.game_text import GameText
from bot.wording.names import table_name
from bot.wording.results import places, series, verdict
from bot.wording.text import paragraphs


def result(table: TableView, words: Words) -> Content:
    return Content(
        paragraphs(
            f"<b>{escape(table_name(table, words))}</b>" if table.my_seat or table.number else "",
            outcome(GameText(table, words)),
        ),
        play_again(table, words),
    )


def play_again(table: TableView, words: Words) -> Keyboard:
    return ((button(words.plain("button-play-again"), PlayAgain(table.id), "success"),),)


def outcome(told: GameText) -> str:
    return paragraphs(verdict(told), places(told), series(told))
