"""A view and its moves, in the form that `features` reads."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from engine.cards import Card, CardSet, Suit
from engine.moves import Action, Move
from engine.players.features import TRUMP, Play, Sight, cheaper_answers, ranks_of
from engine.players.habits import TRUMPS
from engine.rules import HAND
from engine.state import BoutEnd, Phase
from engine.view import View

Pairs: TypeAlias = Sequence[tuple[Card, Card | None]]


def renamed(cards: Iterable[Card], trump: Suit) -> CardSet:
    """The cards as a set, with the suits swapped about as `features` wants them."""
    swap = trump ^ TRUMP
    return sum([1 << (card ^ swap) for card in cards])


def next_to_beat(view: View) -> Card:
    """Nobody else moves until all are beaten, so the order does not matter, and one order is enough."""
    return max(view.unbeaten, key=lambda card: renamed((card,), view.trump))


def play_of(move: Move, trump: Suit) -> Play:
    return Play(renamed(move.played, trump), move.action is Action.TRANSFER)


def sight_of(view: View) -> Sight:
    seat, trump, order, counts = view.moves[0].seat, view.trump, view.order, view.counts
    rival = view.attacker if seat == view.defender else view.defender
    partners = [other for other in view.rules.partners_of(seat, len(counts)) if other in order.still_in]
    opponents = [other for other in order.still_in if other != seat and other not in partners]
    next_seat, second_seat = order.next_defender[view.place], order.next_defender[order.next_place[view.place]]
    exposed = [renamed(cards, trump) for cards in view.exposed]
    drawers = order.drawers[view.opener][view.defender]
    short = [max(0, HAND - counts[other]) * (other != seat) for other in drawers]
    last = view.last_bout
    return Sight(
        hand=renamed(view.hand, trump),
        known=exposed[rival],
        elsewhere=sum(exposed[other] for other in opponents if other != rival),
        partners_known=sum(exposed[other] for other in partners),
        next_known=0 if next_seat in (seat, rival) else exposed[next_seat],
        unseen=renamed(view.unseen, trump),
        bottom=renamed((view.trump_card,), trump) if view.stock else 0,
        table=_cards_of(view.table, trump),
        unbeaten=renamed(view.unbeaten, trump),
        target=renamed((next_to_beat(view),), trump) if view.unbeaten else 0,
        refused=renamed((attack for attack, answer in last.pairs if answer is None), trump) if last else 0,
        skipped=0 if seat == view.defender else _skipped(view.table, trump),
        doubted=_doubted(last, rival, trump) if last else 0,
        stock=view.stock,
        drawn_before=sum(short[: drawers.index(seat)]),
        drawn_by_others=sum(short),
        room=view.limit - len(view.table),
        rival_holds=counts[rival],
        next_holds=counts[next_seat],
        second_holds=counts[second_seat],
        is_next=seat == next_seat,
        is_second=seat == second_seat,
        attacker_holds=counts[view.attacker],
        opponents_hold=sum(counts[other] for other in opponents),
        partners_hold=sum(counts[other] for other in partners),
        fewest=min(counts[other] for other in opponents),
        opponents=len(opponents),
        partners=len(partners),
        defending=seat == view.defender,
        taking=view.phase is Phase.TAKING,
        opened=seat == view.opener,
        attacker=seat == view.attacker,
        deck=view.rules.deck,
        transfer=view.rules.transfer,
        throw_after_take=view.rules.throw_after_take,
        teams=view.rules.teams,
    )


def _cards_of(pairs: Pairs, trump: Suit) -> CardSet:
    return renamed((card for pair in pairs for card in pair if card is not None), trump)


def _skipped(pairs: Pairs, trump: Suit) -> CardSet:
    cards = 0
    for attack, answer in pairs:
        if answer is not None:
            cards |= cheaper_answers(renamed((attack,), trump), renamed((answer,), trump))
    return cards


def _doubted(last: BoutEnd, seat: int, trump: Suit) -> CardSet:
    if seat == last.defender:
        return _skipped(last.pairs, trump)
    return int(ranks_of(_cards_of(last.pairs, trump)) & ~TRUMPS[TRUMP])
