"""The durak count, and one person's record."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape

from bot.chat.screens.content import Content, Keyboard, button, rows, ticked
from bot.i18n import Words
from bot.model.commands import EVERY_CLUB, ShowCount
from bot.model.phrase import TableName
from bot.model.results.stats import PERIODS, Count, DurakCount, Stats, crowned, excerpt
from bot.model.seat import Player
from bot.wording.names import names, table_name
from bot.wording.results import count_lines, share
from bot.wording.text import paragraphs

LINES_A_PAGE = 12
_LINES_AMONG_OTHERS = 6
_CROWNS_NAMED = 3


def duraks(clubs: Sequence[DurakCount], shown: ShowCount, asker: Player, words: Words, at: str) -> Content:
    """One club a page at a time, or the top of each of several."""
    periods = tuple(
        button(
            ticked(words.plain(f"period-{period}"), period == shown.period),
            replace(shown, period=period, page=0),
        )
        for period in PERIODS
    )
    keyboard = rows(periods, 2)
    if shown.club != EVERY_CLUB:
        keyboard += ((button(words.plain("button-every-club"), ShowCount(shown.period, 0, EVERY_CLUB)),),)
    if not clubs:
        never = shown.period in ("all", "tonight")
        return Content(words.html("count-none", at=at) if never else words.html("count-none-lately"), keyboard)
    if len(clubs) == 1:
        page = min(shown.page, (len(clubs[0].counts) - 1) // LINES_A_PAGE)
        start, size = page * LINES_A_PAGE, LINES_A_PAGE
        more = _pager(replace(shown, page=page), len(clubs[0].counts))
    else:
        start, size = 0, _LINES_AMONG_OTHERS
        long = [club for club in clubs if len(club.counts) > size]
        more = rows([button(f"{_title(club, words)} ›", ShowCount(shown.period, 0, club.club)) for club in long], 1)
    parts = [_club(club, shown, range(start + 1, start + size + 1), asker, words) for club in clubs]
    return Content(paragraphs(*parts, words.html("count-order")), more + keyboard)


def _club(club: DurakCount, shown: ShowCount, places: range, asker: Player, words: Words) -> list[str]:
    lines = excerpt(club.counts, places, [asker])
    below = len(club.counts) - (lines[-1].place or len(lines))
    return [
        f"🃏 <b>{escape(_title(club, words))}</b>",
        words.html("count-title", period=shown.period),
        *count_lines(lines, words),
        words.html("count-more", count=below) if below else "",
        _crown(club.counts, words) if shown.period == "tonight" else "",
    ]


def _crown(order: Sequence[Count], words: Words) -> str:
    if not (worst := crowned(order)):
        return words.html("count-uncrowned")
    called = names([count.player for count in order[:LINES_A_PAGE]], words)[: min(len(worst), _CROWNS_NAMED)]
    return words.html("count-crowned", count=len(worst), name=", ".join(called) + "…" * (len(worst) > len(called)))


def _pager(shown: ShowCount, lines: int) -> Keyboard:
    """The first page, the two neighbours and the last, each labelled with its places."""
    last = (lines - 1) // LINES_A_PAGE
    pages = sorted({0, max(shown.page - 1, 0), min(shown.page + 1, last), last} - {shown.page})
    buttons = []
    for page in pages:
        low, high = page * LINES_A_PAGE + 1, min((page + 1) * LINES_A_PAGE, lines)
        buttons.append(button(f"{low}–{high}" if low < high else str(low), replace(shown, page=page)))
    return rows(buttons, 4)


def _title(club: DurakCount, words: Words) -> str:
    return table_name(TableName(club.venue, club.title), words)


def stats(record: Stats, words: Words, *, everywhere: bool) -> str:
    name, *rivals = names([record.player, *(rivalry.rival for rivalry in record.rivals)], words)
    title = words.html("stats-everywhere" if everywhere else "stats-here", name=name)
    if not record.counted and not record.solo:
        return paragraphs(title, words.html("stats-none"))
    with_people = []
    if form := record.counted:
        with_people = [
            words.html("stats-people", **share(form.count)),
            _epaulettes([form.count], words),
            words.html("stats-streak-durak" if form.streak < 0 else "stats-streak-safe", count=abs(form.streak)),
            words.html("stats-best-streak", count=form.best_streak) if form.best_streak else "",
        ]
    head_to_head = [
        words.html("stats-rival", name=rival, games=rivalry.games, mine=rivalry.mine, theirs=rivalry.theirs)
        for rivalry, rival in zip(record.rivals, rivals, strict=False)
    ]
    by_level = [
        words.html("stats-level", name=words.plain(f"level-{level}"), **share(count))
        for level, count in record.solo.items()
    ]
    return paragraphs(
        title,
        with_people,
        [words.html("stats-rivals", name=name), *head_to_head] if head_to_head else "",
        [words.html("stats-solo"), *by_level, _epaulettes(record.solo.values(), words)] if by_level else "",
    )


def _epaulettes(counts: Iterable[Count], words: Words) -> str:
    given = sum(count.epaulettes for count in counts)
    return words.html("stats-epaulettes", count=given) if given else ""
