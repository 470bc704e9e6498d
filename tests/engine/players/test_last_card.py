from random import Random

from engine.cards import deck
from engine.deal import Deal
from engine.players.last_card import best_on_average, one_card_hidden
from engine.players.strong import candidates
from engine.view import View
from tests.engine.players.games import any_rules
from tests.support.minimax import best_result


def possible_games(seed):
    """Seat 0 leads from the same three cards in each, and cannot tell which of three others lies in the stock."""
    random = Random(seed)
    rules, cards = any_rules(random, teams=False, transfer=False), random.sample(deck(24)[-16:], 7)
    trump, mine, unseen = cards[0], tuple(cards[1:4]), cards[4:]
    hands = {hidden: (mine, tuple(card for card in unseen if card != hidden)) for hidden in unseen}
    return [Deal(rules, hands[hidden], (hidden, trump), trump, 0).start() for hidden in unseen]


def test_the_first_move_gives_way_only_to_one_that_exhaustive_search_finds_better_over_every_hidden_card():
    changed = 0
    for seed in range(25):
        games = possible_games(seed)
        view = View.of(games[0], 0)
        assert one_card_hidden(view)
        moves = candidates(view)[:4]
        best = max(moves, key=lambda move: sum(best_result(game.apply(move), 0, {}) for game in games))
        assert best_on_average(view, moves, 1.0, None) == best
        assert best_on_average(view, moves, 1.0, stop=lambda: True) == moves[0]
        changed += best != moves[0]
    assert changed > 3
