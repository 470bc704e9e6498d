"""Chats and the messages in them, as people see them and as the Bot API writes them."""

from __future__ import annotations

import hashlib
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from html import escape

from bot.tools.sandbox.errors import Json
from bot.tools.sandbox.keyboards import Button, Keyboard


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = field(repr=False)

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(self.data).hexdigest()[:32]

    def to_json(self) -> Json:
        return {"file_id": self.id, "file_unique_id": self.id, "file_size": len(self.data)}


@dataclass(frozen=True, slots=True)
class MessageBody:
    """What an edit replaces. Two are equal when Telegram would say "not modified"."""

    text: str = ""
    html: str = field(default="", compare=False)
    entities: tuple[Json, ...] = ()
    keyboard: Keyboard = ()
    photo: File | None = None
    photo_size: tuple[int, int] = (0, 0)
    document: File | None = None

    @classmethod
    def plain(cls, text: str, entities: tuple[Json, ...] = ()) -> MessageBody:
        return cls(text, escape(text, quote=False), entities)

    @property
    def has_media(self) -> bool:
        return self.photo is not None or self.document is not None

    def to_json(self) -> Json:
        body: Json = {}
        if self.text:
            body["caption" if self.has_media else "text"] = self.text
        if self.entities:
            body["caption_entities" if self.has_media else "entities"] = self.entities
        if self.photo:
            width, height = self.photo_size
            body["photo"] = [{**self.photo.to_json(), "width": width, "height": height}]
        if self.document:
            body["document"] = {**self.document.to_json(), "file_name": self.document.name}
        if self.keyboard:
            body["reply_markup"] = {"inline_keyboard": [[b.to_json() for b in row] for row in self.keyboard]}
        return body


class Chat(ABC):
    def __init__(self, chat_id: int) -> None:
        self.id = chat_id
        self.last_id = 0
        self.by_id: dict[int, Message] = {}

    @property
    def messages(self) -> list[Message]:
        """Oldest first."""
        return list(self.by_id.values())

    @abstractmethod
    def to_json(self) -> Json: ...

    @abstractmethod
    def check_access(self, *, editing: bool = False) -> None:
        """Raise what Telegram answers when the bot cannot reach this chat."""


@dataclass(eq=False, slots=True)
class Message:
    """A live message: an edit changes it in place. `copy.copy` keeps a moment of it."""

    chat: Chat = field(repr=False)
    id: int
    sender: Json = field(repr=False)
    date: int
    content: MessageBody
    from_bot: bool = False
    topic: int | None = None
    reply_thread: int | None = None
    reply_to: Message | None = field(default=None, repr=False)
    silent: bool = False
    extra: Json = field(default_factory=dict)
    edit_date: int | None = None
    deleted: bool = False
    inline_id: str | None = None
    """Of one that a person sent by way of the bot, which can edit it by this alone."""

    @property
    def text(self) -> str:
        """The text or the caption, without formatting."""
        return self.content.text

    @property
    def html(self) -> str:
        return self.content.html

    @property
    def keyboard(self) -> Keyboard:
        return self.content.keyboard

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.keyboard for button in row]

    @property
    def photo(self) -> bytes | None:
        return self.content.photo.data if self.content.photo else None

    @property
    def document(self) -> File | None:
        return self.content.document

    @property
    def mentions(self) -> list[int]:
        return [entity["user"]["id"] for entity in self.content.entities if "user" in entity]

    def button(self, label: str) -> Button:
        """The button with this label, or else the only one whose label contains it."""
        buttons = self.buttons
        found = [b for b in buttons if b.label == label] or [b for b in buttons if label in b.label]
        if len(found) != 1:
            raise LookupError(f"{len(found)} buttons match {label!r} among {[b.label for b in buttons]}")
        return found[0]

    def to_json(self, *, nested: bool = False) -> Json:
        body: Json = {"message_id": self.id, "from": self.sender, "chat": self.chat.to_json()}
        body.update(self.content.to_json(), date=self.date, **self.extra)
        if self.edit_date is not None:
            body["edit_date"] = self.edit_date
        if self.topic:
            body.update(message_thread_id=self.topic, is_topic_message=True)
        elif self.reply_thread:
            body["message_thread_id"] = self.reply_thread
        if self.reply_to and not nested:
            body["reply_to_message"] = self.reply_to.to_json(nested=True)
        return body
