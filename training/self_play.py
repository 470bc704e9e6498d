"""Games of the learner against itself and its earlier versions, turned into decisions to learn from."""

from random import Random
from typing import NamedTuple

import numpy as np

from engine.deal import Deal
from engine.players.features import Play, Sight, hand_features, move_features, position_features
from engine.rules import Rules
from training.arrays import Array, count, matrix
from training.games import Games, Options
from training.model import Choices, Forward, Model

_DECKS = {36: 76, 24: 12, 52: 12}
_PLAYERS = {2: 76, 3: 7, 4: 11, 5: 2, 6: 4}
"""How many games in a hundred have each."""
_TRANSFERS = 0.45
_NO_THROW_AFTER_TAKE = 0.08
_AGAINST_EARLIER = 0.3
_GAE_LAMBDA = 0.75
"""The lambda of generalised advantage estimation."""


class Decisions(NamedTuple):
    choices: Choices
    chosen: Array
    """Each decision's move, as a place among its own moves."""
    log_chance: Array
    risk: Array
    """The critic's estimate at the time."""
    td_error: Array
    """How much greater the risk turned out to be. NaN if the round ended before the seat's next decision or result."""


def training_deal(random: Random) -> Deal:
    (deck,), (players,) = (random.choices(list(shares), list(shares.values())) for shares in (_DECKS, _PLAYERS))
    rules = Rules(deck, random.random() < _TRANSFERS, throw_after_take=random.random() >= _NO_THROW_AFTER_TAKE)
    return Deal.shuffled(rules, min(players, rules.max_players), random)


def choices_in(games: Games, sight: Sight, options: Options, wanted: Array) -> Choices:
    """The decisions of the games for which `wanted` is true."""
    picked, rows = np.flatnonzero(wanted), np.flatnonzero(wanted[options.game])
    owner = options.game[rows]
    seen = Sight(*(field[picked] for field in sight))
    play = Play(*(field[rows] for field in options.play))
    return Choices(
        matrix(position_features(seen, count)),
        matrix(hand_features(games.hands[picked, games.rival()[picked]], seen.hand, count)),
        matrix(move_features(Sight(*(field[owner] for field in sight)), play, count)),
        np.bincount(owner)[picked],
    )


class SelfPlay:
    def __init__(self, games: int, seed: int) -> None:
        self._dealer, self._random = Random(f"training {seed}"), np.random.default_rng(seed)
        self._games = Games([training_deal(self._dealer) for _ in range(games)])
        self._mixed = self._games.all < games * _AGAINST_EARLIER
        """The games in which the learner has only the first seat."""
        self.finished = 0

    def sample(self) -> Choices:
        sight = self._games.sight()
        return choices_in(self._games, sight, self._games.options(sight), self._games.all >= 0)

    def play(self, learner: Model, earlier: Model, moves: int) -> list[Decisions]:
        """Every game goes on by this many moves, and one that ends is dealt again."""
        steps = [self._step(learner, earlier) for _ in range(moves)]
        targets = np.full(self._games.hands.shape, np.nan, np.float32)
        for decisions, deciders, losses in reversed(steps):
            np.copyto(targets, losses, where=~np.isnan(losses))
            decisions.td_error[:] = targets[deciders] - decisions.risk
            targets[deciders] = decisions.risk + _GAE_LAMBDA * np.nan_to_num(decisions.td_error)
        return [decisions for decisions, _, _ in steps]

    def _step(self, learner: Model, earlier: Model) -> tuple[Decisions, tuple[Array, Array], Array]:
        games = self._games
        sight = games.sight()
        options = games.options(sight)
        sizes = np.bincount(options.game)
        moves = np.cumsum(sizes) - sizes
        theirs = (sizes > 1) & self._mixed & (games.to_act != 0)
        mine = (sizes > 1) & ~theirs
        if theirs.any():
            moves[theirs] += self._decide(earlier, choices_in(games, sight, options, theirs)).chosen
        decisions = self._decide(learner, choices_in(games, sight, options, mine))
        moves[mine] += decisions.chosen
        deciders = games.all[mine], games.to_act[mine]
        losses = games.apply(Play(*(field[moves] for field in options.play)))
        over = np.flatnonzero(games.playing == 0)
        games.deal(over, [training_deal(self._dealer) for _ in over])
        self.finished += len(over)
        return decisions, deciders, losses

    def _decide(self, model: Model, choices: Choices) -> Decisions:
        forward, starts = Forward(model, choices), choices.starts
        log_chances = forward.log_chances()
        # The largest score plus Gumbel noise is a draw from the softmax.
        noisy = log_chances + self._random.gumbel(size=len(log_chances))
        best = np.flatnonzero(noisy == np.repeat(np.maximum.reduceat(noisy, starts), choices.sizes))
        rows = best[np.searchsorted(best, starts)]
        return Decisions(choices, rows - starts, log_chances[rows], forward.risk, np.empty_like(forward.risk))
