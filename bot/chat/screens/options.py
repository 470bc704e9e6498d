"""A table's options as buttons."""

from collections.abc import Callable
from typing import TypeAlias

from bot.chat.screens.content import BotInfo, Button, Keyboard, rows
from bot.i18n import Words
from bot.tables.options import CHOICES, PACES, PRESETS, SLOWEST, Options
from bot.wording.rules import duration, option_label

Setter: TypeAlias = Callable[[str, str, str], Button]
"""Makes the button with a label that sets an option to a word."""


def presets_and_paces(options: Options, words: Words, bot: BotInfo, setter: Setter, *, slow: bool) -> Keyboard:
    presets = [
        setter(ticked(words.plain(f"preset-{name}"), options.changed("preset", name) == options), "preset", name)
        for name in PRESETS
    ]
    paces = [
        setter(ticked(duration(seconds, words), seconds == bot.timing.pace_of(options)), "pace", word)
        for word, seconds in PACES.items()
        if slow or seconds < SLOWEST
    ]
    return (*rows(presets, 2), *rows(paces, 2 if slow else 3))


def single_options(options: Options, words: Words, setter: Setter, players: int = 0) -> Keyboard:
    """Each button shows an option as it stands, and sets the next of its values."""
    buttons = []
    for key, choices in CHOICES.items():
        if key != "pace":
            # A value that cannot seat everyone is passed over, or the button would stick at the one before.
            cycle = [word for word in choices if options.changed(key, word).rules.max_players >= players]
            following = cycle[(cycle.index(options.word(key) or "") + 1) % len(cycle)]
            buttons.append(setter(option_label(options, key, words), key, following))
    return rows(buttons, 1)


def ticked(label: str, chosen: bool) -> str:
    return f"✓ {label}" if chosen else label
