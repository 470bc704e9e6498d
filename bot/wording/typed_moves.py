"""Recognising a move that was typed instead of tapped. It is not passed on as talk, since it may show a card."""

import re
from collections.abc import Iterable
from functools import cache

from bot.i18n import LANGUAGES, words_in
from bot.model.view import TableView
from bot.wording.typed_words import everyones
from engine.cards import Card
from engine.moves import Action

_SPELLINGS = str.maketrans("ё’ʼ`♤♡❤♢♧", "е'''♠♥♥♦♣", "\ufe0e\ufe0f")
_WORD_ENDS = r"(?![^\W\d])"


def is_only_a_move(text: str, table: TableView) -> bool:
    """Whether it is nothing but cards that the writer holds and moves that are open to them."""
    if table.game is None or not table.stage.open:
        return False
    actions = {move.action for move in table.game.moves} | ({Action.DONE} if table.matches is not None else set())
    plain = rest = text.lower().translate(_SPELLINGS)
    for pattern in (*map(_move, sorted(actions)), *map(_card, table.game.hand)):
        rest = pattern.sub(" ", rest)
    return rest != plain and not rest.strip(" .,!+")


@cache
def _card(card: Card) -> re.Pattern[str]:
    short = [words_in(language).card(card).lower() for language in LANGUAGES]
    rank = _any_of([*(each[:-1] for each in short), *everyones("typed-rank", rank=f"r{card.rank:d}")])
    suit = _any_of([short[0][-1], *everyones("typed-suit", suit=card.suit.name.lower())])
    return re.compile(rf"(?:{rank}[ -]?{suit}|{suit} ?{rank}){_WORD_ENDS}")


@cache
def _move(action: Action) -> re.Pattern[str]:
    return re.compile(_any_of(everyones("typed-action", action=action)) + _WORD_ENDS)


def _any_of(words: Iterable[str]) -> str:
    """The longest first. A word that ends in * stands for all that begin so."""
    patterns = (re.escape(word).replace(r"\*", r"\w*") for word in sorted(words, key=len, reverse=True))
    return f"(?:{'|'.join(patterns) or '(?!)'})"
