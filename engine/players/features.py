"""The numbers that the network reads: one list for the position, and one for each move.

Training runs this same code on NumPy arrays, a thousand games at once. So it has no branches, only arithmetic and
bit operations, and the function that counts a set's cards is an argument. Suits are renamed so that clubs are trumps.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from engine.cards import Suit
from engine.players.habits import TRUMPS
from engine.rules import HAND

Number: TypeAlias = Any
"""A number, truth value or card set, or an array of them. No one type covers both."""
Count: TypeAlias = Callable[[Number], Number]

TRUMP = Suit.CLUBS
_TRUMPS, _SPADES = TRUMPS[TRUMP], TRUMPS[Suit.SPADES]
_PLAIN = sum(TRUMPS) - _TRUMPS
_BANDS = ((1 << 16) - 1, *(0b1111 << 4 * rank for rank in range(4, 13)))
"""The twos to the fives together, then each rank."""
_WIDE_BANDS = (sum(_BANDS[:4]), sum(_BANDS[4:7]), sum(_BANDS[7:]))


class Sight(NamedTuple):
    """What the seat to act knows. Its rival is the defender, or the lead attacker when it defends."""

    hand: Number
    known: Number
    """Cards seen to go into the rival's hand."""
    elsewhere: Number
    """The same, for the other seats."""
    unseen: Number
    bottom: Number
    """The face-up trump, while it is in the stock."""
    table: Number
    unbeaten: Number
    target: Number
    """The card to beat next."""
    refused: Number
    """The cards left unbeaten in the last bout."""
    stock: Number
    room: Number
    """How many more cards the attack may have."""
    rival_holds: Number
    next_holds: Number
    """How many cards the next seat clockwise has."""
    others_hold: Number
    players: Number
    """Seats still in."""
    defending: Number
    taking: Number
    opened: Number
    attacker: Number
    """Whether this seat is the lead attacker."""
    deck: Number
    transfer: Number
    throw_after_take: Number


class Play(NamedTuple):
    """A move. One with no cards is a take or a done."""

    cards: Number
    transfers: Number


def ranks_of(cards: Number) -> Number:
    """Every card of a rank that is among `cards`."""
    return ((cards | cards >> 1 | cards >> 2 | cards >> 3) & _SPADES) * 0b1111


def above(cards: Number) -> Number:
    """Every card higher than one of `cards` in the same suit."""
    for shift in (4, 8, 16, 32):
        cards = cards | cards << shift
    return cards << 4 & (_PLAIN | _TRUMPS)


def below(cards: Number) -> Number:
    for shift in (4, 8, 16, 32):
        cards = cards | cards >> shift
    return cards >> 4


def beaters(cards: Number) -> Number:
    """Every card that beats one of `cards`."""
    return above(cards) | (cards & _PLAIN > 0) * _TRUMPS


def position_features(sight: Sight, count: Count) -> list[Number]:
    hand, table, stock = sight.hand, sight.table, sight.stock
    known, unseen, chance = _rival(sight, count)
    held, ranks = count(hand), ranks_of(table)
    return [
        *hand_features(hand, known | unseen, count),
        *hand_features(known, hand, count),
        *_by_band(unseen, _BANDS, count),
        *_by_band(table, _WIDE_BANDS, count),
        *_by_band(sight.elsewhere, _WIDE_BANDS, count),
        *_threats(hand, known, count),
        chance,
        chance * count(unseen & _TRUMPS) / 2,
        (1 - chance) ** count(unseen & _TRUMPS) * (known & _TRUMPS == 0),
        count(unseen) / 16,
        *(stock == size for size in range(5)),
        *(_at_most(stock, size) / size for size in (8, 16, 40)),
        stock % 2,
        *_draws(sight, held),
        count(below(sight.bottom)) / 8,
        count(hand & ranks_of(sight.bottom)) / 2,
        *(sight.rival_holds == size for size in (1, 2, 3)),
        sight.rival_holds / 8,
        _at_most(sight.rival_holds, HAND) / 4,
        _at_most(sight.next_holds, 8) / 4,
        sight.others_hold / (sight.players - 1) / 8,
        *(sight.players == size for size in (2, 3)),
        sight.players / 4,
        table == 0,
        count(table) / 4,
        count(sight.unbeaten) / 2,
        count(sight.unbeaten & ~below(hand)),
        sight.target & _TRUMPS > 0,
        count(hand & ranks & _PLAIN) / 2,
        count(hand & ranks & _TRUMPS),
        *(sight.room == size for size in (0, 1)),
        sight.room / 4,
        sight.refused > 0,
        sight.defending,
        sight.taking,
        sight.opened,
        sight.attacker,
        *(sight.deck == size for size in (24, 52)),
        sight.transfer,
        1 - sight.throw_after_take,
    ]


def move_features(sight: Sight, play: Play, count: Count) -> list[Number]:
    cards, hand = play.cards, sight.hand
    known, unseen, chance = _rival(sight, count)
    plays, size = cards > 0, count(cards)
    takes = (cards == 0) * sight.defending
    beats = plays * sight.defending * (1 - play.transfers)
    attacks = plays * (1 - sight.taking) * (1 - beats)
    kept = hand & ~cards | takes * sight.table
    rank, ranks, kept_ranks = ranks_of(cards), ranks_of(sight.table | cards), ranks_of(kept)
    trump, higher, lower = cards & _TRUMPS > 0, above(cards), below(cards)
    height = count(below(rank & _SPADES)) / 12
    answers = attacks * beaters(cards | sight.unbeaten)
    cheap = attacks * higher
    covered = below(kept) | (kept & _TRUMPS > 0) * _PLAIN
    throws = sight.defending * (sight.room > 0) * ranks
    return [
        takes,
        beats,
        attacks,
        plays * sight.taking,
        play.transfers,
        size > 1,
        size / 2,
        # The card itself.
        trump,
        trump * height,
        height * 2,
        height**4 * 2,
        count(hand & higher) / 2,
        count(hand & lower) / 2,
        count((known | unseen) & higher) / 4,
        count((known | unseen) & lower) / 4,
        count(hand & _PLAIN & below(rank)) / 4,
        sight.refused & (lower | higher) > 0,
        sight.refused & lower > 0,
        # The rest of its rank.
        count(kept & rank & _PLAIN),
        kept & rank & _TRUMPS > 0,
        count(known & rank & _PLAIN),
        known & rank & _TRUMPS > 0,
        count(unseen & rank) / 2,
        count(sight.elsewhere & rank),
        sight.table & rank > 0,
        _lacks(rank, known, unseen, chance, count),
        # How the rival can answer it, and what could be thrown in on that answer.
        attacks * _lacks(cheap, known, unseen, chance, count),
        attacks * _lacks(answers, known, unseen, chance, count),
        attacks * _lacks(cheap & ~kept_ranks, known, unseen, chance, count),
        attacks * _lacks(answers & ~kept_ranks, known, unseen, chance, count),
        count(known & cheap) / 2,
        count(known & answers & ranks),
        chance * count(unseen & cheap & kept_ranks),
        count(kept & ranks_of(known & answers)) / 2,
        # What can be thrown in at this seat.
        count(throws & known & _PLAIN) / 2,
        count(throws & known & _TRUMPS),
        count(throws & known & ~below(kept)),
        count(throws & known & ~covered),
        count(throws & sight.elsewhere) / 2,
        chance * count(throws & unseen),
        chance * count(throws & unseen & ~below(kept)),
        beats * count(sight.unbeaten & ~sight.target & ~covered),
        beats * _lacks(throws, known, unseen, chance, count),
        # The hand that is left.
        count(kept & ranks & _PLAIN) / 2,
        count(kept & ranks & _TRUMPS),
        kept & ~ranks == 0,
        (count(kept_ranks) - count(ranks_of(hand))) / 4,
        count((known | unseen) & below(hand) & ~below(kept)) / 2,
        count((known | unseen) & below(kept) & ~below(hand)) / 2,
        *_shape(kept, count),
        *_threats(kept, known, count),
        *_draws(sight, count(kept)),
    ]


def hand_features(hand: Number, against: Number, count: Count) -> list[Number]:
    return [*_by_band(hand, _BANDS, count), *_shape(hand, count), *_threats(hand, against, count)]


def _rival(sight: Sight, count: Count) -> tuple[Number, Number, Number]:
    """The cards the rival must hold, those it may hold, and the chance of each of the latter."""
    hidden, unseen = sight.rival_holds - count(sight.known), count(sight.unseen)
    forced = (hidden == unseen) * sight.unseen
    return sight.known | forced, sight.unseen ^ forced, (hidden < unseen) * hidden / (unseen + (unseen == 0))


def _lacks(cards: Number, known: Number, unseen: Number, chance: Number, count: Count) -> Number:
    """Roughly, the chance that the rival holds none of `cards`."""
    return (known & cards == 0) * (1 - chance) ** count(unseen & cards)


def _by_band(cards: Number, bands: tuple[int, ...], count: Count) -> list[Number]:
    plain, trumps = cards & _PLAIN, cards & _TRUMPS
    return [*(count(plain & band) / 2 for band in bands), *(count(trumps & band) for band in bands)]


def _shape(hand: Number, count: Count) -> list[Number]:
    size, ranks, plain = count(hand), count(ranks_of(hand)) / 4, hand & _PLAIN
    return [
        size / 8,
        2 / (1 + size),
        ranks / 4,
        ranks == 1,
        count(hand & _TRUMPS) / 2,
        hand & _TRUMPS == 0,
        count(ranks_of(plain)) / 16,
        count((plain & plain >> 1 | plain & plain >> 2 | plain >> 1 & plain >> 2) & _SPADES) / 2,
        count(plain & ~below(plain)) / 2,
    ]


def _threats(hand: Number, against: Number, count: Count) -> list[Number]:
    """The hand's cards that nothing in `against` beats in suit, and the ranks it has to itself."""
    tops = hand & ~below(against)
    return [count(tops & _PLAIN) / 4, count(tops & _TRUMPS) / 2, count(hand & _PLAIN & ~ranks_of(against)) / 4]


def _draws(sight: Sight, held: Number) -> list[Number]:
    """If the bout ended now: how many this seat would draw, and who would get the face-up trump."""
    stock = sight.stock
    mine, theirs = HAND - _at_most(held, HAND), HAND - _at_most(sight.rival_holds, HAND)
    ahead = (1 - sight.opened) * theirs
    left = stock - _at_most(mine + theirs, stock)
    gets_it = (stock > ahead) * (stock <= ahead + mine)
    return [_at_most(mine, stock) / 2, gets_it, (stock > 0) * (left == 0) * (1 - gets_it), left == 1, left == 2]


def _at_most(value: Number, limit: Number) -> Number:
    return value - (value > limit) * (value - limit)
