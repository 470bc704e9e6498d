"""The command menus and description texts in every language. They are set only when they have changed.

Inline mode is switched on here too.
"""

import contextlib
import hashlib
import logging
from functools import partial
from typing import NamedTuple

from telegram import BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats

from bot.chat.api import Api
from bot.chat.api_errors import ApiError
from bot.chat.handlers.typed_commands import GROUP_MENU, PRIVATE_MENU
from bot.i18n import LANGUAGES, words_in
from bot.service.unit_of_work import Service
from bot.storage.database.engine import Unavailable
from bot.storage.queries import identity

log = logging.getLogger(__name__)

_START_WAITS = 3.0


class _Profile(NamedTuple):
    group_menu: list[tuple[str, str]]
    private_menu: list[tuple[str, str]]
    description: str
    short_description: str


async def publish(api: Api, service: Service, published: str) -> None:
    """`published` is the digest of what an earlier start set."""
    profiles = {code: _profile_in(code or service.config.language) for code in (None, *LANGUAGES)}
    digest = hashlib.sha256(repr(profiles).encode()).hexdigest()
    if digest != published and all([await _set(api, profile, code) for code, profile in profiles.items()]):
        with contextlib.suppress(Unavailable):  # The next start then sets them again.
            await service.writer.write(lambda tx: identity.note_profile(tx.sql, digest))


async def switch_inline_mode_on(api: Api, language: str) -> bool:
    """Returns whether that worked. Before Bot API 10.5 only BotFather can do it."""
    wanted = {
        "supports_inline_queries": True,
        "inline_query_placeholder": words_in(language).plain("inline-placeholder"),
    }
    try:
        await api.post("setMySettings", wanted, timeout=_START_WAITS)
    except ApiError as error:
        log.info(
            "Inline mode is off (%s), so friends are invited by link. /setinline in @BotFather turns it on.", error
        )
        return False
    return True


def _profile_in(language: str) -> _Profile:
    words = words_in(language)
    group, private = ([(name, words.plain(f"command-{name}")) for name in menu] for menu in (GROUP_MENU, PRIVATE_MENU))
    return _Profile(group, private, words.plain("description"), words.plain("short-description"))


async def _set(api: Api, profile: _Profile, code: str | None) -> bool:
    try:
        await api.insist(partial(api.bot.set_my_commands, profile.group_menu, BotCommandScopeAllGroupChats(), code))
        await api.insist(partial(api.bot.set_my_commands, profile.private_menu, BotCommandScopeAllPrivateChats(), code))
        await api.insist(partial(api.bot.set_my_description, profile.description, code))
        await api.insist(partial(api.bot.set_my_short_description, profile.short_description, code))
    except ApiError as error:
        log.warning("The menus and descriptions in %s were not all set: %s", code or "the default language", error)
        return False
    return True
