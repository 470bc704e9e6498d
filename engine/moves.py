"""Moves, their text form, and the reasons one can be refused."""

from enum import StrEnum
from typing import NamedTuple

from engine.cards import Card, spell


class Action(StrEnum):
    ATTACK = "attack"
    BEAT = "beat"
    TRANSFER = "transfer"
    TAKE = "take"
    DONE = "done"
    RESIGN = "resign"


_CARDS_NAMED = {
    Action.ATTACK: (range(1, 53), "one card or more"),
    Action.BEAT: (range(2, 3), "the attacking card and the card that beats it"),
    Action.TRANSFER: (range(1, 2), "one card"),
}


class Move(NamedTuple):
    seat: int
    action: Action
    cards: tuple[Card, ...] = ()
    """For a beat, the attacking card and then its answer."""

    @property
    def played(self) -> tuple[Card, ...]:
        """The cards that leave the player's hand."""
        return self.cards[1:] if self.action is Action.BEAT else self.cards

    @staticmethod
    def parse(text: str) -> "Move":
        words = text.lower().split()
        if len(words) < 2 or not words[0].isdecimal() or len(words[0]) > 2:
            raise ValueError("a move is a seat number and an action, such as '0 attack 7s'")
        try:
            action = Action(words[1])
        except ValueError:
            raise ValueError(f"{words[1][:20]!r} is not one of {', '.join(Action)}") from None
        counts, wanted = _CARDS_NAMED.get(action, (range(1), "no card"))
        if len(words) - 2 not in counts:
            raise ValueError(f"{action} names {wanted}")
        return Move(int(words[0]), action, tuple(map(Card.parse, words[2:])))

    def __repr__(self) -> str:
        return f"{self.seat} {self.action} {spell(self.cards)}".rstrip()


class Reason(StrEnum):
    GAME_OVER = "the game is over"
    NOT_PLAYING = "that seat is not in the game"
    NOT_YOUR_TURN = "it is not that seat's turn"
    MALFORMED = "the move names the wrong number of cards, or one card twice"
    NOT_IN_HAND = "the card is not in that hand"
    MUST_LEAD = "the bout must open with an attack"
    MUST_DEFEND = "the defender must answer the attack or take"
    NOT_DEFENDING = "only the defender can beat, transfer or take"
    MIXED_LEAD = "a lead must be of one rank"
    SINGLE_LEAD = "these rules allow only one card in a lead"
    RANK_NOT_ON_TABLE = "that rank is not on the table"
    OVER_LIMIT = "the attack would pass its limit"
    NOTHING_TO_BEAT = "that card is not on the table unbeaten"
    TOO_WEAK = "the card does not beat the attack"
    NO_TRANSFERS = "these rules have no transfers"
    TRANSFER_TOO_LATE = "a card has been beaten, so it is too late to transfer"
    TRANSFER_RANK = "a transfer needs the attack's rank"
    TRANSFER_SHORT = "the next player holds too few cards for a transfer"


class IllegalMove(ValueError):
    """Ordinary play. The text never names a card, so it is safe to log; `cards` has those at fault."""

    def __init__(self, reason: Reason, *cards: Card) -> None:
        super().__init__(reason)
        self.reason = reason
        self.cards = cards
