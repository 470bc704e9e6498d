import sys
from itertools import islice
from random import Random

import pytest

from bot.tools.records.arena import self_play
from engine.cards import Card, card_set, cards_in, parse_cards
from engine.deal import Deal
from engine.moves import Move
from engine.players import Level, choose
from engine.players.deduction import deduced, solvable
from engine.rules import Rules
from engine.view import View
from tests.engine.players.games import any_deal, ending, positions
from tests.engine.positions import play


def reshuffled(game, random):
    """The same game, with all that the seat to act cannot know dealt afresh."""
    round_ = game.round
    unseen = [0 if seat == game.to_act else hand & ~round_.exposed for seat, hand in enumerate(game.hands)]
    pool = [*cards_in(sum(unseen)), *round_.stock[:-1]]
    random.shuffle(pool)
    hands = tuple(
        hand ^ cards | card_set(pool.pop() for _ in cards_in(cards))
        for hand, cards in zip(game.hands, unseen, strict=True)
    )
    return game._replace(hands=hands, round=round_._replace(stock=(*pool, *round_.stock[-1:])))


def move_of(level, game, seed=0, **limits):
    return choose(level, View.of(game, game.to_act), Random(seed), **limits)


def with_stock(first, second, *moves, **options):
    hands = parse_cards(first), parse_cards(second)
    game = Deal(Rules(**options), hands, parse_cards("9s 10s Js Qs Ks Qd Kd As"), Card.parse("As"), 0).start()
    return play(game, *moves)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("seed", range(12))
def test_every_level_finishes_games_under_any_options(level, seed):
    random = Random(seed)
    for game, move, _ in self_play(any_deal(random).start(), lambda _: level, random, effort=0.002):
        assert move in View.of(game, game.to_act).moves


@pytest.mark.parametrize("level", Level)
def test_reshuffling_hidden_cards_never_changes_a_seeded_move(level):
    changed = 0
    for seed in range(15):
        for game in islice(positions(seed), 0, 80, 8):
            other = reshuffled(game, Random(seed))
            changed += other.hands != game.hands
            assert move_of(level, game, seed, effort=0.02) == move_of(level, other, seed, effort=0.02)
    assert changed > 50


def test_an_ending_is_deduced_from_a_view():
    endings = [game for seed in range(40) for game in positions(seed) if solvable(View.of(game, None))]
    for game in endings:
        view = View.of(game, game.to_act)
        found = deduced(view)
        assert (found.hands, found.round.takes, found.legal_moves()) == (
            game.hands,
            game.round.takes,
            game.legal_moves(),
        )
        assert [found.apply(move).hands for move in view.moves] == [game.apply(move).hands for move in view.moves]
    assert {len(game.round.stock) for game in endings} == {0, 1}


def test_the_shipped_network_beats_normal_without_the_solver():
    losses = 0
    for number in range(24):
        levels = (Level.STRONG, Level.NORMAL)[:: 1 if number % 2 else -1]
        deal = Deal.shuffled(Rules(transfer=number % 4 > 1), 2, Random(number // 2))
        *_, last = self_play(deal.start(), levels.__getitem__, Random(0), effort=0)
        losses += levels.index(Level.STRONG) in last.after.result.losers
    assert losses < 6


def test_a_stopped_search_asks_no_more_and_still_moves():
    for game in positions(3):
        asked = []
        move = move_of(Level.STRONG, game, effort=1e6, stop=lambda asked=asked: asked.append(1) or True)
        assert move in game.legal_moves()
        assert len(asked) <= 1


def test_strong_breaks_a_circle_of_takes_that_no_rule_would_end(monkeypatch):
    def takes_first(view, _):
        return sorted(view.moves, key=lambda move: len(move.cards))

    monkeypatch.setattr(sys.modules["engine.players.strong"], "ranked", takes_first)
    turns = self_play(Deal.shuffled(Rules(), 3, Random(1)).start(), lambda _: Level.STRONG, Random(1), effort=0)
    assert any(turn.after.round.discards for turn in islice(turns, 300))


def test_normal_leads_from_a_low_pair():
    assert move_of(Level.NORMAL, with_stock("6h 7d 7c 6s", "Ah Ad")) == Move.parse("0 attack 7d")


def test_normal_keeps_a_trump_that_lowest_throws_in():
    game = with_stock("6h 6s Ac", "7h Ad", "0 attack 6h", "1 beat 6h 7h")
    assert move_of(Level.NORMAL, game) == Move.parse("0 done")
    assert move_of(Level.LOWEST, game) == Move.parse("0 attack 6s")


def test_normal_takes_at_once_what_it_cannot_beat_in_full():
    assert move_of(Level.NORMAL, with_stock("6h 6d", "7h 7c", "0 attack 6h 6d")) == Move.parse("1 take")


def test_normal_transfers_with_a_plain_card():
    game = with_stock("6h 8d 9d", "6c 7h", "0 attack 6h", transfer=True)
    assert move_of(Level.NORMAL, game) == Move.parse("1 transfer 6c")


def test_strong_leads_its_ace_first_when_the_cheap_card_would_lose():
    assert move_of(Level.STRONG, ending("7h As", "8h").start()) == Move.parse("0 attack As")
