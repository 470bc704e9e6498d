"""The table of Bot API methods, and those of them that touch no message."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.tools.sandbox.api.inline_methods import InlineMethods
from bot.tools.sandbox.api.message_methods import MessageMethods, reach_chat
from bot.tools.sandbox.api.params import Signature
from bot.tools.sandbox.errors import Json, bad_request, conflict
from bot.tools.sandbox.groups import Group
from bot.tools.sandbox.markup import utf16_length
from bot.tools.sandbox.members import chat_member
from bot.tools.sandbox.people import PrivateChat
from bot.tools.sandbox.state import TelegramState
from bot.tools.sandbox.taps import TapAnswer
from bot.tools.sandbox.updates import MAX_BATCH

MAX_ANSWER = 200
MAX_COMMANDS = 100
MAX_COMMAND_DESCRIPTION = 256
MAX_DESCRIPTION = 512
MAX_SHORT_DESCRIPTION = 120

_COMMAND = Signature("command! description!")
_SCOPES = ("default", "all_private_chats", "all_group_chats", "all_chat_administrators")
_SCOPE = Signature("type!")


@dataclass(frozen=True, slots=True)
class Method:
    name: str
    signature: Signature
    run: Callable[[Json], object]


def build_methods(telegram: TelegramState) -> dict[str, Method]:
    """The methods by lower-cased name, since Telegram ignores its case."""
    messaging, inline = MessageMethods(telegram), InlineMethods(telegram)
    send = "chat_id! message_thread_id direct_messages_topic_id parse_mode disable_notification reply_markup"
    text = "text! parse_mode link_preview_options reply_markup"
    message = "chat_id! message_id!"
    table: dict[str, tuple[str, Callable[[Json], object]]] = {
        "getMe": ("", lambda _: {**telegram.me, **telegram.botfather}),
        "getUpdates": ("offset limit timeout allowed_updates", partial(_get_updates, telegram)),
        "setWebhook": (
            "url max_connections allowed_updates drop_pending_updates secret_token",
            partial(_set_webhook, telegram),
        ),
        "deleteWebhook": ("drop_pending_updates", partial(_set_webhook, telegram)),
        "getWebhookInfo": ("", lambda _: telegram.webhook.info()),
        "sendMessage": (f"{send} {text}", messaging.send_message),
        "sendPhoto": (f"{send} photo! caption", messaging.send_photo),
        "sendDocument": (f"{send} document! caption", messaging.send_document),
        "editMessageText": (f"chat_id message_id inline_message_id {text}", messaging.edit_text),
        "editMessageCaption": (f"{message} caption parse_mode reply_markup", messaging.edit_caption),
        "editMessageReplyMarkup": (f"{message} reply_markup", messaging.edit_keyboard),
        "editMessageMedia": (f"{message} media! reply_markup", messaging.edit_media),
        "deleteMessage": (message, messaging.delete),
        "answerCallbackQuery": ("callback_query_id! text show_alert url", partial(_answer, telegram)),
        "answerInlineQuery": ("inline_query_id! results! cache_time is_personal button", inline.answer),
        "setMySettings": ("supports_inline_queries inline_query_placeholder", inline.set_settings),
        "getChatMember": ("chat_id! user_id!", partial(_get_chat_member, telegram)),
        "setMyCommands": ("commands! scope language_code", partial(_set_commands, telegram)),
        "setMyDescription": (
            "description language_code",
            partial(_describe, telegram.descriptions, "description", MAX_DESCRIPTION),
        ),
        "setMyShortDescription": (
            "short_description language_code",
            partial(_describe, telegram.short_descriptions, "short_description", MAX_SHORT_DESCRIPTION),
        ),
    }
    return {name.lower(): Method(name, Signature(fields), run) for name, (fields, run) in table.items()}


async def _get_updates(telegram: TelegramState, params: Json) -> list[Json]:
    if telegram.webhook.url:
        raise conflict(
            "can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first"
        )
    telegram.updates.allowed = params.get("allowed_updates", telegram.updates.allowed)
    return await telegram.updates.poll(
        params.get("offset", 0), params.get("limit", MAX_BATCH), params.get("timeout", 0)
    )


def _set_webhook(telegram: TelegramState, params: Json) -> bool:
    for update in telegram.updates.pending() if params.get("drop_pending_updates") else ():
        telegram.updates.remove(update)
    if params.get("url"):
        telegram.webhook.set(params["url"], params.get("secret_token"), params.get("max_connections", 40))
    else:
        telegram.webhook.delete()
    telegram.updates.allowed = params.get("allowed_updates", telegram.updates.allowed)
    return True


def _answer(telegram: TelegramState, params: Json) -> bool:
    tap = telegram.taps.get(params["callback_query_id"])
    if tap is None or tap.answer or telegram.now() - tap.at > telegram.answer_window:
        raise bad_request("query is too old and response timeout expired or query ID is invalid")
    answer = TapAnswer(params.get("text", ""), params.get("show_alert", False), params.get("url") or None)
    if utf16_length(answer.text) > MAX_ANSWER:
        raise bad_request("MESSAGE_TOO_LONG")
    start_link = rf"(https://)?t\.me/{telegram.username}\?start=[A-Za-z0-9_-]{{1,64}}"
    if answer.url and not re.fullmatch(start_link, answer.url, re.IGNORECASE):
        raise bad_request("URL_INVALID")
    tap.resolve(answer)
    return True


def _get_chat_member(telegram: TelegramState, params: Json) -> Json:
    chat = reach_chat(telegram, params)
    if params["user_id"] == telegram.me["id"]:
        return chat_member(telegram.me, chat.bot_status if isinstance(chat, Group) else "member")
    private = telegram.chats.get(params["user_id"])
    if not isinstance(private, PrivateChat):
        raise bad_request("user not found")
    if not isinstance(chat, Group):
        return chat_member(private.user.to_json(), "member" if chat is private else "left")
    if chat.members_hidden and chat.bot_status != "administrator":
        raise bad_request("CHAT_ADMIN_REQUIRED")
    return chat_member(private.user.to_json(), chat.status(private.id), anonymous=private.user in chat.anonymous_admins)


def _set_commands(telegram: TelegramState, params: Json) -> bool:
    commands = [_COMMAND.check(command) for command in params["commands"]]
    if len(commands) > MAX_COMMANDS:
        raise bad_request("BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        if not re.fullmatch("[a-z0-9_]{1,32}", command["command"]):
            raise bad_request("BOT_COMMAND_INVALID")
        if len(command["description"]) > MAX_COMMAND_DESCRIPTION:
            raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
    scope = _SCOPE.check(params.get("scope", {"type": "default"}))
    if scope["type"] not in _SCOPES:
        raise bad_request("can't parse BotCommandScope: Unsupported type specified")
    telegram.commands[scope["type"], _language(params)] = commands
    return True


def _describe(texts: dict[str, str], field: str, limit: int, params: Json) -> bool:
    text = params.get(field, "")
    if len(text) > limit:
        raise bad_request("BOT_DESC_INVALID" if field == "description" else "BOT_SHARETEXT_INVALID")
    texts[_language(params)] = text
    return True


def _language(params: Json) -> str:
    language: str = params.get("language_code", "")
    if not re.fullmatch("([a-z]{2})?", language):
        raise bad_request("invalid language code specified")
    return language
