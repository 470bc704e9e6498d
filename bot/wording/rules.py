"""A table's options as a line, and as the rules in full."""

from bot.i18n import Words
from bot.model import phrase
from bot.model.options import PRESETS, Options, Timing, nearest_preset
from bot.wording.phrases import plain
from bot.wording.text import paragraphs


def duration(seconds: float, words: Words) -> str:
    return plain(phrase.duration(seconds), words)


def game_name(options: Options, words: Words) -> str:
    return words.plain(f"preset-{nearest_preset(options)}")


def rules_in_brief(options: Options, words: Words) -> str:
    apart = ("deck", "rounds", *["table_size"] * options.rules.teams)  # Partners play at one table, whatever its size.
    changed = [key for key in options.differences(PRESETS[nearest_preset(options)]) if key not in apart]
    cup = [words.plain("cup-in-brief", rounds=options.rounds)] if options.rounds else []
    return " · ".join(
        [*cup, game_name(options, words), *(option_label(options, key, words) for key in ["deck", *changed])]
    )


def rules_line(options: Options, words: Words, timing: Timing) -> str:
    pace = words.plain("pace-line", time=duration(timing.pace_of(options), words))
    return f"{rules_in_brief(options, words)} · {pace}"


def open_passing(options: Options, words: Words, timing: Timing) -> str:
    return words.html("lobby-open-passing") if timing.passing_of(options) == "open" else ""


def rules_text(options: Options, words: Words, timing: Timing, *, solo: bool = False, seal: str = "") -> str:
    return f"{rules_title(options, words)}\n{rules_body(options, words, timing, solo=solo, seal=seal)}"


def rules_title(options: Options, words: Words) -> str:
    return words.html("rules-title", game=game_name(options, words))


def rules_body(options: Options, words: Words, timing: Timing, *, solo: bool, seal: str) -> str:
    """What a first game needs, and the finer points folded away."""

    def rule(key: str) -> str:
        return words.html(f"rule-{key}", value=options.variant(key))

    teams = options.rules.teams
    throwers = words.html("rule-throwers-teams" if teams else "rule-throwers", value=options.variant("throwers"))
    places = "" if teams else rule("places")  # A side wins or loses as one, which its aim has said.
    ranks = " ".join(words.ranks[-options.rules.deck // 4 :])
    pace = duration(timing.pace_of(options), words)
    only_move = words.html("rules-only-move") if timing.makes_only_moves(options) else ""
    finer_points = paragraphs(
        [words.html("rules-finer-points"), rule("first_bout"), rule("throw_after_take")],
        [
            words.html("rules-answering"),
            words.html("rule-passing", value=timing.passing_of(options), seconds=round(timing.countdown(options))),
            rule("ask_again"),
            rule("shed") if options.rules.shed else "",
        ],
        [rule("draws"), words.html("rules-endless"), places, rule("next_lead")],
        words.html("rules-no-clock") if solo else [words.html("rules-pace", time=pace), only_move],
    )
    return paragraphs(
        [words.html("rules-aim-teams"), words.html("rule-teams")] if teams else words.html("rules-aim"),
        [rule("deck"), words.html("rules-ranks", ranks=ranks)],
        [rule("lead"), words.html("rules-defence"), rule("transfer") if options.rules.transfer else ""],
        [throwers, words.html("rules-bout-end")],
        words.html("rules-cup", match="yes" if teams else "no") if options.rounds else "",
        f"<blockquote expandable>{finer_points}</blockquote>",
        words.html("seal", seal=seal) if seal else "",
    )


def option_label(options: Options, key: str, words: Words) -> str:
    return words.plain(f"option-{key}", value=options.variant(key))
