"""Which parameters each method takes, and their decoding.

Telegram ignores a parameter it does not know. The sandbox refuses it, and any that it does not model,
so that a misspelling fails a test instead of passing unnoticed.
"""

import json
from collections.abc import Mapping
from typing import Any

from bot.tools.sandbox.errors import Json, bad_request
from bot.tools.sandbox.messages import File


class Signature:
    """The fields of a method or an object, written as words; `!` marks a required one."""

    def __init__(self, fields: str) -> None:
        self._known = frozenset(word.rstrip("!") for word in fields.split())
        self._required = [word[:-1] for word in fields.split() if word.endswith("!")]

    def check(self, value: object) -> Json:
        """Return the fields that are set, each converted to its type."""
        if not isinstance(value, dict):
            raise bad_request("expected an Object")
        if unknown := value.keys() - self._known:
            raise bad_request(f'unknown parameter "{min(unknown)}"')
        for name in self._required:
            if value.get(name) in (None, ""):
                raise bad_request(_MISSING.get(name, f'parameter "{name}" is required'))
        return {name: _decode(name, item) for name, item in value.items() if item is not None}


_MISSING = {
    "chat_id": "chat_id is empty",
    "text": "message text is empty",
    "message_id": "message identifier is not specified",
    "photo": "there is no photo in the request",
    "document": "there is no document in the request",
    "user_id": "invalid user_id specified",
}

_TYPES: dict[str, type] = {
    name: kind
    for kind, names in {
        int: "chat_id message_id message_thread_id user_id "
        "direct_messages_topic_id offset limit timeout max_connections cache_time",
        bool: "disable_notification show_alert drop_pending_updates is_personal supports_inline_queries",
        dict: "reply_markup link_preview_options scope copy_text input_message_content button",
        list: "allowed_updates commands inline_keyboard results",
        # An upload or a reference to one; `media` is an object in a call and a reference inside that object.
        object: "photo document media",
    }.items()
    for name in names.split()
}


def _decode(name: str, value: object) -> object:
    kind = _TYPES.get(name, str)
    if isinstance(value, str):
        if kind is bool:
            return value.lower() in ("true", "yes", "1")
        if kind in (int, dict, list) or (name == "media" and value.startswith("{")):
            try:
                value = json.loads(value)
            except ValueError:
                value = None
    elif kind is str and isinstance(value, int):
        return str(value)
    if value is None or not isinstance(value, kind):
        raise bad_request("chat not found" if name == "chat_id" else f'can\'t parse "{name}"')
    return value


def decode_call(signature: Signature, fields: Mapping[str, Any]) -> Json:
    """Check a call's fields, replacing each `attach://name` by the upload of that name."""
    rest = dict(fields)

    def attach(holder: Json, key: str) -> None:
        reference = holder.get(key)
        if isinstance(reference, str) and reference.startswith("attach://"):
            upload = rest.pop(reference.removeprefix("attach://"), None)
            if not isinstance(upload, File):
                raise bad_request("media not found")
            holder[key] = upload

    attach(rest, "photo")
    attach(rest, "document")
    if rest.get("media"):
        rest["media"] = media = _decode("media", rest["media"])
        if isinstance(media, dict):
            attach(media, "media")
    return signature.check(rest)
