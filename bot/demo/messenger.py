"""A few friends and their group, as the page shows and works them. It knows nothing of the game."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import asdict
from enum import StrEnum
from typing import Any
from urllib.parse import parse_qs, urlsplit

from bot.i18n import LANGUAGES, words_in
from bot.sandbox import Answer, Chat, File, Message, Sandbox, User

_SHARE = "https://t.me/share/url?"


class Status(StrEnum):
    STARTING = "starting"
    RUNNING = "running"
    RESTARTING = "restarting"


class Messenger:
    def __init__(self, sandbox: Sandbox) -> None:
        self.status = Status.STARTING
        self._sandbox = sandbox
        friends = [sandbox.add_user(name) for name in ("Anna", "Oleg")]
        self.friends = {friend.id: friend for friend in friends}
        self.group = sandbox.add_group("Friday club", friends)
        self._changed = asyncio.Event()
        sandbox.listen(lambda *_: self._announce())

    async def set_the_scene(self) -> None:
        """Leave the visitor one press away from a game."""
        # The bot sets its menus in the background, and only a change of message would bring them to the page.
        async with asyncio.timeout(60):
            while not self._sandbox.descriptions.keys() >= set(LANGUAGES):  # noqa: ASYNC110 (once, at the start)
                await asyncio.sleep(0.05)
        for friend in self.friends.values():
            friend.start()
        self.group.owner.send(self.group, f"/new@{self._sandbox.username}")

    def show(self, status: Status) -> None:
        self.status = status
        self._announce()

    def add_friend(self, name: str, language: str) -> User:
        friend = self._sandbox.add_user(name, language=language)
        self.friends[friend.id] = friend
        self.group.add(friend)
        self._announce()
        return friend

    def chat(self, id_: int) -> Chat:
        return self._sandbox.chats[id_]

    async def press(self, friend: User, message: Message, data: str) -> Answer:
        try:
            answer = await friend.press_data(message, data).answered(self._sandbox.answer_window)
        except TimeoutError:
            return Answer("The bot did not answer.")
        if answer.url:
            self.open_link(friend, answer.url)
        return answer

    def open_link(self, friend: User, url: str) -> None:
        """Where Telegram would ask for a chat to share with or add the bot to, there is only the group."""
        if url.startswith(_SHARE):
            friend.send(self.group, parse_qs(urlsplit(url).query)["url"][0])
        else:
            friend.open_link(url, self.group)

    def file(self, id_: str) -> File | None:
        contents = (message.content for chat in self._sandbox.chats.values() for message in chat.messages)
        files = (content.photo or content.document for content in contents)
        return next((file for file in files if file and file.id == id_), None)

    async def states(self) -> AsyncIterator[dict[str, Any]]:
        """All that the page shows, now and after each change. A slow reader skips to the newest."""
        while True:
            changed = self._changed
            yield {
                "status": self.status,
                "username": self._sandbox.username,
                "languages": {code: words_in(code).plain("language-name") for code in LANGUAGES},
                "group": {"id": self.group.id, "title": self.group.title, "messages": _messages(self.group)},
                "friends": [self._friend(friend) for friend in self.friends.values()],
            }
            await changed.wait()

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _friend(self, friend: User) -> dict[str, Any]:
        sandbox, language = self._sandbox, friend.language or ""
        return {
            "id": friend.id,
            "name": friend.name,
            "started": friend.started,
            "description": sandbox.descriptions.get(language, ""),
            "group_menu": sandbox.commands.get(("all_group_chats", language), []),
            "private_menu": sandbox.commands.get(("all_private_chats", language), []),
            "messages": _messages(friend.chat),
        }


def _messages(chat: Chat) -> list[dict[str, Any]]:
    return [_message(message) for message in chat.messages]


def _message(message: Message) -> dict[str, Any]:
    """Text and entities rather than HTML, so that the page never parses markup."""
    content = message.content
    return {
        "id": message.id,
        "sender": message.sender["id"],
        "name": message.sender["first_name"],
        "only_for": message.only_for,
        "text": content.text,
        "entities": content.entities,
        "keyboard": [[asdict(button) for button in row] for row in content.keyboard],
        "photo": content.photo and {"id": content.photo.id, "size": content.photo_size},
        "document": content.document and {"id": content.document.id, "name": content.document.name},
    }
