"""The durak count, and one person's record."""

from collections.abc import Iterable, Sequence
from html import escape

from bot.calendar_names import month_name
from bot.i18n import Words
from bot.model.menus import LINES_A_PAGE, CountPage, FriendsPage
from bot.model.phrase import TableName
from bot.model.results.ranking import crowned
from bot.model.results.stats import Count, DurakCount, Stats
from bot.wording.count_lines import share
from bot.wording.names import names, table_name
from bot.wording.text import paragraphs

_CROWNS_NAMED = 3


def club_name(club: DurakCount, words: Words) -> str:
    return escape(table_name(TableName(club.venue, club.title), words))


def title(page: CountPage, club: DurakCount | None, words: Words) -> str:
    """A month names its zone where nobody has chosen one, since its midnight may then be anyone's afternoon."""
    if (month := page.month) is None:
        return words.html("count-title", period=page.shown.period)
    named = words.html("count-month-title", month=f"{month_name(month.number, words)} {month.year}")
    return f"{named} · UTC" if club and not club.zone else named


def above_the_lines(page: CountPage, club: DurakCount, words: Words) -> list[str]:
    return [f"🃏 <b>{club_name(club, words)}</b>", title(page, club, words)]


def below_the_lines(page: CountPage, club: DurakCount, words: Words) -> list[str]:
    left_out = page.people_below(club)
    return [
        words.html("count-more", count=left_out) if left_out else "",
        _crown(club.counts, words) if page.shown.period == "tonight" else "",
    ]


def friend_lines(page: FriendsPage, words: Words) -> list[str]:
    return [
        words.html("friend-line", name=name, games=friend.games, mine=friend.mine, theirs=friend.theirs)
        if friend.games
        else words.html("friend-partner-line", name=name, games=friend.together)
        for friend, name in zip(page.friends, names([each.rival for each in page.friends], words), strict=True)
    ]


def stats(record: Stats, words: Words, *, everywhere: bool) -> str:
    title = words.html("stats-everywhere" if everywhere else "stats-here", name=_names_in(record, words)[0])
    return paragraphs(title, stats_body(record, words))


def stats_body(record: Stats, words: Words) -> str:
    name, *rivals = _names_in(record, words)
    if not record.counted and not record.solo:
        return words.html("stats-none")
    with_people = []
    if form := record.counted:
        with_people = [
            words.html("stats-titles", count=record.titles) if record.titles else "",
            words.html("stats-people", **share(form.count)),
            _epaulettes([form.count], words),
            words.html("stats-streak-durak" if form.streak < 0 else "stats-streak-safe", count=abs(form.streak)),
            words.html("stats-best-streak", count=form.best_streak) if form.best_streak else "",
            _best_partner(record, words),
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
        with_people,
        [words.html("stats-rivals", name=name), *head_to_head] if head_to_head else "",
        [words.html("stats-solo"), *by_level, _epaulettes(record.solo.values(), words)] if by_level else "",
    )


def _names_in(record: Stats, words: Words) -> list[str]:
    return list(names([record.player, *(rivalry.rival for rivalry in record.rivals)], words))


def _best_partner(record: Stats, words: Words) -> str:
    if (partner := record.best_partner) is None:
        return ""
    [name] = names([partner.player], words, [record.player, *(rivalry.rival for rivalry in record.rivals)])
    key = "stats-best-partner" if partner.durak < partner.games else "stats-unlucky-partner"
    return words.html(key, name=name, durak=partner.durak, games=partner.games)


def _epaulettes(counts: Iterable[Count], words: Words) -> str:
    given = sum(count.epaulettes for count in counts)
    return words.html("stats-epaulettes", count=given) if given else ""


def _crown(order: Sequence[Count], words: Words) -> str:
    if not (worst := crowned(order)):
        return words.html("count-uncrowned")
    called = names([count.player for count in order[:LINES_A_PAGE]], words)[: min(len(worst), _CROWNS_NAMED)]
    return words.html("count-crowned", count=len(worst), name=", ".join(called) + "…" * (len(worst) > len(called)))
