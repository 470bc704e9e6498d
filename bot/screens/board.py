"""The group's message. It is drawn from an onlooker's view, and its text alone is enough to follow the game."""

from bot.screens.content import Button, Content, Site, Verb, button, paragraphs, rows
from bot.screens.options import game_name
from bot.screens.results import verdict
from bot.screens.telling import Telling
from bot.screens.words import Words
from bot.tables.table import Stage, Table

HAND_LINK = "hand"
"""The start payload that brings up one's hands."""


def board(table: Table, words: Words, site: Site) -> Content:
    telling = Telling(table, None, words)
    title = words.html("board-title", game=game_name(table.options, words))
    scene = telling.scene() if table.picture else None
    if table.stage is Stage.FINISHED:
        return Content(paragraphs(title, telling.players(), verdict(telling), telling.seal()), scene=scene)
    motions, agree = telling.motions()
    text = paragraphs(
        [title, telling.piles()],
        telling.players(),
        telling.pairs(),
        [*telling.news(2), telling.waiting_for()],
        motions,
        telling.seal(),
    )
    mine = (
        button(words.plain("button-my-cards"), Verb.PEEK, table.id),
        Button(words.plain("button-open-hand"), url=site.link(HAND_LINK)),
    )
    return Content(text, (mine, *rows(agree, 1)), scene)
