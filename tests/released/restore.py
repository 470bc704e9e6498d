"""Puts back what a release left behind: its rows in an empty database, and its chats in an empty sandbox.

A folder is named for its schema revision, and is never edited: only the release itself could have written it.
"""

import contextlib
import copy
import itertools
import json
from dataclasses import replace
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, NullPool, make_url, select, text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.tools.sandbox import File, Message
from bot.tools.sandbox.api.body_parser import BodyParser
from tests.support.player import Player


class Release:
    def __init__(self, world, revision):
        self.world, self.revision = world, revision
        self.people, self.groups, self.topics = {}, {}, {}
        self.sent = {}
        """Each message that the release had sent, and a copy that later edits leave as it was."""

    async def restore(self):
        """Also sets the clock to a second after the release was stopped. The bot is not started."""
        async with self._connection() as connection:
            await connection.run_sync(self._load_rows)
        chats = self._read("chats")
        self.world.clock.set_date(chats["now"] + 1)
        self._load_chats(chats)
        self._load_messages(chats)
        return self

    async def start(self, **settings):
        await self.world.start(**settings)
        await self.world.settle()

    async def rows(self):
        """All that the database holds now, by table."""

        def read(connection):
            return {
                name: connection.execute(select(table).order_by(*table.primary_key)).mappings().all()
                for name, table in _tables(connection).items()
            }

        async with self._connection() as connection:
            return await connection.run_sync(read)

    def __getitem__(self, names):
        """A person by name, or a list of them for several names."""
        people = [self.people[name] for name in names.split()]
        return people if len(people) > 1 else people[0]

    def message(self, chat, label):
        """The newest message that the release had sent to a chat with this button, as it was sent."""
        found = [old for old in self.sent.values() if old.chat is chat and label in (b.label for b in old.buttons)]
        return found[-1]

    async def press(self, name, label, chat=None):
        """Press a button as the release sent it, by default in the private chat, and return the toast."""
        player = self[name]
        return await player.press(self.message(chat or player.user.chat, label), label)

    def new_messages(self, chat=None):
        chats = [chat] if chat else self.world.sandbox.chats.values()
        return [message for chat in chats for message in chat.messages if message.from_bot and message not in self.sent]

    def _read(self, name):
        return json.loads((Path(__file__).parent / self.revision / f"{name}.json").read_text("utf-8"))

    @contextlib.asynccontextmanager
    async def _connection(self):
        location = self.world.database
        url = f"sqlite+aiosqlite:///{location}"
        if "://" in location:
            url = make_url(location).set(drivername="postgresql+asyncpg")
        async with create_async_engine(url, poolclass=NullPool).begin() as connection:
            yield connection

    def _load_rows(self, connection):
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "bot.storage.database:migrations")
        command.upgrade(config, self.revision)
        tables = _tables(connection)
        for name, rows in self._read("rows").items():
            connection.execute(tables[name].delete())  # The migration adds rows of its own.
            if rows:
                connection.execute(tables[name].insert(), rows)
        if connection.dialect.name == "postgresql":
            name = "notes" if "notes" in tables else "replies"
            connection.execute(text(f"SELECT setval(pg_get_serial_sequence('{name}', 'id'), max(id)) FROM {name}"))

    def _load_chats(self, chats):
        """The sandbox gives out ids in order, so the same order gives the same ids."""
        world, sandbox = self.world, self.world.sandbox
        for person in chats["people"]:
            user = sandbox.add_user(person["name"])
            assert user.id == person["id"]
            user.known, user.started, user.blocked = person["known"], person["started"], person["blocked"]
            self.people[user.name] = Player(user, world.random, world.settle)
        for stored in chats["groups"]:
            members, owner = [self[name].user for name in stored["members"]], self[stored["owner"]].user
            kind = "basic" if stored.get("upgraded") else stored["kind"]
            # The bot is let in last, so that it hears none of this.
            group = sandbox.add_group(stored["title"], members, [owner], kind, with_bot=False)
            self.topics |= {name: group.add_topic(name) for name in stored["topics"]}
            group.bot_status = "member"
            if stored.get("upgraded"):
                group.upgrade(announce="neither")
            assert group.id == stored["id"]
            self.groups[group.title] = group
        sandbox.serials = itertools.count(chats["next_serial"])

    def _load_messages(self, chats):
        sandbox = self.world.sandbox
        contents = BodyParser(sandbox)
        for stored in chats["messages"]:
            markup = {"inline_keyboard": stored.get("keyboard", [])}
            content = contents.text({"text": stored["html"], "parse_mode": "HTML", "reply_markup": markup})
            if stored.get("photo"):
                content = replace(content, photo=File("table.jpg", b"not kept"), photo_size=(1, 1))
            message = Message(sandbox.chats[stored["chat"]], stored["id"], sandbox.me, stored["date"], content, True)
            if "topic" in stored:
                message.chat.place(message, stored["topic"])
            if "only_for" in stored:  # Telegram's ephemeral message, which is no part of the group's history.
                receiver = sandbox.chats[stored["only_for"]].user.to_json()
                message.extra |= {"message_id": 0, "ephemeral_message_id": message.id, "receiver_user": receiver}
            else:
                sandbox.post(message)
            self.sent[message] = copy.copy(message)
        for chat, last_id in chats["last_message_ids"]:
            sandbox.chats[chat].last_id = last_id
        # It was handled under the id that a sandbox gives its first update.
        if repeated := chats.get("repeated_update"):
            sandbox.updates.push("message", repeated, repeated["chat"]["id"])


def _tables(connection):
    metadata = MetaData()
    metadata.reflect(connection)
    return metadata.tables
