from contextlib import suppress
from dataclasses import dataclass
from random import Random

import pytest

from bot.tools.records.arena import self_play
from engine.cards import Suit, deck
from engine.deal import Deal
from engine.players import Level
from engine.players.solver import OutOfWork, Solver
from engine.players.strong import strong
from engine.rules import CHOICES, ENDLESS_TAKES, Rules
from engine.view import View
from tests.engine.players.games import after_takes, any_ending, any_rules, ending, into_partners_ending
from tests.support.minimax import best_result


def solved(game, seat, steps=1_000_000):
    solver = Solver(game.round.rules, game.round.trump)
    solver.allow(steps)
    return solver.wins(game, seat) + solver.survives(game, seat) - 1


@pytest.mark.parametrize("seed", range(120))
def test_the_solver_agrees_with_exhaustive_search_under_any_options(seed):
    random = Random(seed)
    game = any_ending(random, any_rules(random, teams=False), random.randint(2, 7)).start()
    game = after_takes(game, random.choice((0, 0, ENDLESS_TAKES - 3, ENDLESS_TAKES - 1)))
    known = {}
    while game.result is None:
        result = best_result(game, 0, known)
        assert (solved(game, 0), solved(game, 1)) == (result, -result)
        game = game.apply(random.choice(game.legal_moves()))


@pytest.mark.parametrize("seed", range(40))
def test_one_solver_agrees_with_exhaustive_search_for_any_order_of_a_short_stock(seed):
    random = Random(seed)
    rules, (trump, *cards) = any_rules(random, teams=False), random.sample(deck(24)[-16:], 7)
    solver = Solver(rules, trump.suit)
    for _ in range(2):
        cards[2:] = random.sample(cards[2:], 4)
        game, known = Deal(rules, (tuple(cards[:2]), tuple(cards[2:4])), (*cards[4:], trump), trump, 0).start(), {}
        while game.result is None:
            solver.allow(1_000_000)
            assert solver.wins(game, 0) + solver.survives(game, 0) - 1 == best_result(game, 0, known)
            game = game.apply(random.choice(game.legal_moves()))


@pytest.mark.parametrize("seed", range(30))
def test_with_one_player_left_on_each_side_the_solver_is_right_and_strong_makes_a_best_move(seed):
    random, known = Random(seed), {}
    _, game = into_partners_ending(random)
    seats = game.round.order.still_in
    while game.result is None:
        result = best_result(game, seats[0], known)
        assert [solved(game, seat) for seat in seats] == [result, -result]
        assert best_result(game.apply(strong(View.of(game, game.to_act)).move), seats[0], known) == result
        game = game.apply(random.choice(game.legal_moves()))


@pytest.mark.parametrize(("cards", "transfer"), [(n, False) for n in range(6, 13)] + [(6, True), (8, True)])
def test_strong_always_makes_a_best_move_in_a_small_ending(cards, transfer):
    random = Random(cards)
    game = any_ending(random, Rules(transfer=transfer), cards).start()
    known = {}
    for before, _, after in self_play(game, lambda _: Level.STRONG, random):
        assert best_result(after, 0, known) == best_result(before, 0, known)


@pytest.mark.parametrize("seed", range(12))
def test_one_solver_stays_right_through_cycles_interruptions_and_any_count_of_takes(seed):
    random = Random(seed)
    cards = tuple(random.sample(deck(36)[-8:] if seed % 2 else deck(36)[-12:], 7))
    start = Deal(Rules(transfer=True), (cards[:3], cards[3:]), (), cards[0], 0).start()
    solver, known = Solver(start.round.rules, start.round.trump), {}
    for takes in random.sample(range(ENDLESS_TAKES - 9, ENDLESS_TAKES), 9):
        game = after_takes(start, takes)
        while game.result is None:
            solver.allow(random.randint(1, 60))
            with suppress(OutOfWork):
                solver.wins(game, 0)
            solver.allow(1_000_000)
            assert solver.wins(game, 0) + solver.survives(game, 0) - 1 == best_result(game, 0, known)
            game = game.apply(random.choice(game.legal_moves()))


@pytest.mark.parametrize("seed", range(10))
def test_strong_makes_a_best_move_while_the_face_up_trump_is_still_to_be_drawn(seed):
    random = Random(seed)
    *cards, trump = random.sample(deck(24), 7)
    game = Deal(any_rules(random, teams=False), (tuple(cards[:3]), tuple(cards[3:])), (trump,), trump, 0).start()
    known = {}
    for before, _, after in self_play(game, lambda _: Level.STRONG, random):
        assert best_result(after, 0, known) == best_result(before, 0, known)


def test_the_last_cards_going_out_together_draw_unless_draws_are_off():
    assert solved(ending("7h", "8h").start(), 0) == 0
    assert solved(ending("7h", "8h", draws=False).start(), 0) == 1


def test_the_fiftieth_take_in_a_row_turns_a_win_into_a_draw():
    game = ending("Ah Kd", "7c").start()
    assert solved(after_takes(game, ENDLESS_TAKES - 2), 0) == 1
    assert solved(after_takes(game, ENDLESS_TAKES - 1), 0) == 0


def test_a_first_bout_of_five_is_respected():
    game = ending("7h 7d 7c 8h 8d 8c", "9h 9d 9c 10h 10d 10c").start()
    capped = game._replace(round=game.round._replace(cap=5), bout=game.bout._replace(limit=5))
    assert solved(capped, 0) == best_result(capped, 0, {})


def test_the_solver_gives_up_when_its_work_runs_out_or_it_is_stopped():
    cards = deck(36)
    game = Deal(Rules(transfer=True), (cards[::3], cards[1::3]), (), cards[0], 0).start()
    with pytest.raises(OutOfWork):
        solved(game, 0, steps=100)
    solver = Solver(game.round.rules, game.round.trump, stop=lambda: True)
    solver.allow(1_000_000)
    with pytest.raises(OutOfWork):
        solver.wins(game, 0)
    assert solver.steps < 1000


def test_the_solver_refuses_an_option_that_the_engine_has_gained(monkeypatch):
    @dataclass(frozen=True)
    class LaterRules(Rules):
        jokers: bool = False

    monkeypatch.setitem(CHOICES, "jokers", (False, True))
    Solver(LaterRules(), Suit.HEARTS)
    with pytest.raises(ValueError, match="the solver does not know the option jokers"):
        Solver(LaterRules(jokers=True), Suit.HEARTS)
