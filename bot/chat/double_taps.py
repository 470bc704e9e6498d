"""A finger taps a place, not a button, and sometimes twice. Two things keep the second tap from doing anything.

The sender leaves a chat alone for a moment after a tap there, so what is under the finger stays what it was. And the
intake ignores a second tap on the same place, which also covers an edit that was already on its way. As the screen
stands still for just as long, no deliberate tap on a new screen can be mistaken for one.

A hand may also be posted under a finger that is on its way to something else. It is deaf for the same moment.
"""

from dataclasses import dataclass

from bot.clock import Clock
from bot.storage.database.documents import Document

_MARGIN = 1.2
"""Taps do not arrive exactly as far apart as they were made."""
_LONGEST_HOLD = 2.0
"""Steady tapping must not keep a chat from ever being drawn."""
_SEEN_WITHIN = 0.5
"""A change that we finished this long before a tap had reached the phone."""
_REMEMBERED = 2 * _LONGEST_HOLD
NEW_MESSAGE = float("inf")


@dataclass(frozen=True)
class Place:
    row: int
    """Counted from the bottom of the keyboard."""
    left: float
    right: float

    def overlaps(self, other: "Place") -> bool:
        return self.row == other.row and self.left < other.right and other.left < self.right


@dataclass(frozen=True)
class Touch:
    tap: str
    chat: int
    user: int
    message: int
    place: Place | None
    """None if the message no longer has that button."""


TOUCH = Document("touch/1", Touch)


class DoubleTaps:
    def __init__(self, seconds: float, clock: Clock) -> None:
        self._window, self._clock = seconds * _MARGIN, clock
        self._touches: dict[tuple[int, int], tuple[Touch, float]] = {}
        self._tapped: dict[int, tuple[float, float]] = {}
        """By chat: the first and the last of a run of taps."""
        self._changes: dict[int, dict[float, float]] = {}
        """By chat: the messages that we changed lately, and when that was done."""
        self._appeared_under_finger: dict[int, tuple[int, float]] = {}
        """By chat: a hand that was posted where something else stood, and when."""
        self._tidy_at = 0.0

    def is_second(self, touch: Touch) -> bool:
        """Also notes it. The same update delivered again is not a second tap."""
        now = self._clock.ticks()
        first, first_at = self._touches.get((touch.chat, touch.user), (touch, now))
        if first is not touch and first.tap == touch.tap:
            return False
        self._note(touch, now)
        if first is touch or now - first_at >= self._window:
            return False
        unseen = (message for message, at in self._changes.get(touch.chat, {}).items() if at > first_at - _SEEN_WITHIN)
        if max(unseen, default=0) > min(first.message, touch.message):
            return True  # A change further down the chat has shifted all above it.
        same_place = first.place is None or touch.place is None or first.place.overlaps(touch.place)
        return first.message == touch.message and same_place

    def is_too_early(self, touch: Touch) -> bool:
        """For the hand that it landed on to have been read."""
        message, at = self._appeared_under_finger.get(touch.chat, (0, 0.0))
        return touch.message == message and self._clock.ticks() - at < self._window

    def note_appeared_under_finger(self, chat: int, message: int) -> None:
        self._appeared_under_finger[chat] = (message, self._clock.ticks())

    def note_from_elsewhere(self, touch: Touch) -> None:
        """Another worker may have taken it."""
        latest, _ = self._touches.get((touch.chat, touch.user), (None, 0.0))
        if latest != touch:
            self._note(touch, self._clock.ticks())

    def hold(self, chat: int) -> float:
        """Seconds for which the chat must still be left as it is."""
        first_at, last_at = self._tapped.get(chat, (float("-inf"), float("-inf")))
        return min(last_at + self._window, first_at + _LONGEST_HOLD) - self._clock.ticks()

    def changing(self, chat: int, message: float, *, done: bool) -> None:
        now = self._clock.ticks()
        self._forget_the_past(now)
        lately = self._changes.get(chat, {}).items()
        # A new message is noted again under its id, once that is known.
        kept = {other: at for other, at in lately if at > now - _REMEMBERED and other != NEW_MESSAGE}
        self._changes[chat] = kept | {message: now if done else float("inf")}

    def _note(self, touch: Touch, now: float) -> None:
        self._forget_the_past(now)
        self._touches[touch.chat, touch.user] = (touch, now)
        self._tapped[touch.chat] = (self._tapped[touch.chat][0] if self.hold(touch.chat) > 0 else now, now)

    def _forget_the_past(self, now: float) -> None:
        if now > self._tidy_at:
            past, self._tidy_at = now - _REMEMBERED, now + 10
            self._touches = {key: each for key, each in self._touches.items() if each[1] > past}
            self._tapped = {key: each for key, each in self._tapped.items() if each[1] > past}
            self._appeared_under_finger = {
                key: each for key, each in self._appeared_under_finger.items() if each[1] > past
            }
            self._changes = {key: each for key, each in self._changes.items() if max(each.values()) > past}
