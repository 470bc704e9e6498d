"""Turns and moves. Every move, whoever or whatever makes it, goes through `move`."""

from bot.clock import MINUTE
from bot.tables.refusal import Refusal
from bot.tables.seat import Presence
from bot.tables.stage import Stage
from bot.tables.table import Table
from engine.cards import Card
from engine.game import Game
from engine.moves import Action, Move
from engine.state import Phase

VOTES_LAPSE = 5 * MINUTE


def move(table: Table, chosen: Move, now: float) -> None:
    table.require(Stage.PLAYING)
    assert table.match
    table.match = table.match.after(chosen)
    if now - table.voted_at > VOTES_LAPSE:
        table.votes = ()
    begin_turn(table, now)


def begin_turn(table: Table, now: float) -> None:
    table.turn += 1
    table.since, table.reminded, table.pauses, table.not_before = now, False, (), 0.0


def own_seat(table: Table, user: int) -> int:
    """The seat that `user` may play. It comes from who they are, never from what their request claims."""
    table.require(Stage.PLAYING)
    index = table.index_of(user)
    if index is None:
        raise Refusal("not-your-game")
    if table.seats[index].presence is Presence.KICKED:
        raise Refusal("you-were-kicked")
    return index


def require_playable(game: Game, seat: int, card: Card) -> None:
    """Raises `IllegalMove`, with the most helpful reason, unless some legal move plays `card` alone."""
    if not any(move.seat == seat and move.played == (card,) for move in game.legal_moves()):
        game.apply(_likeliest_use(game, seat, card))


def _likeliest_use(game: Game, seat: int, card: Card) -> Move:
    bout = game.bout
    if game.phase is not Phase.DEFEND:
        return Move(seat, Action.ATTACK, (card,))
    if game.round.rules.transfer and all(card.rank == attack.rank for attack in bout.attack):
        return Move(seat, Action.TRANSFER, (card,))
    unbeaten = [attack for attack, answer in zip(bout.attack, bout.defence, strict=True) if answer is None]
    target = next((attack for attack in unbeaten if attack.suit is card.suit), unbeaten[0])
    return Move(seat, Action.BEAT, (target, card))
