"""CPU time and size of the board picture, over seeded games at many tables that move in turn."""

import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import zip_longest
from random import Random

import psutil

from bot.chat.screens import picture
from bot.chat.screens.picture_spec import PictureSpec, SeatSpec
from bot.tables.role import Role
from engine.cards import RANK_NAMES
from engine.deal import Deal
from engine.players import habits
from engine.rules import Rules
from engine.view import View

LOADS = ((100, 2), (1000, 2), (100, 6), (1000, 6))
"""Tables, and seats at each."""
MOST_BOARDS = 50_000
LANGUAGES = (
    (RANK_NAMES, ("attacks", "defends", "", "out", "durak"), ("stock", "discards")),
    ((*RANK_NAMES[:9], "В", "Д", "К", "Т"), ("ходит", "бьётся", "", "без карт", "дурак"), ("колода", "бито")),
)
NAMES = ("Anna", "Oleg", "Maria", "Alexander", "Дмитрий", "Оксана", "Kate", "Серёжа", "Tom", "Наталья")


def boards(table: int, players: int) -> Iterator[PictureSpec]:
    """The board after each move of one game between normal computer players, under names that no other table has."""
    random = Random(table)
    ranks, labels, piles = LANGUAGES[table % len(LANGUAGES)]
    label = dict(zip(Role, labels, strict=True))
    names = [f"{name} {table}" for name in random.sample(NAMES, players)]
    game = Deal.shuffled(Rules(), players, random).start()
    while True:
        view = View.of(game, None)
        roles = [_role(view, seat) for seat in range(players)]
        seats = tuple(
            SeatSpec(names[seat], view.counts[seat], role, label[role], seat == view.to_act, computer=False)
            for seat, role in enumerate(roles)
        )
        yield PictureSpec(seats, view.table, view.trump_card, view.stock, len(view.discards), ranks, *piles)
        if view.result:
            return
        game = game.apply(habits.normal(View.of(game, game.legal_moves()[0].seat)))


def _role(view: View, seat: int) -> Role:
    if view.result:
        return Role.DURAK if seat == view.result.durak else Role.OUT
    if seat in view.out:
        return Role.OUT
    return {view.attacker: Role.ATTACKER, view.defender: Role.DEFENDER}.get(seat, Role.WAITING)


def measure(tables: int, players: int) -> str:
    turns = zip_longest(*(boards(table, players) for table in range(tables)))
    specs = [spec for turn in turns for spec in turn if spec][:MOST_BOARDS]
    times, sizes = [0.0] * len(specs), [0.0] * len(specs)
    memory = psutil.Process().memory_info().rss
    for number, spec in enumerate(specs):
        started = time.process_time()
        sizes[number] = len(picture.draw(spec)) / 1000
        times[number] = (time.process_time() - started) * 1000
    grown = (psutil.Process().memory_info().rss - memory) / 2**20
    return (
        f"{tables} tables of {players}, {len(specs)} boards: mean {statistics.mean(times):.2f} ms, "
        f"99th percentile {statistics.quantiles(times, n=100)[-1]:.1f} ms, slowest {max(times):.0f} ms; "
        f"mean {statistics.mean(sizes):.1f} kB, largest {max(sizes):.0f} kB; memory grew by {grown:.0f} MiB"
    )


if __name__ == "__main__":
    for load in LOADS:
        with ProcessPoolExecutor(1) as fresh:  # Each load starts with empty caches.
            print(fresh.submit(measure, *load).result())
