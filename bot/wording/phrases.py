"""Putting a `Text` into a reader's language."""

from html import escape

from bot.i18n import Words
from bot.model.phrase import Argument, Names, Parts, Phrase, PlayerName, TableName, Text
from bot.wording.names import names, table_name

_LONGEST_LABEL = 28
_MOST_NAMES = 3


def plain(text: Text, words: Words, at: str = "") -> str:
    """`at` follows each command that the sentence names."""
    match text:
        case Phrase():
            return words.plain(text.key, **_arguments(text, words, at))
        case PlayerName(players, seat):
            return names(players, words)[seat]
        case TableName():
            return table_name(text, words)
        case Parts(texts):
            return _shortened(" · ".join(plain(each, words) for each in texts))
        case Names(texts):
            more = f" +{len(texts) - _MOST_NAMES}" if len(texts) > _MOST_NAMES else ""
            return ", ".join(plain(each, words) for each in texts[:_MOST_NAMES]) + more
    return text(words)


def html(text: Text, words: Words, at: str = "") -> str:
    return (
        words.html(text.key, **_arguments(text, words, at)) if isinstance(text, Phrase) else escape(plain(text, words))
    )


def people_named(*texts: Argument) -> list[int]:
    named = []
    for text in texts:
        if isinstance(text, PlayerName) and (user := text.players[text.seat].user):
            named.append(user)
        elif isinstance(text, Phrase | Parts | Names):
            named += people_named(*(text.arguments.values() if isinstance(text, Phrase) else text.texts))
    return named


def _arguments(phrase: Phrase, words: Words, at: str) -> dict[str, str | int]:
    def worded(value: Argument) -> str | int:
        if isinstance(value, str | int):
            return value
        return words.cards(value) if isinstance(value, tuple) else plain(value, words)

    return {"at": at} | {name: worded(value) for name, value in phrase.arguments.items()}


def _shortened(label: str) -> str:
    """A phone would cut the end, which is what tells two topics of a group apart."""
    half = _LONGEST_LABEL // 2
    return label if len(label) <= _LONGEST_LABEL else f"{label[: half - 1]}…{label[-half:]}"
