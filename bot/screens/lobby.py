"""The lobby's one message, with the pages it can turn to."""

from html import escape
from urllib.parse import urlencode

from bot.screens.content import Button, Content, Keyboard, Site, Verb, button, paragraphs, rows
from bot.screens.names import names, table_name
from bot.screens.options import presets_and_paces, rules_line, single_options
from bot.screens.words import Words
from bot.tables.lobby import LEVELS, SLOWEST
from bot.tables.table import Page, Presence, Table
from engine.rules import MIN_PLAYERS

_CROWD = 5


def lobby(table: Table, chat: int, words: Words, site: Site) -> Content:
    in_group = chat == table.chat
    page = table.pages.get(chat, Page.MAIN)
    called = names(table.seats, words)
    seats = [
        words.html("seat-expected" if seat.presence is Presence.EXPECTED else "seat-taken", number=number, name=name)
        for number, (seat, name) in enumerate(zip(table.seats, called, strict=True), 1)
    ]
    title = words.html("lobby-title") if in_group else f"🃏 <b>{escape(table_name(table, words))}</b>"
    link = site.link(table.invite)
    crowded = len(table.seats) >= _CROWD and table.options.rules.deck < 52
    text = paragraphs(
        [title, escape(rules_line(table.options, words, site))],
        seats or words.html("lobby-empty"),
        [words.html(_advice(table, page, in_group)), words.html("lobby-suggest-52") if crowded else ""],
        words.html("lobby-invite", link=link) if page is Page.INVITE or table.chat is None else "",
    )
    join = button(words.plain("button-join"), Verb.JOIN, table.id, style="success")
    deal = button(words.plain("button-deal"), Verb.DEAL, table.id, style="primary")
    first = (join, deal) if in_group else (deal,) if table.seats_now(chat) else (join,)
    return Content(text, (first, *_page_buttons(table, page, called, link, words, site)))


def _advice(table: Table, page: Page, in_group: bool) -> str:
    if page is Page.RULES:
        return "lobby-presets"
    if page is Page.OPTIONS:
        return "lobby-options"
    if page is Page.COMPUTERS:
        return "lobby-computers"
    if len(table.seated) < len(table.seats):
        return "lobby-rematch"
    if len(table.seats) < MIN_PLAYERS:
        return "lobby-join" if in_group else "lobby-need-friends"
    return "lobby-ready"


def _page_buttons(table: Table, page: Page, called: list[str], link: str, words: Words, site: Site) -> Keyboard:
    def turn(key: str, to: Page) -> Button:
        return button(words.plain(key), Verb.PAGE, table.id, to)

    def setter(label: str, key: str, word: str) -> Button:
        return button(label, Verb.OPTION, table.id, key, word)

    back = turn("button-back", Page.MAIN)
    # Leave is never in the last row, where Back is, so that a second tap on Back cannot give up a seat.
    leave = button(words.plain("button-leave"), Verb.LEAVE, table.id)
    seating = (turn("button-add-computer", Page.COMPUTERS), leave)
    rules = turn("button-rules", Page.RULES)
    match page:
        case Page.MAIN:
            return (seating, (rules, turn("button-invite", Page.INVITE)))
        case Page.RULES:
            slow = table.chat is None or table.options.pace == SLOWEST
            presets = presets_and_paces(table.options, words, site, setter, slow=slow)
            return (*presets, (turn("button-more-options", Page.OPTIONS), back))
        case Page.OPTIONS:
            return (*single_options(table.options, words, setter, len(table.seated)), (back,))
        case Page.INVITE:
            share = Button(words.plain("button-share"), url="https://t.me/share/url?" + urlencode({"url": link}))
            return ((share, Button(words.plain("button-copy"), copy=link)), seating, (rules, back))
        case Page.COMPUTERS:
            add = [button("+ " + words.plain(f"level-{level}"), Verb.ADD_COMPUTER, table.id, level) for level in LEVELS]
            remove = [
                button(
                    words.plain("button-remove", name=name),
                    Verb.REMOVE_COMPUTER,
                    table.id,
                    seat.level,
                    seat.number,
                )
                for seat, name in zip(table.seats, called, strict=True)
                if seat.level
            ]
            return (tuple(add), *rows(remove, 1), (back,))
