"""The state that the bot's side and the people's side share. Every change to a message passes here."""

from collections import Counter, OrderedDict
from collections.abc import Callable
from itertools import count
from typing import Literal

from bot.tools.sandbox.errors import Json
from bot.tools.sandbox.faults import Faults
from bot.tools.sandbox.flood import Flood
from bot.tools.sandbox.inline import AnswerCache, InlineQuery
from bot.tools.sandbox.messages import Chat, Message, MessageBody
from bot.tools.sandbox.taps import Tap
from bot.tools.sandbox.updates import UpdateQueue
from bot.tools.sandbox.webhook import WebhookDelivery

Change = Literal["sent", "edited", "deleted"]
Listener = Callable[[Change, Message], object]

BOT_ID = 7_000_000_001
MAX_TAPS = 20_000


class TelegramState:
    def __init__(self, now: Callable[[], float], username: str, history: int) -> None:
        self.now = now
        self.username = username
        self.me: Json = {"id": BOT_ID, "is_bot": True, "first_name": "Durak", "username": username}
        self.botfather: Json = {"can_join_groups": True, "can_read_all_group_messages": False}
        """What `getMe` reports. Only `supports_inline_queries` changes anything else."""
        self.version = (10, 3)
        """Of the Bot API. From 10.5 it has `setMySettings`."""
        self.inline_placeholder = ""
        self.token = f"{BOT_ID}:sandbox-token-that-opens-nothing-real"
        self.token_revoked = False
        self.answer_window = 15.0
        self.commands: dict[tuple[str, str], list[Json]] = {}
        self.descriptions: dict[str, str] = {}
        self.short_descriptions: dict[str, str] = {}
        self.sent: Counter[int] = Counter()
        self.faults = Faults()
        self.flood = Flood(now)
        self.updates = UpdateQueue(now, self.faults)
        self.webhook = WebhookDelivery(now, self.updates, self.faults)
        self.chats: dict[int, Chat] = {}
        self.taps: OrderedDict[str, Tap] = OrderedDict()
        self.inline_queries: OrderedDict[str, InlineQuery] = OrderedDict()
        self.inline_answers = AnswerCache()
        self.inline_messages: dict[str, Message] = {}
        self.serials = count(1)
        self._history = history
        self._listeners: list[Listener] = []

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Call `listener` at each change of a message. Returns the function that stops this."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def draft(self, chat: Chat, sender: Json, content: MessageBody) -> Message:
        chat.last_id += 1
        return Message(chat, chat.last_id, sender, int(self.now()), content, from_bot=sender is self.me)

    def post(self, message: Message) -> None:
        kept = message.chat.by_id
        kept[message.id] = message
        if len(kept) > self._history:
            del kept[next(iter(kept))]
        self._notify("sent", message)

    def replace(self, message: Message, content: MessageBody) -> None:
        message.content = content
        message.edit_date = int(self.now())
        self._notify("edited", message)

    def remove(self, message: Message) -> None:
        if message.chat.by_id.pop(message.id, None):
            message.deleted = True
            self._notify("deleted", message)

    def open_tap(self, user_id: int, chat_id: int, data: str) -> Tap:
        tap = Tap(str(next(self.serials)), user_id, chat_id, data, self.now())
        self.taps[tap.id] = tap
        if len(self.taps) > MAX_TAPS:
            self.taps.popitem(last=False)
        return tap

    def open_inline_query(self, user_id: int, chat: Chat, text: str) -> InlineQuery:
        query = InlineQuery(str(next(self.serials)), user_id, chat, text, self.now())
        self.inline_queries[query.id] = query
        if len(self.inline_queries) > MAX_TAPS:
            self.inline_queries.popitem(last=False)
        return query

    def announce_membership(self, chat: Chat, by: Json, old: Json, new: Json) -> None:
        change = {"chat": chat.to_json(), "from": by, "date": int(self.now())}
        self.updates.push("my_chat_member", {**change, "old_chat_member": old, "new_chat_member": new}, chat.id)

    def _notify(self, change: Change, message: Message) -> None:
        for listener in tuple(self._listeners):
            listener(change, message)
