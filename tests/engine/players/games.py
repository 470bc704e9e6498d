"""Seeded games and positions for the players' tests."""

from random import Random

from bot.tools.records.arena import self_play
from engine.cards import Card, deck, parse_cards
from engine.deal import Deal
from engine.players import Level
from engine.players.solver import is_ending
from engine.rules import CHOICES, Rules


def any_rules(random, **fixed):
    return Rules(**{key: random.choice(values) for key, values in CHOICES.items()} | fixed)


def any_deal(random, **fixed):
    """Any options and table size; one deal in three starts in mid-game, with uneven hands."""
    rules = any_rules(random, **fixed)
    players = random.choice(rules.table_sizes)
    if random.random() < 2 / 3:
        return Deal.shuffled(rules, players, random)
    cards = random.sample(deck(rules.deck), rules.deck)
    hands = tuple(tuple(cards.pop() for _ in range(random.randint(1, 4))) for _ in range(players))
    stock = tuple(cards[: random.randint(0, 6)])
    return Deal(rules, hands, stock, stock[-1] if stock else hands[0][0], random.randrange(players))


def any_ending(random, rules, cards):
    """Two players and no stock. Few ranks, so that there is much to throw in and transfer."""
    dealt = random.sample(deck(rules.deck)[-random.choice((16, 24)) :], cards)
    split = random.randint(max(1, cards // 2 - 2), min(cards - 1, cards // 2 + 2))
    return Deal(rules, (tuple(dealt[:split]), tuple(dealt[split:])), (), dealt[0], random.randrange(2))


def into_partners_ending(random):
    """A deal with teams, and its game played at random until each side has one player, who hold seven cards at most."""
    rules = any_rules(random, teams=True)
    while True:
        cards = random.sample(deck(24), 24)
        hands = tuple(
            tuple(cards.pop() for _ in range(random.randint(1, 3))) for _ in range(random.choice(rules.table_sizes))
        )
        deal = Deal(rules, hands, (), cards[0], random.randrange(len(hands)))
        game = deal.start()
        while not game.result and not is_ending(game):
            game = game.apply(random.choice(game.legal_moves()))
        if not game.result and 4 <= sum(game.hands).bit_count() <= 7:
            return deal, game


def ending(first, second, trump="6s", **options):
    return Deal(Rules(**options), (parse_cards(first), parse_cards(second)), (), Card.parse(trump), 0)


def positions(seed, **fixed):
    """The unfinished positions of one game, in which a quarter of the moves are random."""
    random = Random(seed)
    turns = self_play(
        any_deal(random, **fixed).start(), lambda _: Level.RANDOM if random.random() < 0.25 else Level.NORMAL, random
    )
    return (turn.before for turn in turns)


def after_takes(game, takes):
    return game._replace(round=game.round._replace(takes=takes))
