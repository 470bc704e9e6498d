"""`durak-bot simulate`."""

import json
import math
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from bot.tools.records.arena import PlayedGame, Series, interval, playing
from bot.tools.records.terminal import fail, say
from engine.deal import check_players
from engine.players import Level
from engine.rules import Rules


def simulate(
    players: Annotated[str, typer.Option(metavar="A,B[,...]", help=f"Levels, from: {', '.join(Level)}.")],
    games: Annotated[int, typer.Option(min=1, help="Rounded up to a multiple of the number of players.")],
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")],
    rules: Annotated[str, typer.Option(metavar="JSON", help="Options, as a record spells them.")] = "{}",
    records: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the games here.")] = None,
) -> None:
    """Play computer games, each deal from every seat rotation, and print each player's durak rate."""
    chosen = _read_rules(rules)
    series = Series(_read_players(players, chosen), chosen, seed)
    seats = len(series.players)
    games = math.ceil(games / seats) * seats
    duraks: Counter[int | None] = Counter()
    with playing(series, games) as outcomes:
        try:
            with open(records or os.devnull, "w", encoding="utf-8") as file:
                for outcome in _with_progress(outcomes, games):
                    duraks.update(outcome.losers or [None])
                    print(outcome.record, file=file)
        except OSError as error:
            fail(f"{records} cannot be written: {error.strerror}.")
    say(*_report(series, games, duraks))


def _read_rules(text: str) -> Rules:
    try:
        options = json.loads(text)
    except (ValueError, RecursionError):
        options = None
    if not isinstance(options, dict):
        fail("""--rules must be a JSON object, such as '{"transfer": true}'.""")
    try:
        return Rules.from_options(options)
    except ValueError as error:
        fail(f"--rules: {error}.")


def _read_players(text: str, rules: Rules) -> tuple[Level, ...]:
    names = text.lower().replace(",", " ").split()
    for name in names:
        if name not in tuple(Level):
            fail(f"--players: {name[:40]!r} is not a level; the levels are {', '.join(Level)}.")
    try:
        check_players(rules, len(names))
    except ValueError as error:
        fail(f"--players: {error}.")
    return tuple(map(Level, names))


def _with_progress(outcomes: Iterable[PlayedGame], games: int) -> Iterable[PlayedGame]:
    if not sys.stderr.isatty():
        return outcomes
    # Imported here because every command loads this module, and few runs draw a bar.
    from rich.console import Console
    from rich.progress import track

    return track(outcomes, "Playing", total=games, console=Console(stderr=True), transient=True)


def _report(series: Series, games: int, duraks: Counter[int | None]) -> Iterator[str]:
    rotations = series.rotations
    yield f"Games: {games} (deals: {games // rotations}, seat rotations: {rotations}), draws: {duraks[None]}"
    yield f"{'Player':<10}{'Durak':>7}{'Rate':>8}   95% interval"
    for place, level in enumerate(series.players):
        lost = duraks[place]
        low, high = interval(lost, games)
        yield f"{place + 1}. {level:<7}{lost:>7}{lost / games:>8.1%}   {low:.1%} to {high:.1%}"
    if series.rules.teams:
        numbers = [str(place + 1) for place in range(len(series.players))]
        yield f"Partners lose together: {' + '.join(numbers[::2])} against {' + '.join(numbers[1::2])}."
