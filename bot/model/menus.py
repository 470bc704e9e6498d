"""What is on offer away from a game: the start menu, and the pages of a durak count. Both front ends lay these out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.model import commands
from bot.model.commands import EVERY_CLUB, Challenge, ChooseSolo, ShowCount, ShowFriends, ShowTableCount
from bot.model.lobby.solo import A_SIDE, SoloMenu
from bot.model.offers import Offer
from bot.model.phrase import Phrase, PlayerName, TableName, Text, verbatim
from bot.model.results.stats import PERIODS, Count, DurakCount, Rivalry, excerpt
from bot.model.seat import LEVELS, Player
from engine.rules import MIN_PLAYERS

PLAY_WITH_FRIENDS = Offer(commands.NewTable(), Phrase("button-play-friends"))
MY_RESULTS = Offer(commands.ShowMyStats(), Phrase("command-stats"))
MY_FRIENDS = Offer(ShowFriends(0), Phrase("button-friends"))
MY_CLUBS = Offer(ShowCount("all", 0, EVERY_CLUB), Phrase("button-every-club"))
LINES_A_PAGE = 12
FRIENDS_A_PAGE = 8
_LINES_AMONG_OTHERS = 6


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

    def lines(self, club: DurakCount) -> list[Count]:
        """The asker's own line is always among them."""
        size = LINES_A_PAGE if len(self.clubs) == 1 else _LINES_AMONG_OTHERS
        start = self._page * size
        return excerpt(club.counts, range(start + 1, start + size + 1), [self.asker])

    def periods(self) -> list[Offer]:
        return [
            Offer(
                replace(self.shown, period=period, page=0),
                Phrase(f"period-{period}"),
                chosen=period == self.shown.period,
            )
            for period in PERIODS
        ]

    def other_pages(self) -> list[Offer]:
        lines = len(self.clubs[0].counts) if len(self.clubs) == 1 else 1
        return _other_pages(self._page, lines, LINES_A_PAGE, lambda page: replace(self.shown, page=page))

    def clubs_in_full(self) -> list[Offer]:
        """Those of which only the top is shown."""
        long = [club for club in self.clubs if len(self.clubs) > 1 and len(club.counts) > _LINES_AMONG_OTHERS]
        return [Offer(ShowCount(self.shown.period, 0, club.club), TableName(club.venue, club.title)) for club in long]

    def every_club(self) -> list[Offer]:
        every = ShowCount(self.shown.period, 0, EVERY_CLUB)
        return [] if replace(self.shown, page=0) == every else [replace(MY_CLUBS, command=every)]

    @property
    def _last_page(self) -> int:
        return (len(self.clubs[0].counts) - 1) // LINES_A_PAGE if len(self.clubs) == 1 else 0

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
        return _other_pages(self.page, self.total, FRIENDS_A_PAGE, ShowFriends)


def _other_pages(page: int, lines: int, lines_a_page: int, show: Callable[[int], commands.Command]) -> list[Offer]:
    """The first, the two neighbours and the last, each labelled with its places."""
    last, offers = (lines - 1) // lines_a_page, []
    for other in sorted({0, max(page - 1, 0), min(page + 1, last), last} - {page}):
        low, high = other * lines_a_page + 1, min((other + 1) * lines_a_page, lines)
        offers.append(Offer(show(other), verbatim(f"{low}–{high}" if low < high else str(low))))
    return offers
