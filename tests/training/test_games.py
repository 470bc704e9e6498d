"""Training's arrays, held to the engine and to the network that ships."""

from random import Random

import numpy as np
import pytest

from engine.cards import Card, parse_cards
from engine.deal import Deal
from engine.moves import Move
from engine.players.features import Play, Sight
from engine.players.network import play_of, scores, sight_of
from engine.players.strong import candidates
from engine.rules import CHOICES, ENDLESS_TAKES, Rules
from engine.view import View
from training.games import Games
from training.model import Forward, exported, new_model
from training.self_play import choices_in


def any_deal(random):
    rules = Rules(random.choice((24, 36, 52)), random.random() < 0.5, throw_after_take=random.random() < 0.7)
    return Deal.shuffled(rules, random.randint(2, rules.max_players), random)


def losses_between(before, after):
    """What each seat that has just finished lost."""
    still_in = [seat for seat in range(len(before.hands)) if seat not in before.round.out]
    if not after.result:
        return {seat: 0 for seat in still_in if seat in after.round.out}
    if after.result.losers:
        return {seat: seat in after.result.losers for seat in still_in}
    return {seat: 0.5 * (bool(after.hands[seat]) or not any(after.hands)) for seat in still_in}


def side_by_side(count, steps, random):
    """Random play in both. Yields the arrays, and each game's view with its moves in the arrays' order."""
    deals = [any_deal(random) for _ in range(count)]
    arrays, games = Games(deals), [deal.start() for deal in deals]
    for _ in range(steps):
        options = arrays.options(arrays.sight())
        views = [View.of(game, game.to_act) for game in games]
        offered, rows = [], []
        for number, view in enumerate(views):
            moves = {play_of(move, view.trump): move for move in candidates(view)}
            own = np.flatnonzero(options.game == number)
            offered.append([moves.pop(Play(*(field[row] for field in options.play))) for row in own])
            assert all(len(move.played) > 1 for move in moves.values())
            place = random.randrange(len(own))
            rows.append(own[place])
            games[number] = games[number], games[number].apply(offered[-1][place])
        yield arrays, views, offered
        losses = arrays.apply(Play(*(field[rows] for field in options.play)))
        for number, (before, after) in enumerate(games):
            found = {seat: loss for seat, loss in enumerate(losses[number]) if not np.isnan(loss)}
            assert found == losses_between(before, after)
            assert (arrays.playing[number] == 0) == bool(after.result)
            games[number] = after
            if after.result:
                arrays.deal(np.array([number]), [deal := any_deal(random)])
                games[number] = deal.start()


def test_the_arrays_play_by_the_engines_rules_and_see_what_a_view_shows():
    for arrays, views, _ in side_by_side(24, 250, Random(1)):
        sight = arrays.sight()
        for number, view in enumerate(views):
            assert Sight(*(field[number] for field in sight)) == sight_of(view)


def test_the_shipped_network_scores_moves_as_the_one_in_training_does():
    model = None
    for step, (arrays, views, offered) in enumerate(side_by_side(6, 120, Random(2))):
        if step % 8 == 0:
            sight = arrays.sight()
            choices = choices_in(arrays, sight, arrays.options(sight), arrays.all >= 0)
            if model is None:
                model = new_model(choices, np.random.default_rng(1))
                model["score"] *= 100
                weights = exported(model)
            shipped = [
                score for view, moves in zip(views, offered, strict=True) for score in scores(view, moves, weights)
            ]
            assert shipped == pytest.approx(Forward(model, choices).scores, abs=0.005)


def test_the_fiftieth_take_in_a_row_is_a_draw():
    arrays = Games([Deal(Rules(), (parse_cards("Ah Kd"), parse_cards("7c")), (), Card.parse("6s"), 0)])
    arrays.takes[:] = ENDLESS_TAKES - 1
    for move in ("0 attack Ah", "1 take"):
        losses = arrays.apply(Play(*map(np.atleast_1d, play_of(Move.parse(move), Card.parse("6s").suit))))
    assert losses[0, :2].tolist() == [0.5, 0.5]


@pytest.mark.parametrize("option", sorted(CHOICES.keys() - {"deck", "transfer", "throw_after_take"}))
def test_the_arrays_refuse_an_option_that_they_do_not_play(option):
    deal = Deal.shuffled(Rules(**{option: CHOICES[option][1]}), 4, Random(1))
    with pytest.raises(ValueError, match=f"training does not know the option {option}"):
        Games([deal])
