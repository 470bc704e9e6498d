"""What the players have said, on a hand or under a result."""

from dataclasses import replace

from bot.chat.screens.content import Content
from bot.i18n import Words
from bot.model.view import TableView
from bot.wording.game_text import GameText
from bot.wording.names import as_text
from bot.wording.text import paragraphs, without_markup

_CAPTION = 1024


def talk_lines(told: GameText) -> list[str]:
    remarks = () if told.table.display.mutes_talk else told.table.talk
    return [told.words.html("talk-line", name=told.names[each.seat], text=as_text(each.text)) for each in remarks]


def with_talk(content: Content, table: TableView, words: Words) -> Content:
    """Under a picture, the oldest lines give way."""
    lines = talk_lines(GameText.beside_its_count(table, words))
    while lines and content.picture and not fits_a_caption(paragraphs(content.html, lines)):
        del lines[0]
    return replace(content, html=paragraphs(content.html, lines))


def fits_a_caption(html: str) -> bool:
    """Counted in UTF-16 units, which is never less than Telegram's count."""
    return len(without_markup(html).encode("utf-16-le")) // 2 <= _CAPTION
