"""Which call a chat needs next, and when. Pure: it changes nothing, and time arrives as an argument.

Each message may wait a certain time from when it fell out of date, and the one whose time ends first goes first. So
what is urgent overtakes, and nothing waits for ever. One that still has time leaves the budget a reserve.

A group can want more calls than it is allowed, and then everything is overdue. So its messages have a second time, from
which they go first, and ahead of the pace.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeAlias

from bot.chat.outbound.budget import Waits
from bot.chat.outbound.state import NEVER, Delivery, Posted, Screen, WaitingReply
from bot.chat.picture.spec import PictureSpec
from bot.chat.replies import Reply
from bot.chat.screens.content import Content, MessageSpec, Urgency
from bot.model.outcomes import Report

PATIENCE = {Urgency.NOW: 0.0, Urgency.SOON: 3.0, Urgency.WITH_THE_ANSWER: 5.0}
PICTURE_ATTEMPTS = 3
_OVERTAKES_AFTER = 3.0
"""For a reply in a group, and for deleting a board that has been replaced."""
_BETWEEN_REPLIES = 8.0
"""A backlog of them overtakes no more often than this."""
_REST_CUT_SHORT = 3.0
"""In a busy group, where the next call may be 5 s away."""
_TURN_WAITS = 5.0
REPORT_STAYS_FRESH = 8.0
"""Then it is worded again, since someone that it names may have erased themselves."""


@dataclass(frozen=True, repr=False)
class Post:
    topic: int
    content: Content
    picture: PictureSpec | None = None
    file: tuple[str, str] | None = None


@dataclass(frozen=True, repr=False)
class Edit:
    message: Posted
    content: Content
    picture: PictureSpec | None = None
    """Without a new one, a photo keeps the one it has."""


@dataclass(frozen=True)
class Delete:
    message: Posted


Call: TypeAlias = Post | Edit | Delete


class Step(NamedTuple):
    call: Call | Report
    """A report has first to be worded."""
    target: tuple[Screen, str] | WaitingReply
    due_at: float
    not_before: float
    overtakes_at: float = NEVER
    optional: bool = False
    """The screen counts as drawn without it."""
    rests_until: float = -NEVER

    @property
    def for_all(self) -> bool:
        """Whether a whole group waits for it."""
        return self.overtakes_at != NEVER


class Bottom(NamedTuple):
    """The bot's last message in a chat, other than hands."""

    message: int = 0
    is_a_question: bool = False


_NOTHING_BELOW = Bottom()


def next_step(steps: Iterable[Step], now: float, waits: Waits) -> Step | float:
    """The step to take now, or else the seconds until there is one."""

    def ready_in(step: Step) -> float:
        due = max(waits.at_the_pace, step.due_at - now)
        overtaking = max(waits.at_the_limit, step.overtakes_at - now)
        rest = step.rests_until - now - _REST_CUT_SHORT * (waits.leaving_a_reserve > 0)
        return max(min(waits.leaving_a_reserve, due, overtaking), step.not_before - now, rest, 0)

    def rank(step: Step) -> tuple[float, float, float]:
        wait = ready_in(step)
        return wait, step.overtakes_at if step.overtakes_at - now <= wait else NEVER, step.due_at

    first = min(steps, key=rank)
    return ready_in(first) or first


def reply_steps(
    replies: Iterable[WaitingReply], now: float, last_sent_at: float, *, in_group: bool = False
) -> Iterator[Step]:
    """Replies go in order and take turns with the screens, but one that is failing lets the next pass."""
    for reply in replies:
        what, delivery = reply.what, reply.delivery
        if reply.worded and now - reply.worded_at <= REPORT_STAYS_FRESH:
            what = reply.worded
        call = _call_for_reply(what) if isinstance(what, Reply) else what
        since = max(delivery.waiting_since or 0.0, last_sent_at)
        overtakes_at = max(since + _OVERTAKES_AFTER, last_sent_at + _BETWEEN_REPLIES) if in_group else NEVER
        yield Step(call, reply, since, delivery.retry_at, overtakes_at=overtakes_at)
        if delivery.retry_at <= now:
            return


def chat_steps(screens: list[Screen], replies: list[Step], bottom: Bottom, now: float) -> dict[Screen, list[Step]]:
    """Each screen's steps. A hand that needs its reader ends up last in the chat, so it is posted after all else."""
    hands = [screen for screen in screens if screen.needs_reader]
    idle = [screen for screen in screens if screen not in hands]
    below = max([bottom, *(Bottom(message.id) for screen in idle for message in screen.posted)])
    steps = {screen: list(screen_steps(screen, now, below)) for screen in screens}
    others = [step for screen in idle for step in steps[screen]] + replies
    if hands and any(isinstance(step.call, Post | Report) and step.not_before <= now for step in others):
        for screen in hands:
            steps[screen] = [_after_the_others(step, screen) for step in steps[screen]]
    return steps


def _after_the_others(step: Step, hand: Screen) -> Step:
    """A turn's clock starts with its delivery, so a stream of replies must not hold that back for long."""
    if not isinstance(step.call, Post):
        return step
    delivered = hand.delivered_turn is not None
    return step._replace(not_before=NEVER if delivered else max(step.not_before, step.due_at + _TURN_WAITS))


def screen_steps(screen: Screen, now: float, bottom: Bottom = _NOTHING_BELOW) -> Iterator[Step]:
    posted, missing = screen.messages.posted, False
    for key, spec in screen.wanted.items():
        delivery = screen.deliveries[key]
        missing |= key not in posted and not spec.edit_only
        if delivery.retry_at != NEVER and (key not in posted or posted[key]):
            yield from _steps_for(screen, key, spec, delivery, now, bottom)
    if missing:  # What replaces a message goes up before it comes down.
        return
    for key, message in posted.items():
        if message and key not in screen.wanted:
            delivery = screen.deliveries.get(key) or Delivery()
            since = delivery.waiting_since or 0.0
            overtakes_at = since + _OVERTAKES_AFTER if screen.in_group else NEVER
            yield Step(Delete(message), (screen, key), since + PATIENCE[Urgency.SOON], delivery.retry_at, overtakes_at)


def _steps_for(
    screen: Screen, key: str, spec: MessageSpec, delivery: Delivery, now: float, bottom: Bottom
) -> Iterator[Step]:
    message, since, target = screen.messages.posted.get(key), delivery.waiting_since or 0.0, (screen, key)
    step = partial(Step, target=target, overtakes_at=since + spec.overtakes_after)
    if message is None:
        if not spec.edit_only:
            yield step(_call_for(screen, spec, None, delivery), due_at=since, not_before=delivery.retry_at)
    elif _has_scrolled_away(message, spec, delivery, bottom):
        yield Step(_call_for(screen, spec, None, delivery), target, since, delivery.retry_at)
    elif spec.content != delivery.shown:
        patience = PATIENCE[spec.urgency]
        not_before = max(delivery.retry_at, since + patience if spec.urgency is Urgency.WITH_THE_ANSWER else 0)
        small = spec.rests_for and delivery.shown and delivery.shown.milestone == spec.content.milestone
        call, rests_until = _call_for(screen, spec, message, delivery), since + spec.rests_for if small else -NEVER
        yield step(call, due_at=since + patience, not_before=not_before, rests_until=rests_until)
    elif delivery.recheck_at:
        at = delivery.recheck_at[0]
        call_again = _call_for(screen, spec, message, Delivery(picture_failures=delivery.picture_failures))
        yield Step(call_again, target, at + PATIENCE[spec.urgency], at, optional=True)


def _has_scrolled_away(message: Posted, spec: MessageSpec, delivery: Delivery, bottom: Bottom) -> bool:
    if not spec.needs_reader or message.id >= max(bottom.message, spec.last_written):
        return False
    # A question stays at the bottom until it is answered or the game moves on. A result is brought down only once.
    under_a_question = bottom.is_a_question and bottom.message > spec.last_written
    return spec.content != delivery.shown or not (under_a_question or spec.starts_turn is None)


def _call_for(screen: Screen, spec: MessageSpec, message: Posted | None, delivery: Delivery) -> Post | Edit:
    if delivery.picture_suspected:
        return Edit(message, spec.content) if message else Post(screen.topic, spec.content)
    picture = spec.content.picture if delivery.picture_failures < PICTURE_ATTEMPTS else None
    if message is None or (message.photo and picture is None and not spec.content.collapsed):
        # No edit turns a picture back into text.
        return Post(screen.topic, spec.content, picture)
    return Edit(message, spec.content, None if picture == delivery.shown_picture else picture)


def _call_for_reply(reply: Reply) -> Call:
    content = Content(reply.html, reply.keyboard)
    return (
        Edit(Posted(reply.replaces, reply.replaces_photo), content)
        if reply.replaces
        else Post(reply.topic, content, file=reply.file)
    )
