"""The table of figures, with a column for each kind of evening."""

import math
from collections.abc import Callable, Iterable

from benchmarks.busy_group.watch import Lags, Watch

_LAGS: dict[str, Callable[[Watch], Lags]] = {
    "board": lambda watch: watch.board,
    "result": lambda watch: watch.results,
    "reply to /duraks": lambda watch: watch.replies,
    "My cards: hand": lambda watch: watch.my_cards,
    "own turn in that hand": lambda watch: watch.turns,
    "two boards at once": lambda watch: watch.two_boards,
}


def table(evenings: dict[str, list[Watch]]) -> str:
    columns = [_column(watches) for watches in evenings.values()]
    rows = [["", *evenings], *([what, *(column[what] for column in columns)] for what in columns[0])]
    return "\n".join("".join(f"{cell:<28}" for cell in row).rstrip() for row in rows)


def _column(watches: list[Watch]) -> dict[str, str]:
    games = [game for watch in watches for game in watch.games.values()]
    played, moves = sum(game.moved_at - game.began_at for game in games), sum(game.moves for game in games)
    most_messages = max(watch.messages / max(len(watch.games), 1) for watch in watches)
    return {
        "games dealt, finished": f"{len(games)}, {sum(game.over for game in games)}",
        "a table's cards move every": f"{played / max(moves, 1):.1f} s",
        **{what: _spread(lag for watch in watches for lag in of(watch).all()) for what, of in _LAGS.items()},
        "My cards: toast": _spread(tap.latency for watch in watches for tap in watch.asked if tap.latency),
        "messages a game, at worst": f"{most_messages:.1f}",
    }


def _spread(lags: Iterable[float]) -> str:
    """By nearest rank."""
    if not (ranked := sorted(lags)):
        return "none"
    figures = (ranked[math.ceil(share * len(ranked)) - 1] for share in (0.5, 0.99, 1))
    return f"{' / '.join(f'{figure:.1f}' for figure in figures)} ({len(ranked)})"
