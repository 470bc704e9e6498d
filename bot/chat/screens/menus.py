"""The welcome, the privacy page, and the settings of a person or a group."""

from collections.abc import Callable, Sequence
from html import escape

from bot.chat.screens.content import BotInfo, Button, Content, Keyboard, button, key_for, keys_for, rows, ticked
from bot.i18n import LANGUAGES, Words, words_in
from bot.model.commands import (
    Erase,
    GroupPage,
    GroupSetting,
    MySetting,
    NewTableWith,
    PlayComputer,
    ResumeCalls,
    SettingChanges,
)
from bot.model.display import LobbyPage
from bot.model.lobby.calls import StoppedSource
from bot.model.lobby.solo import SoloMenu
from bot.model.menus import PLAY_WITH_FRIENDS, StartOffers
from bot.model.offers import NEW_TABLE
from bot.model.option_offers import OptionOffers
from bot.model.options import Options
from bot.model.people import Group, Person, StoredAbout
from bot.model.seat import LEVELS
from bot.wording.lineup import too_few_cards
from bot.wording.lobby import about_passing, last_rules
from bot.wording.names import as_text
from bot.wording.plans import zone_line
from bot.wording.rules import rules_line
from bot.wording.text import paragraphs
from engine.players import Level
from engine.rules import MAX_PLAYERS

_BUTTON_DATA_LIMIT = 64
_STOPPED_SHOWN = 50
"""A keyboard holds 100 buttons."""


def welcome(menu: SoloMenu, words: Words, bot: BotInfo) -> Content:
    offers = StartOffers(menu)
    keyboard = (
        *keys_for([offers.play()], words),
        *keys_for(offers.rules(), words, 2),
        *keys_for(offers.levels(), words, len(LEVELS)),
        *keys_for(offers.seats("👥"), words, MAX_PLAYERS),
        *keys_for(offers.teams(), words, 2),
        (_play_with_friends(words, bot),),
        (Button(words.plain("button-add-to-group"), url=f"https://t.me/{bot.username}?startgroup=new"),),
    )
    return Content(paragraphs(words.html("welcome"), last_rules(menu, words)), keyboard)


def greeting(words: Words, bot: BotInfo) -> Content:
    return Content(words.html("greeting", at=bot.suffix(True)), new_table_offer(words))


def new_table_offer(words: Words) -> Keyboard:
    return keys_for([NEW_TABLE], words)


def way_to_a_game(rules: SettingChanges, words: Words, bot: BotInfo, *, in_group: bool) -> Keyboard:
    """Under the rules. Those that were asked for by name are played, if a button can hold them."""
    with_them = NewTableWith(rules)
    if rules and len(str(with_them)) <= _BUTTON_DATA_LIMIT:
        return ((button(words.plain("button-these-rules"), with_them, "success"),),)
    if in_group:
        return new_table_offer(words)
    computer = button(words.plain("button-play-computer"), PlayComputer(Level.NORMAL), "success")
    return ((computer,), (_play_with_friends(words, bot),))


def _play_with_friends(words: Words, bot: BotInfo) -> Button:
    """In their own chat, or without inline mode at a table with a link."""
    by_link = key_for(PLAY_WITH_FRIENDS, words)
    return Button(by_link.text, picks_a_chat=True) if bot.has_inline_mode else by_link


def privacy(user: int, name: str, stored: StoredAbout, backup_days: int, words: Words) -> Content:
    calls, stopped = stored.calls, stored.stopped_sources
    text = paragraphs(
        words.html("privacy", id=user, name=as_text(name), games=stored.games, tables=stored.open_tables),
        words.html("privacy-titles", count=stored.titles) if stored.titles else "",
        words.html("privacy-calls", calls=calls, stopped=stopped) if calls or stopped else "",
        words.html("privacy-blocked") if stored.blocked else "",
        words.html("privacy-backups", days=backup_days) if backup_days else "",
    )
    return Content(text, ((button(words.plain("button-erase"), Erase("ask"), "danger"),),))


def my_settings(person: Person, stopped: Sequence[StoppedSource]) -> Content:
    words = words_in(person.language)

    def setter(label: str, key: str, word: str) -> Button:
        return button(label, MySetting(key, word))

    suits = (
        setter(ticked("♠♥♦♣", not person.outline_suits), "suits", "solid"),
        setter(ticked("♤♡♢♧", person.outline_suits), "suits", "outline"),
    )
    talk = tuple(
        setter(ticked(words.plain("option-talk", value=word), person.mutes_talk == (word == "off")), "talk", word)
        for word in ("on", "off")
    )
    resume = [
        (button(words.plain("button-call-me-again", name=name or words.plain("unnamed-group")), ResumeCalls(id_)),)
        for id_, name in stopped[:_STOPPED_SHOWN]
    ]
    return Content(
        paragraphs(words.html("my-settings"), zone_line(person.timezone, words)),
        (*_language_and_look(person, words, setter), suits, talk, *resume),
    )


def group_settings(group: Group, options: Options, page: LobbyPage, bot: BotInfo) -> Content:
    words = words_in(group.language)

    def setter(label: str, key: str, word: str) -> Button:
        return button(label, GroupSetting(page, key, word))

    def turn(key: str, to: LobbyPage) -> Keyboard:
        return ((button(words.plain(key), GroupPage(to)),),)

    offers = OptionOffers(options, lambda key, word: GroupSetting(page, key, word))
    heading = [
        words.html("group-settings"),
        escape(rules_line(options, words, bot.timing)),
        too_few_cards(options, words),
        zone_line(group.timezone, words),
    ]
    if page is LobbyPage.OPTIONS:
        text = paragraphs(heading, words.html("lobby-options"))
        return Content(text, (*other_rules(offers, words), *turn("button-back", LobbyPage.MAIN)))
    text = paragraphs(
        heading, about_passing(words, bot.timing), words.html("group-settings-typed", at=bot.suffix(True))
    )
    now, then = ("on", "off") if group.members_only else ("off", "on")
    keyboard = (
        *main_rules(offers, words, bot),
        *turn("button-more-options", LobbyPage.OPTIONS),
        *_language_and_look(group, words, setter),
        (setter(words.plain("option-members_only", value=now), "members_only", then),),
    )
    return Content(text, keyboard)


def main_rules(offers: OptionOffers, words: Words, bot: BotInfo) -> Keyboard:
    """What tables argue about."""
    return (
        *keys_for(offers.games(), words, 2),
        *keys_for(offers.values("teams"), words, 3),
        *keys_for(offers.decks(), words, 3),
        *keys_for([offers.switch("throwers")], words),
        *keys_for(offers.passings(bot.timing), words, 2),
        *keys_for(offers.paces(bot.timing), words, 3 if offers.slowest_too else 4),
    )


def other_rules(offers: OptionOffers, words: Words) -> Keyboard:
    return keys_for(offers.presets(), words, 2) + keys_for(offers.finer_points(), words)


def _language_and_look(owner: Person | Group, words: Words, setter: Callable[[str, str, str], Button]) -> Keyboard:
    languages = [
        setter(ticked(words_in(code).plain("language-name"), code == owner.language), "language", code)
        for code in LANGUAGES
    ]
    looks = (
        setter(ticked(words.plain(f"look-{look}"), owner.picture == (look == "picture")), "look", look)
        for look in ("picture", "text")
    )
    return *rows(languages, 2), tuple(looks)
