"""A finger taps a place, not a button. Sometimes it taps twice, and sometimes the screen changes as it comes down.

So a tap that closely follows another counts only if it is on another place, whose key has not just changed. A hand that
is posted under a finger on its way to something else is deaf for the same moment. Once a tap has been lost to a change,
the rest of its run is refused too, since "Beat 5♣" must not confirm a choice that the lost tap would have replaced.
"""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from bot.chat.screens.content import BLANK, TICK
from bot.clock import Clock
from bot.storage.database.documents import Document

_MARGIN = 1.2
"""Taps do not arrive exactly as far apart as they were made."""
_RUN_ENDS_AFTER = 1.25
"""In windows, like the next."""
_PHONE_CATCHES_UP_IN = 2.0
_SEEN_WITHIN = 0.5
"""A change that we finished this many seconds before a tap had reached the phone."""
_REMEMBERED = 4.0
NEW_MESSAGE = float("inf")


class Slip(Enum):
    """Why a tap does not count. The value names the toast."""

    TWICE = "tapped-twice"
    KEYS_CHANGED = "keys-changed"


class Key(NamedTuple):
    label: str
    data: str
    row: int
    """Counted from the bottom of the keyboard."""
    left: float
    right: float

    def overlaps(self, other: "Key") -> bool:
        return self.row == other.row and self.left < other.right and other.left < self.right

    def reads_like(self, other: "Key") -> bool:
        return self.label.removeprefix(TICK) == other.label.removeprefix(TICK)

    def replaces(self, earlier: "Key") -> bool:
        """A card's key stays itself for as long as its data names the same table and bout."""
        same_bout = self.data.split()[1:3] == earlier.data.split()[1:3]
        same = self.data == earlier.data or (same_bout and self.reads_like(earlier))
        return self.overlaps(earlier) and not same and earlier.label != BLANK


@dataclass(frozen=True, repr=False)
class Touch:
    tap: str
    chat: int
    user: int
    message: int
    data: str
    keys: tuple[Key, ...]
    """As Telegram has them now. The phone may have shown earlier ones."""


TOUCH = Document("touch/2", Touch)


class _Noted(NamedTuple):
    touch: Touch
    at: float
    slip: Slip | None


class DoubleTaps:
    def __init__(self, seconds: float, clock: Clock) -> None:
        self._window, self._clock = seconds * _MARGIN, clock
        self._touches: dict[tuple[int, int], list[_Noted]] = {}
        """By chat and user, oldest first."""
        self._changes: dict[int, dict[float, float]] = {}
        """By chat: the messages that we changed lately, and when that was done."""
        self._appeared_under_finger: dict[int, tuple[int, float]] = {}
        """By chat: a hand that was posted where something else stood, and when."""
        self._tidy_at = 0.0

    def judge(self, touch: Touch) -> Slip | None:
        """Also notes it. The same update delivered again is not a second tap."""
        now = self._clock.ticks()
        self._forget_the_past(now)
        earlier = [each for each in self._touches.get((touch.chat, touch.user), ()) if each.at > now - _REMEMBERED]
        if again := next((each for each in earlier if each.touch.tap == touch.tap), None):
            return again.slip
        slip = self._slip(touch, earlier, now)
        self._touches[touch.chat, touch.user] = [*earlier, _Noted(touch, now, slip)]
        return slip

    def note_lost(self, touch: Touch) -> None:
        """It counted, but the table had changed, so the rest of its run is refused."""
        noted = self._touches.get((touch.chat, touch.user), [])
        noted[:] = (each._replace(slip=Slip.KEYS_CHANGED) if each.touch.tap == touch.tap else each for each in noted)

    def note_appeared_under_finger(self, chat: int, message: int) -> None:
        self._appeared_under_finger[chat] = (message, self._clock.ticks())

    def changing(self, chat: int, message: float, *, done: bool) -> None:
        now = self._clock.ticks()
        self._forget_the_past(now)
        lately = self._changes.get(chat, {}).items()
        # A new message is noted again under its id, once that is known.
        kept = {other: at for other, at in lately if at > now - _REMEMBERED and other != NEW_MESSAGE}
        self._changes[chat] = kept | {message: now if done else float("inf")}

    def _slip(self, touch: Touch, earlier: list[_Noted], now: float) -> Slip | None:
        hand, appeared_at = self._appeared_under_finger.get(touch.chat, (None, 0.0))
        if touch.message == hand and now - appeared_at < self._window:
            return Slip.KEYS_CHANGED
        if not earlier:
            return None
        last, last_at, last_slip = earlier[-1]
        if last_slip is Slip.KEYS_CHANGED and now - last_at < _RUN_ENDS_AFTER * self._window:
            return Slip.KEYS_CHANGED
        if now - last_at >= self._window:
            return None
        if touch.data == last.data:
            return Slip.TWICE
        unseen = [message for message, at in self._changes.get(touch.chat, {}).items() if at > last_at - _SEEN_WITHIN]
        if touch.message in unseen and not touch.keys:  # Telegram does not send an inline message's keys along.
            return Slip.KEYS_CHANGED
        if touch.message != last.message or max(unseen, default=0) > touch.message:
            return Slip.KEYS_CHANGED  # A change further down the chat shifts all above it.
        lately = (each.touch for each in reversed(earlier) if now - each.at < _PHONE_CATCHES_UP_IN * self._window)
        keys = [key for each in (touch, *lately) if each.message == touch.message for key in each.keys]
        return _slip_among(keys, last, touch)

    def _forget_the_past(self, now: float) -> None:
        if now > self._tidy_at:
            past, self._tidy_at = now - _REMEMBERED, now + 10
            self._touches = {key: each for key, each in self._touches.items() if each[-1].at > past}
            self._appeared_under_finger = {
                key: each for key, each in self._appeared_under_finger.items() if each[1] > past
            }
            self._changes = {key: each for key, each in self._changes.items() if max(each.values()) > past}


def _slip_among(keys: list[Key], last: Touch, touch: Touch) -> Slip | None:
    """`keys` are all that the phone is known to have been sent lately, the newest first."""
    first = next((key for key in keys[len(touch.keys) :] if key.data == last.data), None)
    second = next((key for key in keys if key.data == touch.data), None)
    if first is None or second is None:  # If neither is known, they are two keys of one earlier screen.
        return Slip.KEYS_CHANGED if first or second else None
    if second.overlaps(first) and (second.reads_like(first) or second.label == BLANK):
        return Slip.TWICE
    return Slip.KEYS_CHANGED if second.overlaps(first) or any(map(second.replaces, keys)) else None
