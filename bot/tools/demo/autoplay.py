"""Friends who play by themselves. They read only their screens, never a button's data, and ignore refusals."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import cache
from random import Random
from typing import NamedTuple

from bot.i18n import LANGUAGES, words_in
from bot.tools.sandbox import Button, Group, Message, User

_CARD = re.compile(r"\W*(?:10|[2-9]|[^\W\d])[^\w+]+")
_GLANCE = 0.4
_THINKING = (1.2, 3.2)
_READING = (2.0, 7.0)
"""Seconds over a lobby or a result."""
_PLAYS_A_CARD = 0.85
_ANSWERS_AHEAD = 0.25


class ChosenButton(NamedTuple):
    message: Message
    button: Button


def asks_for_a_move(message: Message) -> bool:
    return message.from_bot and "👉" in message.text and bool(message.keyboard)


def is_a_board(message: Message) -> bool:
    return _labelled(message, "button-my-cards") is not None


class Autoplayer:
    def __init__(self, user: User, group: Group, random: Random) -> None:
        self._user, self._group, self._random = user, group, random
        self._tried: set[tuple[int, Button]] = set()
        """Each invitation is taken up once, whatever the answer."""
        self._considered = ""
        """The text of the last hand on which they could have answered ahead."""

    async def run(self, press: Callable[[User, Message, Button], Awaitable[object]]) -> None:
        while True:
            await asyncio.sleep(_GLANCE)
            if self._asked() or self._feels_like_answering_ahead():
                await asyncio.sleep(self._random.uniform(*_THINKING))
                choice = self.move()
            elif self._invitation():
                await asyncio.sleep(self._random.uniform(*_READING))
                choice = self.sit_down()
            else:
                continue
            if choice:
                await press(self._user, *choice)

    def move(self) -> ChosenButton | None:
        """Mostly the first lit card, which is the cheapest. Take only when asked to move."""
        hand = self._asked() or self._hand()
        if hand is None:
            return None
        if come_back := _labelled(hand, "button-come-back"):
            return ChosenButton(hand, come_back)
        lit = [button for button in hand.buttons if button.style and button.data]
        cards = [button for button in lit if _CARD.fullmatch(button.label)]
        done = [button for button in lit if button.label in _labels("button-done", "button-pass")]
        take = [button for button in lit if button.label in _labels("button-take")]
        uses = [button for button in lit if button not in (*cards, *done, *take) and button.style != "danger"]
        if self._random.random() > _PLAYS_A_CARD and done:
            cards = []
        buttons = uses + cards + done + take if asks_for_a_move(hand) else cards + done
        return ChosenButton(hand, buttons[0]) if buttons else None

    def sit_down(self) -> ChosenButton | None:
        if choice := self._invitation():
            self._tried.add(self._occasion(choice))
        return choice

    def _asked(self) -> Message | None:
        screens = reversed(self._user.sees())
        return next((each for each in screens if asks_for_a_move(each) or _labelled(each, "button-come-back")), None)

    def _hand(self) -> Message | None:
        screens = reversed(self._user.sees())
        return next((each for each in screens if any(_CARD.fullmatch(b.label) for b in each.buttons)), None)

    def _feels_like_answering_ahead(self) -> bool:
        hand = self._hand()
        if hand is None or hand.text == self._considered:
            return False
        self._considered = hand.text
        return any(button.style for button in hand.buttons) and self._random.random() < _ANSWERS_AHEAD

    def _invitation(self) -> ChosenButton | None:
        """A call, Play again under their own last game, or else Join in the group. One game at a time is enough."""
        if self._hand():
            return None
        own = self._user.chat
        for chat, key in ((own, "button-i-am-here"), (own, "button-play-again"), (self._group, "button-join")):
            offers = (ChosenButton(each, b) for each in reversed(self._user.sees(chat)) if (b := _labelled(each, key)))
            if (newest := next(offers, None)) and self._occasion(newest) not in self._tried:
                return newest
        return None

    def _occasion(self, choice: ChosenButton) -> tuple[int, Button]:
        """A championship may call them in every breather, with the same button. A lobby posted afresh is no news."""
        return 0 if choice.message.chat is self._group else choice.message.id, choice.button


@cache
def _labels(*keys: str) -> frozenset[str]:
    """In every language, since the visitor may change the group's."""
    return frozenset(words_in(language).plain(key) for language in LANGUAGES for key in keys)


def _labelled(message: Message, key: str) -> Button | None:
    return next((button for button in message.buttons if button.data and button.label in _labels(key)), None)
