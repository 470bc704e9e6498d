"""How the sides of a partner game are shown. A side has no name: it is its mark, and its players."""

from collections.abc import Iterable

MARKS = ("🔵", "🟧")
"""By `Rules.side_of`. They differ in shape as well as in colour, and neither looks like a suit."""
WITH = " + "


def together(names: Iterable[str]) -> str:
    """Partners in a row. It needs no name's gender or case in any language."""
    return WITH.join(names)
