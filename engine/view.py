"""What one seat, or an onlooker, may know.

No field depends on a hidden card. Being asked to throw in betrays a matching card, so a view names
neither another seat that is being asked nor one that said done.
"""

from itertools import chain
from typing import NamedTuple

from engine.cards import Card, Suit, cards_in, deck
from engine.game import Game
from engine.moves import Action, Move
from engine.rules import Rules
from engine.state import BoutEnd, Event, Phase, Result
from engine.turns import TurnOrder, turn_order


class View(NamedTuple):
    seat: int | None
    """None for an onlooker, who has no hand."""
    hand: tuple[Card, ...]
    moves: tuple[Move, ...]
    """This seat's legal moves; none when it is not to act."""
    rules: Rules
    trump_card: Card
    stock: int
    counts: tuple[int, ...]
    exposed: tuple[tuple[Card, ...], ...]
    """For each seat, the cards everyone saw go into that hand and that are still there."""
    discards: tuple[Card, ...]
    """What a perfect memory has seen leave play. Screens show only how many."""
    out: tuple[int, ...]
    bout: int
    phase: Phase
    to_act: int | None
    """None when the game is over, or another seat is being asked to throw in."""
    opener: int
    attacker: int
    defender: int
    place: int
    """The one being defended: the defender's own seat, or that of a partner who is out."""
    table: tuple[tuple[Card, Card | None], ...]
    limit: int
    cap: int
    takes: int
    """Bouts in a row that count toward the draw by endless taking."""
    emptied: tuple[int, ...]
    history: tuple[Event, ...]
    result: Result | None

    @property
    def trump(self) -> Suit:
        return self.trump_card.suit

    @property
    def order(self) -> TurnOrder:
        return turn_order(self.rules, len(self.counts), self.out)

    @property
    def playing_for(self) -> dict[int, int]:
        """For the lead attacker and the defender, the partner who is out and whose turn they are playing, if any."""
        if self.result or not self.rules.teams:
            return {}
        places = {self.attacker: (self.place - 1) % len(self.counts), self.defender: self.place}
        return {seat: place for seat, place in places.items() if seat != place}

    @property
    def unbeaten(self) -> tuple[Card, ...]:
        return tuple(attack for attack, answer in self.table if answer is None)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards whose place this seat does not know."""
        seen = {
            *self.hand,
            *self.discards,
            *chain(*self.exposed, *self.table),
            *([self.trump_card] if self.stock else []),
        }
        return tuple(card for card in deck(self.rules.deck) if card not in seen)

    @property
    def this_bout(self) -> tuple[Move, ...]:
        """The moves seen since the last bout ended."""
        moves = []
        for event in reversed(self.history):
            if isinstance(event, BoutEnd):
                break
            moves.append(event)
        return tuple(reversed(moves))

    @property
    def last_bout(self) -> BoutEnd | None:
        return next((event for event in reversed(self.history) if isinstance(event, BoutEnd)), None)

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}, bout {self.bout}>"

    @staticmethod
    def of(game: Game, seat: int | None) -> "View":
        round_, bout = game.round, game.bout
        acting = game.result is None and seat == game.to_act
        done = Action.DONE
        return View(
            seat=seat,
            hand=() if seat is None else cards_in(game.hands[seat]),
            moves=tuple(game.legal_moves()) if acting else (),
            rules=round_.rules,
            trump_card=round_.trump_card,
            stock=len(round_.stock),
            counts=tuple(hand.bit_count() for hand in game.hands),
            exposed=tuple(cards_in(hand & round_.exposed) for hand in game.hands),
            discards=cards_in(round_.discards),
            out=round_.out,
            bout=round_.number,
            phase=game.phase,
            to_act=game.to_act if acting or game.phase in (Phase.LEAD, Phase.DEFEND) else None,
            opener=round_.opener,
            attacker=bout.attacker,
            defender=bout.defender,
            place=bout.place,
            table=tuple(zip(bout.attack, bout.defence, strict=True)),
            limit=bout.limit,
            cap=round_.cap,
            takes=round_.takes,
            emptied=bout.emptied,
            history=tuple(
                event
                for event in game.events()
                if isinstance(event, BoutEnd) or event.action is not done or event.seat == seat
            ),
            result=game.result,
        )
