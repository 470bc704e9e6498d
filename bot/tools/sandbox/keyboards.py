"""Inline keyboards and their limits. What Telegram would silently cut is refused."""

import json
import re
from dataclasses import dataclass

from bot.tools.sandbox.errors import Json, bad_request

MAX_ROW = 8
MAX_BUTTONS = 100
MAX_MARKUP_BYTES = 10_000
MAX_DATA_BYTES = 64
MAX_COPY_TEXT = 256
START_PAYLOAD = re.compile("[A-Za-z0-9_-]{1,64}")

_APP_ADDRESSES = ("https://", "http://127.0.0.1:")
"""Telegram takes only the first. The second lets the demo and the tests do without a certificate."""
_HOST_WITHOUT_A_DOT = re.compile(r"https?://[^./\[]*(/|$)")
_ACTIONS = frozenset({"callback_data", "url", "copy_text", "web_app", "switch_inline_query_chosen_chat"})
_CHAT_KINDS = {f"allow_{kind}_chats": kind for kind in ("user", "bot", "group", "channel")}
_FIELDS = _ACTIONS | {"text", "style"}


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    data: str | None = None
    url: str | None = None
    copy_text: str | None = None
    style: str | None = None
    web_app: str | None = None
    """The address of a Mini App."""
    inline_query: str | None = None
    """It is typed after the bot's name, in a chat that the person picks among `chat_kinds`."""
    chat_kinds: tuple[str, ...] = ()

    def to_json(self) -> Json:
        button: Json = {"text": self.label}
        if self.style:
            button["style"] = self.style
        if self.data:
            button["callback_data"] = self.data
        elif self.url:
            button["url"] = self.url
        elif self.copy_text:
            button["copy_text"] = {"text": self.copy_text}
        elif self.web_app:
            button["web_app"] = {"url": self.web_app}
        elif self.inline_query is not None:
            allowed = {field: True for field, kind in _CHAT_KINDS.items() if kind in self.chat_kinds}
            button["switch_inline_query_chosen_chat"] = {"query": self.inline_query, **allowed}
        return button


Keyboard = tuple[tuple[Button, ...], ...]


def parse_keyboard(markup: Json | None) -> Keyboard:
    if not markup:
        return ()
    if unknown := markup.keys() - {"inline_keyboard"}:
        raise bad_request(f'unknown parameter "{min(unknown)}"')
    rows = markup["inline_keyboard"]
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise bad_request('field "inline_keyboard" of the InlineKeyboardMarkup must be an Array of Arrays')
    if (
        any(len(row) > MAX_ROW for row in rows)
        or sum(map(len, rows)) > MAX_BUTTONS
        or len(json.dumps(rows, ensure_ascii=False, separators=(",", ":")).encode()) > MAX_MARKUP_BYTES
    ):
        raise bad_request("reply markup is too long")
    return tuple(tuple(map(_parse_button, row)) for row in rows if row)


def _parse_button(button: object) -> Button:
    if problem := _malformed(button):
        raise bad_request(f"can't parse inline keyboard button: {problem}")
    assert isinstance(button, dict)
    data, url, copy = button.get("callback_data"), button.get("url"), button.get("copy_text")
    if "callback_data" in button and not (isinstance(data, str) and 0 < len(data.encode()) <= MAX_DATA_BYTES):
        raise bad_request("BUTTON_DATA_INVALID")
    if "url" in button and not (isinstance(url, str) and url.startswith(("https://", "http://", "tg://"))):
        raise bad_request("BUTTON_URL_INVALID")
    copy_text = copy.get("text") if isinstance(copy, dict) else None
    if "copy_text" in button and not (isinstance(copy_text, str) and 0 < len(copy_text) <= MAX_COPY_TEXT):
        raise bad_request("BUTTON_COPY_TEXT_INVALID")
    web_app = app.get("url") if isinstance(app := button.get("web_app"), dict) else None
    if "web_app" in button and not (isinstance(web_app, str) and web_app.startswith(_APP_ADDRESSES)):
        raise bad_request(f"inline keyboard button Web App URL '{web_app}' is invalid: Only HTTPS links are allowed")
    if _HOST_WITHOUT_A_DOT.match(address := web_app or url or ""):
        kind = "Web App URL" if web_app else "URL"
        raise bad_request(f"inline keyboard button {kind} '{address}' is invalid: Wrong HTTP URL")
    switch = _parse_switch(button.get("switch_inline_query_chosen_chat"))
    return Button(button["text"], data, url, copy_text, button.get("style"), web_app, *switch)


def _parse_switch(switch: object) -> tuple[str | None, tuple[str, ...]]:
    if switch is None:
        return None, ()
    if not isinstance(switch, dict) or switch.keys() - {"query", *_CHAT_KINDS}:
        raise bad_request("can't parse inline keyboard button: Invalid SwitchInlineQueryChosenChat")
    if not (kinds := tuple(kind for field, kind in _CHAT_KINDS.items() if switch.get(field))):
        raise bad_request("at least one chat type must be allowed")
    return switch.get("query", ""), kinds


def _malformed(button: object) -> str | None:
    if not isinstance(button, dict):
        return "InlineKeyboardButton must be an Object"
    if unknown := button.keys() - _FIELDS:
        return f'Unknown field "{min(unknown)}"'
    if not isinstance(button.get("text"), str) or not button["text"].strip():
        return 'Can\'t find field "text"'
    if button.get("style") not in (None, "danger", "success", "primary"):
        return "Invalid button style specified"
    actions = len(button.keys() & _ACTIONS)
    if actions == 0:
        return "Text buttons are unallowed in the inline keyboard"
    return "A button must have exactly one action" if actions > 1 else None
