"""A finished game bout by bout, for a chat to tell. It is over, so every hand may be shown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine.cards import Card, Suit, cards_in, cheapest_first
from engine.game import Game
from engine.moves import Action, Move
from engine.record import Record
from engine.state import BoutEnd

Pairs = tuple[tuple[Card, Card], ...]


@dataclass(frozen=True, repr=False)
class PastBout:
    number: int
    stock: int
    hands: list[list[Card]]
    """By seat, before the lead."""
    attacker: int
    defender: int
    moves: tuple[Move, ...] = ()
    """Without the passes."""
    declined: Pairs = ()
    """The cheapest way in which the defender could have beaten all that lay there when they took."""
    end: BoutEnd | None = None
    """None if someone resigned."""


def bouts_of(record: Record) -> Iterator[PastBout]:
    assert record.game.result, "the game is not over"
    game = record.deal.start()
    bout = _before_the_lead(game)
    for move in record.moves:
        if move.action is Action.TAKE:
            unbeaten = [
                card for card, answer in zip(game.bout.attack, game.bout.defence, strict=True) if answer is None
            ]
            bout = replace(
                bout, declined=_cheapest_defence(unbeaten, cards_in(game.hands[move.seat]), game.round.trump)
            )
        if move.action is not Action.DONE:
            bout = replace(bout, moves=(*bout.moves, move))
        game = game._replace(log=None).apply(move)
        end = next((event for event in game.events() if isinstance(event, BoutEnd)), None)
        if end or game.result:
            yield replace(bout, end=end)
            bout = _before_the_lead(game)


def _before_the_lead(game: Game) -> PastBout:
    hands = [cheapest_first(cards_in(hand), game.round.trump) for hand in game.hands]
    return PastBout(game.round.number, len(game.round.stock), hands, game.bout.attacker, game.bout.defender)


def _cheapest_defence(attacks: Sequence[Card], hand: Sequence[Card], trump: Suit) -> Pairs:
    """Empty if there is none. Trumps are answered first, since any trump that is left will do for the rest."""
    left, answers = cheapest_first(hand, trump), {}
    for attack in reversed(cheapest_first(attacks, trump)):
        if (answer := next((card for card in left if card.beats(attack, trump)), None)) is None:
            return ()
        left.remove(answer)
        answers[attack] = answer
    return tuple((attack, answers[attack]) for attack in attacks)
