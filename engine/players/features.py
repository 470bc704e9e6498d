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
    """The same, for the other opponents."""
    partners_known: Number
    next_known: Number
    """The same, for whoever plays the place after the defender's, unless it is this seat or its rival."""
    unseen: Number
    bottom: Number
    """The face-up trump, while it is in the stock."""
    table: Number
    unbeaten: Number
    target: Number
    """The card to beat next."""
    refused: Number
    """The cards left unbeaten in the last bout."""
    skipped: Number
    """Cards that would have been cheaper answers in this bout, so that the defender probably lacks them."""
    doubted: Number
    """Cards that the rival would probably have played in the last bout, had it held them."""
    stock: Number
    drawn_before: Number
    """How many cards the seats that draw before this one are short of."""
    drawn_by_others: Number
    room: Number
    """How many more cards the attack may have."""
    rival_holds: Number
    next_holds: Number
    """How many cards there are at the place after the defender's, which opens after a take."""
    second_holds: Number
    """The same, for the place after that."""
    is_next: Number
    is_second: Number
    attacker_holds: Number
    opponents_hold: Number
    partners_hold: Number
    fewest: Number
    """The size of the smallest hand among the opponents."""
    opponents: Number
    """How many are still in."""
    partners: Number
    defending: Number
    taking: Number
    opened: Number
    attacker: Number
    """Whether this seat is the lead attacker."""
    deck: Number
    transfer: Number
    throw_after_take: Number
    teams: Number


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


def cheaper_answers(attack: Number, answer: Number) -> Number:
    """The cards that beat `attack` and cost no more than `answer`."""
    return above(attack) & ~above(answer) | below(answer) & beaters(attack)


def position_features(sight: Sight, count: Count) -> list[Number]:
    hand, table, stock = sight.hand, sight.table, sight.stock
    known, unseen, chance = _rival(sight, count)
    held, ranks, pool = count(hand), ranks_of(table), count(sight.unseen) + 1e-3
    return [
        *hand_features(hand, known | unseen, count),
        *hand_features(known, hand, count),
        *_by_band(unseen, _BANDS, count),
        *_by_band(table, _WIDE_BANDS, count),
        *_by_band(sight.elsewhere, _WIDE_BANDS, count),
        *_by_band(sight.partners_known, _WIDE_BANDS, count),
        count(sight.next_known & _PLAIN) / 4,
        count(sight.next_known & _TRUMPS) / 2,
        *_threats(hand, known, count),
        *(3 * count(sight.unseen & cards) / pool for cards in (_TRUMPS, _WIDE_BANDS[0], _WIDE_BANDS[2])),
        count(unseen & sight.doubted) / 4,
        count(unseen & sight.doubted & _TRUMPS) / 2,
        count(unseen & sight.skipped & _TRUMPS) / 2,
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
        _at_most(sight.second_holds, 8) / 4,
        _at_most(sight.attacker_holds, 8) / 4,
        *(2 / (1 + size) for size in (sight.next_holds, sight.second_holds, sight.attacker_holds, sight.fewest)),
        sight.is_next,
        sight.is_second,
        sight.opponents_hold / sight.opponents / 8,
        sight.partners_hold / 8,
        (sight.partners > 0) * 2 / (1 + sight.partners_hold),
        *(sight.opponents == size for size in (1, 2)),
        sight.opponents / 4,
        sight.partners > 0,
        sight.partners > 1,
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
        sight.teams * (sight.opponents + sight.partners > 1),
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
    likely, pool = unseen & ~sight.doubted & ~sight.skipped, count(sight.unseen) + 1e-3
    with_opponents = (sight.opponents_hold - count(sight.known | sight.elsewhere)) / pool
    with_partners = (sight.partners_hold - count(sight.partners_known)) / pool
    fresh = ranks & ~ranks_of(sight.table)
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
        count(sight.partners_known & rank),
        count(sight.next_known & rank),
        count(likely & rank) / 2,
        count(kept & rank & _PLAIN & ~below(known | likely)),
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
        attacks * _lacks(cheap, known, likely, chance, count),
        attacks * _lacks(cheap, known, unseen & ~sight.skipped, chance, count),
        sight.next_known & cheap > 0,
        with_partners * count(sight.unseen & fresh),
        # What can be thrown in at this seat.
        count(throws & known & _PLAIN) / 2,
        count(throws & known & _TRUMPS),
        count(throws & known & ~below(kept)),
        count(throws & known & ~covered),
        count(throws & sight.elsewhere) / 2,
        with_opponents * count(throws & unseen),
        with_opponents * count(throws & unseen & ~below(kept)),
        with_opponents * count(throws & likely & _PLAIN),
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
    mine, ahead = HAND - _at_most(held, HAND), sight.drawn_before
    left = stock - _at_most(mine + sight.drawn_by_others, stock)
    gets_it = (stock > ahead) * (stock <= ahead + mine)
    return [_at_most(mine, stock) / 2, gets_it, (stock > 0) * (left == 0) * (1 - gets_it), left == 1, left == 2]


def _at_most(value: Number, limit: Number) -> Number:
    return value - (value > limit) * (value - limit)
