"""What a picture of the table shows. It has no field for a hidden card, and equal specs draw alike."""

from dataclasses import dataclass

from bot.model.play.role import Role
from engine.cards import Card


@dataclass(frozen=True, slots=True)
class SeatSpec:
    name: str
    cards: int
    role: Role
    label: str
    """A short word in the chat's language, or nothing."""
    acting: bool
    computer: bool
    side: int | None = None
    """Partners share one."""
    played_by: int | None = None
    """The partner who is playing this seat's turn. Their name takes the label's place."""
    epaulettes: int = 0
    """How many a durak wears: none, one or both."""
    last_cards: tuple[Card, ...] = ()
    """What a durak was left holding."""


@dataclass(frozen=True, slots=True)
class PictureSpec:
    seats: tuple[SeatSpec, ...]
    """In the order of play."""
    table: tuple[tuple[Card, Card | None], ...]
    """Each attacking card with its answer."""
    trump_card: Card
    stock: int
    """How many cards are left to draw, the turned-up trump included."""
    discards: int
    ranks: tuple[str, ...]
    """The thirteen indices from two to ace, in the chat's language."""
    stock_label: str
    discards_label: str
