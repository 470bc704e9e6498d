"""What the solver remembers of positions between bouts, where transfers let play go round in a cycle.

One side is after a win, and for the other a draw is enough. A position is assumed to *hold* while
it is being searched, since coming back to it brings only the draw by endless taking nearer. If it then
falls, all that was concluded from the assumption is withdrawn.

Fewer takes left before that draw can only help the side that holds. So a hold stands for any smaller
allowance, and one that never came up against the allowance for all. A win rests on no assumption, and its
score says how much of the allowance it needs.
"""

from engine.rules import ENDLESS_TAKES

WIN = ENDLESS_TAKES
"""The score of a win, less one for each take that it adds to the present run."""


class Memory:
    def __init__(self) -> None:
        self._holds: dict[int, int] = {}
        """The most takes left with which each position holds."""
        self._wins: dict[int, int] = {}
        """The score of each position that either side is proved to win."""
        self._provisional: list[tuple[int, int]] = []
        """Holds that may rest on an assumption, each with the entry it replaced."""
        self._limited = 0
        """How often an answer has depended on the allowance."""

    def recall(self, position: int, draw_suffices: bool, takes_left: int) -> int | None:
        """The position's score, if that is known."""
        score = self._wins.get(position)
        if score and abs(score) + takes_left > WIN:
            return score
        most = self._holds.get(position << 1 | draw_suffices, 0)
        if takes_left <= most:
            self._limited += most < ENDLESS_TAKES
            return 0
        return None

    def assume(self, position: int, draw_suffices: bool) -> tuple[int, int]:
        """Begin a position's search. The mark returned goes to `conclude`."""
        key = position << 1 | draw_suffices
        mark = len(self._provisional), self._limited
        self._provisional.append((key, self._holds.get(key, 0)))
        self._holds[key] = ENDLESS_TAKES
        return mark

    def conclude(self, position: int, draw_suffices: bool, takes_left: int, score: int, mark: tuple[int, int]) -> None:
        start, limited = mark
        if score:
            self._wins[position] = score
        if score and (score > 0) != draw_suffices:
            self.withdraw(start)
        elif self._limited > limited:
            for other, before in self._provisional[start:]:
                self._holds[other] = max(before, min(self._holds[other], takes_left))
        # A run of takes begins here. No position before it can recur, so nothing in it is assumed any more.
        if takes_left == ENDLESS_TAKES:
            del self._provisional[start:]
            self._limited = limited

    def withdraw(self, start: int = 0) -> None:
        while len(self._provisional) > start:
            key, before = self._provisional.pop()
            if before:
                self._holds[key] = before
            else:
                del self._holds[key]

    def settle(self) -> None:
        """Between searches: what still stands is final."""
        self._provisional.clear()
