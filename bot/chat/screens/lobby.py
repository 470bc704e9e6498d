"""The lobby's one message, with the pages it can turn to."""

from html import escape

from bot.chat.screens.content import BotInfo, Button, Content, Keyboard, button, key_for, keys_for, rows
from bot.chat.screens.menus import main_rules, other_rules
from bot.i18n import Words
from bot.model.commands import TurnPage
from bot.model.display import LobbyPage
from bot.model.lobby.calls import StandingCall
from bot.model.offers import Offers
from bot.model.option_offers import OptionOffers
from bot.model.plan_offers import PlanOffers
from bot.model.seat import Presence
from bot.model.venue_id import PrivateVenue
from bot.model.view import TableView
from bot.wording import calls, lineup, phrases, plans
from bot.wording.lobby import about_passing, advice, several_tables, share_link
from bot.wording.names import names, table_name
from bot.wording.rules import open_passing, rules_line
from bot.wording.text import paragraphs

_PAGE_ADVICE = {
    LobbyPage.RULES: "lobby-presets",
    LobbyPage.OPTIONS: "lobby-options",
    LobbyPage.COMPUTERS: "lobby-computers",
    LobbyPage.LATER: "lobby-later",
}


def lobby(table: TableView, words: Words, bot: BotInfo) -> Content:
    assert table.lobby
    in_group, page, offers = table.my_seat is None, table.display.page, Offers(table)
    called = names(table.players, words)
    seats = [
        words.html("seat-expected" if seat.presence is Presence.EXPECTED else "seat-taken", number=number, name=name)
        for number, (seat, name) in enumerate(zip(table.seats, called, strict=True), 1)
    ]
    seats = lineup.lines(table.lineup, words) if table.lineup else seats
    title = words.html("lobby-title") if in_group else f"🃏 <b>{escape(table_name(table.name, words))}</b>"
    if table.is_waiting_list:
        return Content(paragraphs(title, words.html("lobby-waiting")), keys_for([offers.leave_lobby()], words))
    link, at = bot.link(table.lobby.invite), bot.suffix(in_group)
    if page is LobbyPage.MAIN and (zones := PlanOffers(table).zones()):
        other_time = button(words.plain("button-back"), TurnPage(table.id, LobbyPage.LATER))
        return Content(words.html("plan-which-zone"), rows([*(key_for(zone, words) for zone in zones), other_time], 2))
    by_link_alone = isinstance(table.name.venue, PrivateVenue) and not table.lobby.awaits_a_guest
    choosing_rules = page is LobbyPage.RULES
    about = [title, escape(rules_line(table.options, words, bot.timing))]
    if table.my_seat and table.my_seat.presence is Presence.EXPECTED:
        return Content(paragraphs(calls.heading(table.lobby.call, words), about, seats), _call_keys(table, words))
    text = paragraphs(
        words.html("plan-moved")
        if table.plan and table.plan.moved and table.me not in (None, table.lobby.opener)
        else "",
        words.html("plan-time-came") if table.time_came and in_group else "",
        words.html("lobby-your-game")
        if table.my_seat and table.group and not (table.plan or table.display.silent)
        else "",
        [*about, lineup.too_few_cards(table.options, words), open_passing(table.options, words, bot.timing)],
        [plans.starts(table.plan, words), plans.weekly(table.plan, words)],
        seats or words.html("lobby-empty"),
        several_tables(table, words),
        words.html(_PAGE_ADVICE[page], at=at)
        if page in _PAGE_ADVICE
        else advice(table, words) or words.html("lobby-ready"),
        about_passing(words, bot.timing) if choosing_rules else "",
        words.html("lobby-invite", link=link) if page is LobbyPage.INVITE or by_link_alone else "",
    )
    # Deal appears in a row above Join, and so moves no key: a second tap on Join cannot deal.
    return Content(text, keys_for(offers.main(), words) + _page_buttons(table, link, words, bot))


def newcomer(table: TableView, seat: int, words: Words) -> Content:
    """For the host, whose lobby may have scrolled away."""
    text = words.html("friend-sat-down", name=names(table.players, words)[seat])
    return Content(text, keys_for(Offers(table).main(), words))


def call_without_a_seat(table: TableView, call: StandingCall, words: Words) -> Content:
    where = f"🃏 {escape(table_name(table.name, words))}"
    return Content(
        paragraphs([calls.heading(call, words), where, plans.starts(table.plan, words)]), _call_keys(table, words)
    )


def _call_keys(table: TableView, words: Words) -> Keyboard:
    offers = Offers(table)
    return keys_for([offers.join()], words) + keys_for(offers.call_refusals(), words, 2)


def _page_buttons(table: TableView, link: str, words: Words, bot: BotInfo) -> Keyboard:
    def turn(key: str, to: LobbyPage) -> Button:
        return button(words.plain(key), TurnPage(table.id, to))

    offers, back, rules = Offers(table), turn("button-back", LobbyPage.MAIN), turn("button-rules", LobbyPage.RULES)
    # Leave is never in the last row, where Back is, so that a second tap on Back cannot give up a seat.
    seating = (turn("button-add-computer", LobbyPage.COMPUTERS), key_for(offers.leave_lobby(), words))
    times, options = PlanOffers(table), OptionOffers.of_a_lobby(table)
    later = [button(phrases.plain(times.title, words), TurnPage(table.id, LobbyPage.LATER))] * times.available
    match table.display.page:
        case LobbyPage.MAIN:
            return (
                *keys_for(offers.sides(), words, 3),
                *keys_for(offers.call_everyone(), words),
                seating,
                (rules, turn("button-invite", LobbyPage.INVITE), *later),
            )
        case LobbyPage.RULES:
            return (
                *main_rules(options, words, bot),
                *keys_for(options.game_or_cup(), words, 2),
                *keys_for(options.rounds(), words, 3),
                (turn("button-more-options", LobbyPage.OPTIONS), back),
            )
        case LobbyPage.OPTIONS:
            sizes = keys_for(options.table_sizes(len(table.seats)), words, 2)
            return (*sizes, *other_rules(options, words), (turn("button-back", LobbyPage.RULES),))
        case LobbyPage.INVITE:
            share = Button(words.plain("button-share"), url=share_link(table, link, words))
            copy = Button(words.plain("button-copy"), copy=link)
            return ((key_for(offers.replace_invite(), words),), (share, copy), seating, (rules, back))
        case LobbyPage.LATER:
            choices = (times.hours(), times.days(), times.weekly(), times.instead())
            spans = keys_for(times.spans(), words, 2)
            return (*spans, *(row for each in choices for row in keys_for(each, words, 7)), (back,))
        case LobbyPage.COMPUTERS:
            add, remove = offers.computers()
            return (*keys_for(add, words, 2), *keys_for(remove, words), (back,))
