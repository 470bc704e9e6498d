"""Sentences from `locales/`, where each folder is a language. All use of Fluent goes through here.

Arguments are escaped for HTML; isolation marks are off, since they break links; numbers are not grouped;
counts must be numbers to choose a plural; and a malformed or incomplete locale fails to load.
"""

import re
from functools import cache, lru_cache
from html import escape
from importlib.resources import files

from fluent.runtime import FluentBundle, FluentResource
from fluent.runtime.types import FluentType, fluent_number
from fluent.syntax.ast import Junk, Message

from engine.cards import CARDS, Card

LANGUAGES = tuple(sorted(folder.name for folder in files("locales").iterdir() if folder.joinpath("bot.ftl").is_file()))
_SUIT_SIGNS = "♠♥♦♣"
_OUTLINES = "♤♡♢♧"
"""Clients draw the solid signs as emoji, whose black is lost in a dark theme. These take the colour of the text."""


class Words:
    def __init__(self, language: str, outline_suits: bool = False) -> None:
        self.language = language
        self._bundle = _load(language)
        self.ranks = (*map(str, range(2, 11)), *self.plain("court-ranks").split())
        signs = _OUTLINES if outline_suits else _SUIT_SIGNS
        self._cards = tuple(self.ranks[card.rank - 2] + signs[card.suit] for card in CARDS)

    def plain(self, key: str, /, **arguments: str | int) -> str:
        """For buttons, toasts and pictures, where Telegram reads no markup."""
        return _format(self._bundle, key, False, tuple(arguments.items()))

    def html(self, key: str, /, **arguments: str | int) -> str:
        return _format(self._bundle, key, True, tuple(arguments.items()))

    def card(self, card: Card) -> str:
        return self._cards[card]

    def cards(self, cards: tuple[Card, ...] | list[Card]) -> str:
        return " ".join(self._cards[card] for card in cards)


@cache
def words_in(language: str, outline_suits: bool = False) -> Words:
    return Words(language if language in LANGUAGES else "en", outline_suits)


def language_for(telegram_code: str | None, default: str) -> str:
    language = (telegram_code or "").lower().partition("-")[0]
    return language if language in LANGUAGES else default


def templates(language: str) -> dict[str, str]:
    """The messages of `live.ftl`, for the page to fill in. Each variable is left as its name in braces."""
    source = files("locales").joinpath(language, "live.ftl").read_text("utf-8")
    blanks = {name: f"{{{name}}}" for name in re.findall(r"\$(\w+)", source)}
    keys = (entry.id.name for entry in FluentResource(source).body if isinstance(entry, Message))
    return {key: words_in(language).plain(key, **blanks) for key in keys}


@cache
def _load(language: str) -> FluentBundle:
    bundle = FluentBundle([language], use_isolating=False)
    for file in files("locales").joinpath(language).iterdir():
        if file.name.endswith(".ftl"):
            resource = FluentResource(file.read_text("utf-8"))
            if junk := next((entry for entry in resource.body if isinstance(entry, Junk)), None):
                raise ValueError(f"locales/{language}/{file.name} is malformed at: {junk.content}")
            bundle.add_resource(resource)
    return bundle


@lru_cache(maxsize=256)
def _number(value: int) -> FluentType:
    return fluent_number(value, useGrouping=False)


@lru_cache(maxsize=16384)
def _format(bundle: FluentBundle, key: str, html: bool, arguments: tuple[tuple[str, str | int], ...]) -> str:
    values = {
        name: _number(value) if isinstance(value, int) else escape(value) if html else value
        for name, value in arguments
    }
    pattern = bundle.get_message(key).value
    assert pattern
    text, errors = bundle.format_pattern(pattern, values)
    if errors:
        raise ValueError(f"{key} cannot be put into words in {bundle.locales[0]}: {errors[0]}")
    return str(text)
