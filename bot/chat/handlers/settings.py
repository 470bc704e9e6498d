"""A person's settings and a group's."""

from bot.chat import parsing
from bot.chat.callbacks import GroupPage, GroupSetting, MySetting
from bot.chat.handlers.context import Answer, Context, Toast
from bot.chat.handlers.incoming import Command
from bot.chat.screens.content import Content
from bot.chat.screens.menus import group_settings, my_settings
from bot.i18n import words_in
from bot.service import settings
from bot.service.settings import GroupSettings
from bot.tables.display import Page
from bot.tables.refusal import Refusal
from bot.tables.venue import GroupVenue


async def show_or_change(context: Context, command: Command) -> Answer:
    work, venue, by = context.work, context.venue, context.actor
    changes = parsing.settings(command.text, settings.GROUP_KEYS if venue else settings.PERSON_KEYS, context.words)
    if venue is None:
        return context.reply(my_settings(await settings.change_person(work, changes, by) if changes else by.person))
    if changes:
        return context.reply(_menu(context, await settings.change_group(work, venue, changes, by)))
    return context.reply(_menu(context, await settings.of_group(work, venue)))


async def my_setting_pressed(context: Context, button: MySetting) -> Answer:
    if context.in_group:
        raise Refusal("stale-button")
    person = await settings.change_person(context.work, {button.key: button.word}, context.actor)
    return context.edit(my_settings(person)) + Answer(Toast(words_in(person.language).plain("toast-saved")))


async def group_page_pressed(context: Context, button: GroupPage) -> Answer:
    shown = await settings.of_group_for_admin(context.work, _venue(context), context.actor)
    return context.edit(_menu(context, shown, button.page)) + context.toast("toast-page", page=button.page)


async def group_setting_pressed(context: Context, button: GroupSetting) -> Answer:
    changed = await settings.change_group(context.work, _venue(context), {button.key: button.word}, context.actor)
    return context.edit(_menu(context, changed, button.page)) + context.toast("toast-saved")


def _venue(context: Context) -> GroupVenue:
    if context.venue is None:
        raise Refusal("stale-button")
    return context.venue


def _menu(context: Context, shown: GroupSettings, page: Page = Page.MAIN) -> Content:
    return group_settings(shown.group, shown.options, page, context.deps.bot)
