import json
import sys
from random import Random

import numpy as np
import pytest

from engine.deal import Deal
from engine.players.network import WEIGHTS_FILE, Network
from engine.players.simple import random_move
from engine.players.strong import ranked
from engine.rules import Rules
from engine.view import View
from training import __main__ as command
from training.learning import ppo_gradients, train
from training.model import Forward, exported, new_model
from training.self_play import Decisions, SelfPlay


def losses_to_random(weights, games):
    network, random, losses = Network(weights), Random(1), 0
    for number in range(games):
        game, seat = Deal.shuffled(Rules(deck=24), 2, random).start(), number % 2
        while not game.result:
            view = View.of(game, game.to_act)
            game = game.apply(ranked(view, network)[0] if game.to_act == seat else random_move(view, random))
        losses += seat in game.result.losers
    return losses


@pytest.mark.slow
def test_a_little_self_play_turns_random_weights_into_a_player():
    run = train(rounds=12, tables=48, seed=1)
    untrained = exported(next(run).model)
    *_, trained = run
    assert losses_to_random(untrained, games=10) > 3
    # Another processor rounds differently, which is as good as another seed. Six seeds lost between 0 and 4.
    assert losses_to_random(exported(trained.model), games=60) < 10


@pytest.mark.parametrize(
    ("turned_out", "ratio", "learns"),
    [
        ("well", 1.1, True),
        ("well", 1.3, False),
        ("well", 0.7, True),
        ("badly", 0.9, True),
        ("badly", 0.7, False),
        ("badly", 1.3, True),
    ],
)
def test_a_move_is_pushed_no_further_once_its_chance_has_shifted_by_a_fifth(turned_out, ratio, learns):
    """`ratio` is the move's chance now, over its chance when it was played."""
    choices, secrets = SelfPlay(8, seed=1).sample()
    model = new_model(choices, secrets, np.random.default_rng(1))
    forward = Forward(model, choices)
    td_error = np.linspace(0.1, 0.5, 8) * (-1 if turned_out == "well" else 1)
    when_played = forward.log_chances()[choices.starts] - np.log(ratio)
    batch = Decisions(choices, secrets, np.zeros(8, int), when_played, *forward.judge(secrets), td_error)
    assert ppo_gradients(model, batch, entropy=0)["score"].any() == learns


@pytest.mark.slow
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
    assert shape(weights) == shape(json.loads(WEIGHTS_FILE.read_bytes()))


def test_the_gradients_are_the_slopes():
    random, (choices, secrets) = np.random.default_rng(1), SelfPlay(8, seed=1).sample()
    model = {name: layer.astype(float) for name, layer in new_model(choices, secrets, random).items()}
    by_score, by_logits = random.normal(size=len(choices.moves)), random.normal(size=(len(choices.sizes), 2))

    def loss(model):
        forward = Forward(model, choices)
        estimates = np.transpose(forward.judge(secrets))
        return forward.scores @ by_score + np.sum(np.log(estimates / (1 - estimates)) * by_logits)

    forward = Forward(model, choices)
    forward.judge(secrets)
    for name, gradient in forward.gradients(by_score, by_logits).items():
        nudge = random.normal(size=gradient.shape) * 1e-9
        change = loss(model | {name: model[name] + nudge}) - loss(model)
        assert change == pytest.approx(np.sum(gradient * nudge), rel=1e-3), name


def test_moves_of_negligible_chance_are_left_out_and_the_rest_keep_their_chances():
    self_play = SelfPlay(32, seed=1)
    model = new_model(*self_play.sample(), np.random.default_rng(1))
    model["score"] *= 3000
    steps = self_play.play(model, 6)
    assert 0 < len(steps[0].choices.moves) < len(SelfPlay(32, seed=1).sample()[0].moves) * 0.8
    for step in steps:
        again = Forward(model, step.choices).log_chances()[step.choices.starts + step.chosen]
        assert step.choices.sizes.min() > 1
        assert again == pytest.approx(step.log_chance, abs=1e-3)
