"""The durak count."""

from bot.chat.screens.content import Content, button, keys_for, rows
from bot.i18n import Words
from bot.model.menus import CountPage
from bot.wording import phrases
from bot.wording.counts import above_the_lines, below_the_lines
from bot.wording.results import count_lines
from bot.wording.text import paragraphs


def duraks(page: CountPage, words: Words, at: str) -> Content:
    in_full = [button(f"{phrases.plain(offer.label, words)} ›", offer.command) for offer in page.clubs_in_full()]
    keyboard = (
        *keys_for(page.other_pages(), words, 4),
        *rows(in_full, 1),
        *keys_for(page.periods(), words, 2),
        *keys_for(page.every_club(), words),
    )
    if not page.clubs:
        never = page.shown.period in ("all", "tonight")
        return Content(words.html("count-none", at=at) if never else words.html("count-none-lately"), keyboard)
    clubs = [
        [
            *above_the_lines(page, club, words),
            *count_lines(page.lines(club), words),
            *below_the_lines(page, club, words),
        ]
        for club in page.clubs
    ]
    return Content(paragraphs(*clubs, words.html("count-order")), keyboard)
