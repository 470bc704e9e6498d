"""An in-memory Telegram Bot API server on loopback, with the people who talk to the bot."""

from .errors import ApiError
from .groups import Group
from .keyboards import Button
from .messages import Chat, File, Message
from .people import User
from .sandbox import Sandbox
from .taps import Answer, Tap
from .world import Change

__all__ = ["Answer", "ApiError", "Button", "Change", "Chat", "File", "Group", "Message", "Sandbox", "Tap", "User"]
