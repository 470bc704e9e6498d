"""How a game ended."""

from html import escape

from bot.chat.screens.content import BotInfo, Content, Keyboard, key_for, keys_for
from bot.chat.screens.past_games import replay_button
from bot.i18n import Words
from bot.model.offers import Offers
from bot.model.view import TableView
from bot.wording.game_text import GameText
from bot.wording.months import last_month
from bot.wording.names import table_name, table_number
from bot.wording.results import called_off, for_its_reader, order_of_going_out, series
from bot.wording.text import paragraphs


def result(table: TableView, words: Words, bot: BotInfo) -> Content:
    number = table_number(table.name.number, words) if table.name.number else ""
    name = table_name(table.name, words) if table.my_seat else number
    return Content(
        paragraphs(
            f"<b>{escape(name)}</b>" if name else "",
            outcome(GameText.beside_its_count(table, words)),
        ),
        after_the_game(table, words, bot),
    )


def no_result(table: TableView, words: Words) -> Content:
    return Content(called_off(table, words), keys_for(Offers(table).main(), words))


def outcome(told: GameText) -> str:
    count = [] if told.table.cup_round else series(told)
    return paragraphs(how_it_ended(told), count, last_month(told.table, told.words))


def how_it_ended(told: GameText) -> list[str]:
    return [for_its_reader(told), *order_of_going_out(told)]


def after_the_game(table: TableView, words: Words, bot: BotInfo) -> Keyboard:
    offers = Offers(table)
    replay = replay_button(table.id, words.plain("button-replay"), bot, in_private=not table.for_a_group)
    return (*(key_for(offer, words) for offer in offers.main()), replay), *keys_for(offers.asides(), words)
