"""CPU time and size of the board picture, over the positions of many games drawn in turn."""

import resource
import statistics
import time
from collections.abc import Iterator
from random import Random

from bot.chat.screens import picture
from bot.chat.screens.picture_spec import PictureSpec, Role, SeatSpec
from engine.cards import RANK_NAMES
from engine.deal import Deal
from engine.rules import Rules
from engine.view import View

PICTURES = 4000
RANKS = (RANK_NAMES, (*RANK_NAMES[:9], "В", "Д", "К", "Т"))
LABELS = {Role.ATTACKER: "attacks", Role.DEFENDER: "defends", Role.WAITING: ""}


def scenes(table: int, players: int, moves: int) -> Iterator[PictureSpec]:
    random = Random(table)
    game = Deal.shuffled(Rules(deck=52), players, random).start()
    for _ in range(moves):
        view = View.of(game, None)
        seats = []
        for seat, cards in enumerate(view.counts):
            role = {view.attacker: Role.ATTACKER, view.defender: Role.DEFENDER}.get(seat, Role.WAITING)
            name = f"Player {table}-{seat}"
            seats.append(SeatSpec(name, cards, role, LABELS[role], seat == view.to_act, computer=False))
        ranks = RANKS[table % 2]
        yield PictureSpec(
            tuple(seats), view.table, view.trump_card, view.stock, len(view.discards), ranks, "stock", "out"
        )
        game = game.apply(random.choice(game.legal_moves()))


def measure(tables: int, players: int) -> str:
    times, sizes = [], []
    for turn in zip(*(scenes(table, players, PICTURES // tables) for table in range(tables)), strict=True):
        for scene in turn:
            started = time.process_time()
            sizes.append(len(picture.draw(scene)) / 1000)
            times.append((time.process_time() - started) * 1000)
    return (
        f"{tables} tables of {players}: mean {statistics.mean(times):.1f} ms, "
        f"99th percentile {statistics.quantiles(times, n=100)[-1]:.1f} ms, slowest {max(times):.0f} ms; "
        f"mean {statistics.mean(sizes):.0f} kB, largest {max(sizes):.0f} kB"
    )


if __name__ == "__main__":
    # A thousand tables have more names than the cache of lettering holds.
    for load in ((100, 2), (100, 6), (1000, 4)):
        print(measure(*load))
    print(f"peak memory of the process: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MiB")
