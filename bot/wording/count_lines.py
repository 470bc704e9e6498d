"""The lines of a durak count, wherever one is shown."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bot.i18n import Words
from bot.model.results.ranking import Line, lines
from bot.model.results.stats import Count
from bot.wording.names import names


def count_lines(counts: Sequence[Count], words: Words) -> list[str]:
    """An excerpt is numbered, and shows where lines are left out."""
    texts: list[str] = []
    reached = 0
    for line, called, epaulettes in worded_lines(counts, words):
        if texts and line.place > reached + 1:
            texts.append("…")
        place = f"{line.place}. " if counts[0].place else ""
        given = f" · 🎖{epaulettes}" if epaulettes else ""
        texts.append(place + words.html("count-line", name=called, **share(line.counts[0])) + given)
        reached = max(reached, line.place - 1) + line.size
    return texts


def worded_lines(counts: Sequence[Count], words: Words) -> Iterator[tuple[Line, str, int]]:
    """Each with its names and its epaulettes. On a shared line, those stand by the names."""
    everyone = iter(names([count.player for count in counts], words))
    for line in lines(counts):
        called = list(islice(everyone, len(line.counts)))
        if line.size == 1:
            yield line, called[0], line.counts[0].epaulettes
        else:
            marks = (f" 🎖{count.epaulettes}" if count.epaulettes else "" for count in line.counts)
            listed = ", ".join(name + mark for name, mark in zip(called, marks, strict=True))
            yield line, words.plain("count-and-others", names=listed, count=line.unnamed) if line.unnamed else listed, 0


def share(count: Count) -> dict[str, int]:
    return {"durak": count.durak, "games": count.games, "percent": round(100 * count.durak / count.games)}
