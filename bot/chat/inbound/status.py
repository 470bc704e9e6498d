"""Whether updates are arriving."""

from bot.clock import Clock

_UNHEALTHY_AFTER = 5.0


class IntakeStatus:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._failing_since: float | None = float("-inf")

    @property
    def healthy(self) -> bool:
        return self._failing_since is None or self._clock.ticks() - self._failing_since < _UNHEALTHY_AFTER

    def connected(self) -> None:
        self._failing_since = None

    def failed(self) -> None:
        if self._failing_since is None:
            self._failing_since = self._clock.ticks()
        self._clock.game.stop()
