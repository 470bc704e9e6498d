"""How a game ended."""

from html import escape

from bot.chat.callbacks import PlayAgain
from bot.chat.screens.content import Content, Keyboard, button, paragraphs
from bot.chat.screens.counts import count_lines
from bot.chat.screens.game_text import GameText
from bot.chat.screens.names import table_name
from bot.i18n import Words
from bot.tables.seat import Presence
from bot.tables.stats import epaulettes, ranked
from bot.tables.view import TableView
from engine.moves import Action, Move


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
    table, words = told.table, told.words
    assert told.view.result
    places = [
        words.html("place", place=place, name=told.names[seat]) for place, seat in enumerate(told.view.result.out, 1)
    ]
    series = count_lines(ranked(table.counts), words)
    return paragraphs(
        verdict(told),
        places if table.options.places else "",
        [words.html("series-title"), *series] if series else "",
    )


def verdict(told: GameText) -> str:
    view = told.view
    assert view.result
    if view.result.durak is None:
        return told.words.html("result-endless" if any(view.counts) else "result-draw")
    last = view.history[-1]
    if isinstance(last, Move) and last.action is Action.RESIGN:
        return told.about("result-resigned", view.result.durak)
    kicked = told.table.seats[view.result.durak].presence is Presence.KICKED
    named = told.about("result-kicked" if kicked else "result-durak", view.result.durak)
    given = epaulettes(view)
    return paragraphs([named, told.words.html("result-epaulettes", count=given) if given else ""])
