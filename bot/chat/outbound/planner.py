"""Which call a chat needs next, and when. Pure: it changes nothing, and time arrives as an argument.

Each message may wait a certain time from when it fell out of date, and the one whose time ends first goes first. So
what is urgent overtakes, and nothing waits for ever. One that still has time leaves the budget a reserve.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from bot.chat.outbound.budget import Waits
from bot.chat.outbound.state import NEVER, Delivery, Posted, Screen, WaitingReply
from bot.chat.picture.spec import PictureSpec
from bot.chat.replies import Reply
from bot.chat.screens.content import Content, MessageSpec, Urgency
from bot.model.outcomes import Report

PATIENCE = {Urgency.FIRST: -NEVER, Urgency.NOW: 0.0, Urgency.SOON: 3.0, Urgency.LAST: 4.0, Urgency.WITH_THE_ANSWER: 5.0}
PICTURE_ATTEMPTS = 3
_REST_CUT_SHORT = 3.0
"""In a busy group, where the next call may be 4 s away."""
_TURN_WAITS = 5.0
_CALL_WAITS = 300.0
_LAST_SECONDS = 12.0
"""Of a turn. Its hand then comes down even over a question."""
REPORT_STAYS_FRESH = 8.0
"""Then it is worded again, since someone that it names may have erased themselves."""


@dataclass(frozen=True, repr=False)
class Post:
    topic: int
    content: Content
    picture: PictureSpec | None = None
    file: tuple[str, str] | None = None
    silent: bool = False


@dataclass(frozen=True, repr=False)
class Edit:
    message: Posted
    content: Content
    picture: PictureSpec | None = None
    """Without a new one, a photo keeps the one it has."""


@dataclass(frozen=True)
class Delete:
    message: Posted


ApiCall: TypeAlias = Post | Edit | Delete


class ScreenMessage(NamedTuple):
    screen: Screen
    key: str


class Step(NamedTuple):
    call: ApiCall | Report
    """A report has first to be worded."""
    target: ScreenMessage | WaitingReply
    due_at: float
    not_before: float
    optional: bool = False
    """The screen counts as drawn without it."""
    rests_until: float = -NEVER


class Bottom(NamedTuple):
    """The bot's last message in a chat, other than hands."""

    message: int = 0
    is_a_question: bool = False


_NOTHING_BELOW = Bottom()


def next_step(steps: Iterable[Step], now: float, waits: Waits) -> Step | float:
    """The step to take now, or else the seconds until there is one."""

    def ready_in(step: Step) -> float:
        due = max(waits.at_the_pace, step.due_at - now)
        rest = step.rests_until - now - _REST_CUT_SHORT * (waits.leaving_a_reserve > 0)
        return max(min(waits.leaving_a_reserve, due), step.not_before - now, rest, 0)

    first = min(steps, key=lambda step: (ready_in(step), step.due_at))
    return ready_in(first) or first


def reply_steps(replies: Iterable[WaitingReply], now: float, last_sent_at: float) -> Iterator[Step]:
    """Replies go in order and take turns with the screens, but one that is failing lets the next pass."""
    for reply in replies:
        what, delivery = reply.what, reply.delivery
        if reply.worded and now - reply.worded_at <= REPORT_STAYS_FRESH:
            what = reply.worded
        call = _call_for_reply(what) if isinstance(what, Reply) else what
        yield Step(call, reply, max(delivery.waiting_since or 0.0, last_sent_at), delivery.retry_at)
        if delivery.retry_at <= now:
            return


def chat_steps(screens: list[Screen], replies: list[Step], bottom: Bottom, now: float) -> dict[Screen, list[Step]]:
    """Each screen's steps. One hand is to end up last in the chat, so it is posted after all else."""
    last, steps = _to_be_last(screens), {}
    for screen in screens:
        below = _NOTHING_BELOW
        if screen is last or (screen.needs_reader and not screen.waiting_hand):  # A result comes into view too.
            others = (other for other in screens if other is not screen and _counts_as_below(other, screen))
            below = max([bottom, *(Bottom(message.id) for other in others for message in other.posted)])
        steps[screen] = list(screen_steps(screen, below))
        if screen.is_a_call and last and (hand := last.waiting_hand) and hand.deadline - now <= _CALL_WAITS:
            steps[screen] = [_after_the_move(step, hand) for step in steps[screen]]
    before_it = [step for screen in screens if screen is not last for step in steps[screen]] + replies
    if last and any(isinstance(step.call, Post | Report) and step.not_before <= now for step in before_it):
        steps[last] = [_after_the_others(step, last) for step in steps[last]]
    return steps


def _counts_as_below(other: Screen, hand: Screen) -> bool:
    """Not what is about to be deleted, nor a call under a game with no clock."""
    return bool(other.wanted) and (hand.on_a_clock or not other.is_a_call)


def _after_the_move(step: Step, hand: MessageSpec) -> Step:
    """A call would push the cards from under their player's finger."""
    if not isinstance(step.call, Post):
        return step
    return step._replace(not_before=max(step.not_before, hand.deadline), optional=True)


def _to_be_last(screens: list[Screen]) -> Screen | None:
    """The waiting hand with the least time left. One with no clock is never brought down over one that has a clock."""

    def depth(screen: Screen) -> float:
        return max((message.id for message in screen.posted), default=NEVER)

    waiting = {screen: (hand.deadline, -depth(screen)) for screen in screens if (hand := screen.waiting_hand)}
    first = min(waiting, key=waiting.__getitem__, default=None)
    if first is None or first.on_a_clock:
        return first
    return max([*(screen for screen in screens if screen.on_a_clock), first], key=depth)


def _after_the_others(step: Step, hand: Screen) -> Step:
    """A turn's clock starts with its delivery, so a stream of replies must not hold that back for long."""
    if not isinstance(step.call, Post):
        return step
    delivered = hand.delivered_turn is not None
    return step._replace(not_before=NEVER if delivered else max(step.not_before, step.due_at + _TURN_WAITS))


def screen_steps(screen: Screen, bottom: Bottom = _NOTHING_BELOW) -> Iterator[Step]:
    posted, missing = screen.messages.posted, False
    for key, spec in screen.wanted.items():
        delivery = screen.deliveries[key]
        missing |= key not in posted and not spec.edit_only
        if delivery.retry_at != NEVER and (key not in posted or posted[key]):
            yield from _steps_for(screen, key, spec, delivery, bottom)
    unwanted = sorted(
        (message.id, key, message) for key, message in posted.items() if message and key not in screen.wanted
    )
    # What replaces a message goes up before it comes down. Then it is urgent, or there would seem to be two hands.
    for _, key, message in unwanted[:-1] if missing else unwanted:
        retry_at = screen.deliveries[key].retry_at if key in screen.deliveries else 0.0
        yield Step(Delete(message), ScreenMessage(screen, key), PATIENCE[Urgency.FIRST], retry_at)


def _steps_for(screen: Screen, key: str, spec: MessageSpec, delivery: Delivery, bottom: Bottom) -> Iterator[Step]:
    message, since, target = screen.messages.posted.get(key), delivery.waiting_since or 0.0, ScreenMessage(screen, key)
    patience = PATIENCE[spec.urgency]
    if message is None:
        if not spec.edit_only:
            due_at = since + (patience if spec.urgency in (Urgency.FIRST, Urgency.LAST) else 0)
            yield Step(_call_for(screen, spec, None, delivery), target, due_at, delivery.retry_at)
    elif _has_scrolled_away(message, spec, delivery, bottom):
        is_news = spec.on_a_clock and spec.content != delivery.shown and spec.starts_turn != screen.seen_turn
        again = _call_for(screen, replace(spec, silent=not is_news), None, delivery)
        yield Step(again, target, since, delivery.retry_at)
    elif spec.content == delivery.shown and _is_above(message, spec, bottom) and spec.starts_turn and spec.on_a_clock:
        at = max(delivery.retry_at, spec.deadline - _LAST_SECONDS)
        yield Step(_call_for(screen, spec, None, delivery), target, at, at, optional=True)
    elif spec.content != delivery.shown:
        not_before = max(delivery.retry_at, since + patience if spec.urgency is Urgency.WITH_THE_ANSWER else 0)
        small = spec.rests_for and delivery.shown and delivery.shown.milestone == spec.content.milestone
        call, rests_until = _call_for(screen, spec, message, delivery), since + spec.rests_for if small else -NEVER
        yield Step(call, target, since + patience, not_before, rests_until=rests_until)
    elif delivery.recheck_at:
        at = delivery.recheck_at[0]
        call_again = _call_for(screen, spec, message, Delivery(picture_failures=delivery.picture_failures))
        yield Step(call_again, target, at + patience, at, optional=True)


def _is_above(message: Posted, spec: MessageSpec, bottom: Bottom) -> bool:
    return spec.needs_reader and message.id < max(bottom.message, spec.last_written)


def _has_scrolled_away(message: Posted, spec: MessageSpec, delivery: Delivery, bottom: Bottom) -> bool:
    if not _is_above(message, spec, bottom):
        return False
    # A question stays at the bottom until it is answered or the game moves on. A result is brought down only once.
    under_a_question = bottom.is_a_question and bottom.message > spec.last_written
    return spec.content != delivery.shown or not (under_a_question or spec.starts_turn is None)


def _call_for(screen: Screen, spec: MessageSpec, message: Posted | None, delivery: Delivery) -> Post | Edit:
    if delivery.picture_suspected:
        return Edit(message, spec.content) if message else Post(screen.topic, spec.content, silent=spec.silent)
    picture = spec.content.picture if delivery.picture_failures < PICTURE_ATTEMPTS else None
    if message is None or (message.photo and picture is None and not spec.content.collapsed):
        # No edit turns a picture back into text.
        return Post(screen.topic, spec.content, picture, silent=spec.silent)
    return Edit(message, spec.content, None if picture == delivery.shown_picture else picture)


def _call_for_reply(reply: Reply) -> ApiCall:
    content = Content(reply.html, reply.keyboard)
    return (
        Edit(Posted(reply.replaces or 0, reply.replaces_photo, reply.replaces_inline), content)
        if reply.replaces or reply.replaces_inline
        else Post(reply.topic, content, file=reply.file)
    )
