"""A keyboard as the Bot API takes it."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from bot.chat.screens.content import Button, Keyboard
from bot.model.offers import Emphasis


class _Button(TypedDict):
    text: str
    callback_data: NotRequired[str]
    url: NotRequired[str]
    copy_text: NotRequired[dict[Literal["text"], str]]
    web_app: NotRequired[dict[Literal["url"], str]]
    switch_inline_query_chosen_chat: NotRequired[dict[Literal["allow_user_chats", "allow_group_chats"], bool]]
    style: NotRequired[Emphasis]


KeyboardJson: TypeAlias = dict[Literal["inline_keyboard"], list[list[_Button]]]


def keyboard_json(keyboard: Keyboard) -> KeyboardJson:
    return {"inline_keyboard": [list(map(_button, row)) for row in keyboard]}


def _button(button: Button) -> _Button:
    fields = _Button(text=button.text)
    if button.data:
        fields["callback_data"] = button.data
    elif button.url:
        fields["url"] = button.url
    elif button.copy:
        fields["copy_text"] = {"text": button.copy}
    elif button.web_app:
        fields["web_app"] = {"url": button.web_app}
    elif button.picks_a_chat:
        fields["switch_inline_query_chosen_chat"] = {"allow_user_chats": True, "allow_group_chats": True}
    if button.style:
        fields["style"] = button.style
    return fields
