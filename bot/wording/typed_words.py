"""The lists in `locales/*/typed.ftl`."""

from bot.i18n import LANGUAGES, Words, words_in

_NONE = "—"


def listed(words: Words, key: str, /, **variant: str) -> list[str]:
    return [each.strip() for each in words.plain(key, **variant).split(",") if each != _NONE]


def everyones(key: str, /, **variant: str) -> list[str]:
    """In all languages, since each is understood from everyone."""
    return [each for language in LANGUAGES for each in listed(words_in(language), key, **variant)]
