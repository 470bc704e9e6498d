"""How a game ended."""

from html import escape

from bot.chat.screens.content import Content, keys_for
from bot.i18n import Words
from bot.model.offers import Offers
from bot.model.view import TableView
from bot.wording.cups import points_of_a_game
from bot.wording.game_text import GameText
from bot.wording.months import last_month
from bot.wording.names import table_name
from bot.wording.results import called_off, for_its_reader, places, series
from bot.wording.text import paragraphs


def result(table: TableView, words: Words) -> Content:
    return Content(
        paragraphs(
            f"<b>{escape(table_name(table.name, words))}</b>" if table.my_seat or table.name.number else "",
            outcome(GameText(table, words, (count.player for count in table.counts))),
        ),
        keys_for(Offers(table).main(), words),
    )


def no_result(table: TableView, words: Words) -> Content:
    return Content(called_off(table, words), keys_for(Offers(table).main(), words))


def outcome(told: GameText) -> str:
    if told.table.cup_round:
        return paragraphs(for_its_reader(told), points_of_a_game(told) or places(told))
    return paragraphs(for_its_reader(told), places(told), series(told), last_month(told.table, told.words))
