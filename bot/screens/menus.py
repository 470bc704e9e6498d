"""The welcome, and the settings of a person or a group."""

from html import escape

from bot.screens.content import Button, Content, Keyboard, Site, Verb, button, paragraphs, rows
from bot.screens.options import Setter, presets_and_paces, rules_line, single_options, ticked
from bot.screens.words import LANGUAGES, Words, words_in
from bot.tables.lobby import LEVELS
from bot.tables.options import Options
from bot.tables.people import Group, Person
from bot.tables.table import Page
from engine.players import Level

NO_TABLE = "-"
"""Stands where a button's data names its table."""


def welcome(words: Words, site: Site) -> Content:
    def solo(label: str, level: Level, *, main: bool = False) -> Button:
        return button(label, Verb.SOLO, NO_TABLE, level, style="success" if main else None)

    keyboard = (
        (solo(words.plain("button-play-computer"), Level.NORMAL, main=True),),
        tuple(solo("🤖 " + words.plain(f"level-{level}"), level) for level in LEVELS if level is not Level.NORMAL),
        (button(words.plain("button-play-friends"), Verb.NEW, NO_TABLE),),
        (Button(words.plain("button-add-to-group"), url=f"https://t.me/{site.username}?startgroup=new"),),
    )
    return Content(words.html("welcome"), keyboard)


def new_table_offer(words: Words) -> Keyboard:
    return ((button(words.plain("button-new-table"), Verb.NEW, NO_TABLE, style="success"),),)


def my_settings(person: Person, words: Words) -> Content:
    def setter(label: str, key: str, word: str) -> Button:
        return button(label, Verb.MY_SETTING, NO_TABLE, key, word)

    return Content(words.html("my-settings"), _language_and_look(person, words, setter))


def group_settings(group: Group, options: Options, page: Page, words: Words, site: Site) -> Content:
    def setter(label: str, key: str, word: str) -> Button:
        return button(label, Verb.GROUP_SETTING, NO_TABLE, page, key, word)

    def turn(key: str, to: Page) -> Keyboard:
        return ((button(words.plain(key), Verb.GROUP_PAGE, NO_TABLE, to),),)

    text = paragraphs(
        [words.html("group-settings"), escape(rules_line(options, words, site))],
        words.html("lobby-options")
        if page is Page.OPTIONS
        else words.html("group-settings-typed", at=site.suffix(True)),
    )
    if page is Page.OPTIONS:
        return Content(text, (*single_options(options, words, setter), *turn("button-back", Page.MAIN)))
    now, then = ("on", "off") if group.members_only else ("off", "on")
    keyboard = (
        *presets_and_paces(options, words, site, setter, slow=True),
        *turn("button-more-options", Page.OPTIONS),
        *_language_and_look(group, words, setter),
        (setter(words.plain("option-members_only", value=now), "members_only", then),),
    )
    return Content(text, keyboard)


def _language_and_look(owner: Person | Group, words: Words, setter: Setter) -> Keyboard:
    languages = [
        setter(ticked(words_in(code).plain("language-name"), code == owner.language), "language", code)
        for code in LANGUAGES
    ]
    looks = (
        setter(ticked(words.plain(f"look-{look}"), owner.picture == (look == "picture")), "look", look)
        for look in ("picture", "text")
    )
    return *rows(languages, 2), tuple(looks)
