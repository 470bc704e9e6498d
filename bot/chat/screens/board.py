"""The group's message. It is drawn from an onlooker's view, and its text alone is enough to follow the game."""

from html import escape

from bot.chat.screens import open_table
from bot.chat.screens.content import BotInfo, Content, Keyboard, button, key_for, keys_for, rows
from bot.chat.screens.game_parts import open_votes, picture_of
from bot.i18n import Words
from bot.model.commands import MyCards
from bot.model.offers import Offers
from bot.model.stage import Stage
from bot.model.view import TableView
from bot.wording.game_text import GameText
from bot.wording.names import names, table_number
from bot.wording.results import verdict
from bot.wording.rules import game_name
from bot.wording.text import paragraphs

_WAITING_NAMED = 5


def board(table: TableView, waiting: TableView | None, words: Words, bot: BotInfo) -> Content:
    """`waiting` is the lobby of those who have asked for the next game."""
    told, title = GameText(table, words), _title(table, words)
    picture = picture_of(told) if table.display.picture else None
    if table.stage is Stage.FINISHED:
        return Content(paragraphs(title, told.players(), verdict(told), told.seal()), picture=picture)
    text = paragraphs(
        [title, told.piles()],
        told.players(),
        told.pairs(),
        [*told.news(2), told.waiting_for()],
        open_votes(told),
        _waiting(waiting, words),
        told.seal(),
    )
    return Content(text, _buttons(table, words, bot) + keys_for(Offers(table).asides(), words), picture)


def shared_board(tables: list[TableView], waiting: TableView | None, words: Words, bot: BotInfo) -> Content:
    """Several games on one message, so that one call of the group's budget brings them all up to date."""
    parts, agree = [], []
    for table in sorted(tables, key=lambda table: table.name.number):
        told = GameText(table, words)
        pairs = "   ".join(pair.replace(" ", "\N{NO-BREAK SPACE}") for pair in told.pairs())
        parts.append(
            [
                _title(table, words),
                told.piles(),
                told.players(one_line=True),
                pairs,
                told.waiting_for(),
                *open_votes(told),
                told.seal(),
            ]
        )
        keys = (key_for(offer, words) for offer in Offers(table).asides())
        agree += [key._replace(text=f"{table.name.number}: {key.text}") for key in keys]
    keyboard = _buttons(tables[-1], words, bot) + rows(agree, 1)
    return Content(paragraphs(*parts, _waiting(waiting, words)), keyboard)


def _title(table: TableView, words: Words) -> str:
    game = game_name(table.options, words)
    return (
        f"<b>{escape(table_number(table.name.number, words))}</b> · {escape(game)}"
        if table.name.number
        else words.html("board-title", game=game)
    )


def _waiting(lobby: TableView | None, words: Words) -> str:
    if lobby is None or not lobby.seats:
        return ""
    called = names(lobby.players, words)
    more = [f"+{len(called) - _WAITING_NAMED}"] if len(called) > _WAITING_NAMED else []
    return words.html("board-waiting", names=", ".join(called[:_WAITING_NAMED] + more))


def _buttons(table: TableView, words: Words, bot: BotInfo) -> Keyboard:
    my_cards = button(words.plain("button-my-cards"), MyCards(table.id))
    next_game = (key_for(offer, words) for offer in Offers(table).main())
    return (my_cards, *next_game), *rows(open_table.from_group(table.id, words, bot), 1)
