"""Training's arrays, held to the engine and to the network that ships."""

from random import Random

import numpy as np
import pytest

from engine.cards import Card, parse_cards
from engine.deal import Deal
from engine.moves import Move
from engine.players.features import Play, Sight
from engine.players.network import Network
from engine.players.sight import play_of, sight_of
from engine.players.simple import lowest
from engine.players.strong import candidates
from engine.rules import CHOICES, ENDLESS_TAKES, Rules
from engine.view import View
from training.games import Games
from training.hindsight import luck
from training.model import Forward, exported, new_model
from training.self_play import best_of_each, choices_in
from training.sparring import Style, reluctance


def any_deal(random):
    transfer, throw_after_take, teams = (random.random() < share for share in (0.5, 0.7, 0.5))
    rules = Rules(random.choice((24, 36, 52)), transfer, throw_after_take=throw_after_take, teams=teams)
    return Deal.shuffled(rules, random.choice(rules.table_sizes), random)


def losses_between(before, after):
    """What each side that has just finished lost."""
    side_of = before.round.rules.side_of
    were_in, holding = (set(map(side_of, game.round.order.still_in)) for game in (before, after))
    if not after.result:
        return dict.fromkeys(were_in - holding, 0)
    if after.result.losers:
        return {side: side == side_of(after.result.durak) for side in were_in}
    return {side: 0.5 * (side in holding or not holding) for side in were_in}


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
            found = {side: loss for side, loss in enumerate(losses[number]) if not np.isnan(loss)}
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
            choices = choices_in(sight, arrays.options(sight), arrays.all >= 0)
            if model is None:
                model = new_model(choices, np.zeros((1, 1)), np.random.default_rng(1))
                model["score"] *= 100
                network = Network(exported(model))
            shipped = [
                score for view, moves in zip(views, offered, strict=True) for score in network.scores(view, moves)
            ]
            assert shipped == pytest.approx(Forward(model, choices).scores, abs=0.005)


def test_the_hasty_sparring_partner_plays_a_card_as_cheap_as_lowests():
    for arrays, views, offered in side_by_side(6, 60, Random(3)):
        options = arrays.options(sight := arrays.sight())
        costs = reluctance(Sight(*(field[options.game] for field in sight)), options.play, Style.HASTY)
        for view, moves, place in zip(views, offered, best_of_each(-costs, np.bincount(options.game)), strict=True):
            if len(view.unbeaten) < 2:
                ours, theirs = (
                    [card.cost(view.trump) // 4 for card in move.played] for move in (moves[place], lowest(view))
                )
                assert ours == theirs


@pytest.mark.parametrize("teams", [False, True])
def test_the_luck_of_a_draw_averages_to_nothing_and_a_trump_is_lucky_for_the_side(teams):
    hands = tuple(
        map(parse_cards, ("6h 7h 8h 9h 10h Jh", "6d 7d 8d 9d 10d Jd", "7c 8c 9c 10c Jc Qc", "Qh Kh Ah Qd Kd Ac"))
    )
    stocks = [parse_cards(stock) for stock in ("As 6c Ad 6s", "6c Ad As 6s", "Ad As 6c 6s")]
    arrays = Games([Deal(Rules(throw_after_take=False, teams=teams), hands, stock, stock[-1], 0) for stock in stocks])
    hidden = arrays.hidden_stock()
    for move in ("0 attack 6h", "1 take"):
        arrays.apply(Play(*(np.full(3, field) for field in play_of(Move.parse(move), stocks[0][-1].suit))))
    found = luck(arrays, hidden)
    assert found.sum(axis=0) == pytest.approx(0, abs=1e-6)
    assert found[0, 0] > 0 > found[0, 1]


def test_the_fiftieth_take_in_a_row_is_a_draw():
    arrays = Games([Deal(Rules(), (parse_cards("Ah Kd"), parse_cards("7c")), (), Card.parse("6s"), 0)])
    arrays.takes[:] = ENDLESS_TAKES - 1
    for move in ("0 attack Ah", "1 take"):
        losses = arrays.apply(Play(*map(np.atleast_1d, play_of(Move.parse(move), Card.parse("6s").suit))))
    assert losses[0, :2].tolist() == [0.5, 0.5]


@pytest.mark.parametrize("option", sorted(CHOICES.keys() - {"deck", "transfer", "throw_after_take", "teams"}))
def test_the_arrays_refuse_an_option_that_they_do_not_play(option):
    deal = Deal.shuffled(Rules(**{option: CHOICES[option][1]}), 4, Random(1))
    with pytest.raises(ValueError, match=f"training does not know the option {option}"):
        Games([deal])
