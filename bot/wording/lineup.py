"""The sides of a lobby with partners, and what it still needs."""

from html import escape

from bot.i18n import Words
from bot.model.lobby.lineup import SIDES, Lineup
from bot.model.options import Options
from bot.model.seat import Presence
from bot.wording.names import names
from bot.wording.sides import MARKS, together

_FREE_PLACE = "…"


def lines(lineup: Lineup, words: Words) -> list[str]:
    """One for each side, and one for those whom the draw will place."""
    called = [
        words.html("partner-expected", name=name) if seat.presence is Presence.EXPECTED else escape(name)
        for seat, name in zip(lineup.seats, names([seat.player for seat in lineup.seats], words), strict=True)
    ]

    def line(side: int) -> str:
        members = [called[index] for index in lineup.on(side)]
        return f"{MARKS[side]} {together(members + [_FREE_PLACE] * (lineup.a_side - len(members)))}"

    undecided = ", ".join(called[index] for index in lineup.on(None))
    return [*map(line, SIDES), f"{words.html('sides-by-lot')} {undecided}" if undecided else ""]


def too_few_cards(options: Options, words: Words) -> str:
    """Plain text."""
    return words.plain("teams-too-few-cards") if 2 * options.a_side > options.rules.max_players else ""
