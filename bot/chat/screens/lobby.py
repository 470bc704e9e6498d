"""The lobby's one message, with the pages it can turn to."""

from html import escape
from urllib.parse import quote, urlencode

from bot.chat.callbacks import AddComputer, Deal, Join, Leave, RemoveComputer, ReplaceInvite, SetOption, TurnPage
from bot.chat.screens.content import BotInfo, Button, Content, Keyboard, button, rows
from bot.chat.screens.options import presets_and_paces, single_options
from bot.i18n import Words
from bot.tables.display import Page
from bot.tables.options import SLOWEST
from bot.tables.seat import LEVELS, Presence
from bot.tables.seat_plan import table_sizes
from bot.tables.view import TableView
from bot.wording.names import names, table_name
from bot.wording.prompts import lobby_advice
from bot.wording.rules import game_name, rules_line
from bot.wording.text import paragraphs

_CROWD = 5


def lobby(table: TableView, words: Words, bot: BotInfo) -> Content:
    in_group, page = table.my_seat is None, table.display.page
    called = names(table.players, words)
    seats = [
        words.html("seat-expected" if seat.presence is Presence.EXPECTED else "seat-taken", number=number, name=name)
        for number, (seat, name) in enumerate(zip(table.seats, called, strict=True), 1)
    ]
    title = words.html("lobby-title") if in_group else f"🃏 <b>{escape(table_name(table, words))}</b>"
    if not table.announced:
        leave = button(words.plain("button-leave"), Leave(table.id))
        return Content(paragraphs(title, words.html("lobby-waiting")), ((leave,),))
    link, sizes = bot.link(table.invite), table_sizes(len(table.seats), table.options)
    crowded = max(sizes, default=0) >= _CROWD and table.options.rules.deck < 52
    text = paragraphs(
        _call(table, words),
        [title, escape(rules_line(table.options, words, bot.timing))],
        seats or words.html("lobby-empty"),
        words.html("lobby-tables", count=len(sizes), sizes=" + ".join(map(str, sizes))) if len(sizes) > 1 else "",
        [words.html(_advice(table, page)), words.html("lobby-suggest-52") if crowded else ""],
        words.html("lobby-invite", link=link) if page is Page.INVITE or table.group is None else "",
    )
    join = button(words.plain("button-join"), Join(table.id), "success")
    deal = button(words.plain("button-deal"), Deal(table.id), "primary")
    first = (join, deal) if table.my_seat is None else (deal,) if table.my_seat.presence is Presence.HERE else (join,)
    return Content(text, (first, *_page_buttons(table, page, called, link, words, bot)))


def _call(table: TableView, words: Words) -> str:
    """It comes first, since the notification shows the message's start."""
    if table.my_seat and table.my_seat.presence is Presence.EXPECTED:
        return words.html("lobby-called")
    return words.html("lobby-your-game") if table.my_seat and table.group else ""


def _invitation(table: TableView, called: list[str], words: Words) -> str:
    what = {"game": game_name(table.options, words), "table": table_name(table, words)}
    host = table.opener if table.me is None else table.me
    return (
        words.plain("invitation-unsigned", **what)
        if host is None
        else words.plain("invitation", name=called[host], **what)
    )


def _advice(table: TableView, page: Page) -> str:
    if page is Page.RULES:
        return "lobby-presets"
    if page is Page.OPTIONS:
        return "lobby-options"
    if page is Page.COMPUTERS:
        return "lobby-computers"
    return lobby_advice(table)


def _page_buttons(table: TableView, page: Page, called: list[str], link: str, words: Words, bot: BotInfo) -> Keyboard:
    def turn(key: str, to: Page) -> Button:
        return button(words.plain(key), TurnPage(table.id, to))

    def setter(label: str, key: str, word: str) -> Button:
        return button(label, SetOption(table.id, key, word))

    back = turn("button-back", Page.MAIN)
    # Leave is never in the last row, where Back is, so that a second tap on Back cannot give up a seat.
    leave = button(words.plain("button-leave"), Leave(table.id))
    seating = (turn("button-add-computer", Page.COMPUTERS), leave)
    rules = turn("button-rules", Page.RULES)
    match page:
        case Page.MAIN:
            return (seating, (rules, turn("button-invite", Page.INVITE)))
        case Page.RULES:
            slow = table.group is None or table.options.pace == SLOWEST
            presets = presets_and_paces(table.options, words, bot, setter, slow=slow)
            return (*presets, (turn("button-more-options", Page.OPTIONS), back))
        case Page.OPTIONS:
            return (
                *single_options(
                    table.options,
                    words,
                    setter,
                    0 if table.group and all(p.is_person for p in table.players) else table.seated,
                ),
                (back,),
            )
        case Page.INVITE:
            query = urlencode({"url": link, "text": _invitation(table, called, words)}, quote_via=quote)
            share = Button(words.plain("button-share"), url=f"https://t.me/share/url?{query}")
            replace = button(words.plain("button-new-link"), ReplaceInvite(table.id))
            return ((replace,), (share, Button(words.plain("button-copy"), copy=link)), seating, (rules, back))
        case Page.COMPUTERS:
            add = [button("+ " + words.plain(f"level-{level}"), AddComputer(table.id, level)) for level in LEVELS]
            remove = [
                button(words.plain("button-remove", name=name), RemoveComputer(table.id, player.level, player.number))
                for player, name in zip(table.players, called, strict=True)
                if player.level
            ]
            return (*rows(add, 2), *rows(remove, 1), (back,))
