"""The group's message. It is drawn from an onlooker's view, and its text alone is enough to follow the game."""

from bot.chat.callbacks import MyCards
from bot.chat.screens.content import BotInfo, Button, Content, button, paragraphs, rows
from bot.chat.screens.game_text import GameText
from bot.chat.screens.options import game_name
from bot.chat.screens.results import verdict
from bot.i18n import Words
from bot.tables.stage import Stage
from bot.tables.view import TableView

HAND_LINK = "hand"
"""The start payload that brings up one's hands."""


def board(table: TableView, words: Words, bot: BotInfo) -> Content:
    told = GameText(table, words)
    title = words.html("board-title", game=game_name(table.options, words))
    picture = told.picture() if table.display.picture else None
    if table.stage is Stage.FINISHED:
        return Content(paragraphs(title, told.players(), verdict(told), told.seal()), picture=picture)
    votes, agree = told.votes()
    text = paragraphs(
        [title, told.piles()],
        told.players(),
        told.pairs(),
        [*told.news(2), told.waiting_for()],
        votes,
        told.seal(),
    )
    mine = (
        button(words.plain("button-my-cards"), MyCards(table.id)),
        Button(words.plain("button-open-hand"), url=bot.link(HAND_LINK)),
    )
    return Content(text, (mine, *rows(agree, 1)), picture)
