"""The durak count, and one person's record."""

from collections.abc import Iterator, Sequence
from html import escape

from bot.chat.screens.content import paragraphs
from bot.chat.screens.names import names, venue_name
from bot.i18n import Words
from bot.tables.stats import Count, DurakCount, Stats

LINES_IN_A_GROUP = 100
LINES_A_TABLE = 12
_PAGE = 4000  # Telegram's limit is 4096 UTF-16 units, after markup is taken out.


def count_lines(counts: Sequence[Count], words: Words, most: int) -> list[str]:
    ranked = sorted(counts, key=lambda count: (-count.durak, count.games, count.player.name, count.player.user or 0))
    called = names([count.player for count in ranked[:most]], words)
    lines = [
        words.html("count-line", name=name, **_share(count.durak, count.games))
        for count, name in zip(ranked[:most], called, strict=False)
    ]
    return [*lines, words.html("count-more", count=len(ranked) - most)] if len(ranked) > most else lines


def duraks(place: DurakCount, words: Words, most: int) -> str:
    people = [count for count in place.series if count.player.is_person]
    title = venue_name(place.venue, [place.title], words)
    return paragraphs(
        [f"🃏 <b>{escape(title)}</b>", words.html("count-all-time"), *count_lines(place.all_time, words, most)],
        [words.html("count-series"), *count_lines(people, words, most)] if people else "",
    )


def stats(record: Stats, words: Words, *, everywhere: bool) -> str:
    name, *rivals = names([record.player, *(rivalry.rival for rivalry in record.rivals)], words)
    title = words.html("stats-everywhere" if everywhere else "stats-here", name=name)
    if not record.counted and not record.solo:
        return paragraphs(title, words.html("stats-none"))
    with_people = []
    if record.counted:
        with_people = [
            words.html("stats-people", **_share(sum(record.counted), len(record.counted))),
            words.html("stats-streak-durak" if record.counted[-1] else "stats-streak-safe", count=record.streak),
            words.html("stats-best-streak", count=record.best_streak) if record.best_streak else "",
        ]
    head_to_head = [
        words.html("stats-rival", name=rival, games=rivalry.games, mine=rivalry.mine, theirs=rivalry.theirs)
        for rivalry, rival in zip(record.rivals, rivals, strict=False)
    ]
    return paragraphs(
        title,
        with_people,
        [words.html("stats-rivals", name=name), *head_to_head] if head_to_head else "",
        words.html("stats-solo", **_share(sum(record.solo), len(record.solo))) if record.solo else "",
    )


def pages(html: str) -> Iterator[str]:
    """Split between lines into messages that Telegram accepts. No tag may span lines."""
    page: list[str] = []
    size = 0
    for line in html.split("\n"):
        units = len(line.encode("utf-16-le")) // 2 + 1
        if size + units > _PAGE:
            yield "\n".join(page)
            page, size = [], 0
        page.append(line)
        size += units
    yield "\n".join(page)


def _share(durak: int, games: int) -> dict[str, int]:
    return {"durak": durak, "games": games, "percent": round(100 * durak / games)}
