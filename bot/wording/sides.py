"""How the sides of a partner game are shown. A side has no name: it is its mark, and its players."""

from collections.abc import Iterable

from bot.i18n import Words

MARKS = ("🔵", "🟧")
"""By `Rules.side_of`. They differ in shape as well as in colour, and neither looks like a suit."""
WITH = " + "


def together(names: Iterable[str]) -> str:
    """Partners in a row. It needs no name's gender or case in any language."""
    return WITH.join(names)


def in_words(names: Iterable[str], words: Words) -> str:
    """Partners in a sentence: "Anna, Clara and Elena"."""
    *others, last = names
    return words.plain("side-in-words", others=", ".join(others), last=last)
