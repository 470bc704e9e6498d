"""Makes a planned call: one request to the Bot API each, and one more for a button that Telegram refuses."""

import asyncio
import logging
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Literal, TypedDict

from bot.chat.api import Api, Upload, result_of
from bot.chat.api_errors import ApiError, Failure
from bot.chat.keyboard_json import KeyboardJson, keyboard_json
from bot.chat.outbound.planner import ApiCall, Delete, Edit, Post
from bot.chat.outbound.state import Posted
from bot.chat.picture.spec import PictureSpec

log = logging.getLogger(__name__)

_OPTIONAL = ("web_app", "copy", "url")
"""Kinds of button that no move needs, the likeliest to be refused first."""


class _Words(TypedDict, total=False):
    text: str
    caption: str
    parse_mode: Literal["HTML"]
    link_preview_options: dict[Literal["is_disabled"], bool]


class _Photo(_Words):
    type: Literal["photo"]
    media: str


class _Payload(_Words, total=False):
    chat_id: int
    message_id: int
    inline_message_id: str
    message_thread_id: int
    disable_notification: bool
    media: _Photo
    reply_markup: KeyboardJson


class MessageClient:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._painter = ThreadPoolExecutor(1, "painter", initializer=_lower_priority)
        self._refused: set[str] = set()

    async def paint(self, picture: PictureSpec) -> bytes | None:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._painter, _draw, picture)
        except Exception:
            log.exception("A picture could not be drawn, so its message goes on as text.")
            return None

    def close(self) -> None:
        self._painter.shutdown(wait=False, cancel_futures=True)

    async def make(self, chat: int, call: ApiCall, photo: bytes | None) -> Posted | None:
        """Returns the message if one was posted. Raises `ApiError`."""
        if isinstance(call, Delete):
            await self._delete(_Payload(chat_id=chat, message_id=call.message.id))
            return None
        if "web_app" in self._refused:  # Its address is the same on every hand, so each would cost two requests.
            call = _without(call, "web_app")
        dropped = None
        while True:
            try:
                reply = await self._api.post(*_request(chat, call, photo))
                break
            except ApiError as error:
                about_a_button = error.failure is Failure.REJECTED and "button" in str(error).lower()
                kinds = [kind for kind in _OPTIONAL if about_a_button and _without(call, kind) != call]
                if not kinds:
                    raise
                call, dropped, reason = _without(call, kinds[0]), kinds[0], str(error)
        if dropped and dropped not in self._refused:
            self._refused.add(dropped)
            fix = " Check DURAK_PUBLIC_URL, and restart the bot." if dropped == "web_app" else ""
            log.warning("Telegram refused a %s button (%s), so messages go without it.%s", dropped, reason, fix)
        return Posted(result_of(reply)["message_id"], photo=bool(photo)) if isinstance(call, Post) else None

    async def _delete(self, message: _Payload) -> None:
        """After 48 hours Telegram lets a bot take away only its buttons."""
        try:
            await self._api.post("deleteMessage", message)
        except ApiError as error:
            if "can't be deleted" not in str(error):
                raise
            await self._api.post("editMessageReplyMarkup", message)


def _request(chat: int, call: Post | Edit, photo: bytes | None) -> tuple[str, _Payload, Upload | None]:
    payload = _Payload(chat_id=chat)
    if isinstance(call, Edit) and call.message.inline:
        payload = _Payload(inline_message_id=call.message.inline)
    elif isinstance(call, Edit):
        payload["message_id"] = call.message.id
    elif call.topic:
        payload["message_thread_id"] = call.topic
    if isinstance(call, Post) and call.silent:
        payload["disable_notification"] = True
    payload["reply_markup"] = keyboard_json(call.content.keyboard)
    caption = _Words(caption=call.content.html, parse_mode="HTML")
    text = _Words(text=call.content.html, parse_mode="HTML", link_preview_options={"is_disabled": True})
    picture = Upload("photo", "table.jpg", photo) if photo else None
    match call:
        case Post() if picture:
            return "sendPhoto", {**payload, **caption}, picture
        case Post(file=(name, content)):
            return "sendDocument", {**payload, **caption}, Upload("document", name, content.encode())
        case Post():
            return "sendMessage", {**payload, **text}, None
        case Edit() if picture:
            media: _Photo = {"type": "photo", "media": f"attach://{picture.field}", **caption}
            return "editMessageMedia", {**payload, "media": media}, picture
        case Edit(Posted(photo=True)):
            return "editMessageCaption", {**payload, **caption}, None
    return "editMessageText", {**payload, **text}, None


def _without(call: Post | Edit, kind: str) -> Post | Edit:
    rows = (tuple(button for button in row if not getattr(button, kind)) for row in call.content.keyboard)
    return replace(call, content=replace(call.content, keyboard=tuple(filter(None, rows))))


def _lower_priority() -> None:
    if sys.platform == "linux":  # Elsewhere this would slow the whole process, and not one thread.
        os.nice(10)


def _draw(picture: PictureSpec) -> bytes:
    from bot.chat.picture.drawing import draw  # Pillow is loaded by the first picture, and off the event loop.

    return draw(picture)
