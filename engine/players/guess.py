"""Deals of the hidden cards that agree with a view, the likelier ones more often.

The one assumption about other people is a soft one: they tend to spend cheap cards and keep dear ones.
Any deal that the view allows can still be drawn.
"""

from collections.abc import Iterator
from random import Random

from engine.cards import BEATERS, Card, CardSet, card_set, cards_in, deck
from engine.game import Game, rings
from engine.moves import Action, Move
from engine.players.habits import TRUMPS, table_ranks
from engine.rules import HAND
from engine.state import Bout, BoutEnd, Event, Round
from engine.view import View

# What a card's odds of being in a hand are multiplied by, when its holder would have passed it over.
_NOT_LED = 0.45
_NOT_USED_TO_BEAT = 0.2
_NOT_THROWN = 0.3
_TRUMP_NOT_USED = 0.6
_LEAST_ODDS = 0.02
_CROWDED = 5
"""An attack this large may have been ended by its limit, and not by want of cards."""


class Guesser:
    def __init__(self, view: View, seat: int) -> None:
        self._view, self._seat = view, seat
        self._known = [card_set(cards) for cards in view.exposed]
        self._known[seat] = card_set(view.hand)
        table = [card for pair in view.table for card in pair if card is not None]
        self._bottom = (view.trump_card,) if view.stock else ()
        seen = card_set((*table, *view.discards, *self._bottom)) | sum(self._known)
        self._hidden = [card for card in deck(view.rules.deck) if not seen >> card & 1]
        self._holders = [
            (other, missing, _odds(view, other, self._hidden))
            for other, known in enumerate(self._known)
            if (missing := view.counts[other] - known.bit_count())
        ]
        ranks = table_ranks(view.table)
        attack, defence = tuple(pair[0] for pair in view.table), tuple(pair[1] for pair in view.table)
        self._bout = Bout(view.attacker, view.defender, view.limit, attack, defence, ranks, _passed(view), view.emptied)
        self._round = Round(
            rules=view.rules,
            trump_card=view.trump_card,
            trump=view.trump,
            stock=(),
            discards=card_set(view.discards),
            exposed=0,
            out=view.out,
            rings=rings(len(view.counts), view.out),
            number=view.bout,
            opener=view.opener,
            cap=view.cap,
            takes=view.takes,
        )

    def deal(self, random: Random) -> Game:
        hands, rest = self._known.copy(), self._hidden.copy()
        for other, missing, odds in self._holders:
            # The largest of u ** (1 / odds) are a weighted sample without replacement.
            rest.sort(key=lambda card: random.random() ** (1 / odds[card]))
            hands[other] |= card_set(rest[-missing:])
            del rest[-missing:]
        random.shuffle(rest)
        round_ = self._round._replace(stock=(*rest, *self._bottom))
        return Game(round_, self._bout, tuple(hands), self._view.phase, self._seat, None, None)


def _passed(view: View) -> tuple[int, ...]:
    """The viewer, if its done still stands. Who else said done is hidden."""
    passed: tuple[int, ...] = ()
    for move in view.this_bout:
        if move.action is Action.DONE:
            passed = (move.seat,)
        elif move.action is Action.TAKE or view.rules.ask_again:
            passed = ()
    return passed


def _odds(view: View, seat: int, hidden: list[Card]) -> dict[Card, float]:
    """How likely the seat is to hold each hidden card, against an average of about one."""
    odds = dict.fromkeys(hidden, 1.0)
    hidden_set = card_set(hidden)
    # Draws are not in the history, so they are reckoned as from a full hand. An error only skews the odds.
    unseen, shown = HAND, 0
    previous: Move | None = None
    for event in view.history:
        for cards, factor in _passed_over(event, previous, seat, view):
            for card in cards_in(cards & hidden_set):
                odds[card] *= factor
        if isinstance(event, Move):
            previous = event
            if event.seat == seat:
                played = card_set(event.played)
                unseen = max(unseen - (played & ~shown).bit_count(), 0)
                shown &= ~played
            continue
        previous = None
        if event.taken and event.defender == seat:
            shown |= card_set(card for pair in event.pairs for card in pair if card is not None)
        if (drawn := HAND - unseen - shown.bit_count()) > 0:
            unseen += drawn
            fresh = drawn / unseen
            scale = (1 - fresh) * len(odds) / sum(odds.values())
            odds = {card: old * scale + fresh for card, old in odds.items()}
    return {card: max(share, _LEAST_ODDS) for card, share in odds.items()}


def _passed_over(event: Event, previous: Move | None, seat: int, view: View) -> Iterator[tuple[CardSet, float]]:
    """Cards that the seat would probably have played, had it held them."""
    trumps, beaters = TRUMPS[view.trump], BEATERS[view.trump]
    if isinstance(event, BoutEnd):
        asked = view.rules.throwers == "all" and (view.rules.throw_after_take or not event.taken)
        if asked and event.defender != seat and len(event.pairs) < _CROWDED:
            yield table_ranks(event.pairs) & ~trumps, _NOT_THROWN
    elif event.seat != seat:
        return
    elif previous is None:
        yield _cheaper(event.cards[0], trumps), _NOT_LED
    elif event.action is Action.BEAT:
        yield beaters[event.cards[0]] & _cheaper(event.cards[1], trumps), _NOT_USED_TO_BEAT
    elif event.action is Action.TAKE and len(previous.cards) == 1:
        yield beaters[previous.cards[0]] & ~trumps, _NOT_USED_TO_BEAT
        yield beaters[previous.cards[0]] & trumps, _TRUMP_NOT_USED


def _cheaper(card: Card, trumps: CardSet) -> CardSet:
    lower = (1 << (card & ~3)) - 1
    return lower | ~trumps if trumps >> card & 1 else lower & ~trumps
