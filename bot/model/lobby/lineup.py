"""Who is with whom in a lobby with partners.

A seat stores only the side that was chosen for it. All else is worked out here, so that no leaving, joining or change
of the rules can leave the sides in a state that cannot be dealt. Side 0 is dealt the even seats.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from bot.model.options import Options
from bot.model.phrase import Phrase
from bot.model.seat import Presence, Seat, new_computer
from engine.players import Level

SIDES = (0, 1)
SideChoice: TypeAlias = Literal["first", "random", "second"]
SIDE_CHOICES: dict[SideChoice, int | None] = {"first": 0, "random": None, "second": 1}


@dataclass(frozen=True, repr=False)
class Lineup:
    options: Options
    """The lobby's, with three a side once it has more than four seats."""
    seats: tuple[Seat, ...]
    """In the lobby's order, each with the side that it is sure to get. The draw decides for the rest."""
    a_side: int

    @staticmethod
    def of(options: Options, seats: Sequence[Seat]) -> "Lineup":
        """If more have chosen a side than it holds, as when a table shrinks, people keep it before computers do."""
        if len(seats) > 2 * options.a_side:
            options = options.with_teams_of(3)
        a_side = min(options.a_side, options.rules.max_players // 2)
        placed, counts = list(seats), Counter[int | None]()
        for index, seat in sorted(enumerate(seats), key=lambda each: not each[1].player.is_person):
            side = seat.side if counts[seat.side] < a_side else None
            placed[index] = replace(seat, side=side)
            counts[side] += 1
        if full := [side for side in SIDES if counts[side] == a_side]:
            placed = [replace(seat, side=1 - full[0]) if seat.side is None else seat for seat in placed]
        return Lineup(options, tuple(placed), a_side)

    @property
    def size(self) -> int:
        return 2 * self.a_side

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.presence is not Presence.EXPECTED]

    @property
    def missing(self) -> int:
        """The places at the whole table that nobody has sat down in."""
        return self.size - len(self.present)

    @property
    def can_be_dealt(self) -> bool:
        """To those who are present. Four may play although six were wanted."""
        return self._least_size(self.present) == len(self.present)

    @property
    def awaits_nobody_new(self) -> bool:
        """It can be dealt once all who have a seat are back."""
        return self._least_size(self.seats) == len(self.seats)

    @property
    def what_it_needs(self) -> Phrase:
        """If it cannot be dealt. With enough people, that is because three of four are on one side."""
        if len(self.present) in self.options.rules.table_sizes:
            return Phrase("teams-uneven")
        return Phrase("teams-short", size=self.a_side, count=self.missing)

    def on(self, side: int | None) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.side == side]

    def side_of(self, user: int) -> int | None:
        return next((seat.side for seat in self.seats if seat.user == user), None)

    def is_against(self, user: int, index: int) -> bool:
        """Whether that seat is on the side of people whom `user` is to play against."""
        side = self.seats[index].side
        opposite = side is not None and self.side_of(user) == 1 - side
        return opposite and any(self.seats[each].player.is_person for each in self.on(side))

    def dealt_in(self, *, whole_table: bool) -> list[Seat]:
        """Those who are present, and computers for the whole table or else for the smallest that they can play at."""
        return with_computers(self.present, self.size if whole_table else self._least_size(self.present))

    def _least_size(self, seats: Sequence[Seat]) -> int:
        largest_side = max(sum(seat.side == side for seat in seats) for side in SIDES)
        return next(size for size in self.options.rules.table_sizes if size >= max(len(seats), 2 * largest_side))


def with_computers(seats: Sequence[Seat], size: int) -> list[Seat]:
    """Nobody chose them, so they are no weaker than a normal one, or than any that somebody did choose."""
    level = Level.STRONG if any(seat.player.level is Level.STRONG for seat in seats) else Level.NORMAL
    filled = list(seats)
    while len(filled) < size:
        filled.append(new_computer(filled, level))
    return filled
