"""What always holds, over one seeded random game for each combination of options, at 2 to 6 seats."""

import json
from itertools import pairwise, product
from random import Random

import pytest

from engine.cards import card_set, cards_in, deck
from engine.deal import Deal
from engine.moves import Action, IllegalMove, Move
from engine.record import MAX_MOVES, Record
from engine.rules import CHOICES, Rules
from engine.state import BoutEnd, Phase
from engine.view import View


def random_game(rules, seed):
    random = Random(seed)
    deal = Deal.shuffled(rules, random.choice(rules.table_sizes), random)
    positions = [deal.start()]
    while positions[-1].result is None and len(positions) <= MAX_MOVES:
        positions.append(positions[-1].apply(random.choice(positions[-1].legal_moves())))
    return deal, positions


@pytest.fixture(scope="module")
def games():
    combinations = (Rules(**dict(zip(CHOICES, values, strict=True))) for values in product(*CHOICES.values()))
    return [random_game(rules, seed) for seed, rules in enumerate(combinations)]


def sample(games, count):
    """`count` unfinished positions from each game."""
    random = Random(0)
    return [game for _, positions in games for game in random.sample(positions[:-1], count)]


def test_the_games_cover_every_table_size_with_every_deck(games):
    tables = {(deal.rules.deck, len(deal.hands)) for deal, _ in games}
    assert tables == {*product((36, 52), range(2, 7)), *product((24,), range(2, 5))}


def test_every_game_ends_with_each_seat_accounted_for(games):
    for deal, positions in games:
        last = positions[-1]
        durak, out, losers = last.result.durak, last.result.out, last.result.losers
        if durak is not None:
            assert durak not in out
            assert {*out, *losers} == set(range(len(deal.hands)))
            assert losers == (tuple(range(durak % 2, len(deal.hands), 2)) if deal.rules.teams else (durak,))
        assert not last.round.stock
        assert not any(last.hands[seat] for seat in out)


def test_nobody_attacks_throws_in_or_sheds_on_a_partner(games):
    for deal, positions in games:
        if deal.rules.teams:
            for game, after in pairwise(positions):
                side, last = game.bout.defender % 2, after.log[0]
                against = [game.bout.attacker, game.next_defender, *game.throwers]
                against += [game.to_act] * (game.phase is not Phase.DEFEND)
                against += [seat for seat, _ in last.shed] if isinstance(last, BoutEnd) else []
                assert all(seat % 2 != side and seat not in game.round.out for seat in against)


def test_no_card_appears_or_vanishes(games):
    for deal, positions in games:
        whole = card_set(deck(deal.rules.deck))
        for game in positions:
            loose = [*game.round.stock, *game.bout.attack, *(c for c in game.bout.defence if c is not None)]
            piles = [*game.hands, game.round.discards]
            # A card held twice would carry into another bit, and the sum would have too few.
            assert sum(piles) + card_set(loose) == whole
            assert sum(pile.bit_count() for pile in piles) + len(loose) == deal.rules.deck


def test_the_attack_keeps_its_limit_and_the_defender_has_a_card_for_each_unbeaten_one(games):
    for _, positions in games:
        for game in positions:
            bout = game.bout
            assert len(bout.attack) <= bout.limit <= 6
            assert bout.defence.count(None) <= game.hands[bout.defender].bit_count()


def test_every_listed_move_is_listed_once_and_applies(games):
    for game in sample(games, 8):
        moves = game.legal_moves()
        assert len(set(moves)) == len(moves)
        for move in moves:
            assert move in game.apply(move).events()[-2:]


def plausible_moves(game, random):
    """Moves of every shape, mostly with cards that the seat to act holds."""
    seat = game.to_act
    cards = sorted({*cards_in(game.hands[seat]), random.choice(deck(game.round.rules.deck))})
    matching = cards_in(game.hands[seat] & game.bout.ranks)
    yield from (Move(seat, Action.TAKE), Move(seat, Action.DONE), Move(seat, Action.ATTACK, matching))
    for card in cards:
        yield Move(seat, Action.ATTACK, (card,))
        yield Move(seat, Action.ATTACK, (card, card))
        yield Move(seat, Action.ATTACK, tuple(other for other in cards if other.rank == card.rank))
        yield Move(seat, Action.ATTACK, tuple(sorted({card, random.choice(cards)})))
        yield Move(seat, Action.TRANSFER, (card,))
        yield from (Move(seat, Action.BEAT, (attack, card)) for attack in game.bout.attack)
    for other in range(len(game.hands) + 1):
        yield random.choice(game.legal_moves())._replace(seat=other)


def applies(game, move):
    try:
        game.apply(move)
    except IllegalMove:
        return False
    return True


def test_a_move_that_is_not_listed_is_refused(games):
    random = Random(0)
    for game in sample(games, 8):
        listed = set(game.legal_moves())
        for move in plausible_moves(game, random):
            assert applies(game, move) == (move in listed), move


def test_a_record_round_trips_finished_or_not(games):
    random = Random(0)
    for deal, positions in games:
        for game in (positions[-1], random.choice(positions)):
            record = Record.of(deal, game, "pepper")
            read = Record.read(json.loads(json.dumps(record.write())))
            # Logs are nested pairs, too deep to compare directly.
            assert read.game._replace(log=None) == game._replace(log=None)
            assert (read.deal, read.game.events(), read.salt) == (deal, game.events(), "pepper")


def reshuffled(game, seat, random):
    """The position with every card that `seat` has not seen dealt again, and whoever is then asked."""
    shown = [hand if other == seat else hand & game.round.exposed for other, hand in enumerate(game.hands)]
    hidden = [*cards_in(sum(game.hands) - sum(shown)), *game.round.stock[:-1]]
    random.shuffle(hidden)
    hands = tuple(
        known | card_set(hidden.pop() for _ in range((hand - known).bit_count()))
        for hand, known in zip(game.hands, shown, strict=True)
    )
    game = game._replace(hands=hands, round=game.round._replace(stock=(*hidden, *game.round.stock[-1:])))
    if game.phase in (Phase.THROW_IN, Phase.TAKING) and game.to_act != seat:
        others = [other for other in game.throwers if other != seat]
        return game._replace(to_act=random.choice(others))
    return game


def test_a_view_does_not_depend_on_hidden_cards_a_partners_included(games):
    random = Random(0)
    changed = 0
    for game in sample(games, 4):
        for seat in (None, game.to_act, random.randrange(len(game.hands))):
            other = reshuffled(game, seat, random)
            changed += other.hands != game.hands
            assert View.of(other, seat) == View.of(game, seat)
    assert changed > len(games)
