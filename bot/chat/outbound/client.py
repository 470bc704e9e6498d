"""Makes a planned call: one request to the Bot API each, and one more for a button that Telegram refuses."""

import asyncio
import logging
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Literal, NotRequired, TypedDict

from telegram import InputMediaPhoto, LinkPreviewOptions

from bot.chat.api import Api, ApiError, Failure
from bot.chat.outbound.planner import Call, Delete, Edit, Post
from bot.chat.outbound.state import Posted
from bot.chat.picture.spec import PictureSpec
from bot.chat.screens.content import Button, Keyboard
from bot.model.offers import Emphasis

log = logging.getLogger(__name__)

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_OPTIONAL = ("web_app", "copy", "url")
"""Kinds of button that no move needs, the likeliest to be refused first."""


# The library's classes spend more on a keyboard, and on the message that an edit returns, than all the rest of the call
# costs. So those go as typed payloads.
class _Button(TypedDict):
    text: str
    callback_data: NotRequired[str]
    url: NotRequired[str]
    copy_text: NotRequired[dict[Literal["text"], str]]
    web_app: NotRequired[dict[Literal["url"], str]]
    style: NotRequired[Emphasis]


class _Payload(TypedDict, total=False):
    chat_id: int
    message_id: int
    text: str
    parse_mode: Literal["HTML"]
    link_preview_options: dict[Literal["is_disabled"], bool]
    media: InputMediaPhoto
    reply_markup: dict[Literal["inline_keyboard"], list[list[_Button]]]


class MessageClient:
    def __init__(self, api: Api) -> None:
        self._api, self._bot = api, api.bot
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

    async def make(self, chat: int, call: Call, photo: bytes | None) -> Posted | None:
        """Returns the message if one was posted. Raises `ApiError`."""
        if "web_app" in self._refused:  # Its address is the same on every hand, so each would cost two requests.
            call = _without(call, "web_app")
        dropped = None
        while True:
            try:
                posted = await self._make(chat, call, photo)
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
        return posted

    async def _make(self, chat: int, call: Call, photo: bytes | None) -> Posted | None:
        match call:
            case Post():
                return await self._api.call(self._post(chat, call, photo))
            case Edit():
                await self._api.call(self._edit(chat, call, photo))
            case Delete(message):
                await self._api.call(self._bot.delete_message(chat, message.id))
        return None

    async def _post(self, chat: int, post: Post, photo: bytes | None) -> Posted:
        html, markup, topic = post.content.html, dict(_markup(post.content.keyboard)), post.topic or None
        if photo:
            sent = await self._bot.send_photo(
                chat, photo, html, parse_mode="HTML", message_thread_id=topic, filename="table.jpg", api_kwargs=markup
            )
        elif post.file:
            name, text = post.file
            sent = await self._bot.send_document(chat, text.encode(), html, parse_mode="HTML", filename=name)
        else:
            sent = await self._bot.send_message(
                chat, html, "HTML", message_thread_id=topic, link_preview_options=_NO_PREVIEW, api_kwargs=markup
            )
        return Posted(sent.message_id, photo=bool(photo))

    async def _edit(self, chat: int, edit: Edit, photo: bytes | None) -> None:
        html, markup = edit.content.html, _markup(edit.content.keyboard)
        payload = _Payload(chat_id=chat, message_id=edit.message.id) | markup
        if photo:
            payload["media"] = InputMediaPhoto(photo, html, "HTML", filename="table.jpg")
            await self._bot.do_api_request("editMessageMedia", dict(payload))
        elif edit.message.photo:
            await self._bot.edit_message_caption(
                chat, edit.message.id, None, html, None, "HTML", api_kwargs=dict(markup)
            )
        else:
            payload |= {"text": html, "parse_mode": "HTML", "link_preview_options": {"is_disabled": True}}
            await self._bot.do_api_request("editMessageText", dict(payload))


def _without(call: Call, kind: str) -> Call:
    if not isinstance(call, Post | Edit):
        return call
    rows = (tuple(button for button in row if not getattr(button, kind)) for row in call.content.keyboard)
    return replace(call, content=replace(call.content, keyboard=tuple(filter(None, rows))))


def _markup(keyboard: Keyboard) -> _Payload:
    return {"reply_markup": {"inline_keyboard": [list(map(_button, row)) for row in keyboard]}}


def _button(button: Button) -> _Button:
    fields = _Button(text=button.text)
    if button.data:
        fields["callback_data"] = button.data
    elif button.url:
        fields["url"] = button.url
    elif button.copy:
        fields["copy_text"] = {"text": button.copy}
    elif button.web_app:
        fields["web_app"] = {"url": button.web_app}
    if button.style:
        fields["style"] = button.style
    return fields


def _lower_priority() -> None:
    if sys.platform == "linux":  # Elsewhere this would slow the whole process, and not one thread.
        os.nice(10)


def _draw(picture: PictureSpec) -> bytes:
    from bot.chat.picture.drawing import draw  # Pillow is loaded by the first picture, and off the event loop.

    return draw(picture)
