"""What the outcome of a call means for its message: done, to be tried again, set aside or given up. No I/O."""

import logging
from dataclasses import replace
from enum import Enum, auto

from bot.chat.api_errors import ApiError, Failure
from bot.chat.outbound.planner import PICTURE_ATTEMPTS, ApiCall, Delete, Edit, Post
from bot.chat.outbound.state import MOST_COPIES, NEVER, Delivery, Posted, Screen, WaitingReply
from bot.chat.screens.content import MessageSpec, Repost
from bot.clock import HOUR, MINUTE

log = logging.getLogger(__name__)

SET_ASIDE_AFTER = MINUTE
"""Then a reply is dropped, and a table's message is tried only now and then."""
_SET_ASIDE_RETRY = 30.0
GIVEN_UP_AFTER = HOUR
_RECHECKS = (10.0, MINUTE)


class ReaderImpact(Enum):
    """What a failure says about the person whose hand or lobby it is."""

    UNAFFECTED = auto()
    KEPT_WAITING = auto()
    NOT_GETTING_IT = auto()
    UNREACHABLE = auto()


def succeeded(screen: Screen, key: str, call: ApiCall, message: Posted | None, now: float) -> None:
    """`message` is the one that was posted, if any."""
    messages, delivery = screen.messages, screen.deliveries.setdefault(key, Delivery())
    delivery.failures, delivery.failing_since, delivery.logged, delivery.retry_at = 0, NEVER, False, 0.0
    if isinstance(call, Delete):
        del messages.posted[key], screen.deliveries[key]
        return
    if message:
        messages.retire(key)
        messages.posted[key] = message
        delivery.unconfirmed_sends, delivery.shown, delivery.recheck_at = 0, None, ()
    if delivery.picture_suspected:
        delivery.picture_failures += delivery.picture_suspected
        delivery.picture_suspected = 0
    else:
        if call.picture and isinstance(call, Edit):
            messages.posted[key] = replace(call.message, photo=True)
        if call.picture:
            delivery.picture_failures, delivery.shown_picture = 0, call.picture
        delivery.shown, delivery.waiting_since = call.content, None
        delivery.recheck_at = tuple(at for at in delivery.recheck_at if at > now)


def failed(screen: Screen, key: str, call: ApiCall, error: ApiError, began: float, now: float) -> ReaderImpact:
    delivery, spec, failure = screen.deliveries.setdefault(key, Delivery()), screen.wanted.get(key), error.failure
    about_the_message = failure in (Failure.GONE, Failure.REJECTED)
    if failure is Failure.FLOOD:  # The budget holds the whole chat.
        return ReaderImpact.UNAFFECTED
    if spec is None or isinstance(call, Delete):
        if not error.temporary or _retry_later(delivery, call, error, began, now):
            del screen.messages.posted[key]
        return ReaderImpact.UNAFFECTED
    # A picture that seemed to fail may have arrived, and then an edit of the text is refused. The next call will tell.
    maybe_a_photo = 0 < delivery.picture_suspected < PICTURE_ATTEMPTS and isinstance(call, Edit)
    if failure is Failure.UNCHANGED or (about_the_message and maybe_a_photo):
        succeeded(screen, key, call, None, now)
        return ReaderImpact.UNAFFECTED
    if isinstance(call, Post | Edit):
        delivery.shown = delivery.shown_picture = None
        if call.picture and failure is Failure.REJECTED:
            log.info("The picture of table %s was refused: %s", screen.table_id, error)
            delivery.picture_suspected = PICTURE_ATTEMPTS
            return ReaderImpact.UNAFFECTED
        if call.picture and error.temporary:
            delivery.picture_suspected = 1
    if error.temporary:
        return _keep_trying(screen, delivery, spec, call, error, began, now)
    delivery.picture_suspected = 0
    if isinstance(call, Edit) and about_the_message:
        _lost(screen, key, spec)
    else:
        delivery.retry_at = NEVER  # Until the table changes.
        if about_the_message:
            _log_once(delivery, f"A message of table {screen.table_id} was refused", error)
        if spec.essential and failure is not Failure.MIGRATED:
            return ReaderImpact.NOT_GETTING_IT if about_the_message else ReaderImpact.UNREACHABLE
    return ReaderImpact.UNAFFECTED


def reply_is_over(
    reply: WaitingReply, chat: int, call: ApiCall, error: ApiError | None, began: float, now: float
) -> bool:
    """Whether it is sent, or to be dropped."""
    if error is None:
        return True
    reply.worded_at = -NEVER  # Someone that it names may erase themselves before the next attempt.
    if error.failure is Failure.FLOOD:
        return False
    over = not error.temporary or _retry_later(reply.delivery, call, error, began, now)
    if over and (error.temporary or error.failure is Failure.REJECTED):
        _log_once(reply.delivery, f"A reply to chat {chat} was given up", error)
    return over


def _keep_trying(
    screen: Screen, delivery: Delivery, spec: MessageSpec, call: ApiCall, error: ApiError, began: float, now: float
) -> ReaderImpact:
    if isinstance(call, Edit) and error.failure is Failure.UNCONFIRMED:
        delivery.recheck_at = tuple(now + wait for wait in _RECHECKS)
    if not _retry_later(delivery, call, error, began, now):
        return ReaderImpact.KEPT_WAITING if spec.starts_turn else ReaderImpact.UNAFFECTED
    _log_once(delivery, f"A message of table {screen.table_id} keeps failing, and is set aside", error)
    given_up = delivery.unconfirmed_sends >= MOST_COPIES or now - delivery.failing_since >= GIVEN_UP_AFTER
    delivery.retry_at = NEVER if given_up else now + _SET_ASIDE_RETRY
    return ReaderImpact.NOT_GETTING_IT if spec.essential else ReaderImpact.UNAFFECTED


def _retry_later(delivery: Delivery, call: ApiCall, error: ApiError, began: float, now: float) -> bool:
    """Back off, and return whether it has been tried enough."""
    log.debug("A call failed: %s", error)
    maybe_sent = error.failure is Failure.UNCONFIRMED and isinstance(call, Post)
    delivery.unconfirmed_sends += maybe_sent
    delivery.retry_at = now + min((1.0 if maybe_sent else 0.2) * 2 ** min(delivery.failures, 5), 5.0)
    delivery.failures, delivery.waiting_since = delivery.failures + 1, now
    delivery.failing_since = min(delivery.failing_since, began)
    return delivery.unconfirmed_sends >= MOST_COPIES or now - delivery.failing_since >= SET_ASIDE_AFTER


def _lost(screen: Screen, key: str, spec: MessageSpec) -> None:
    """An edit that is refused, in whatever words, means that the message is of no more use."""
    messages = screen.messages
    messages.retire(key)
    if spec.repost is Repost.ONCE and not messages.reposts:
        messages.reposts += 1
    elif spec.repost is not Repost.ALWAYS:
        messages.posted[key] = None


def _log_once(delivery: Delivery, what: str, error: ApiError) -> None:
    if not delivery.logged:
        delivery.logged = True
        log.warning("%s: %s", what, error)
