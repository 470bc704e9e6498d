from random import Random

import pytest

from engine.cards import Card, deck, parse_cards
from engine.deal import Deal, first_opener
from engine.rules import Rules
from engine.view import View


def opener(*hands):
    return first_opener(tuple(map(parse_cards, hands)), Card.parse("Ah"))


@pytest.mark.parametrize(("size", "lowest"), [(24, 9), (36, 6), (52, 2)])
def test_a_deck_runs_from_its_lowest_rank_to_the_ace(size, lowest):
    assert [card.rank for card in deck(size)] == sorted([*range(lowest, 15)] * 4)


def test_everyone_gets_six_cards_and_the_trump_ends_the_stock():
    deal = Deal.shuffled(Rules(), 3, Random(1))
    assert [len(hand) for hand in deal.hands] == [6, 6, 6]
    assert (len(deal.stock), deal.stock[-1]) == (18, deal.trump)
    assert deal.leader == first_opener(deal.hands, deal.trump)


def test_any_card_can_be_dealt_to_any_place():
    random = Random(1)
    deals = (Deal.shuffled(Rules(deck=24), 2, random) for _ in range(400))
    seen = {placed for deal in deals for placed in enumerate((*deal.hands[0], *deal.hands[1], *deal.stock))}
    assert len(seen) == 24 * 24


@pytest.mark.parametrize(("size", "players"), [(36, 6), (24, 4)])
def test_when_every_card_is_dealt_the_dealer_shows_the_trump_and_keeps_it(size, players):
    deal = Deal.shuffled(Rules(deck=size), players, Random(1))
    assert (deal.stock, deal.hands[-1][-1]) == ((), deal.trump)
    assert View.of(deal.start(), None).exposed[-1] == (deal.trump,)


@pytest.mark.parametrize(("size", "players"), [(36, 1), (52, 7), (24, 5)])
def test_a_table_seats_two_to_six_and_the_short_deck_four(size, players):
    with pytest.raises(ValueError, match="seats 2 to"):
        Deal.shuffled(Rules(deck=size), players, Random(1))


def test_the_lowest_trump_opens():
    assert opener("6s Kh", "As Qh", "6d 6c") == 1


def test_without_trumps_the_lowest_rank_opens_and_the_lowest_seat_breaks_a_tie():
    assert opener("8s Ks", "7c As", "7s Ad") == 1


def test_a_later_game_can_name_its_opener():
    for seat in range(3):
        assert Deal.shuffled(Rules(), 3, Random(1), leader=seat).start().to_act == seat
