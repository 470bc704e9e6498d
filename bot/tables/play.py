"""Dealing and moving. Every move, whoever or whatever makes it, goes through `move`."""

from random import SystemRandom

from bot.clock import MINUTE
from bot.tables.match import Match
from bot.tables.refusal import Refusal
from bot.tables.table import Presence, Seat, Stage, Table
from engine.cards import Card
from engine.deal import Deal
from engine.game import Game
from engine.moves import Action, Move
from engine.rules import MIN_PLAYERS
from engine.state import Phase
from engine.view import View

BURIED = 3
"""A hand with this much below it has scrolled away. A line of talk counts one; a bot's message, all of it."""

VOTES_LAPSE = 5 * MINUTE


def deal(table: Table, series: str, last_durak: Seat | None, now: float) -> None:
    table.require(Stage.LOBBY)
    seats = table.seated
    if len(seats) < MIN_PLAYERS:
        raise Refusal("too-few-players")
    leader = None
    if last_durak and table.options.next_lead == "after_durak":
        after = (index + 1 for index, seat in enumerate(seats) if seat.identity == last_durak.identity)
        leader = next((index % len(seats) for index in after), None)
    for seat in seats:
        seat.buried = 0
    table.seats, table.series, table.stage = seats, series, Stage.PLAYING
    table.pages, table.vouched, table.opener = {}, [], None
    table.match = Match.begin(Deal.shuffled(table.options.rules, len(seats), SystemRandom(), leader))
    begin_turn(table, now)


def move(table: Table, chosen: Move, now: float) -> None:
    table.require(Stage.PLAYING)
    assert table.match
    table.match = table.match.after(chosen)
    seat = table.seats[chosen.seat]
    seat.picking = seat.selection = None
    if now - table.voted_at > VOTES_LAPSE:
        table.votes = {}
    begin_turn(table, now)


def begin_turn(table: Table, now: float) -> None:
    table.turn += 1
    table.since, table.pinged, table.not_before = now, False, 0.0
    if table.game.result is None:
        dig_out(table.seats[table.game.to_act])


def dig_out(seat: Seat) -> None:
    if seat.buried >= BURIED and not seat.stand_in:
        repost(seat)


def repost(seat: Seat) -> None:
    seat.posting += 1
    seat.buried = 0


def own_seat(table: Table, user: int) -> int:
    """The seat that `user` may play. It comes from who they are, never from a button's data."""
    table.require(Stage.PLAYING)
    index = table.index_of(user)
    if index is None:
        raise Refusal("not-your-game")
    if table.seats[index].presence is Presence.KICKED:
        raise Refusal("you-were-kicked")
    return index


def cards_from_others(view: View) -> int:
    """How many cards other seats have put on the table. Take and Done hold only while this is unchanged."""
    return sum(len(move.played) for move in view.this_bout if move.seat != view.seat)


def uses(game: Game, seat: int, card: Card) -> list[Move]:
    """The legal moves that play `card` alone; if there are none, raises `IllegalMove` with the best reason."""
    moves = [move for move in game.legal_moves() if move.seat == seat and move.played == (card,)]
    if not moves:
        game.apply(_likeliest_use(game, seat, card))
    return moves


def _likeliest_use(game: Game, seat: int, card: Card) -> Move:
    bout = game.bout
    if game.phase is not Phase.DEFEND:
        return Move(seat, Action.ATTACK, (card,))
    if game.round.rules.transfer and all(card.rank == attack.rank for attack in bout.attack):
        return Move(seat, Action.TRANSFER, (card,))
    unbeaten = [attack for attack, answer in zip(bout.attack, bout.defence, strict=True) if answer is None]
    target = next((attack for attack in unbeaten if attack.suit is card.suit), unbeaten[0])
    return Move(seat, Action.BEAT, (target, card))
