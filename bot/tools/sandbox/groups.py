"""Groups: who is in them, what the bot may do and hear there, and what can happen to them."""

from __future__ import annotations

import copy
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from bot.tools.sandbox.errors import Json, bad_request, forbidden
from bot.tools.sandbox.members import Status, chat_member
from bot.tools.sandbox.messages import Chat, Message, MessageBody
from bot.tools.sandbox.state import TelegramState

if TYPE_CHECKING:
    from bot.tools.sandbox.people import User

Kind = Literal["basic", "supergroup", "forum", "direct"]
_FLAGS = {"forum": {"is_forum": True}, "direct": {"is_direct_messages": True}}

COMMAND = re.compile(r"(?<!\S)/[A-Za-z0-9_]{1,64}(?:@([A-Za-z0-9_]+))?")


class Group(Chat):
    def __init__(
        self, telegram: TelegramState, title: str, members: Sequence[User], admins: Sequence[User], kind: Kind
    ) -> None:
        super().__init__(_new_id(telegram, kind))
        self.title = title
        self.kind = kind
        self.owner = (admins or members)[0]
        self.bot_status: Status = "member"
        self.privacy_mode = True
        self.photos_allowed = True
        self.members_hidden = False
        self.anonymous_admins: list[User] = []
        self.former: Group | None = None
        self._telegram = telegram
        self.statuses: dict[int, Status] = {user.id: "member" for user in members}
        self.statuses.update({user.id: "administrator" for user in admins})
        self.statuses[self.owner.id] = "creator"
        self._topics: dict[int, Message] = {}
        self._direct_topics: dict[int, Json] = {}
        self._closed_topics: set[int | None] = set()
        self._migrated_to: int | None = None
        self._other_bot_posted_at = 0
        telegram.chats[self.id] = self

    def to_json(self) -> Json:
        chat = {"id": self.id, "type": "group" if self.kind == "basic" else "supergroup", "title": self.title}
        return {**chat, **_FLAGS.get(self.kind, {})}

    def status(self, user_id: int) -> Status:
        return self.bot_status if user_id == self._telegram.me["id"] else self.statuses.get(user_id, "left")

    def has(self, user_id: int) -> bool:
        return self.status(user_id) not in ("left", "kicked")

    # What the bot may do and hear.

    def check_access(self, *, editing: bool = False) -> None:
        if self._migrated_to and not editing:
            raise bad_request("group chat was upgraded to a supergroup chat", migrate_to_chat_id=self._migrated_to)
        if self.bot_status == "kicked":
            raise forbidden(f"bot was kicked from the {self.to_json()['type']} chat")
        if self.bot_status == "left":
            raise forbidden(f"bot is not a member of the {self.to_json()['type']} chat")

    def check_rights(self, content: MessageBody) -> None:
        if content.photo and (self.bot_status == "restricted" or not self.photos_allowed):
            raise bad_request("not enough rights to send photos to the chat")
        if self.bot_status == "restricted":
            what = "documents" if content.document else "text messages"
            raise bad_request(f"not enough rights to send {what} to the chat")

    def check_topic(self, topic: int | None) -> None:
        if self.kind == "direct" and topic not in self._direct_topics:
            raise bad_request("channel direct messages topic must be specified")
        if self.kind == "forum" and topic and topic not in self._topics:
            raise bad_request("message thread not found")
        if topic in self._closed_topics and self.bot_status != "administrator":
            raise bad_request("TOPIC_CLOSED")

    def place(self, message: Message, topic: int | None) -> None:
        """Put a new message into its topic or reply thread."""
        parent = message.reply_to
        if self.kind == "forum":
            message.topic = topic or (parent.topic if parent else None)
            if message.topic and not parent:
                # Telegram shows a plain message in a topic as a reply to the topic's creation.
                message.reply_to = self._topics[message.topic]
        if self.kind == "direct":
            new = {"topic_id": (topic := topic or message.sender["id"]), "user": message.sender}
            message.extra["direct_messages_topic"] = self._direct_topics.setdefault(topic, new)
        elif self.kind != "basic" and parent and not message.topic:
            message.reply_thread = parent.reply_thread or parent.id

    def bot_hears(self, message: Message) -> bool:
        if not self.has(self._telegram.me["id"]):
            return False
        if not self.privacy_mode or self.bot_status == "administrator":
            return True
        if message.reply_to and message.reply_to.from_bot:
            return True
        if not (command := COMMAND.match(message.text)):
            return False
        if command[1]:
            return command[1].lower() == self._telegram.username.lower()
        return not self._other_bot_posted_at or any(
            other.from_bot and other.id > self._other_bot_posted_at for other in self.by_id.values()
        )

    # What happens to people.

    def add(self, user: User) -> None:
        if not self.has(user.id):
            self._service(user, new_chat_members=[user.to_json()])
        self.statuses[user.id] = "member"

    def remove(self, user: User) -> None:
        self.statuses[user.id] = "left"
        self._service(user, left_chat_member=user.to_json())

    def ban(self, user: User) -> None:
        self.statuses[user.id] = "kicked"
        self._service(self.owner, left_chat_member=user.to_json())

    # What happens to the bot.

    def add_bot(self, by: User | None = None) -> None:
        self._set_bot_status("member", by)
        self._service(by or self.owner, new_chat_members=[self._telegram.me])

    def remove_bot(self) -> None:
        self._service(self.owner, left_chat_member=self._telegram.me)
        self._set_bot_status("kicked")

    def promote_bot(self) -> None:
        self._set_bot_status("administrator")

    def mute_bot(self) -> None:
        self._set_bot_status("restricted")

    def unmute_bot(self) -> None:
        self._set_bot_status("member")

    def other_bot_posts(self) -> None:
        """Until our bot posts again, privacy mode keeps commands without its name from it."""
        sender = {"id": 7_000_000_002, "is_bot": True, "first_name": "Other", "username": "other_bot"}
        message = self._telegram.draft(self, sender, MessageBody.plain("Beep"))
        self._other_bot_posted_at = message.id
        self._telegram.post(message)

    # What happens to the group.

    def rename(self, title: str) -> None:
        self.title = title
        self._service(self.owner, new_chat_title=title)

    def upgrade(self, announce: Literal["both", "old", "new", "neither", "join first"] = "both") -> None:
        """Become a supergroup with a new id. The messages so far stay behind in `former`."""
        if self.kind != "basic":
            raise ValueError("only a basic group can be upgraded")
        self.former = former = copy.copy(self)
        for message in former.messages:
            message.chat = former
        self.kind = "supergroup"
        self.id = former._migrated_to = _new_id(self._telegram, self.kind)
        self.by_id, self.last_id, self._other_bot_posted_at = {}, 0, 0
        self._telegram.chats.update({former.id: former, self.id: self})
        if announce == "join first":
            self.bot_status = "left"
            self._set_bot_status("member", self.owner)
            announce = "both"
        if announce in ("both", "old"):
            former._service(self.owner, migrate_to_chat_id=self.id)
        if announce in ("both", "new"):
            self._service(self.owner, migrate_from_chat_id=former.id)

    def add_topic(self, name: str) -> int:
        if self.kind != "forum":
            raise ValueError("only a forum has topics")
        self.last_id = max(self.last_id, 1)  # Id 1 stands for General, which cannot be addressed by it.
        topic = self.last_id + 1
        created = {"name": name, "icon_color": 0x6FB9F0}
        self._topics[topic] = self._service(self.owner, topic, forum_topic_created=created)
        return topic

    def close_topic(self, topic: int | None) -> None:
        self._closed_topics.add(topic)
        self._service(self.owner, topic, forum_topic_closed={})

    def reopen_topic(self, topic: int | None) -> None:
        self._closed_topics.remove(topic)
        self._service(self.owner, topic, forum_topic_reopened={})

    def delete_topic(self, topic: int) -> None:
        """The bot is told nothing."""
        del self._topics[topic]
        for message in self.messages:
            if message.topic == topic:
                self._telegram.remove(message)

    def _set_bot_status(self, status: Status, by: User | None = None) -> None:
        old, new = (chat_member(self._telegram.me, each) for each in (self.bot_status, status))
        self.bot_status = status
        self._telegram.announce_membership(self, (by or self.owner).to_json(), old, new)

    def _service(self, by: User, topic: int | None = None, **fields: object) -> Message:
        message = self._telegram.draft(self, by.to_json(), MessageBody())
        message.topic, message.extra = topic, fields
        if self.has(self._telegram.me["id"]):
            self._telegram.updates.push("message", message.to_json(), self.id)
        return message


def _new_id(telegram: TelegramState, kind: Kind) -> int:
    return -next(telegram.serials) - (4_000_000_000 if kind == "basic" else 1_002_000_000_000)
