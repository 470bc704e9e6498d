"""The group's message. It is drawn from an onlooker's view, and its text alone is enough to follow the game."""

from collections.abc import Sequence
from html import escape

from bot.chat.screens import open_table
from bot.chat.screens.content import BotInfo, Content, Keyboard, button, key_for, rows
from bot.chat.screens.game_parts import open_votes, picture_of, picture_of_the_bout
from bot.i18n import Words
from bot.model.commands import MyCards
from bot.model.offers import Offers
from bot.model.seat import Player
from bot.model.view import TableView
from bot.wording.cups import round_name
from bot.wording.game_text import GameText
from bot.wording.names import names, table_number
from bot.wording.rules import game_name
from bot.wording.text import paragraphs

_WAITING_NAMED = 5


def board(tables: Sequence[TableView], waiting: TableView | None, words: Words, bot: BotInfo) -> Content:
    """A venue's running games, on one message so that one call of the group's budget brings them all up to date.

    The message belongs to the last of them. `waiting` is the lobby of those who have asked for the next game.
    """
    everyone = [player for table in (*tables, *filter(None, [waiting])) for player in table.players]
    games = [GameText(table, words, everyone) for table in sorted(tables, key=lambda table: table.name.number)]
    parts, agree, alone = [], [], len(games) == 1
    for told in games:
        table = told.table
        before = [_title(table, words), *told.last_bout()]
        now = [*told.position(), told.waiting_for(), *open_votes(told)]
        parts += [before, now] if alone else [before + now]
        keys = (key_for(offer, words) for offer in Offers(table).asides())
        agree += [key if alone else key._replace(text=f"{table.name.number}: {key.text}") for key in keys]
    queue = _waiting(waiting, everyone, words)
    seats = [(table.id, table.seats, table.votes) for table in tables]
    return Content(
        paragraphs(*parts, queue),
        _buttons(tables[-1], words, bot) + rows(agree, 1),
        picture_of_the_bout(games[0]) if alone and tables[0].display.picture else None,
        # Several games end bouts more often than a group can be written to.
        milestone=(seats, queue, words.language, tables[-1].display.picture, alone and games[0].view.bout),
    )


def last_board(table: TableView, words: Words) -> Content:
    """How the last bout went. The rest is in the result, which is a message of its own."""
    told = GameText.beside_its_count(table, words)
    text = paragraphs([_title(table, words), *told.last_bout()])
    return Content(text, picture=picture_of(told) if table.display.picture else None)


def _title(table: TableView, words: Words) -> str:
    game = round_name(table, words) or game_name(table.options, words)
    return (
        f"<b>{escape(table_number(table.name.number, words))}</b> · {escape(game)}"
        if table.name.number
        else words.html("board-title", game=game)
    )


def _waiting(lobby: TableView | None, everyone: list[Player], words: Words) -> str:
    if lobby is None or not lobby.seats:
        return ""
    called = names(lobby.players, words, everyone)
    more = [f"+{len(called) - _WAITING_NAMED}"] if len(called) > _WAITING_NAMED else []
    return words.html("board-waiting", names=", ".join(called[:_WAITING_NAMED] + more))


def _buttons(table: TableView, words: Words, bot: BotInfo) -> Keyboard:
    my_cards = button(words.plain("button-my-cards"), MyCards(table.id))
    next_game = (key_for(offer, words) for offer in Offers(table).main())
    return (my_cards, *next_game), *rows(open_table.from_group(table.id, words, bot), 1)
