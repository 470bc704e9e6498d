"""The list of finished games, the telling of one, and the Replay button that leads there."""

import re
from html import escape

from bot.chat.screens.content import BotInfo, Button, Content, button, keys_for, rows
from bot.chat.screens.open_table import app_link, page_address
from bot.i18n import Words
from bot.model.commands import REPLAY_LINK, TellGame
from bot.model.past_games import GamesPage, Telling, record_of
from bot.model.view import ID
from bot.wording.game_text import GameText
from bot.wording.moments import past_moment
from bot.wording.names import table_name
from bot.wording.past_games import bout_lines, game_lines
from bot.wording.results import verdict
from bot.wording.text import paragraphs

_REPLAY_ADDRESS = re.compile(f"={REPLAY_LINK}({ID})$")


def replay_button(game: str, label: str, bot: BotInfo, *, in_private: bool) -> Button:
    """From a group it is a link, which costs the group no message and also starts the bot for whoever has not."""
    payload = REPLAY_LINK + game
    if not in_private:
        return Button(label, url=app_link(payload, bot) or bot.link(payload))
    return Button(label, web_app=page_address(payload, bot)) if bot.page_url else button(label, TellGame(game))


def game_replayed_at(address: str) -> str | None:
    """Of a Replay button that is a link."""
    found = _REPLAY_ADDRESS.search(address)
    return found[1] if found else None


def games(page: GamesPage, words: Words, bot: BotInfo, *, in_private: bool) -> Content:
    if not page.games:
        return Content(words.html("no-record" if in_private else "games-none"), keys_for(page.other_pages(), words))
    lines, replays = [], []
    for number, (game, line) in enumerate(zip(page.games, game_lines(page, words), strict=True), 1):
        lines.append(f"{number}. {line} · {past_moment(game.finished_at)}")
        replays.append(replay_button(game.id, f"{words.plain('button-replay')} {number}", bot, in_private=in_private))
    text = paragraphs(f"<b>{words.html('command-games')}</b>", lines)
    return Content(text, rows(replays, 3) + keys_for(page.other_pages(), words, 2))


def telling(page: Telling, words: Words, bot: BotInfo) -> Content:
    """Someone whom a group's link brought here is offered the live table too, where there is one."""
    table, told = page.table, GameText(page.table, words)
    title = [
        f"<b>{escape(table_name(table.name, words))}</b> · {past_moment(page.finished_at)}",
        words.html("telling-trump", trump=words.card(told.view.trump_card)),
    ]
    text = paragraphs(title, *(bout_lines(told, bout) for bout in page.bouts), verdict(told) if page.ends_here else "")
    live = [replay_button(table.id, words.plain("button-replay-live"), bot, in_private=True)] if bot.page_url else []
    return Content(text, keys_for(page.other_pages(), words, 4) + rows(live, 1) + keys_for(record_of(table), words))
