"""A simulated person, who knows only their screens."""

from collections.abc import Awaitable, Callable
from random import Random
from typing import Any

from bot.tools.sandbox import Button, Chat, Message, TapAnswer, User
from tests.support.screens import CARD, labelled, labels, makes_a_move, newest, shows_a_game
from tests.support.waiting import PATIENCE, until

_EAGERNESS = 0.9  # Players who take as often as they beat make games that drag on.


async def _at_once() -> None:
    pass


class Player:
    def __init__(self, user: User, random: Random, settle: Callable[[], Awaitable[None]] = _at_once) -> None:
        """`settle` waits until the bot has shown all that it is going to."""
        self.user, self.id, self.name = user, user.id, user.name
        self.random, self.settle = random, settle

    # What they see.

    def sees(self, chat: Chat | None = None) -> list[Message]:
        """The bot's messages in a chat, by default the private one."""
        return [message for message in self.user.sees(chat) if message.from_bot]

    @property
    def hands(self) -> list[Message]:
        return list(filter(shows_a_game, self.sees()))

    @property
    def hand(self) -> Message:
        return self.hands[-1]

    @property
    def playing(self) -> bool:
        return bool(self.hands)

    @property
    def cards(self) -> list[str]:
        return list(filter(CARD.fullmatch, labels(self.hand)))

    @property
    def playable(self) -> list[str]:
        return [button.label for button in self.hand.buttons if button.style and CARD.fullmatch(button.label)]

    @property
    def choices(self) -> list[Button]:
        """The highlighted buttons of their hand, if it says that it is their turn."""
        if not self.playing or "👉" not in self.hand.text or "💤" in self.hand.text:
            return []
        return [button for button in self.hand.buttons if button.style]

    @property
    def whole_move(self) -> Button:
        """The first highlighted button of their hand that makes a move with one tap, and with one card at most."""
        singles = (button for button in self.hand.buttons if "+" not in button.label)
        return next(button for button in singles if button.style and makes_a_move(button.data))

    def choose(self, hand: Message) -> Button | None:
        """On their turn any highlighted button, more often a card than not."""
        if "👉" not in hand.text:
            return labelled(hand, "I'm back")
        lit = [button for button in hand.buttons if button.style]
        answers = [button for button in lit if button.label.startswith(("Beat", "Transfer", "Play"))]
        cards = [button for button in lit if CARD.fullmatch(button.label)]
        eager = cards and self.random.random() < _EAGERNESS
        return self.random.choice(answers or (cards if eager else lit or hand.buttons))

    # Steps that wait only for their own answer, so a fault may hold up other screens.

    async def ask(self, command: str, chat: Chat | None = None, **details: Any) -> Message:
        """Send a command, and return the first new message from the bot."""
        before = {message.id for message in self.sees(chat)}
        self.user.send(chat or self.user.chat, command, **details)
        return await until(lambda: next((m for m in self.sees(chat) if m.id not in before), None))

    async def tap(self, message: Message, button: str | Button) -> TapAnswer:
        """Wait for a button, press it, and return the answer."""
        if isinstance(button, str):
            await until(lambda: any(button in label for label in labels(message)))
        return await self.user.press(message, button).answered(PATIENCE)

    async def move(self, button: Button | None = None) -> TapAnswer:
        """Tap a button of their hand, by default a whole move, and wait for the hand to change."""
        hand = self.hand
        before = hand.text, hand.buttons
        answer = await self.tap(hand, button or self.whole_move)
        await until(lambda: hand.deleted or (hand.text, hand.buttons) != before)
        return answer

    async def move_at_random(self) -> TapAnswer:
        """One tap, which may only pick a card that has two uses."""
        return await self.move(self.choose(self.hand))

    async def resign(self) -> None:
        self.user.send(self.user.chat, "/leave")
        question = await until(lambda: newest(self.user.chat, lambda m: "resign" in " ".join(labels(m))))
        await self.tap(question, "resign")

    # Steps that wait until every screen shows what came of them.

    async def press(self, message: Message, button: str | Button) -> str:
        """Returns the toast."""
        answer = await self.tap(message, button)
        await self.settle()
        return answer.text

    async def forge(self, message: Message, data: str) -> str:
        answer = await self.user.press_data(message, data).answered(PATIENCE)
        await self.settle()
        return answer.text

    async def play(self, *buttons: str) -> str:
        """Press these buttons of their hand, and return the last toast."""
        return [await self.press(self.hand, button) for button in buttons][-1]

    async def say(self, text: str, chat: Chat | None = None, **details: Any) -> list[Message]:
        """Write something, and return the bot's new messages in that chat."""
        before = set(self.sees(chat))
        self.user.send(chat or self.user.chat, text, **details)
        await self.settle()
        return [message for message in self.sees(chat) if message not in before]

    async def follow(self, link: str) -> Message:
        """Open a link to the bot, and return the last message of that chat."""
        self.user.open_link(link)
        await self.settle()
        return self.sees()[-1]

    async def invite(self, lobby: Message) -> str | None:
        """Returns the table's link."""
        await self.press(lobby, "Invite")
        link = lobby.button("Copy link").copy_text
        await self.press(lobby, "Back")
        return link

    async def add_computer(self, lobby: Message, *levels: str) -> None:
        await self.press(lobby, "Add computer")
        for level in levels:
            await self.press(lobby, f"+ {level}")
        await self.press(lobby, "Back")
