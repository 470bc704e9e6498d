"""What the solver remembers of positions between bouts, where transfers let play go round in a cycle.

One side is after a win, and the other is content to hold it off. A position is assumed to *hold* while
it is being searched, since coming back to it brings only the draw by endless taking nearer. If it then
falls, all that was concluded from the assumption is withdrawn.

Fewer takes left before that draw can only help the side that holds. So a hold stands for any smaller
allowance, a fall for any larger one, and a hold that never came up against the allowance for all.
"""

from engine.rules import ENDLESS_TAKES


class Memory:
    def __init__(self) -> None:
        self._holds: dict[int, int] = {}
        """The most takes left with which each position holds."""
        self._falls: dict[int, int] = {}
        """The fewest with which it falls."""
        self._provisional: list[tuple[int, int]] = []
        """Holds that may rest on an assumption, each with the entry it replaced."""
        self._limited = 0
        """How often an answer has depended on the allowance."""

    def recall(self, key: int, takes_left: int) -> bool | None:
        """Whether the position holds, if that is known."""
        most = self._holds.get(key, 0)
        if takes_left <= most:
            self._limited += most < ENDLESS_TAKES
            return True
        return False if takes_left >= self._falls.get(key, ENDLESS_TAKES + 1) else None

    def assume(self, key: int) -> tuple[int, int]:
        """Begin a position's search. The mark returned goes to `conclude`."""
        mark = len(self._provisional), self._limited
        self._provisional.append((key, self._holds.get(key, 0)))
        self._holds[key] = ENDLESS_TAKES
        return mark

    def conclude(self, key: int, takes_left: int, holds: bool, mark: tuple[int, int]) -> None:
        start, limited = mark
        if not holds:
            self.withdraw(start)
            self._falls[key] = takes_left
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
