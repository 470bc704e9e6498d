"""The command menus and description texts, set in every language at each start."""

import logging

from bot.handlers.routes import GROUP_MENU, PRIVATE_MENU
from bot.screens.words import LANGUAGES, words_in
from bot.transport.api import Api, ApiError

log = logging.getLogger(__name__)


async def publish(api: Api, default_language: str) -> None:
    for code in (None, *LANGUAGES):
        words = words_in(code or default_language)
        try:
            for scope, names in (("all_group_chats", GROUP_MENU), ("all_private_chats", PRIVATE_MENU)):
                commands = [{"command": name, "description": words.plain(f"command-{name}")} for name in names]
                await api.insist("setMyCommands", commands=commands, scope={"type": scope}, language_code=code)
            await api.insist("setMyDescription", description=words.plain("description"), language_code=code)
            short = words.plain("short-description")
            await api.insist("setMyShortDescription", short_description=short, language_code=code)
        except ApiError as error:
            log.warning("The menus and descriptions in %s were not all set: %s", words.language, error)
