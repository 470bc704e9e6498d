"""Turns and moves. Every move, whoever or whatever makes it, is recorded here."""

from dataclasses import replace

from bot.clock import MINUTE
from bot.model.options import Timing
from bot.model.play import correspondence, talk, throwing
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.seat import Done, Presence, Seat
from engine.cards import Card
from engine.game import Game
from engine.moves import Action, IllegalMove, Move, Reason
from engine.state import Phase

VOTES_LAPSE = 5 * MINUTE


def act(table: GameTable, chosen: Move, timing: Timing, now: float) -> GameTable:
    """What a seat wants to do: a move on its turn, or a thrower's answer."""
    if chosen.action not in (Action.ATTACK, Action.DONE) or not answers_instead(table, chosen.seat):
        return move(table, chosen, timing, now)
    if chosen.cards:
        return resolve(throwing.line_up(table, chosen.seat, chosen.cards), timing, now)
    how = Done.THIS_TIME if table.collecting_throw_ins else Done.FOR_THE_BOUT
    return resolve(throwing.say_done(table, chosen.seat, how), timing, now)


def answers_instead(table: GameTable, seat: int) -> bool:
    """Whether the seat's cards are lined up, and not played on a turn of its own."""
    return seat in throwing.may_answer(table) and (table.collecting_throw_ins or seat != table.position.to_act)


def move(table: GameTable, chosen: Move, timing: Timing, now: float) -> GameTable:
    if table.collecting_throw_ins:
        if chosen.action is not Action.RESIGN:
            raise IllegalMove(Reason.NOT_YOUR_TURN)
        table = replace(table, collecting_throw_ins=False)
    if table.position.result:  # The bout that was held open has ended the game already.
        return table
    return resolve(_record(table, [chosen], timing, now), timing, now)


def resolve(table: GameTable, timing: Timing, now: float) -> GameTable:
    """Play the throwers' answers, as far as they are in, and the moves that leave no choice."""
    while table.collecting_throw_ins and (moves := throwing.next_moves(table, timing, now)) is not None:
        table = _record(throwing.count_passes(table, moves), moves, timing, now)
    if only := correspondence.only_move(table, timing):
        table = _record(table, [only], timing, now)
        return resolve(table.with_seat(only.seat, replace(table.seats[only.seat], forced=only.action)), timing, now)
    return table


def begin_turn(table: GameTable, now: float) -> GameTable:
    out, lapsed = table.position.round.out, now - table.voted_at > VOTES_LAPSE
    return replace(
        table,
        turn=table.turn + 1,
        since=now,
        not_before=0.0,
        seats=tuple(map(_for_a_new_turn, table.seats)),
        votes=() if lapsed else tuple(vote for vote in table.votes if vote.against not in out),
        talk=talk.recent(table),
    )


def _for_a_new_turn(seat: Seat) -> Seat:
    if seat.display.picked is not None or seat.display.ticked is not None:
        seat = replace(seat, display=replace(seat.display, picked=None, ticked=None))
    if seat.reminded_after is not None or seat.told_of_talk or seat.pauses:
        seat = replace(seat, reminded_after=None, told_of_talk=False, pauses=())
    return seat


def _record(table: GameTable, moves: list[Move], timing: Timing, now: float) -> GameTable:
    """However many had to say Done, it is one step to everyone else."""
    before, game = table.position, table.game
    for each in moves:
        game = game.after(each)
        if table.seats[each.seat].forced:
            table = table.with_seat(each.seat, replace(table.seats[each.seat], forced=None))
    last = moves[-1] if moves and moves[-1].action is not Action.DONE else None
    return begin_turn(throwing.follow_move(replace(table, game=game), last, before, timing), now)


def own_seat(table: GameTable, user: int) -> int:
    """The seat that `user` may play. It comes from who they are, never from what their request claims."""
    index = table.index_of(user)
    if index is None:
        raise Refusal("not-your-game")
    if table.seats[index].presence is Presence.KICKED:
        raise Refusal("you-were-kicked")
    return index


def require_playable(table: GameTable, seat: int, card: Card) -> None:
    """Raises `IllegalMove`, with the most helpful reason, unless `card` can be played or lined up alone."""
    game = table.position
    if answers_instead(table, seat):
        throwing.line_up(table, seat, (card,))
    elif game.bout.defender in game.round.rules.partners_of(seat, len(table.seats)):
        raise Refusal("partner-defends")
    elif table.collecting_throw_ins:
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
