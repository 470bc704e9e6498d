"""The two calls that handling an update needs, which no chat's budget limits: answering a tap, and a look-up."""

import asyncio
import contextlib
import logging
from collections import deque
from typing import NotRequired, TypedDict

from telegram import ChatMember, ChatMemberAdministrator, ChatMemberOwner, ChatMemberRestricted

from bot.chat.api import Api
from bot.chat.api_errors import ApiError
from bot.chat.handlers.responses import Toast
from bot.clock import Clock
from bot.model.people import MemberStatus

log = logging.getLogger(__name__)

REFUSALS_A_SECOND = 400
_REFUSALS_WAITING = 10 * REFUSALS_A_SECOND  # A tap cannot be answered much later than ten seconds.
_TOAST_LENGTH = 200
_ATTEMPTS = 3
_TIMEOUT = 4.0


class _Answer(TypedDict):
    callback_query_id: str
    text: str
    show_alert: bool
    url: NotRequired[str]


async def answer_tap(api: Api, clock: Clock, tap: str, toast: Toast) -> None:
    # Cut by UTF-16 units, which is never more than Telegram's count of characters.
    text = toast.text.encode("utf-16-le")[: 2 * _TOAST_LENGTH].decode("utf-16-le", "ignore")
    answer = _Answer(callback_query_id=tap, text=text, show_alert=toast.alert)
    if toast.url:
        answer["url"] = toast.url
    for _ in range(_ATTEMPTS):
        try:
            await api.post("answerCallbackQuery", answer, timeout=_TIMEOUT)
        except ApiError as error:
            if error.temporary and error.retry_after < _TIMEOUT:
                await clock.sleep(error.retry_after or 0.2)
                continue
            log.debug("A tap could not be answered: %s", error)
        return


class RefusedTaps:
    """Answers each chat's refused taps at an even pace, so that a crowd's refusals do not crowd out other chats."""

    def __init__(self, api: Api, clock: Clock, tasks: asyncio.TaskGroup) -> None:
        self._api, self._clock, self._tasks = api, clock, tasks
        self._waiting: dict[int, deque[tuple[str, Toast]]] = {}

    def add(self, chat: int, tap: str, toast: Toast) -> None:
        if chat not in self._waiting:
            self._waiting[chat] = deque(maxlen=_REFUSALS_WAITING)
            self._tasks.create_task(self._answer(chat))
        self._waiting[chat].append((tap, toast))

    async def _answer(self, chat: int) -> None:
        while self._waiting[chat]:
            self._tasks.create_task(answer_tap(self._api, self._clock, *self._waiting[chat].popleft()))
            await asyncio.sleep(1 / REFUSALS_A_SECOND)
        del self._waiting[chat]


async def member_status(api: Api, group: int, user: int, within: float) -> MemberStatus | None:
    """None if Telegram does not answer in time."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(within):
            for _ in range(_ATTEMPTS):
                try:
                    return _status_of(await api.bot.get_chat_member(group, user, read_timeout=_TIMEOUT))
                except ApiError as error:
                    if not error.temporary:
                        return MemberStatus.HIDDEN
                except TypeError:  # The library insists on fields that an old server leaves out.
                    return MemberStatus.HIDDEN
    return None


def _status_of(member: ChatMember) -> MemberStatus:
    match member:
        case ChatMemberOwner() | ChatMemberAdministrator():
            return MemberStatus.ANONYMOUS_ADMIN if member.is_anonymous else MemberStatus.ADMIN
        case ChatMember(status=ChatMember.BANNED):
            return MemberStatus.BANNED
        case ChatMember(status=ChatMember.LEFT) | ChatMemberRestricted(is_member=False):
            return MemberStatus.OUTSIDER
    return MemberStatus.MEMBER
