"""Looking back: a list of finished games, and one of them told a few bouts at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.model.commands import LATEST, SendRecord, ShowGames, ShowTableGames, TurnTelling
from bot.model.menus import other_pages
from bot.model.offers import Offer
from bot.model.phrase import Phrase
from bot.model.results.bouts import PastBout
from bot.model.seat import Player
from bot.model.view import TableView

GAMES_A_PAGE = 6


@dataclass(frozen=True, repr=False)
class ListedGame:
    id: str
    finished_at: float
    players: tuple[Player, ...]
    losers: tuple[int, ...]


@dataclass(frozen=True, repr=False)
class GamesPage:
    """The latest first. A page starts after a game, and not at a number, so games that end meanwhile shift nothing."""

    games: Sequence[ListedGame]
    shown: ShowGames | ShowTableGames
    has_earlier: bool

    def other_pages(self) -> list[Offer]:
        offers = []
        if self.shown.before != LATEST:
            offers.append(Offer(replace(self.shown, before=LATEST), Phrase("button-latest-games")))
        if self.has_earlier:
            offers.append(Offer(replace(self.shown, before=self.games[-1].id), Phrase("button-earlier-games")))
        return offers


@dataclass(frozen=True, repr=False)
class Telling:
    table: TableView
    finished_at: float
    all_bouts: Sequence[PastBout]
    asked_page: int

    @property
    def bouts(self) -> Sequence[PastBout]:
        start = self._page * self._bouts_a_page
        return self.all_bouts[start : start + self._bouts_a_page]

    @property
    def ends_here(self) -> bool:
        return self.bouts[-1] is self.all_bouts[-1]

    def other_pages(self) -> list[Offer]:
        return other_pages(
            self._page, [1] * len(self.all_bouts), self._bouts_a_page, lambda page: TurnTelling(self.table.id, page)
        )

    @property
    def _bouts_a_page(self) -> int:
        """About two screens of a phone. The longest bouts that can be played still fit a message."""
        return {2: 5, 3: 4}.get(len(self.table.seats), 3)

    @property
    def _page(self) -> int:
        return min(self.asked_page, (len(self.all_bouts) - 1) // self._bouts_a_page)


def record_of(table: TableView) -> list[Offer]:
    """For someone who played that finished game."""
    return [Offer(SendRecord(table.id), Phrase("button-record"))] if table.my_seat else []
