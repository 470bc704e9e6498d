"""Turns and moves. Every move, whoever or whatever makes it, is recorded here."""

from dataclasses import replace

from bot.clock import MINUTE
from bot.tables import talk, throwing
from bot.tables.options import Timing
from bot.tables.refusal import Refusal
from bot.tables.seat import Presence
from bot.tables.stage import Stage
from bot.tables.table import Table
from engine.cards import Card
from engine.game import Game
from engine.moves import Action, IllegalMove, Move, Reason
from engine.state import Phase

VOTES_LAPSE = 5 * MINUTE


def act(table: Table, chosen: Move, timing: Timing, now: float) -> None:
    """What a seat wants to do: a move on its turn, or a thrower's answer."""
    if chosen.action not in (Action.ATTACK, Action.DONE) or not answers_instead(table, chosen.seat):
        move(table, chosen, timing, now)
        return
    if chosen.cards:
        throwing.line_up(table, chosen.seat, chosen.cards)
    else:
        throwing.say_done(table, chosen.seat, ahead=not table.asking)
    resolve(table, timing, now)


def answers_instead(table: Table, seat: int) -> bool:
    """Whether the seat's cards are lined up, and not played on a turn of its own."""
    return seat in throwing.may_answer(table) and (table.asking or seat != table.game.to_act)


def move(table: Table, chosen: Move, timing: Timing, now: float) -> None:
    table.require(Stage.PLAYING)
    if table.asking:
        if chosen.action is not Action.RESIGN:
            raise IllegalMove(Reason.NOT_YOUR_TURN)
        table.asking = False
    if table.game.result is None:  # If not, the bout that was held open has ended the game already.
        _record(table, [chosen], timing, now)
        resolve(table, timing, now)


def resolve(table: Table, timing: Timing, now: float) -> None:
    """Play the throwers' answers, as far as they are in."""
    while table.asking and (moves := throwing.next_moves(table, now)) is not None:
        _record(table, moves, timing, now)


def begin_turn(table: Table, now: float) -> None:
    table.turn += 1
    table.since, table.not_before = now, 0.0
    for index, seat in enumerate(table.seats):
        if seat.reminded_after is not None or seat.pauses:
            table.seats[index] = replace(seat, reminded_after=None, pauses=())
    if now - table.voted_at > VOTES_LAPSE:
        table.votes = ()
    table.votes = tuple(vote for vote in table.votes if vote.against not in table.game.round.out)
    table.talk = talk.recent(table)


def _record(table: Table, moves: list[Move], timing: Timing, now: float) -> None:
    """However many had to say Done, it is one step to everyone else."""
    assert table.match
    before = table.game
    for each in moves:
        table.match = table.match.after(each)
    last = moves[-1] if moves and moves[-1].action is not Action.DONE else None
    if last and table.seats[last.seat].presence.stand_in:
        table.seats[last.seat] = replace(table.seats[last.seat], stand_in_shown=True)
    throwing.follow_move(table, last, before, timing, now)
    begin_turn(table, now)


def own_seat(table: Table, user: int) -> int:
    """The seat that `user` may play. It comes from who they are, never from what their request claims."""
    table.require(Stage.PLAYING)
    index = table.index_of(user)
    if index is None:
        raise Refusal("not-your-game")
    if table.seats[index].presence is Presence.KICKED:
        raise Refusal("you-were-kicked")
    return index


def require_playable(table: Table, seat: int, card: Card) -> None:
    """Raises `IllegalMove`, with the most helpful reason, unless `card` can be played or lined up alone."""
    game = table.game
    if answers_instead(table, seat):
        throwing.line_up(table.copy(), seat, (card,))
    elif table.asking:
        raise IllegalMove(Reason.NOT_YOUR_TURN)
    elif not any(move.seat == seat and move.played == (card,) for move in game.legal_moves()):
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
