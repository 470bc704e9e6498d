"""The command menus and description texts, set in every language at each start."""

import logging
from functools import partial

from telegram import BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats

from bot.chat.api import Api, ApiError
from bot.chat.handlers.routes import GROUP_MENU, PRIVATE_MENU
from bot.i18n import LANGUAGES, words_in

log = logging.getLogger(__name__)


async def publish(api: Api, default_language: str) -> None:
    menus = {BotCommandScopeAllGroupChats(): GROUP_MENU, BotCommandScopeAllPrivateChats(): PRIVATE_MENU}
    for code in (None, *LANGUAGES):
        words = words_in(code or default_language)
        try:
            for scope, names in menus.items():
                commands = [(name, words.plain(f"command-{name}")) for name in names]
                await api.insist(partial(api.bot.set_my_commands, commands, scope, code))
            await api.insist(partial(api.bot.set_my_description, words.plain("description"), code))
            await api.insist(partial(api.bot.set_my_short_description, words.plain("short-description"), code))
        except ApiError as error:
            log.warning("The menus and descriptions in %s were not all set: %s", words.language, error)
