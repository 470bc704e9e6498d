"""Getting a game together: the start menu, a lobby and its invitation."""

from urllib.parse import quote, urlencode

from bot.clock import MINUTE
from bot.i18n import Words
from bot.model.commands import DealCards
from bot.model.lobby.seat_plan import table_sizes
from bot.model.lobby.solo import SoloMenu
from bot.model.offers import Offers
from bot.model.options import Timing
from bot.model.stage import LobbyState
from bot.model.view import TableView
from bot.wording import phrases
from bot.wording.names import names, table_name
from bot.wording.rules import game_name, rules_in_brief
from engine.rules import MIN_PLAYERS

_CROWD = 5


def last_rules(menu: SoloMenu, words: Words) -> str:
    return words.html("welcome-last-rules", rules=rules_in_brief(menu.last, words)) if "last" in menu.choices else ""


def advice(table: TableView, words: Words) -> str:
    """One sentence, or none when only Deal is left to do. Those who play again have chosen their deck, and are not told
    about it any more.
    """
    assert table.lobby
    if table.plan:
        return words.html("plan-advice")
    may_deal = any(isinstance(offer.command, DealCards) for offer in Offers(table).main())
    if table.lobby.waits_at_most and table.seated >= MIN_PLAYERS:
        return words.html("lobby-roll-call", minutes=round(table.lobby.waits_at_most / MINUTE))
    if table.lobby.state is LobbyState.HELD and may_deal:
        return words.html("lobby-awaits-others")
    lineup = table.lineup
    if table.lobby.state in (LobbyState.REMATCH, LobbyState.HELD) and (lineup is None or lineup.awaits_nobody_new):
        return words.html("lobby-rematch" if may_deal else "lobby-rematch-waiting")
    if lineup and not lineup.can_be_dealt:
        just_opened = table.my_seat is None and table.seated < MIN_PLAYERS
        return words.html("teams-join") if just_opened else phrases.html(lineup.what_it_needs, words)
    if table.seated < MIN_PLAYERS:
        return words.html("lobby-need-friends" if table.my_seat else "lobby-join")
    crowded = max(table_sizes(len(table.seats), table.options)) >= _CROWD and table.options.rules.deck < 52
    return words.html("lobby-suggest-52") if crowded and may_deal else ""


def about_passing(words: Words, timing: Timing) -> str:
    """Where there is a choice."""
    return words.html("lobby-passing") if timing.throw_in_seconds else ""


def several_tables(table: TableView, words: Words) -> str:
    sizes = table_sizes(len(table.seats), table.options)
    return words.html("lobby-tables", count=len(sizes), sizes=" + ".join(map(str, sizes))) if len(sizes) > 1 else ""


def start_link(username: str, payload: str) -> str:
    """Opens the bot's chat, and sends it /start with the payload."""
    return f"https://t.me/{username}?start={payload}"


def share_link(table: TableView, link: str, words: Words) -> str:
    """Has Telegram ask whom to send an invitation with this link."""
    what = {"game": game_name(table.options, words), "table": table_name(table.name, words)}
    host = table.lobby.opener if table.me is None and table.lobby else table.me
    if host is None:
        text = words.plain("invitation-unsigned", **what)
    else:
        text = words.plain("invitation", name=names(table.players, words)[host], **what)
    return f"https://t.me/share/url?{urlencode({'url': link, 'text': text}, quote_via=quote)}"
