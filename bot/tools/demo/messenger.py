"""A few friends, their group and the chat between the first two, as the page shows and works them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import asdict
from enum import StrEnum
from random import Random
from typing import Any, Self
from urllib.parse import parse_qs, urlsplit

from bot.i18n import LANGUAGES, words_in
from bot.tools.demo.autoplay import Autoplayer, asks_for_a_move, is_a_board
from bot.tools.sandbox import Button, Change, Chat, File, Message, Sandbox, TapAnswer, User

_SHARE = "https://t.me/share/url?"
_SUGGESTS_WITHIN = 3.0
_CROWD = ("Mia", "Boris", "Dasha", "Timur", "Lena", "Pavel", "Sofia", "Ilya", "Vera", "Max")


class Status(StrEnum):
    STARTING = "starting"
    RUNNING = "running"
    RESTARTING = "restarting"


class Messenger:
    """Leaving the `async with` stops the friends who play by themselves."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.status = Status.STARTING
        self._sandbox = sandbox
        friends = [sandbox.add_user(name) for name in ("Anna", "Oleg")]
        self.friends = {friend.id: friend for friend in friends}
        self.group = sandbox.add_group("Friday club", friends)
        self.pair = sandbox.add_friends_chat(friends[0], friends[1])
        self._on_page = list(friends)
        self._crowded = self._dealt = False
        self._autoplay: dict[int, asyncio.Task[None]] = {}
        self._tasks = asyncio.TaskGroup()
        self._changed = asyncio.Event()
        sandbox.listen(self._notice)

    async def __aenter__(self) -> Self:
        await self._tasks.__aenter__()
        return self

    async def __aexit__(self, *error: object) -> None:
        for task in self._autoplay.values():
            task.cancel()
        await self._tasks.__aexit__(None, None, None)  # Given the error, it would wrap it in a group.

    async def set_the_scene(self) -> None:
        """Leave the visitor one press away from a game."""
        # The bot sets its menus in the background, and only a change of message would bring them to the page.
        async with asyncio.timeout(60):
            while not self._sandbox.descriptions.keys() >= set(LANGUAGES):  # noqa: ASYNC110 (once, at the start)
                await asyncio.sleep(0.05)
        for friend in self._on_page[:2]:
            friend.start()
        self.group.owner.send(self.group, f"/new@{self._sandbox.username}")

    def show(self, status: Status) -> None:
        self.status = status
        self._announce()

    def add_friend(self, name: str, language: str) -> User:
        friend = self._sandbox.add_user(name, language=language)
        self.friends[friend.id] = friend
        self.group.add(friend)
        self.show_phone(friend)
        return friend

    def fill_group(self) -> None:
        """Add the friends who play by themselves, once."""
        if self._crowded:
            return
        self._crowded = True
        for name in _CROWD:
            friend = self._sandbox.add_user(name, username=name.lower())
            self.friends[friend.id] = friend
            self.group.statuses[friend.id] = "member"  # Ten "joined the group" lines would push the lobby away.
            self.set_autoplay(friend, on=True)

    def set_autoplay(self, friend: User, *, on: bool) -> None:
        if on and friend.id not in self._autoplay:
            if not friend.started:
                friend.start()
            self._autoplay[friend.id] = self._tasks.create_task(
                Autoplayer(friend, self.group, Random()).run(self._press_button)
            )
        elif not on and friend.id in self._autoplay:
            self._autoplay.pop(friend.id).cancel()
        self._announce()

    def show_phone(self, friend: User) -> None:
        if friend not in self._on_page:
            self._on_page.append(friend)
        self._announce()

    def chat(self, id_: int) -> Chat:
        return self._sandbox.chats[id_]

    async def press(self, friend: User, message: Message, data: str) -> TapAnswer:
        try:
            return await friend.press_data(message, data).answered(self._sandbox.answer_window)
        except TimeoutError:
            return TapAnswer("The bot did not answer.")

    async def suggestions(self, friend: User, chat: Chat, text: str) -> dict[str, Any]:
        """For what follows the bot's name. There are none if the bot has gone on to a later query."""
        query = friend.type_inline(chat, text)
        with suppress(TimeoutError):
            results = (await query.answered(_SUGGESTS_WITHIN)).results
            return {"query": query.id, "results": [{"title": r.title, "description": r.description} for r in results]}
        return {}

    def send_suggestion(self, friend: User, query_id: str, index: int) -> None:
        query = self._sandbox.inline_queries[query_id]
        friend.send_inline(query.chat, dict(enumerate(query.answer.results if query.answer else ()))[index])

    def open_link(self, friend: User, url: str) -> Chat:
        """Returns the chat that it leads to. Where Telegram would ask for one, there is only the group."""
        if url.startswith(_SHARE):
            return friend.send(self.group, parse_qs(urlsplit(url).query)["url"][0]).chat
        return friend.open_link(url, self.group).chat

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
                "pair": {"id": self.pair.id, "messages": _messages(self.pair)},
                "friends": [self._friend(friend) for friend in self._on_page],
                "crowded": self._crowded,
                "dealt": self._dealt,
                "others": [{"id": f.id, "name": f.name} for f in self.friends.values() if f not in self._on_page],
            }
            await changed.wait()

    async def _press_button(self, friend: User, message: Message, button: Button) -> None:
        if button.data and (url := (await self.press(friend, message, button.data)).url):
            self.open_link(friend, url)

    def _notice(self, change: Change, message: Message) -> None:
        self._dealt = self._dealt or is_a_board(message)
        if message.chat in (self.group, self.pair) or any(message.chat is friend.chat for friend in self._on_page):
            self._announce()

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _friend(self, friend: User) -> dict[str, Any]:
        sandbox, language = self._sandbox, friend.language or ""
        return {
            "id": friend.id,
            "name": friend.name,
            "started": friend.started,
            "autoplay": friend.id in self._autoplay,
            "asked": any(map(asks_for_a_move, friend.chat.messages)),
            "description": sandbox.descriptions.get(language, ""),
            "group_menu": sandbox.commands.get(("all_group_chats", language), []),
            "private_menu": sandbox.commands.get(("all_private_chats", language), []),
            "messages": _messages(friend.chat),
        }


def _messages(chat: Chat) -> list[dict[str, Any]]:
    return [_message(message) for message in chat.messages]


def _message(message: Message) -> dict[str, Any]:
    """Text and entities rather than HTML, so that the page never parses markup."""
    content, parent = message.content, message.reply_to
    return {
        "id": message.id,
        "sender": message.sender["id"],
        "name": message.sender["first_name"],
        "via": message.extra.get("via_bot", {}).get("username"),
        "joined": "new_chat_members" in message.extra,
        "reply_to": parent and {"name": parent.sender["first_name"], "text": parent.text},
        "text": content.text,
        "entities": content.entities,
        "keyboard": [[asdict(button) for button in row] for row in content.keyboard],
        "photo": content.photo and {"id": content.photo.id, "size": content.photo_size},
        "document": content.document and {"id": content.document.id, "name": content.document.name},
    }
