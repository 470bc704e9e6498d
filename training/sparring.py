"""Who plays at a training table. Besides the learner there are players of fixed habits, as opponents and as partners.

Against itself alone, the learner would learn neither to punish an opponent's mistakes nor to make up for a partner's.
"""

from enum import IntEnum
from random import Random

import numpy as np

from engine.deal import Deal
from engine.players.features import TRUMP, Play, Sight, ranks_of
from engine.players.habits import TRUMPS
from engine.rules import MAX_PLAYERS, Rules
from training.arrays import Array

_TABLES = {(2, False): 67, (3, False): 3, (4, False): 11, (5, False): 1, (6, False): 2, (4, True): 12, (6, True): 4}
"""How many games in a hundred have each number of seats, with or without teams."""
_DECKS = {36: 88, 24: 6, 52: 6}
_TRANSFERS = {2: 0.5, 3: 0.3, 4: 0.3, 5: 0.3, 6: 0.3}
_NO_THROW_AFTER_TAKE = 0.06
_FIXED_OPPONENTS = {2: 0.06, 3: 0.5, 4: 0.6, 5: 0.5, 6: 0.6}
"""The share of the games with each number of seats."""
_FIXED_PARTNERS = 0.3
"""The share of the games with fixed opponents."""
_LATE = 4
_TRUMP_COST, _NEW_RANK_COST, _PASS, _NEVER = 128, 64, 256, 512


class Style(IntEnum):
    LEARNER = 0
    HASTY = 1
    """Plays the cheapest card that it can, and never transfers."""
    THRIFTY = 2
    """Also transfers, throws in no trump until late, and beats with a rank that is on the table if it can."""


def training_table(random: Random) -> tuple[Deal, list[Style]]:
    ((players, teams),) = random.choices(list(_TABLES), list(_TABLES.values()))
    decks = {deck: share for deck, share in _DECKS.items() if players <= Rules(deck).max_players}
    (deck,) = random.choices(list(decks), list(decks.values()))
    transfer, throw_after_take = random.random() < _TRANSFERS[players], random.random() >= _NO_THROW_AFTER_TAKE
    rules = Rules(deck, transfer, throw_after_take=throw_after_take, teams=teams)
    styles = [Style.LEARNER] * MAX_PLAYERS
    if random.random() < _FIXED_OPPONENTS[players]:
        styles[1:] = [random.choice((Style.HASTY, Style.THRIFTY))] * (MAX_PLAYERS - 1)
        partner = Style.THRIFTY if random.random() < _FIXED_PARTNERS else Style.LEARNER
        for seat in rules.partners_of(0, players):
            styles[seat] = partner
    return Deal.shuffled(rules, players, random), styles


def reluctance(sight: Sight, play: Play, styles: Array) -> Array:
    """For each move, with a row of `sight` and `styles` for each. A fixed player makes the move with the least."""
    cards, thrifty = play.cards, styles == Style.THRIFTY
    trump, early = cards & TRUMPS[TRUMP] > 0, sight.stock > _LATE
    throws = (sight.table > 0) & ~sight.defending
    cost = np.frexp(cards)[1] + _TRUMP_COST * trump + _NEW_RANK_COST * (thrifty & (cards & ranks_of(sight.table) == 0))
    saves = trump & (early | (sight.taking > 0) & (sight.stock > 0))
    return np.select(
        [cards == 0, cards & cards - 1 > 0, play.transfers > 0, thrifty & throws & saves],
        [_PASS, _NEVER, np.where(thrifty & ~saves, trump - 2, _NEVER), _NEVER],
        cost,
    )
