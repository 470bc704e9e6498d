"""People and what they can do. An action that no Telegram client offers raises `ValueError`."""

from __future__ import annotations

import hmac
import json
import re
import secrets
from typing import Literal
from urllib.parse import quote, urlencode

from bot.tools.sandbox.errors import Json, bad_request, forbidden
from bot.tools.sandbox.groups import COMMAND, Group
from bot.tools.sandbox.inline import InlineQuery, InlineResult
from bot.tools.sandbox.keyboards import MAX_DATA_BYTES, Button
from bot.tools.sandbox.markup import utf16_length
from bot.tools.sandbox.members import Status, chat_member
from bot.tools.sandbox.messages import Chat, Message, MessageBody
from bot.tools.sandbox.state import TelegramState
from bot.tools.sandbox.taps import Tap

_ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
_CHANNEL_SENDER = {"id": 136817688, "is_bot": True, "first_name": "Channel", "username": "Channel_Bot"}
_CHANNEL = {"id": -1_001_000_000_001, "type": "channel", "title": "A channel"}
MAX_INLINE_QUERY = 256
_LINK = re.compile(r"(?:https://)?t\.me/(\w+)(?:\?(start|startgroup)(?:=([A-Za-z0-9_-]{1,64}))?)?")


class PrivateChat(Chat):
    def __init__(self, user: User) -> None:
        super().__init__(user.id)
        self.user = user

    def to_json(self) -> Json:
        chat = {"id": self.id, "type": "private", "first_name": self.user.name}
        return {**chat, "username": self.user.username} if self.user.username else chat

    def check_access(self, *, editing: bool = False) -> None:
        if self.user.deleted:
            raise forbidden("user is deactivated")
        if self.user.blocked:
            raise forbidden("bot was blocked by the user")
        if not self.user.known:
            raise bad_request("chat not found")
        if not self.user.started:
            raise forbidden("bot can't initiate conversation with a user")


class FriendsChat(Chat):
    """Two people's own chat, which no bot can be in."""

    def __init__(self, telegram: TelegramState, friends: tuple[User, User]) -> None:
        super().__init__(6_000_000_000 + next(telegram.serials))
        self.friends = friends
        telegram.chats[self.id] = self

    def has(self, user_id: int) -> bool:
        return any(friend.id == user_id for friend in self.friends)

    def to_json(self) -> Json:
        return {"id": self.id, "type": "private"}

    def check_access(self, *, editing: bool = False) -> None:
        raise bad_request("chat not found")


class User:
    def __init__(self, telegram: TelegramState, name: str, language: str | None, username: str | None) -> None:
        self.id = 5_000_000_000 + next(telegram.serials)
        self.name = name
        self.language = language
        self.username = username
        self.known = self.started = self.blocked = self.deleted = False
        self.chat = telegram.chats[self.id] = PrivateChat(self)
        self._telegram = telegram

    def __repr__(self) -> str:
        return f"User({self.name!r}, id={self.id})"

    def to_json(self) -> Json:
        user = {"id": self.id, "is_bot": False, "first_name": self.name}
        optional = {"username": self.username, "language_code": self.language}
        return user | {key: value for key, value in optional.items() if value}

    def sees(self, chat: Chat | None = None) -> list[Message]:
        """The messages on this person's screen, oldest first; by default in the private chat."""
        chat = chat or self.chat
        return chat.messages if self._is_in(chat) else []

    def send(
        self,
        chat: Chat,
        text: str,
        *,
        thread: int | None = None,
        reply_to: Message | None = None,
        disguise: Literal["admin", "channel"] | None = None,
    ) -> Message:
        if not self._is_in(chat) or (chat is self.chat and self.blocked):
            raise ValueError(f"{self} cannot write to chat {chat.id}")
        message = self._telegram.draft(chat, self.to_json(), _typed(text))
        message.reply_to = reply_to
        if isinstance(chat, Group):
            chat.place(message, thread)
            if disguise:
                message.sender = _ANONYMOUS_ADMIN if disguise == "admin" else _CHANNEL_SENDER
                message.extra["sender_chat"] = chat.to_json() if disguise == "admin" else _CHANNEL
        self.started |= chat is self.chat
        self._tell_bot("message", message)
        self._telegram.post(message)
        return message

    def type_inline(self, chat: Chat, text: str = "") -> InlineQuery:
        """Type the bot's name and then `text`, in any chat of theirs."""
        if not (self._is_in(chat) and self._telegram.botfather.get("supports_inline_queries")):
            raise ValueError(f"{self} cannot use the bot inline in chat {chat.id}")
        query = self._telegram.open_inline_query(self.id, chat, text[:MAX_INLINE_QUERY])
        if cached := self._telegram.inline_answers.find(query):
            query.resolve(cached)
            return query
        self.known = True
        kind = "sender" if chat is self.chat else chat.to_json()["type"]
        typed = {"id": query.id, "from": self.to_json(), "query": query.text, "offset": "", "chat_type": kind}
        self._telegram.updates.push("inline_query", typed, self.id)
        return query

    def send_inline(self, chat: Chat, result: InlineResult) -> Message:
        """Choose a result. The bot learns of it only in a chat where it hears the message."""
        if not self._is_in(chat):
            raise ValueError(f"{self} cannot write to chat {chat.id}")
        message = self._telegram.draft(chat, self.to_json(), result.content)
        message.extra["via_bot"], message.inline_id = self._telegram.me, secrets.token_urlsafe(20)
        self._telegram.inline_messages[message.inline_id] = message
        self._tell_bot("message", message)
        self._telegram.post(message)
        return message

    def send_sticker(self, emoji: str) -> Message:
        """In the private chat."""
        message = self._telegram.draft(self.chat, self.to_json(), MessageBody())
        picture = {"file_id": "sticker", "file_unique_id": "sticker", "width": 512, "height": 512, "emoji": emoji}
        message.extra["sticker"] = picture | {"type": "regular", "is_animated": False, "is_video": False}
        self.started = True
        self._tell_bot("message", message)
        self._telegram.post(message)
        return message

    def edit(self, message: Message, text: str) -> None:
        self._telegram.replace(message, _typed(text))
        self._tell_bot("edited_message", message)

    def delete(self, message: Message) -> None:
        """The bot is told nothing."""
        self._telegram.remove(message)

    def start(self) -> Message:
        return self.open_link(f"https://t.me/{self._telegram.username}")

    def open_link(self, url: str, group: Group | None = None) -> Message:
        """Follow a link to the bot and press Start. A `startgroup` link needs the group to pick."""
        link = _LINK.fullmatch(url)
        if not link or link[1].lower() != self._telegram.username.lower():
            raise ValueError(f"{url!r} is not a valid link to the bot")
        payload = f" {link[3]}" if link[3] else ""
        if link[2] != "startgroup":
            if self.blocked:
                self.unblock()
            return self.send(self.chat, f"/start{payload}")
        if group is None:
            raise ValueError("a startgroup link needs a group")
        if not group.has(self._telegram.me["id"]):
            group.add_bot(self)
        return self.send(group, f"/start@{self._telegram.username}{payload}")

    def press(self, message: Message, button: str | Button) -> Tap:
        """Press by label, or press a `Button` that may have left the message since."""
        if isinstance(button, str):
            button = message.button(button)
        if button.data is None:
            raise ValueError(f"{button} sends nothing to the bot")
        return self.press_data(message, button.data)

    def press_data(self, message: Message, data: str) -> Tap:
        if len(data.encode()) > MAX_DATA_BYTES:
            raise ValueError(f"a press carries at most {MAX_DATA_BYTES} bytes")
        chat = message.chat
        shown = {"message_id": message.id, "chat": chat.to_json(), "date": 0} if message.deleted else message.to_json()
        self.known = True
        tap = self._telegram.open_tap(self.id, chat.id, data)
        query = {"id": tap.id, "from": self.to_json(), "chat_instance": str(chat.id), "data": data}
        where = {"inline_message_id": message.inline_id} if message.inline_id else {"message": shown}
        self._telegram.updates.push("callback_query", query | where, chat.id)
        return tap

    def init_data(self, start_param: str | None = None) -> str:
        """What Telegram would give a Mini App that this person opened now, signed for the bot."""
        fields = {"user": json.dumps(self.to_json(), ensure_ascii=False), "auth_date": str(int(self._telegram.now()))}
        fields |= {"start_param": start_param} if start_param else {}
        key = hmac.digest(b"WebAppData", self._telegram.token.encode(), "sha256")
        lines = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
        return urlencode(fields | {"hash": hmac.digest(key, lines.encode(), "sha256").hex()}, quote_via=quote)

    def rename(self, name: str) -> None:
        self.name = name

    def block(self) -> None:
        self.blocked = True
        self._announce("member", "kicked")

    def unblock(self) -> None:
        self.blocked = False
        self._announce("kicked", "member")

    def delete_account(self) -> None:
        self.deleted = True

    def _is_in(self, chat: Chat) -> bool:
        return chat.has(self.id) if isinstance(chat, Group | FriendsChat) else chat is self.chat

    def _announce(self, old: Status, new: Status) -> None:
        me = self._telegram.me
        self._telegram.announce_membership(self.chat, self.to_json(), chat_member(me, old), chat_member(me, new))

    def _tell_bot(self, kind: str, message: Message) -> None:
        if message.chat.bot_hears(message) if isinstance(message.chat, Group) else message.chat is self.chat:
            self.known = self.known or message.sender["id"] == self.id
            self._telegram.updates.push(kind, message.to_json(), message.chat.id)


def _typed(text: str) -> MessageBody:
    commands = tuple(
        {"type": "bot_command", "offset": utf16_length(text[: found.start()]), "length": len(found[0])}
        for found in COMMAND.finditer(text)
    )
    return MessageBody.plain(text, commands)
