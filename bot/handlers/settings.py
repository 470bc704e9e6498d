"""A person's settings and a group's."""

from bot.handlers.call import Call
from bot.handlers.command import Command
from bot.handlers.press import Press
from bot.host import happenings
from bot.host.hosting import Place
from bot.screens.content import Content
from bot.screens.menus import group_settings, my_settings
from bot.screens.words import LANGUAGES
from bot.tables.options import CHOICES, SWITCH, choose
from bot.tables.people import Group, Person
from bot.tables.refusal import Refusal
from bot.tables.table import Page

_LOOKS = {"picture": True, "text": False}
_PERSONAL = ("language", "look")
_OF_A_GROUP = ("preset", *CHOICES, *_PERSONAL, "members_only")


async def settings(call: Call, command: Command) -> None:
    if call.in_group:
        place = await call.place()
        if command.words:
            await _change_group(call, place, *command.setting())
        await call.reply(await _group_menu(call, place, Page.MAIN))
    else:
        if command.words:
            await _change_person(call, *command.setting())
        await call.reply(my_settings(call.person, call.words))


async def my_setting_pressed(call: Call, press: Press) -> None:
    if call.in_group:
        raise Refusal("stale-button")
    await _change_person(call, press.word(0), press.word(1))
    await call.replace(my_settings(call.person, call.words))
    call.toast("toast-saved")


async def group_page_pressed(call: Call, press: Press) -> None:
    place, page = await call.place(), press.one_of(0, Page)
    _require_admin(call, place)
    await call.replace(await _group_menu(call, place, page))
    call.toast("toast-page", page=page)


async def group_setting_pressed(call: Call, press: Press) -> None:
    place, page = await call.place(), press.one_of(0, Page)
    await _change_group(call, place, press.word(1), press.word(2))
    await call.replace(await _group_menu(call, place, page))
    call.toast("toast-saved")


async def _group_menu(call: Call, place: Place, page: Page) -> Content:
    return group_settings(place.group, await call.host.starting_options(place), page, call.words, call.site)


def _require_admin(call: Call, place: Place) -> None:
    if not call.is_admin(place.group.id):
        raise Refusal("admins-only")


async def _change_group(call: Call, place: Place, key: str, word: str) -> None:
    _require_admin(call, place)
    group = place.group
    if key not in _OF_A_GROUP:
        raise Refusal("unknown-setting", choices=", ".join(_OF_A_GROUP))
    if key in _PERSONAL:
        _change_language_or_look(group, key, word)
    elif key == "members_only":
        group.members_only = choose(key, SWITCH, word)
    else:
        group.options = (await call.host.starting_options(place)).changed(key, word)
    await happenings.update_group(call.host, group)


async def _change_person(call: Call, key: str, word: str) -> None:
    if key not in _PERSONAL:
        raise Refusal("unknown-setting", choices=", ".join(_PERSONAL))
    _change_language_or_look(call.person, key, word)
    call.person.language_chosen |= key == "language"
    await happenings.update_person(call.host, call.person)


def _change_language_or_look(owner: Person | Group, key: str, word: str) -> None:
    if key == "language":
        owner.language = choose(key, {code: code for code in LANGUAGES}, word)
    else:
        owner.picture = choose(key, _LOOKS, word)
