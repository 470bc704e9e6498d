"""An in-memory Telegram Bot API server on loopback, with the people who talk to the bot."""

from bot.tools.sandbox.errors import ApiError
from bot.tools.sandbox.groups import Group
from bot.tools.sandbox.inline import InlineAnswer, InlineResult
from bot.tools.sandbox.keyboards import Button
from bot.tools.sandbox.messages import Chat, File, Message
from bot.tools.sandbox.people import FriendsChat, User
from bot.tools.sandbox.sandbox import Sandbox
from bot.tools.sandbox.state import Change
from bot.tools.sandbox.taps import Tap, TapAnswer

__all__ = [
    "ApiError",
    "Button",
    "Change",
    "Chat",
    "File",
    "FriendsChat",
    "Group",
    "InlineAnswer",
    "InlineResult",
    "Message",
    "Sandbox",
    "Tap",
    "TapAnswer",
    "User",
]
