"""The ways from a chat to the live table. Each gives no button while that is off."""

from bot.chat.screens.content import BotInfo, Button, Content, Keyboard, button
from bot.i18n import Words
from bot.model.commands import ShowHand
from bot.model.view import TableView
from bot.wording.names import table_name

TABLE_LINK = "table_"
"""With a table's id, the start payload that asks for its button."""


def page_address(opens_on: str, bot: BotInfo) -> str:
    return f"{bot.page_url}?id={opens_on}"


def from_private(table_id: str, words: Words, bot: BotInfo) -> Keyboard:
    if not bot.page_url:
        return ()
    return ((Button(words.plain("button-open-table"), web_app=page_address(table_id, bot)),),)


def from_group(table_id: str, words: Words, bot: BotInfo) -> tuple[Button, ...]:
    if not bot.page_url:
        return ()
    return (Button(words.plain("button-open-table"), url=app_link(table_id, bot) or bot.link(TABLE_LINK + table_id)),)


def app_link(opens_on: str, bot: BotInfo) -> str | None:
    """Telegram lets a group's button open only the Main Mini App."""
    return f"https://t.me/{bot.username}?startapp={opens_on}" if bot.page_url and bot.has_main_app else None


def collapsed_hand(table: TableView, words: Words, bot: BotInfo) -> Content:
    """In place of the hand while a page has the lease on it. No move changes it."""
    here = button(words.plain("button-play-here"), ShowHand(table.id))
    text = words.html("hand-resting", table=table_name(table.name, words))
    return Content(text, (*from_private(table.id, words, bot), (here,)), collapsed=True)
