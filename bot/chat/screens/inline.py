"""What an inline message shows while it has no table: an offer of a game, or how to open another."""

from html import escape

from bot.chat import offer_data
from bot.chat.screens.content import BotInfo, Button, Content, Keyboard
from bot.i18n import Words
from bot.model.commands import ANYONE, AcceptOffer
from bot.model.options import Options
from bot.model.view import TableView
from bot.wording.lineup import too_few_cards
from bot.wording.results import called_off
from bot.wording.rules import open_passing, rules_line
from bot.wording.text import paragraphs


def offer(host: int, options: Options, words: Words, bot: BotInfo) -> Content:
    """It reads like the empty lobby that it becomes."""
    rules = escape(rules_line(options, words, bot.timing))
    about = [words.html("lobby-title"), rules, too_few_cards(options, words), open_passing(options, words, bot.timing)]
    text = paragraphs(about, words.html("teams-offer" if options.rules.teams else "lobby-join"))
    return Content(text, _opening("button-join", host, options, words, bot))


def closed(table: TableView, words: Words, bot: BotInfo) -> Content:
    return Content(called_off(table, words), _opening("button-new-table", ANYONE, table.options, words, bot))


def _opening(label: str, host: int, options: Options, words: Words, bot: BotInfo) -> Keyboard:
    data = offer_data.encode(AcceptOffer(host, words.language, options), bot.secret)
    return ((Button(words.plain(label), data, style="success"),),)
