"""Reading the bot's messages, buttons and toasts."""

import re
from collections.abc import Callable

from bot.tools.sandbox import Button, Chat, Message, Tap

CARD = re.compile(r"(?:10|[2-9JQKAВДКТ])[♠♥♦♣]")
PILES = re.compile(r"· stock (\d+)")
PLAY_AGAIN = "Play again"
_FIGHTERS = ("⚔️", "🛡")
_STOCK = re.compile(r"stock \d|колод[аеі] \d")
_MOVE_TOAST = re.compile(r"You played |Beaten with |Transferred with |You take$|Done$", re.MULTILINE)


def makes_a_move(data: str | None) -> bool:
    """Whether a button with this data makes a whole move with one tap."""
    return data is not None and data.startswith(("move ", "pass ", "beat ", "transfer ", "ticked "))


def is_move(tap: Tap) -> bool:
    """Whether the tap was answered as a move made, and not with a question or a refusal."""
    return makes_a_move(tap.data) and tap.answer is not None and _MOVE_TOAST.match(tap.answer.text) is not None


def table_of(message: Message) -> str | None:
    """The table that a message's buttons name."""
    data = next((button.data for button in message.buttons if not button.web_app), None)
    return data.split()[1] if data else None


def shows_a_game(message: Message) -> bool:
    return _STOCK.search(message.text) is not None


def progress(text: str) -> tuple[int, ...] | None:
    """How far a game has come: the stock, and how many cards the attacker and the defender hold."""
    found = [
        PILES.search(text),
        *(re.search(rf"(?m){sign} [^·\n]*?(\d+)( \(.*?\))?( [·+]|$)", text) for sign in _FIGHTERS),
    ]
    return tuple(int(each[1]) for each in found if each) or None


def labels(message: Message) -> list[str]:
    return [button.label for button in message.buttons]


def lit(message: Message) -> list[str]:
    """The labels of the highlighted buttons."""
    return [button.label for button in message.buttons if button.style]


def labelled(message: Message, label: str) -> Button | None:
    return next((button for button in message.buttons if button.label == label), None)


def seated(lobby: Message) -> list[str]:
    return [line.partition(". ")[2] for line in lobby.text.splitlines() if line[:1].isdigit()]


def newest(chat: Chat, fits: Callable[[Message], object]) -> Message | None:
    """The bot's latest message of some kind."""
    return next((each for each in reversed(chat.by_id.values()) if each.from_bot and fits(each)), None)


def results_in(chat: Chat) -> list[Message]:
    return [message for message in chat.messages if any(PLAY_AGAIN in label for label in labels(message))]
