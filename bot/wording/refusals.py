"""Why the engine refused a move."""

from bot.i18n import Words
from engine.moves import IllegalMove


def why_illegal(illegal: IllegalMove, words: Words) -> str:
    card, target, *_ = *map(words.card, illegal.cards), "", ""
    return words.plain(f"illegal-{illegal.reason.name.lower()}", card=card, target=target)
