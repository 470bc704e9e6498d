"""With two players and no stock but the face-up trump, every card that one cannot see is in the other's hand."""

from engine.cards import Card, card_set
from engine.game import Game
from engine.players.habits import table_ranks
from engine.state import Bout, Round
from engine.view import View


def solvable(view: View) -> bool:
    return view.stock <= 1 and len(view.order.still_in) == 2


def deduced(view: View, hidden_stock: tuple[Card, ...] = ()) -> Game:
    """The whole game, from the view of the seat to act. Unless that is `solvable`, guess what lies on the trump."""
    seat = view.moves[0].seat
    other = view.attacker if seat == view.defender else view.defender
    hands = [0] * len(view.counts)
    hands[seat], hands[other] = (
        card_set(view.hand),
        card_set(view.unseen + view.exposed[other]) - card_set(hidden_stock),
    )
    attack, defence = tuple(pair[0] for pair in view.table), tuple(pair[1] for pair in view.table)
    ranks = table_ranks(view.table)
    bout = Bout(view.attacker, view.defender, view.limit, attack, defence, ranks, (), view.emptied, view.place)
    round_ = Round(
        rules=view.rules,
        trump_card=view.trump_card,
        trump=view.trump,
        stock=(*hidden_stock, view.trump_card) if view.stock else (),
        discards=card_set(view.discards),
        exposed=sum(hands),
        out=view.out,
        order=view.order,
        number=view.bout,
        opener=view.opener,
        cap=view.cap,
        takes=view.takes,
    )
    return Game(round_, bout, tuple(hands), view.phase, seat, None, None)
