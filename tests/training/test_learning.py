import json
import sys
from random import Random

import numpy as np
import pytest

from engine.deal import Deal
from engine.players.network import shipped_weights
from engine.players.simple import random_move
from engine.players.strong import ranked
from engine.rules import Rules
from engine.view import View
from training import __main__ as command
from training.learning import train
from training.model import Forward, exported, new_model
from training.self_play import SelfPlay


def losses_to_random(weights):
    random, losses = Random(1), 0
    for number in range(60):
        game, seat = Deal.shuffled(Rules(deck=24), 2, random).start(), number % 2
        while not game.result:
            view = View.of(game, game.to_act)
            game = game.apply(ranked(view, weights)[0] if game.to_act == seat else random_move(view, random))
        losses += game.result.durak == seat
    return losses


def test_a_little_self_play_turns_random_weights_into_a_player():
    untrained, *_, trained = (exported(progress.model) for progress in train(rounds=6, tables=96, seed=1))
    before, after = losses_to_random(untrained), losses_to_random(trained)
    assert before > 24
    assert after < before / 2  # Another processor rounds differently, which is as good as another seed.


def test_the_command_writes_the_same_weights_for_the_same_seed_in_the_shipped_shape(tmp_path, monkeypatch):
    def written(seed):
        output = tmp_path / "weights.json"
        monkeypatch.setattr(sys, "argv", ["training", "--rounds", "1", "--seed", seed, "--output", str(output)])
        command.main()
        return json.loads(output.read_text())

    def shape(weights):
        return {name: np.shape(rows) for name, rows in weights.items()}

    monkeypatch.setattr(command, "_TABLES", 32)
    weights = written("1")
    assert weights == written("1") != written("2")
    assert shape(weights) == shape(shipped_weights())


def test_the_gradients_are_the_slopes():
    random, choices = np.random.default_rng(1), SelfPlay(8, seed=1).sample()
    model = {name: layer.astype(float) for name, layer in new_model(choices, random).items()}
    by_score, by_logit = random.normal(size=len(choices.moves)), random.normal(size=len(choices.sizes))

    def loss(model):
        forward = Forward(model, choices)
        return forward.scores @ by_score + np.log(forward.risk / (1 - forward.risk)) @ by_logit

    for name, gradient in Forward(model, choices).gradients(by_score, by_logit).items():
        nudge = random.normal(size=gradient.shape) * 1e-9
        change = loss(model | {name: model[name] + nudge}) - loss(model)
        assert change == pytest.approx(np.sum(gradient * nudge), rel=1e-3), name
