"""What is on offer away from a game: the start menu, and the pages of a durak count. Both front ends lay these out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from bot.calendar_names import month_name
from bot.model import commands
from bot.model.commands import EVERY_CLUB, Challenge, ChooseSolo, ShowCount, ShowFriends, ShowTableCount
from bot.model.lobby.solo import A_SIDE, SoloMenu
from bot.model.offers import Offer
from bot.model.phrase import Phrase, PlayerName, TableName, Text, verbatim
from bot.model.results.periods import EARLIEST, PERIODS, Month, Period
from bot.model.results.ranking import Line, excerpt, lines
from bot.model.results.stats import Count, DurakCount, Rivalry
from bot.model.seat import LEVELS, Player
from engine.rules import MIN_PLAYERS

PLAY_WITH_FRIENDS = Offer(commands.NewTable(), Phrase("button-play-friends"))
MY_RESULTS = Offer(commands.ShowMyStats(), Phrase("command-stats"))
MY_FRIENDS = Offer(ShowFriends(0), Phrase("button-friends"))
MY_CLUBS = Offer(ShowCount("all", 0, EVERY_CLUB), Phrase("button-every-club"))
LINES_A_PAGE = 12
FRIENDS_A_PAGE = 8
_LINES_AMONG_OTHERS = 6
_NAMES_A_PAGE, _NAMES_AMONG_OTHERS = 36, 8
"""People who are level share a line. With these the fullest page still fits a message."""


class StartOffers:
    """Each choice leads to the same menu, with that choice made."""

    def __init__(self, menu: SoloMenu) -> None:
        self._menu = menu

    def play(self) -> Offer:
        now = self._menu
        return Offer(commands.PlaySolo(now.rules, now.level, now.seats), Phrase("button-play-computer"), "success")

    def rules(self) -> list[Offer]:
        return [
            self._choice(
                Phrase("button-last-rules" if name == "last" else f"preset-{name}"), replace(self._menu, rules=name)
            )
            for name in self._menu.choices
        ]

    def levels(self) -> list[Offer]:
        return [self._choice(Phrase(f"level-{level}"), replace(self._menu, level=level)) for level in LEVELS]

    def seats(self, sign: str = "") -> list[Offer]:
        sizes = range(MIN_PLAYERS, self._menu.options.rules.max_players + 1)
        return [self._choice(verbatim(f"{sign}{seats}"), replace(self._menu, seats=seats)) for seats in sizes]

    def teams(self) -> list[Offer]:
        """With computers for partners too. One of these is chosen in place of one of `seats`."""
        menus = (replace(self._menu, seats=sides) for sides in A_SIDE)
        return [
            self._choice(Phrase("option-teams", value=menu.options.variant("teams")), menu)
            for menu in menus
            if menu == menu.fitted()
        ]

    def _choice(self, label: Text, then: SoloMenu) -> Offer:
        return Offer(ChooseSolo(then.rules, then.level, then.fitted().seats), label, chosen=then == self._menu)


@dataclass(frozen=True, repr=False)
class CountPage:
    """One club a page at a time, or the top of each of several."""

    clubs: Sequence[DurakCount]
    shown: ShowCount | ShowTableCount
    asker: Player
    this_month: Month | None = None

    @property
    def month(self) -> Month | None:
        return Month.of(self.shown.period)

    def lines(self, club: DurakCount) -> list[Count]:
        """The asker's own line is always among them."""
        room = _NAMES_A_PAGE if len(self.clubs) == 1 else _NAMES_AMONG_OTHERS
        return excerpt(self._lines[club.club], self._indices, [self.asker], room)

    def people_below(self, club: DurakCount) -> int:
        """Under the last line that is shown."""
        rest = reversed(self._lines[club.club][self._indices.stop :])
        unseen = takewhile(lambda line: all(count.player.user != self.asker.user for count in line.counts), rest)
        return sum(line.size for line in unseen)

    def periods(self) -> list[Offer]:
        chosen = "month" if self.month else self.shown.period
        return [Offer(self._of(period), period_name(period), chosen=period == chosen) for period in PERIODS]

    def months(self) -> list[Offer]:
        """Those on either side of the one shown. The last 30 days lead to last month and this one."""
        if self.this_month is None or not (self.month or self.shown.period == "month"):
            return []
        earlier = (self.month or self.this_month).plus(-1)
        later = self.month.plus(1) if self.month else self.this_month
        return [
            Offer(self._of(str(month)), _month_label(key, month))
            for key, month in (("month-earlier", earlier), ("month-later", later))
            if EARLIEST <= month <= self.this_month
        ]

    def other_pages(self) -> list[Offer]:
        sizes = [line.size for line in self._lines[self.clubs[0].club]] if len(self.clubs) == 1 else [1]
        return other_pages(self._page, sizes, LINES_A_PAGE, lambda page: replace(self.shown, page=page))

    def clubs_in_full(self) -> list[Offer]:
        """Those of which only a part is shown."""
        long = [club for club in self.clubs if len(self.clubs) > 1 and len(self.lines(club)) < len(club.counts)]
        return [Offer(ShowCount(self.shown.period, 0, club.club), TableName(club.venue, club.title)) for club in long]

    def every_club(self) -> list[Offer]:
        every = ShowCount(self.shown.period, 0, EVERY_CLUB)
        return [] if replace(self.shown, page=0) == every else [replace(MY_CLUBS, command=every)]

    def _of(self, period: Period) -> ShowCount | ShowTableCount:
        return replace(self.shown, period=period, page=0)

    @cached_property
    def _lines(self) -> dict[str, list[Line]]:
        return {club.club: lines(club.counts) for club in self.clubs}

    @property
    def _indices(self) -> range:
        size = LINES_A_PAGE if len(self.clubs) == 1 else _LINES_AMONG_OTHERS
        return range(self._page * size, (self._page + 1) * size)

    @property
    def _last_page(self) -> int:
        return (len(self._lines[self.clubs[0].club]) - 1) // LINES_A_PAGE if len(self.clubs) == 1 else 0

    @property
    def _page(self) -> int:
        return min(self.shown.page, self._last_page)


@dataclass(frozen=True, repr=False)
class FriendsPage:
    """A person's count against each friend, over all the tables that the two have shared."""

    friends: Sequence[Rivalry]
    page: int
    total: int

    def challenges(self) -> list[Offer]:
        """One for each friend."""
        players = tuple(friend.rival for friend in self.friends)
        return [
            Offer(Challenge(player.user or 0), Phrase("button-challenge-named", name=PlayerName(players, index)))
            for index, player in enumerate(players)
        ]

    def other_pages(self) -> list[Offer]:
        return other_pages(self.page, [1] * self.total, FRIENDS_A_PAGE, ShowFriends)


def period_name(period: Period) -> Phrase:
    month = Month.of(period)
    return _month_label("month-name", month) if month else Phrase(f"period-{period}")


def _month_label(key: str, month: Month) -> Phrase:
    return Phrase(key, month=lambda words: month_name(month.number, words).capitalize())


def other_pages(
    page: int, sizes: Sequence[int], lines_a_page: int, show: Callable[[int], commands.Command]
) -> list[Offer]:
    """The first, the two neighbours and the last, each labelled with its places. `sizes` has each line's people."""
    last, offers = (len(sizes) - 1) // lines_a_page, []
    for other in sorted({0, max(page - 1, 0), min(page + 1, last), last} - {page}):
        low, high = sum(sizes[: other * lines_a_page]) + 1, sum(sizes[: (other + 1) * lines_a_page])
        offers.append(Offer(show(other), verbatim(f"{low}–{high}" if low < high else str(low))))
    return offers
