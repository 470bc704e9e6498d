"""A move with a reason. Each reason is a fact about the position that the seat could check, or a solver's proof.

The network gives no reasons of its own, so the one named is the first that holds, not a cause of its choice.
"""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from engine.cards import BEATERS, SAME_RANK, Card, CardSet, card_set
from engine.moves import Action, Move
from engine.players.ending import Choice, Proof
from engine.players.habits import TRUMPS, table_ranks
from engine.state import Phase
from engine.view import View

_JACK = 11


class Why(StrEnum):
    WINS = "wins"
    DRAWS = "draws"
    CANNOT_LOSE = "cannot-lose"
    LOST = "lost"
    TOO_LATE = "too-late"
    GOES_OUT = "goes-out"
    CANNOT_BEAT = "cannot-beat"
    KEEPS_TRUMPS = "keeps-trumps"
    KEEPS_HIGH_CARDS = "keeps-high-cards"
    KEEPS_PAIR = "keeps-pair"
    GAINS_TRUMP = "gains-trump"
    GAINS_PAIR = "gains-pair"
    PASSES_ATTACK = "passes-attack"
    NO_NEW_RANK = "no-new-rank"
    DEAD_RANK = "dead-rank"
    PARTNERS_RANK = "partners-rank"
    ONLY_BEATER = "only-beater"
    FREE_DISCARD = "free-discard"
    UNBEATABLE = "unbeatable"
    COSTS_A_TRUMP = "costs-a-trump"
    SEVERAL = "several"
    MORE_TO_FOLLOW = "more-to-follow"
    PARTNER_FOLLOWS = "partner-follows"
    CHEAPEST = "cheapest"
    LAST_OF_RANK = "last-of-rank"
    JUDGEMENT = "judgement"
    """No plain fact speaks for the move."""


class Hint(NamedTuple):
    move: Move
    why: Why


_PROVED = {Proof.WIN: Why.WINS, Proof.DRAW: Why.DRAWS, Proof.NO_LOSS: Why.CANNOT_LOSE, Proof.LOSS: Why.LOST}


def explain(view: View, choice: Choice) -> Hint:
    if choice.proof is Proof.LOSS and sum(view.counts) == len(view.hand):
        return Hint(choice.move, Why.TOO_LATE)
    return Hint(choice.move, _PROVED[choice.proof] if choice.proof else next(facts(view, choice.move), Why.JUDGEMENT))


def facts(view: View, move: Move) -> Iterator[Why]:
    """All that speaks for a legal move, the most telling first."""
    if not view.stock and len(move.played) == len(view.hand):
        yield Why.GOES_OUT
    match move.action:
        case Action.ATTACK:
            yield from _for_attack(view, move.cards)
        case Action.BEAT:
            yield from _for_beat(view, *move.cards)
        case Action.TRANSFER:
            yield Why.PASSES_ATTACK
        case Action.TAKE:
            yield from _for_take(view)
        case Action.DONE:
            yield from _for_keeping(view, card_set(view.hand) & table_ranks(view.table))


def _for_attack(view: View, cards: tuple[Card, ...]) -> Iterator[Why]:
    hand, played, trumps = card_set(view.hand), card_set(cards), TRUMPS[view.trump]
    leading = view.phase is Phase.LEAD
    if view.phase is Phase.TAKING:
        yield Why.FREE_DISCARD
    else:
        theirs = _might_hold(view, view.defender)
        if not (leading and view.rules.transfer and theirs & SAME_RANK[cards[0]]):
            answers = [theirs & BEATERS[view.trump][card] for card in cards]
            if not all(answers):
                yield Why.UNBEATABLE
            elif not played & trumps and not all(answer & ~trumps for answer in answers):
                yield Why.COSTS_A_TRUMP
            if leading and len(cards) < view.limit and _partners_could_throw(view) & SAME_RANK[cards[0]] & ~trumps:
                yield Why.PARTNER_FOLLOWS
    if len(cards) > 1:
        yield Why.SEVERAL
        return
    if leading and view.limit > 1 and hand & ~played & ~trumps & SAME_RANK[cards[0]]:
        yield Why.MORE_TO_FOLLOW
    yield from _for_card(view, cards[0], hand if leading else hand & table_ranks(view.table))


def _for_beat(view: View, target: Card, card: Card) -> Iterator[Why]:
    hand = card_set(view.hand)
    beaters = hand & BEATERS[view.trump][target]
    if len(view.table) < view.limit:
        if table_ranks(view.table) >> card & 1:
            yield Why.NO_NEW_RANK
        else:
            others = set(view.order.still_in) - {view.defender}
            holders = {seat for seat in others if _might_hold(view, seat) & SAME_RANK[card]}
            partners = set(view.rules.partners_of(view.defender, len(view.counts)))
            if not holders:
                yield Why.DEAD_RANK
            elif holders <= partners:
                yield Why.PARTNERS_RANK
    if beaters == 1 << card:
        yield Why.ONLY_BEATER
    yield from _for_card(view, card, beaters)


def _for_card(view: View, card: Card, playable: CardSet) -> Iterator[Why]:
    """Why this card, of those that could have been played."""
    trumps, hand = TRUMPS[view.trump], card_set(view.hand)
    lower = (1 << (card & ~3)) - 1
    is_trump = card.suit is view.trump
    cheaper = playable & (lower | ~trumps if is_trump else lower & ~trumps)
    alone = hand & SAME_RANK[card] == 1 << card
    if not is_trump and playable != 1 << card and not playable & ~trumps & ~(1 << card):
        yield Why.KEEPS_TRUMPS
    if not cheaper and playable != 1 << card:
        yield Why.CHEAPEST
    if cheaper and alone and _all_paired(view, cheaper):
        yield Why.KEEPS_PAIR
    if alone:
        yield Why.LAST_OF_RANK
    if not is_trump and playable & trumps:
        yield Why.KEEPS_TRUMPS


def _for_take(view: View) -> Iterator[Why]:
    hand, trumps = card_set(view.hand), TRUMPS[view.trump]
    table = card_set(card for pair in view.table for card in pair if card is not None)
    if not _can_beat(view, view.unbeaten, hand):
        yield Why.CANNOT_BEAT
    elif not _can_beat(view, view.unbeaten, hand & ~trumps):
        yield Why.KEEPS_TRUMPS
    if table & trumps:
        yield Why.GAINS_TRUMP
    if hand & table_ranks(view.table):
        yield Why.GAINS_PAIR
    yield from _for_keeping(view, card_set(card for move in view.moves for card in move.played))


def _for_keeping(view: View, playable: CardSet) -> Iterator[Why]:
    """Why to play none of these."""
    if not playable:
        return
    plain = playable & ~TRUMPS[view.trump]
    if not plain:
        yield Why.KEEPS_TRUMPS
    elif all(card.rank >= _JACK for card in view.hand if plain >> card & 1):
        yield Why.KEEPS_HIGH_CARDS
    elif _all_paired(view, plain):
        yield Why.KEEPS_PAIR


def _all_paired(view: View, cards: CardSet) -> bool:
    hand = card_set(view.hand)
    return all((hand & SAME_RANK[card]).bit_count() > 1 for card in view.hand if cards >> card & 1)


def _can_beat(view: View, attacks: tuple[Card, ...], hand: CardSet) -> bool:
    """The cheapest answer to each card never spoils the answer to another."""
    for attack in attacks:
        beaters = hand & BEATERS[view.trump][attack]
        if not (beaters := beaters & ~TRUMPS[view.trump] or beaters):
            return False
        hand ^= beaters & -beaters
    return True


def _partners_could_throw(view: View) -> CardSet:
    """The cards known to be with those of the lead attacker's partners who may throw in."""
    partners = view.rules.partners_of(view.attacker, len(view.counts))
    return sum(card_set(view.exposed[seat]) for seat in view.order.throwers[view.place] if seat in partners)


def _might_hold(view: View, seat: int) -> CardSet:
    known = card_set(view.exposed[seat])
    return known | card_set(view.unseen) if view.counts[seat] > len(view.exposed[seat]) else known
