"""The durak count."""

from bot.chat.screens.content import BotInfo, Content, button, key_for, keys_for, rows
from bot.i18n import Words
from bot.model.menus import MY_CLUBS, MY_FRIENDS, CountPage, FriendsPage
from bot.wording import phrases
from bot.wording.count_lines import count_lines
from bot.wording.counts import above_the_lines, below_the_lines, friend_lines, title
from bot.wording.text import paragraphs

_HALF_A_ROW = 16
"""About as many letters as fit on one of two keys."""


def duraks(page: CountPage, words: Words, bot: BotInfo, *, in_group: bool) -> Content:
    in_full = [button(f"{phrases.plain(offer.label, words)} ›", offer.command) for offer in page.clubs_in_full()]
    periods, months = page.periods(), page.months()
    keyboard = (
        *keys_for(page.other_pages(), words, 4),
        *rows(in_full, 1),
        *keys_for([periods[0], periods[-1], *months] if months else periods, words, 2),  # Four keys at most.
        *keys_for([MY_FRIENDS] * (bool(page.clubs) and not in_group) + page.every_club(), words, 2),
    )
    if not page.clubs:
        if page.shown.period in ("all", "tonight"):
            return Content(words.html("count-none", at=bot.suffix(in_group)), keyboard)
        return Content(paragraphs([title(page, None, words), words.html("count-none-lately")]), keyboard)
    clubs = [
        [
            *above_the_lines(page, club, words),
            *count_lines(page.lines(club), words),
            *below_the_lines(page, club, words),
        ]
        for club in page.clubs
    ]
    return Content(paragraphs(*clubs, words.html("count-order")), keyboard)


def friends(page: FriendsPage, words: Words) -> Content:
    challenges = [key_for(offer, words) for offer in page.challenges()]
    keyboard = (
        *rows(challenges, 2 if all(len(key.text) <= _HALF_A_ROW for key in challenges) else 1),
        *keys_for(page.other_pages(), words, 4),
        *keys_for([MY_CLUBS], words),
    )
    return Content(paragraphs("🃏 " + words.html("friends-title"), friend_lines(page, words)), keyboard)
