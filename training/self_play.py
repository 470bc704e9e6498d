"""Games of the learner against itself and its sparring partners, turned into decisions to learn from."""

from random import Random
from typing import NamedTuple

import numpy as np

from engine.players.features import Play, Sight, move_features, position_features
from training.arrays import Array, count, matrix
from training.games import Games, Options
from training.hindsight import luck, secrets
from training.model import Choices, Forward, Model
from training.sparring import Style, reluctance, training_table

_GAE_LAMBDA = 0.75
"""The lambda of generalised advantage estimation."""
_NEGLIGIBLE = 0.003
"""A move with a smaller chance is not tried. Its gradient would be next to nothing, and cost as much as any."""


class Decisions(NamedTuple):
    choices: Choices
    secrets: Array
    chosen: Array
    """Each decision's move, as a place among its own moves."""
    log_chance: Array
    risk: Array
    spread: Array
    """The critic's two estimates at the time."""
    td_error: Array
    """How much greater the risk turned out to be. NaN if the round ended before the side's next decision or result."""


class _Step(NamedTuple):
    decisions: Decisions
    deciders: tuple[Array, Array]
    """Each decision's game and side."""
    losses: Array
    luck: Array


def choices_in(sight: Sight, options: Options, wanted: Array) -> Choices:
    """The decisions of the games for which `wanted` is true."""
    picked = np.flatnonzero(wanted)
    return Choices(
        matrix(position_features(Sight(*(field[picked] for field in sight)), count)),
        matrix(move_features(*_moves_in(sight, options, wanted), count)),
        np.bincount(options.game)[picked],
    )


def _moves_in(sight: Sight, options: Options, wanted: Array) -> tuple[Sight, Play]:
    rows = np.flatnonzero(wanted[options.game])
    owner = options.game[rows]
    return Sight(*(field[owner] for field in sight)), Play(*(field[rows] for field in options.play))


def best_of_each(values: Array, sizes: Array) -> Array:
    """For each run of `sizes` values, the place in it of the greatest."""
    starts = np.cumsum(sizes) - sizes
    best = np.flatnonzero(values == np.repeat(np.maximum.reduceat(values, starts), sizes))
    return np.asarray(best[np.searchsorted(best, starts)] - starts)


class SelfPlay:
    def __init__(self, games: int, seed: int) -> None:
        self._dealer, self._random = Random(f"training {seed}"), np.random.default_rng(seed)
        deals, styles = zip(*(training_table(self._dealer) for _ in range(games)), strict=True)
        self._games, self._styles = Games(deals), np.array(styles)
        self.finished = 0

    def sample(self) -> tuple[Choices, Array]:
        """The inputs of the network and of the critic, in every game as it stands."""
        games, sight = self._games, self._games.sight()
        return choices_in(sight, games.options(sight), games.all >= 0), secrets(games, self._styles, games.all)

    def play(self, learner: Model, moves: int) -> list[Decisions]:
        """Every game goes on by this many moves, and one that ends is dealt again."""
        steps = [self._step(learner) for _ in range(moves)]
        targets = np.full(self._games.hands.shape, np.nan, np.float32)
        for decisions, deciders, losses, lucky in reversed(steps):
            np.copyto(targets, losses, where=~np.isnan(losses))
            targets += lucky
            decisions.td_error[:] = targets[deciders] - decisions.risk
            targets[deciders] = decisions.risk + _GAE_LAMBDA * np.nan_to_num(decisions.td_error)
        return [step.decisions for step in steps]

    def _step(self, learner: Model) -> _Step:
        games = self._games
        sight = games.sight()
        options = games.options(sight)
        sizes, styles = np.bincount(options.game), self._styles[games.all, games.to_act]
        moves = np.cumsum(sizes) - sizes
        fixed, learning = styles != Style.LEARNER, (styles == Style.LEARNER) & (sizes > 1)
        costs = reluctance(*_moves_in(sight, options, fixed), np.repeat(styles[fixed], sizes[fixed]))
        moves[fixed] += best_of_each(-costs, sizes[fixed])
        chosen, deciding, decisions = self._decide(learner, choices_in(sight, options, learning), games.all[learning])
        moves[learning] += chosen
        deciders, stock = (deciding, games.sides[deciding, games.to_act[deciding]]), games.hidden_stock()
        losses = games.apply(Play(*(field[moves] for field in options.play)))
        step = _Step(decisions, deciders, losses, luck(games, stock))
        self._deal_again(np.flatnonzero(games.playing == 0))
        return step

    def _decide(self, model: Model, choices: Choices, games: Array) -> tuple[Array, Array, Decisions]:
        """The move made in each of `games`; then those of them in which it was in doubt, and their decisions."""
        forward, starts, sizes = Forward(model, choices), choices.starts, choices.sizes
        log_chances = forward.log_chances()
        tried = log_chances > np.log(_NEGLIGIBLE)
        # The largest score plus Gumbel noise is a draw from the softmax.
        chosen = best_of_each(np.where(tried, log_chances + self._random.gumbel(size=len(tried)), -np.inf), sizes)
        in_doubt = np.add.reduceat(tried, starts, dtype=np.int64) > 1
        rows, earlier = (starts + chosen)[in_doubt], np.cumsum(tried) - tried
        log_chance = log_chances[rows] - np.log(np.add.reduceat(np.exp(log_chances) * tried, starts)[in_doubt])
        hidden = secrets(self._games, self._styles, games[in_doubt])
        risk, spread = forward.judge(hidden, in_doubt)
        kept, place = choices.only(tried & np.repeat(in_doubt, sizes)), earlier[rows] - earlier[starts[in_doubt]]
        return chosen, games[in_doubt], Decisions(kept, hidden, place, log_chance, risk, spread, np.empty_like(risk))

    def _deal_again(self, over: Array) -> None:
        if len(over):
            deals, self._styles[over] = zip(*(training_table(self._dealer) for _ in over), strict=True)
            self._games.deal(over, deals)
            self.finished += len(over)
