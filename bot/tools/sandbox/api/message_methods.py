"""The methods that send, edit and delete messages."""

from dataclasses import replace

from bot.tools.sandbox.api.body_parser import BodyParser
from bot.tools.sandbox.api.params import Signature
from bot.tools.sandbox.errors import Json, bad_request
from bot.tools.sandbox.groups import Group
from bot.tools.sandbox.messages import Chat, Message, MessageBody
from bot.tools.sandbox.state import TelegramState

DELETE_WINDOW = 48 * 3600
NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly the same "
    "as a current content and reply markup of the message"
)

_IN_A_CHAT = Signature("chat_id! message_id!")
_MEDIA = Signature("type! media! caption parse_mode")


def reach_chat(telegram: TelegramState, params: Json, *, editing: bool = False) -> Chat:
    chat = telegram.chats.get(params["chat_id"])
    if chat is None:
        raise bad_request("chat not found")
    chat.check_access(editing=editing)
    return chat


class MessageMethods:
    def __init__(self, telegram: TelegramState) -> None:
        self._telegram = telegram
        self._parser = BodyParser(telegram)

    def send_message(self, params: Json) -> Json:
        return self._send(params, self._parser.text(params))

    def send_photo(self, params: Json) -> Json:
        return self._send(params, self._parser.photo(params["photo"], params))

    def send_document(self, params: Json) -> Json:
        return self._send(params, self._parser.document(params["document"], params))

    def edit_text(self, params: Json) -> Json | bool:
        content = self._parser.text(params)
        if "inline_message_id" in params:
            return self._edit_inline(params["inline_message_id"], content)
        message = self._find(
            _IN_A_CHAT.check({key: params.get(key) for key in ("chat_id", "message_id")}), editing=True
        )
        if message.content.has_media:
            raise bad_request("there is no text in the message to edit")
        return self._edit(message, content)

    def edit_caption(self, params: Json) -> Json:
        content = self._parser.caption(params)
        message = self._find(params, editing=True)
        old = message.content
        if not old.has_media:
            raise bad_request("there is no caption in the message to edit")
        return self._edit(message, replace(content, photo=old.photo, photo_size=old.photo_size, document=old.document))

    def edit_media(self, params: Json) -> Json:
        media = _MEDIA.check(params["media"])
        build = {"photo": self._parser.photo, "document": self._parser.document}.get(media["type"])
        if build is None:
            raise bad_request(f'can\'t parse InputMedia: type "{media["type"]}" is unsupported')
        content = build(media["media"], {**media, "reply_markup": params.get("reply_markup")})
        message = self._find(params, editing=True)
        if isinstance(message.chat, Group):
            message.chat.check_rights(content)
        return self._edit(message, content)

    def edit_keyboard(self, params: Json) -> Json:
        message = self._find(params, editing=True)
        return self._edit(message, replace(message.content, keyboard=self._parser.caption(params).keyboard))

    def delete(self, params: Json) -> bool:
        message = self._find(params, editing=False)
        chat = message.chat
        allowed = message.from_bot or not isinstance(chat, Group) or chat.bot_status == "administrator"
        if not allowed or self._telegram.now() - message.date > DELETE_WINDOW:
            raise bad_request("message can't be deleted")
        self._telegram.flood.spend(chat.id)
        self._telegram.remove(message)
        return True

    def _send(self, params: Json, content: MessageBody) -> Json:
        chat = reach_chat(self._telegram, params)
        topic = params.get("message_thread_id")
        if isinstance(chat, Group):
            topic = params.get("direct_messages_topic_id") if chat.kind == "direct" else topic
            chat.check_rights(content)
            chat.check_topic(topic)
            refuse_mini_apps(content)
        elif topic:
            raise bad_request("message thread not found")
        self._telegram.flood.spend(chat.id)
        message = self._telegram.draft(chat, self._telegram.me, content)
        message.silent = params.get("disable_notification", False)
        if isinstance(chat, Group):
            chat.place(message, topic)
        self._telegram.sent[chat.id] += 1
        self._telegram.post(message)
        return message.to_json()

    def _find(self, params: Json, *, editing: bool) -> Message:
        chat = reach_chat(self._telegram, params, editing=editing)
        message = chat.by_id.get(params["message_id"])
        if message is None:
            raise bad_request(f"message to {'edit' if editing else 'delete'} not found")
        if editing and not message.from_bot:
            raise bad_request("message can't be edited")
        return message

    def _edit(self, message: Message, content: MessageBody) -> Json:
        chat = message.chat
        if isinstance(chat, Group) and chat.bot_status == "restricted":
            raise bad_request("CHAT_WRITE_FORBIDDEN")
        if isinstance(chat, Group):
            refuse_mini_apps(content)
        self._replace(message, content)
        return message.to_json()

    def _edit_inline(self, inline_id: str, content: MessageBody) -> bool:
        """The bot need not be in the chat, but the edit counts against its limits."""
        message = self._telegram.inline_messages.get(inline_id)
        if message is None or message.deleted:
            raise bad_request("MESSAGE_ID_INVALID")
        refuse_mini_apps(content)
        self._replace(message, content)
        return True

    def _replace(self, message: Message, content: MessageBody) -> None:
        self._telegram.flood.spend(message.chat.id)
        if content == message.content:
            raise bad_request(NOT_MODIFIED)
        self._telegram.replace(message, content)


def refuse_mini_apps(content: MessageBody) -> None:
    """Such a button is only for a private chat with the bot."""
    if any(button.web_app for row in content.keyboard for button in row):
        raise bad_request("BUTTON_TYPE_INVALID")
