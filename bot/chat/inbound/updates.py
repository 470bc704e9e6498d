"""Reading Telegram's updates.

The envelope comes first, from the raw JSON, so that ignoring or refusing an update costs next to nothing. Only the
rest are parsed whole.
"""

import json
import re
import zlib
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from telegram import (
    CallbackQuery,
    Chat,
    ChatMember,
    ChatMemberRestricted,
    ChatMemberUpdated,
    InlineKeyboardButton,
    Message,
    MessageEntity,
    Update,
    User,
)
from telegram.constants import ChatID

from bot.chat import offer_data
from bot.chat.double_taps import Key, Touch
from bot.chat.handlers import parsing, typed_zones
from bot.chat.handlers.incoming import Incoming, Origin, Quoted
from bot.chat.handlers.typed_commands import COMMANDS, GROUP_MENU, TypedCommand, decode
from bot.chat.screens.content import BotInfo
from bot.chat.screens.past_games import game_replayed_at
from bot.model import commands, events
from bot.model.people import NAME_LENGTH, TITLE_LENGTH, Author, short_name, tidy
from bot.model.venue_id import InlineVenue, inline_chat
from bot.storage.database.transaction import UpdateKey

_CHATS_SERVED = (Chat.PRIVATE, Chat.GROUP, Chat.SUPERGROUP)
_PLACEHOLDERS = (ChatID.ANONYMOUS_ADMIN, ChatID.FAKE_CHANNEL, ChatID.SERVICE_CHAT)
_NEWS = {"migrate_to_chat_id", "migrate_from_chat_id", "left_chat_member", "new_chat_title", "forum_topic_reopened"}
_PRESSED_MESSAGE = ("message_id", "date", "chat", "message_thread_id", "is_topic_message", "reply_to_message")
_REPLIED_MESSAGE = ("message_id", "date", "chat", "from", "sender_chat", "forum_topic_created")
_ANY_STICKER = "🖼"
_COMMAND = re.compile(r"\s*/(\w+)(?:@(\w+))?((?![\w@/]).*)", re.DOTALL)


class Envelope(NamedTuple):
    key: UpdateKey
    """Ids can restart, so a checksum tells apart two updates that share one."""
    chat: int
    """Whose updates this one keeps its order among."""
    user: int
    language_code: str | None
    is_request: bool
    """Someone tapped or wrote. The rest is news, which is never refused."""
    tap: str | None
    table: str
    """What a tap's data has in the place of a table's id."""


def envelope_of(raw: Any) -> Envelope | None:
    """None for an update that is plainly none of our business."""
    tap, message = raw.get("callback_query"), raw.get("message")
    if (body := tap or message or raw.get("my_chat_member")) is None:
        return None
    chat = ((tap.get("message") or {}) if tap else body).get("chat")
    if chat and (chat["type"] not in _CHATS_SERVED or chat.get("is_direct_messages")):
        return None
    is_request = bool(tap or (message and _NEWS.isdisjoint(message)))
    in_group = chat and chat["type"] != Chat.PRIVATE
    is_command = message and message.get("text", "").lstrip().startswith("/")
    if message and is_request and in_group and not (is_command or _answers_which_zone(message)):
        return None
    sender, chat_id, tap_id = body.get("sender_chat") or body["from"], chat and int(chat["id"]), tap and tap["id"]
    if tap and "inline_message_id" in tap:
        chat_id = inline_chat(tap["chat_instance"])
    key = int(raw["update_id"]), zlib.crc32(f"{tap_id} {chat_id} {message and message['message_id']}".encode())
    table = [*tap.get("data", "").split(maxsplit=2), "", ""][1] if tap else ""
    user = int(sender["id"])
    return Envelope(key, chat_id or user, user, sender.get("language_code"), is_request, tap_id, table)


def touch_of(raw: Any, envelope: Envelope) -> Touch:
    """A tap, with the keyboard that Telegram sends along."""
    tap = raw["callback_query"]
    message = tap.get("message") or {}
    keys = tuple(
        Key(button["text"], button["callback_data"], row, column / len(buttons), (column + 1) / len(buttons))
        for row, buttons in enumerate(reversed(message.get("reply_markup", {}).get("inline_keyboard", ())))
        for column, button in enumerate(buttons)
        if "callback_data" in button
    )
    return Touch(tap["id"], envelope.chat, envelope.user, int(message.get("message_id", 0)), tap.get("data", ""), keys)


def parse(raw: Any, bot: BotInfo) -> Incoming | None:
    """None for an update that gets no reaction and changes nothing."""
    if (tap := raw.get("callback_query")) and (pressed := tap.get("message")):
        # The pressed message comes whole, and to parse its keyboard would cost more than the move.
        tap["message"] = {name: pressed[name] for name in _PRESSED_MESSAGE if name in pressed}
    if tap:
        origin, tapper = _where_and_who(json.dumps(tap | {"id": "", "data": ""}))
        data = tap.get("data") or ""
        button = commands.parse(data) or offer_data.decode(data, bot.secret) or events.TurnedAway("stale-button")
        return Incoming(replace(origin, tap=tap["id"]), tapper, button)
    update = Update.de_json(raw)
    if change := update.my_chat_member:
        event = _membership_event(change)
        return (
            Incoming(Origin(change.chat.id, _title(change.chat)), author_of(change.from_user), event) if event else None
        )
    message, username = update.message, bot.username
    if message is None or message.is_automatic_forward:
        return None
    if message.via_bot and message.via_bot.username == username:  # An offer is neither talk nor a command.
        return None
    sender = None if message.sender_chat else author_of(message.from_user)
    if news := _news(message):
        return Incoming(_origin(message), sender, news)
    if sender is None and not message.sender_chat:
        return None
    origin = replace(_origin(message), quoted=_quoted(message, username))
    if typed := _command(message, username, in_reply_to_us=origin.quoted is not None):
        command = decode(typed)
        return Incoming(origin, sender, command, typed.maybe_not_for_us) if command else None
    text = _talk(message)
    if not origin.in_group:
        return Incoming(origin, sender, commands.SayAtMyTable(text, typed_zones.named_by(text)))
    if origin.quoted and not text.startswith("/") and _answers_which_zone(raw["message"]):
        return Incoming(origin, sender, commands.AnswerZone(typed_zones.named_by(text)))
    return None


def _answers_which_zone(message: Any) -> bool:
    """In a group, this is the only talk that is meant for us."""
    rows = message.get("reply_to_message", {}).get("reply_markup", {}).get("inline_keyboard")
    return bool(rows) and isinstance(commands.parse(rows[0][0].get("callback_data", "")), commands.ChooseZone)


@lru_cache(maxsize=4096)
def _where_and_who(tap: str) -> tuple[Origin, Author | None]:
    """But for its id and data, each tap on a hand is the same as the last."""
    query = CallbackQuery.de_json(json.loads(tap))
    if query.inline_message_id:
        venue = InlineVenue(inline_chat(query.chat_instance), query.inline_message_id)
        return Origin(None, inline=venue), author_of(query.from_user)
    origin = _origin(query.message if isinstance(query.message, Message) else None)
    if query.message and (chat := query.message.chat):  # A deleted message tells no more than this.
        origin = replace(origin, chat=chat.id, title=_title(chat), message=query.message.message_id)
    return origin, author_of(query.from_user)


def _command(message: Message, username: str, *, in_reply_to_us: bool) -> TypedCommand | None:
    """None for talk, for a forwarded command, and for one that names another bot."""
    match = _COMMAND.fullmatch(message.text or "")
    if not match or message.forward_origin or (match[2] or username).lower() != username.lower():
        return None
    text, named = re.subn(rf"(?i)@?\b{re.escape(username)}\b", "", match[3])
    in_group = message.chat.type != Chat.PRIVATE
    # In a forum, every message that answers no other is a reply to the one that made the topic.
    replied = message.reply_to_message
    author = replied.from_user if replied and not replied.forum_topic_created and not replied.sender_chat else None
    mentioned = (author_of(entity.user) for entity in message.entities if entity.type == MessageEntity.TEXT_MENTION)
    return TypedCommand(
        parsing.command_named(match[1], tuple(COMMANDS)) or "",
        text.strip(),
        in_group,
        author_of(author),
        tuple(filter(None, mentioned)),
        maybe_not_for_us=in_group and not (match[2] or named or in_reply_to_us or match[1].lower() in GROUP_MENU),
    )


def without_quotes(raw: Any) -> Any:
    """The update as it may be stored: of a message that it replies to, nothing that anyone wrote."""
    for message in (raw.get("message"), raw.get("callback_query", {}).get("message")):
        if message and (replied := message.get("reply_to_message")):
            message["reply_to_message"] = {name: replied[name] for name in _REPLIED_MESSAGE if name in replied}
    return raw


def _quoted(message: Message, username: str) -> Quoted | None:
    replied = message.reply_to_message
    if not (replied and replied.from_user and (replied.from_user.username or "").lower() == username.lower()):
        return None
    buttons = [button for row in replied.reply_markup.inline_keyboard for button in row] if replied.reply_markup else []
    tables = set(filter(None, map(_table_named_by, buttons)))
    return Quoted(replied.message_id, tables.pop() if len(tables) == 1 else None)


def _table_named_by(button: InlineKeyboardButton) -> str | None:
    if address := button.web_app.url if button.web_app else button.url:
        return game_replayed_at(address)
    command = commands.parse(str(button.callback_data))
    return command.table if isinstance(command, commands.AtTable) else None


def _talk(message: Message) -> str:
    """A sticker says what its emoji does."""
    if picture := message.sticker or message.dice:
        return picture.emoji or _ANY_STICKER
    return message.text or ""


def _news(message: Message) -> events.Event | None:
    if message.migrate_to_chat_id or message.migrate_from_chat_id:
        return events.GroupMoved(
            message.migrate_from_chat_id or message.chat.id, message.migrate_to_chat_id or message.chat.id
        )
    if message.left_chat_member:
        return events.MemberLeft(message.left_chat_member.id)
    if message.forum_topic_reopened:
        return events.GroupWritable()
    return events.GroupRenamed() if message.new_chat_title else None


def _membership_event(change: ChatMemberUpdated) -> events.Event | None:
    was_in, is_in = _is_member(change.old_chat_member), _is_member(change.new_chat_member)
    if change.chat.type == Chat.PRIVATE:
        return events.PersonReachable() if is_in else events.PersonUnreachable(change.chat.id)
    if is_in:
        return events.GroupWritable() if was_in else events.AddedToGroup()
    return None


def _is_member(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED)


def author_of(user: User | None) -> Author | None:
    if user is None or user.is_bot or user.id in _PLACEHOLDERS:
        return None
    return Author(user.id, short_name(user.full_name), user.language_code, (user.username or "").lower())


def _title(chat: Chat) -> str:
    return tidy(chat.title or "", TITLE_LENGTH)


def _origin(message: Message | None) -> Origin:
    if message is None or message.chat is None:
        return Origin(None)
    # Reply threads outside forums have a thread id too, and the General topic has none.
    topic = message.message_thread_id if message.is_topic_message and message.chat.type != Chat.PRIVATE else None
    created = message.reply_to_message.forum_topic_created if message.reply_to_message else None
    return Origin(
        chat=message.chat.id,
        title=_title(message.chat),
        message=message.message_id,
        topic=topic or 0,
        topic_name=tidy(created.name, NAME_LENGTH) if created else "",
        anonymous_admin=message.sender_chat is not None and message.sender_chat.id == message.chat.id,
    )
