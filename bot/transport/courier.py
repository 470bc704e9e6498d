"""One message sent, edited or deleted: exactly one Bot API call each."""

import asyncio
import logging
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from telegram import InputFile, InputMediaPhoto

from bot.screens.content import Button, Content, Keyboard, Note
from bot.screens.scene import Scene
from bot.transport.api import Api

log = logging.getLogger(__name__)

_NO_PREVIEW = {"is_disabled": True}


@dataclass(frozen=True)
class Posted:
    """A message of ours in a chat."""

    id: int
    photo: bool = False
    receiver: int | None = None
    """Set for an ephemeral message, whose `id` is its ephemeral one."""


class Courier:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._painter = ThreadPoolExecutor(1, "painter", initializer=_give_way)

    async def paint(self, scene: Scene) -> bytes | None:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._painter, _draw, scene)
        except Exception:
            log.exception("A picture could not be drawn, so its message goes on as text.")
            return None

    def close(self) -> None:
        self._painter.shutdown(wait=False, cancel_futures=True)

    async def send(self, chat: int, thread: int, content: Content, picture: bytes | None) -> Posted:
        where: dict[str, Any] = {"chat_id": chat, "message_thread_id": thread or None}
        if picture:
            sent = await self._api.call(
                "sendPhoto", **where, photo=InputFile(picture, "table.jpg"), **_caption(content)
            )
        else:
            sent = await self._api.call("sendMessage", **where, **_text(content))
        return Posted(sent["message_id"], photo=bool(picture))

    async def send_placeholder(self, chat: int, thread: int, user: int, query: str, html: str) -> Posted:
        """A server that lacks ephemeral messages posts this for all to see, so it must never hold cards."""
        sent = await self._api.call(
            "sendMessage",
            chat_id=chat,
            message_thread_id=thread or None,
            disable_notification=True,
            ephemeral_message_parameters={"receiver_user_id": user, "callback_query_id": query},
            **_text(Content(html)),
        )
        receiver = sent.get("receiver_user", {}).get("id")
        if not sent.get("message_id") and "ephemeral_message_id" in sent and receiver == user:
            return Posted(sent["ephemeral_message_id"], receiver=user)
        return Posted(sent.get("message_id", 0))

    async def edit(self, chat: int, posted: Posted, content: Content, picture: bytes | None) -> None:
        """Without a new `picture`, a photo keeps the one it has."""
        where = _address(chat, posted)
        if posted.receiver:
            await self._api.call("editEphemeralMessageText", **where, **_text(content))
        elif picture:
            media = InputMediaPhoto(picture, content.html, "HTML", filename="table.jpg")
            await self._api.call("editMessageMedia", **where, media=media, reply_markup=_markup(content.keyboard))
        elif posted.photo:
            await self._api.call("editMessageCaption", **where, **_caption(content))
        else:
            await self._api.call("editMessageText", **where, **_text(content))

    async def delete(self, chat: int, posted: Posted) -> None:
        await self._api.call("deleteEphemeralMessage" if posted.receiver else "deleteMessage", **_address(chat, posted))

    async def deliver(self, chat: int, note: Note) -> None:
        content = Content(note.html, note.keyboard)
        if note.replaces:
            await self.edit(chat, Posted(note.replaces), content, None)
        elif note.file:
            name, text = note.file
            await self._api.call("sendDocument", chat_id=chat, document=InputFile(text, name), **_caption(content))
        else:
            await self.send(chat, note.thread, content, None)


def _give_way() -> None:
    if sys.platform == "linux":  # Elsewhere this would slow the whole process, and not one thread.
        os.nice(10)


def _draw(scene: Scene) -> bytes:
    from bot.screens.picture import draw  # Pillow is loaded by the first picture, and off the event loop.

    return draw(scene)


def _address(chat: int, posted: Posted) -> dict[str, Any]:
    if posted.receiver:
        return {"chat_id": chat, "receiver_user_id": posted.receiver, "ephemeral_message_id": posted.id}
    return {"chat_id": chat, "message_id": posted.id}


def _text(content: Content) -> dict[str, Any]:
    markup = _markup(content.keyboard)
    return {
        "text": content.html,
        "parse_mode": "HTML",
        "link_preview_options": _NO_PREVIEW,
        "reply_markup": markup,
    }


def _caption(content: Content) -> dict[str, Any]:
    return {"caption": content.html, "parse_mode": "HTML", "reply_markup": _markup(content.keyboard)}


def _markup(keyboard: Keyboard) -> dict[str, Any]:
    return {"inline_keyboard": [[_button(button) for button in row] for row in keyboard]}


def _button(button: Button) -> dict[str, Any]:
    fields: dict[str, Any] = {"text": button.text}
    if button.data:
        fields["callback_data"] = button.data
    elif button.url:
        fields["url"] = button.url
    else:
        fields["copy_text"] = {"text": button.copy}
    if button.style:
        fields["style"] = button.style
    return fields
