"""The two calls that handling an update needs, which no chat's budget limits."""

import logging
from typing import Any

from telegram import ChatMember

from bot.clock import Clock
from bot.handlers.call import Answer, Standing
from bot.transport.api import Api, ApiError

log = logging.getLogger(__name__)

_ANSWER_LENGTH = 200
_ANSWER_ATTEMPTS = 3
_LOOKUP_ATTEMPTS = 2
_WITHIN = 4.0


async def answer_tap(api: Api, clock: Clock, query: str, answer: Answer) -> None:
    # Cut by UTF-16 units, which is never more than Telegram's count of characters.
    text = answer.text.encode("utf-16-le")[: 2 * _ANSWER_LENGTH].decode("utf-16-le", "ignore")
    parameters = {"text": text or None, "show_alert": answer.alert or None, "url": answer.url}
    for _ in range(_ANSWER_ATTEMPTS):
        try:
            await api.call("answerCallbackQuery", within=_WITHIN, callback_query_id=query, **parameters)
        except ApiError as error:
            if error.passing and error.retry_after < _WITHIN:
                await clock.sleep(error.retry_after or 0.2)
                continue
            log.debug("A tap could not be answered: %s", error)
        return


async def standing(api: Api, chat: int, user: int) -> Standing:
    for _ in range(_LOOKUP_ATTEMPTS):
        try:
            return _standing_of(await api.call("getChatMember", within=_WITHIN, chat_id=chat, user_id=user))
        except ApiError as error:
            if not error.passing:
                return Standing.UNKNOWN
    return Standing.NO_ANSWER


def _standing_of(member: dict[str, Any]) -> Standing:
    """Read from the raw reply, since the library refuses a member that lacks any field it knows of."""
    match member.get("status"):
        case ChatMember.OWNER | ChatMember.ADMINISTRATOR:
            return Standing.ANONYMOUS_ADMIN if member.get("is_anonymous") else Standing.ADMIN
        case ChatMember.BANNED:
            return Standing.BANNED
        case ChatMember.LEFT:
            return Standing.OUTSIDER
    return Standing.MEMBER if member.get("is_member", True) else Standing.OUTSIDER
