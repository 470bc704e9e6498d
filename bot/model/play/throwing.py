"""Throwing in. The rules ask one thrower at a time and skip whoever has no match; here all answer at once, or ahead.

While throw-ins are collected, the bout is shown as still open, whatever the throwers hold. Their answers are played
in the rules' order. Whether `next_moves` waits depends on a hidden card only once the drawn wait is over.
"""

from dataclasses import replace
from random import SystemRandom

from bot.model.options import Timing
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.seat import Answer, Done
from engine.cards import CARDS, Card, cards_in
from engine.game import Game
from engine.moves import Action, IllegalMove, Move, Reason
from engine.players.habits import normal
from engine.players.simple import lowest
from engine.state import Phase
from engine.view import View

_THINKING_TAKES = 1.5


def draw_wait(longest: float) -> float:
    return SystemRandom().uniform(longest / 2, longest)


def may_answer(table: GameTable) -> list[int]:
    """The throwers who have cards, in the rules' order, from the lead on. Alone against computers, nobody."""
    if table.solo or not (game := table.position).bout.attack:
        return []
    return [seat for seat in game.throwers if game.hands[seat]]


def matches(game: Game, seat: int) -> tuple[Card, ...]:
    """The cards that `seat` could add."""
    full = len(game.bout.attack) >= game.bout.limit
    return () if full or seat in game.bout.passed else cards_in(game.hands[seat] & game.bout.ranks)


def waiting_for(table: GameTable) -> list[int]:
    """The people who must act before the game can go on, and so are on the clock."""
    if not table.collecting_throw_ins:
        return [] if table.seats[table.position.to_act].automatic else [table.position.to_act]
    unanswered = (seat for seat in may_answer(table) if not table.seats[seat].answer.given)
    return [seat for seat in unanswered if not table.seats[seat].automatic and _must_answer(table, seat)]


def view_of(table: GameTable, seat: int | None) -> View:
    """A thrower who is being asked is shown their moves as if it were their turn."""
    game = table.position
    if table.collecting_throw_ins:
        asked = seat is not None and seat in may_answer(table) and seat not in game.bout.passed
        game = game._replace(to_act=seat if seat is not None and asked else -1)
    return View.of(game, seat)


def line_up(table: GameTable, seat: int, cards: tuple[Card, ...]) -> GameTable:
    game, answer = table.position, table.seats[seat].answer
    for card in cards:
        if card not in cards_in(game.hands[seat]):
            raise IllegalMove(Reason.NOT_IN_HAND, card)
        if card not in cards_in(game.bout.ranks):
            raise IllegalMove(Reason.RANK_NOT_ON_TABLE, card)
    if seat in game.bout.passed:
        raise Refusal("done-is-final")
    if len(game.bout.attack) + len(cards) > game.bout.limit:
        raise IllegalMove(Reason.OVER_LIMIT)
    return _answered(
        table, seat, replace(answer, cards=tuple(dict.fromkeys((*answer.cards, *map(int, cards)))), done=None)
    )


def say_done(table: GameTable, seat: int, *, ahead: bool) -> GameTable:
    # A computer answers only when it has a match, so it is bound no sooner than the rules bind it.
    final = table.seats[seat].player.is_person and not table.options.rules.ask_again
    lasts = Done.FOR_THE_BOUT if ahead or final else Done.THIS_TIME
    return _answered(table, seat, replace(table.seats[seat].answer, done=lasts))


def take_back(table: GameTable, seat: int, card: Card | None) -> GameTable:
    """A card that is lined up, or else Done."""
    answer = table.seats[seat].answer
    if (answer.done is None) if card is None else (card not in answer.cards):
        raise Refusal("table-changed")
    cards = tuple(other for other in answer.cards if other != card)
    return _answered(table, seat, replace(answer, cards=cards, done=None if card is None else answer.done))


def follow_move(table: GameTable, move: Move | None, before: Game, timing: Timing, now: float) -> GameTable:
    """Decide whether the throwers are to be asked now, and keep those of their answers that still hold.

    `move` is None after a Done, which nobody else sees.
    """
    if table.solo:
        return table
    people_in = any(table.seats[index].player.is_person for index in before.round.order.still_in)
    asks = move is not None and people_in and table.game.held_open is not None
    table = replace(table, collecting_throw_ins=asks)
    answering = may_answer(table) if table.position.round.number == before.round.number else []
    pace, still_taking = timing.pace_of(table.options), before.phase is Phase.TAKING
    wait_ends_at = now + min(draw_wait(timing.throw_in_wait), pace / 6) if asks else 0.0
    for index, seat in enumerate(table.seats):
        answer = seat.answer
        if index not in answering:
            answer = Answer()
        elif move and (index == move.seat or not still_taking):  # While the defender takes, no new rank can come.
            cards = tuple(card for card in answer.cards if card not in move.played and seat.player.is_person)
            lapses = answer.done is Done.THIS_TIME or index == move.seat
            done = None if move.action is Action.TAKE or (lapses and not still_taking) else answer.done
            required = timing.is_slow(table.options) and index == table.position.bout.attacker
            answer = Answer(cards, done, wait_ends_at, required)
        elif move and not seat.player.is_person:  # One with a match must think again, so all get the time for it.
            answer = replace(answer, wait_ends_at=max(answer.wait_ends_at, min(wait_ends_at, now + _THINKING_TAKES)))
        table = _answered(table, index, answer)
    return table


def next_moves(table: GameTable, now: float) -> list[Move] | None:
    """The answers up to the first that adds cards, as the rules' moves. None while one of them is still awaited."""
    game = table.position
    moves: list[Move] = []
    for index in may_answer(table):
        seat, held = table.seats[index], matches(game, index)
        cards = tuple(CARDS[card] for card in seat.answer.cards)
        if seat.automatic or not seat.answer.given:
            if now < answers_at(table, index) or (not seat.automatic and _must_answer(table, index)):
                return None
            if held and not seat.answer.given:  # A stand-in, or a computer whose thought has not come.
                cards = (lowest if seat.player.is_person else normal)(view_of(table, index)).cards
        if cards and held:
            return [*moves, Move(index, Action.ATTACK, cards[: game.bout.limit - len(game.bout.attack)])]
        if held:
            moves.append(Move(index, Action.DONE))
    return moves


def answers_at(table: GameTable, seat: int) -> float:
    """When a seat that does not answer in person is passed over, or has its answer played."""
    wait_ends_at = table.seats[seat].answer.wait_ends_at
    return max(wait_ends_at, table.since + _THINKING_TAKES) if needs_thought(table, seat) else wait_ends_at


def needs_thought(table: GameTable, index: int) -> bool:
    seat = table.seats[index]
    return not seat.player.is_person and not seat.answer.given and bool(matches(table.position, index))


def _must_answer(table: GameTable, seat: int) -> bool:
    return table.seats[seat].answer.required or bool(matches(table.position, seat))


def _answered(table: GameTable, index: int, answer: Answer) -> GameTable:
    seat = table.seats[index]
    return (
        table
        if answer == seat.answer
        else replace(table.with_seat(index, replace(seat, answer=answer)), not_before=0.0)
    )
