"""A table's options as a line, as the rules in full, and as buttons."""

from collections.abc import Callable
from typing import TypeAlias

from bot.chat.screens.content import BotInfo, Button, Keyboard, paragraphs, rows
from bot.clock import HOUR, MINUTE
from bot.i18n import Words
from bot.tables.options import CHOICES, PACES, PRESETS, SLOWEST, Options, nearest_preset

Setter: TypeAlias = Callable[[str, str, str], Button]
"""Makes the button with a label that sets an option to a word."""


def duration(seconds: float, words: Words) -> str:
    if seconds >= 2 * HOUR:
        return words.plain("hours", count=round(seconds / HOUR))
    if seconds > 2 * MINUTE:
        return words.plain("minutes", count=round(seconds / MINUTE))
    return words.plain("seconds", count=max(1, round(seconds)))


def game_name(options: Options, words: Words) -> str:
    return words.plain(f"preset-{nearest_preset(options)}")


def rules_line(options: Options, words: Words, bot: BotInfo) -> str:
    changed = [key for key in options.differences(PRESETS[nearest_preset(options)]) if key != "deck"]
    pace = words.plain("pace-line", time=duration(bot.timing.pace_of(options), words))
    return " · ".join([game_name(options, words), *(_label(options, key, words) for key in ["deck", *changed]), pace])


def rules_text(options: Options, words: Words, bot: BotInfo, *, solo: bool = False) -> str:
    """What a first game needs, and the finer points folded away."""

    def rule(key: str) -> str:
        return words.html(f"rule-{key}", value=_value(options, key))

    ranks = " ".join(words.ranks[-options.rules.deck // 4 :])
    pace = duration(bot.timing.pace_of(options), words)
    finer_points = paragraphs(
        [words.html("rules-finer-points"), rule("first_bout"), rule("throw_after_take")],
        [words.html("rules-answering"), rule("ask_again"), rule("shed") if options.rules.shed else ""],
        [rule("draws"), words.html("rules-endless"), rule("places"), rule("next_lead")],
        words.html("rules-no-clock") if solo else words.html("rules-pace", time=pace),
    )
    return paragraphs(
        [words.html("rules-title", game=game_name(options, words)), words.html("rules-aim")],
        [rule("deck"), words.html("rules-ranks", ranks=ranks)],
        [rule("lead"), words.html("rules-defence"), rule("transfer") if options.rules.transfer else ""],
        [rule("throwers"), words.html("rules-bout-end")],
        f"<blockquote expandable>{finer_points}</blockquote>",
    )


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
            buttons.append(setter(_label(options, key, words), key, following))
    return rows(buttons, 1)


def ticked(label: str, chosen: bool) -> str:
    return f"✓ {label}" if chosen else label


def _label(options: Options, key: str, words: Words) -> str:
    return words.plain(f"option-{key}", value=_value(options, key))


def _value(options: Options, key: str) -> str | int:
    """Only a number can choose a numbered variant or a plural."""
    word = options.word(key) or ""
    return int(word) if word.isdecimal() else word
