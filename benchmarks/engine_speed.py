"""Moves a second in random two-player games on one core, counting the deal and the listing of legal moves."""

import statistics
import time
from random import Random

from engine.deal import Deal
from engine.rules import Rules

GAMES = 2000
RUNS = 5


def moves_a_second(rules: Rules, seed: int) -> float:
    random = Random(seed)
    made = 0
    started = time.process_time()
    for _ in range(GAMES):
        game = Deal.shuffled(rules, 2, random).start()
        while game.result is None:
            game = game.apply(random.choice(game.legal_moves()))
            made += 1
    return made / (time.process_time() - started)


if __name__ == "__main__":
    for name, rules in (("Podkidnoy", Rules()), ("Perevodnoy", Rules(transfer=True))):
        rates = [moves_a_second(rules, seed) for seed in range(RUNS)]
        print(f"{name}: median {statistics.median(rates):,.0f} moves a second, slowest run {min(rates):,.0f}")
