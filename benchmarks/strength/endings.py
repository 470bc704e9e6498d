"""Endings of twelve cards."""

from collections.abc import Hashable
from random import Random
from time import process_time

from bot.offline.arena import self_play
from engine.cards import deck
from engine.deal import Deal
from engine.game import Game
from engine.players import Level
from engine.players.ending import Proof
from engine.players.strong import strong
from engine.rules import Rules
from engine.view import View
from tests.support.minimax import best_result

_CARDS = 12


def check_ending(effort: float, seed: str) -> list[bool]:
    """For each choice in an ending that `strong` plays against itself, whether it was a best move."""
    random = Random(seed)
    known: dict[Hashable, int] = {}
    return [
        best_result(after, 0, known) == best_result(before, 0, known)
        for before, _, after in self_play(_ending(Rules(), 9, random), lambda _: Level.STRONG, random, effort)
        if len(before.legal_moves()) > 1
    ]


def solve_with_transfers(effort: float, seed: str) -> tuple[bool, float]:
    """Whether the first move's result is proved, and the CPU time. Few ranks mean many transfers, which is hardest."""
    random = Random(seed)
    view = View.of(_ending(Rules(transfer=True), random.choice((4, 6)), random), 0)
    started = process_time()
    return strong(view, effort).proof in (Proof.WIN, Proof.DRAW, Proof.LOSS), process_time() - started


def _ending(rules: Rules, ranks: int, random: Random) -> Game:
    cards = tuple(random.sample(deck(4 * ranks), _CARDS))
    split = random.randint(4, 8)
    return Deal(rules, (cards[:split], cards[split:]), (), cards[0], 0).start()
