"""Throwing in. The rules ask one thrower at a time and skip whoever has no match; here all answer at once, or ahead.

While a table is `asking`, its bout is shown as still open, whatever the throwers hold. Their answers are played in the
rules' order. The invariant: whether `next_moves` waits depends on a hidden card only once the drawn wait is over.
"""

from dataclasses import replace
from random import SystemRandom

from bot.tables.options import Timing
from bot.tables.refusal import Refusal
from bot.tables.seat import Answer, Done
from bot.tables.stage import Stage
from bot.tables.table import Table
from engine.cards import CARDS, Card, cards_in
from engine.game import Game, throwers
from engine.moves import Action, IllegalMove, Move, Reason
from engine.players.habits import normal
from engine.players.simple import lowest
from engine.state import Phase
from engine.view import View

_THINKING_TAKES = 1.5


def draw_wait(longest: float) -> float:
    return SystemRandom().uniform(longest / 2, longest)


def may_answer(table: Table) -> list[int]:
    """The throwers who have cards, in the rules' order, from the lead on. Alone against computers, nobody."""
    if table.stage is not Stage.PLAYING or table.solo or not (game := table.game).bout.attack:
        return []
    return [seat for seat in throwers(game.round, game.bout.defender) if game.hands[seat]]


def matches(game: Game, seat: int) -> tuple[Card, ...]:
    """The cards that `seat` could add."""
    full = len(game.bout.attack) >= game.bout.limit
    return () if full or seat in game.bout.passed else cards_in(game.hands[seat] & game.bout.ranks)


def waiting_for(table: Table) -> list[int]:
    """The people who must act before the game can go on, and so are on the clock."""
    if table.stage is not Stage.PLAYING:
        return []
    if not table.asking:
        return [] if table.seats[table.game.to_act].automatic else [table.game.to_act]
    unanswered = (seat for seat in may_answer(table) if not table.seats[seat].answer.given)
    return [seat for seat in unanswered if not table.seats[seat].automatic and _must_answer(table, seat)]


def view_of(table: Table, seat: int | None) -> View:
    """A thrower who is being asked is shown their moves as if it were their turn."""
    game = table.game
    if table.asking:
        asked = seat is not None and seat in may_answer(table) and seat not in game.bout.passed
        game = game._replace(to_act=seat if seat is not None and asked else -1)
    return View.of(game, seat)


def line_up(table: Table, seat: int, cards: tuple[Card, ...]) -> None:
    game, answer = table.game, table.seats[seat].answer
    for card in cards:
        if card not in cards_in(game.hands[seat]):
            raise IllegalMove(Reason.NOT_IN_HAND, card)
        if card not in cards_in(game.bout.ranks):
            raise IllegalMove(Reason.RANK_NOT_ON_TABLE, card)
    if seat in game.bout.passed:
        raise Refusal("done-is-final")
    if len(game.bout.attack) + len(cards) > game.bout.limit:
        raise IllegalMove(Reason.OVER_LIMIT)
    _answer(table, seat, replace(answer, cards=tuple(dict.fromkeys((*answer.cards, *map(int, cards)))), done=None))


def say_done(table: Table, seat: int, *, ahead: bool) -> None:
    # A computer answers only when it has a match, so it is bound no sooner than the rules bind it.
    final = table.seats[seat].player.is_person and not table.options.rules.ask_again
    lasts = Done.FOR_THE_BOUT if ahead or final else Done.THIS_TIME
    _answer(table, seat, replace(table.seats[seat].answer, done=lasts))


def take_back(table: Table, seat: int, card: Card | None) -> None:
    """A card that is lined up, or else Done."""
    answer = table.seats[seat].answer
    if (answer.done is None) if card is None else (card not in answer.cards):
        raise Refusal("table-changed")
    cards = tuple(other for other in answer.cards if other != card)
    _answer(table, seat, replace(answer, cards=cards, done=None if card is None else answer.done))


def follow_move(table: Table, move: Move | None, before: Game, timing: Timing, now: float) -> None:
    """Decide whether the throwers are to be asked now, and keep those of their answers that still hold.

    `move` is None after a Done, which nobody else sees.
    """
    assert table.match
    people_in = any(seat.player.is_person for i, seat in enumerate(table.seats) if i not in before.round.out)
    table.asking = move is not None and people_in and not table.solo and table.match.held_open is not None
    if table.solo:
        return
    answering = may_answer(table) if table.game.round.number == before.round.number else []
    pace, still_taking = timing.pace_of(table.options), before.phase is Phase.TAKING
    wait_ends_at = now + min(draw_wait(timing.throw_in_wait), pace / 6) if table.asking else 0.0
    for index, seat in enumerate(table.seats):
        if index not in answering:
            _answer(table, index, Answer())
        elif move and (index == move.seat or not still_taking):  # While the defender takes, no new rank can come.
            cards = tuple(card for card in seat.answer.cards if card not in move.played and seat.player.is_person)
            lapses = seat.answer.done is Done.THIS_TIME or index == move.seat
            done = None if move.action is Action.TAKE or (lapses and not still_taking) else seat.answer.done
            required = timing.is_slow(table.options) and index == table.game.bout.attacker
            _answer(table, index, Answer(cards, done, wait_ends_at, required))
        elif move and not seat.player.is_person:  # One with a match must think again, so all get the time for it.
            thought_by = min(wait_ends_at, now + _THINKING_TAKES)
            _answer(table, index, replace(seat.answer, wait_ends_at=max(seat.answer.wait_ends_at, thought_by)))


def next_moves(table: Table, now: float) -> list[Move] | None:
    """The answers up to the first that adds cards, as the rules' moves. None while one of them is still awaited."""
    game = table.game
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


def answers_at(table: Table, seat: int) -> float:
    """When a seat that does not answer in person is passed over, or has its answer played."""
    wait_ends_at = table.seats[seat].answer.wait_ends_at
    return max(wait_ends_at, table.since + _THINKING_TAKES) if needs_thought(table, seat) else wait_ends_at


def needs_thought(table: Table, index: int) -> bool:
    seat = table.seats[index]
    return not seat.player.is_person and not seat.answer.given and bool(matches(table.game, index))


def _must_answer(table: Table, seat: int) -> bool:
    return table.seats[seat].answer.required or bool(matches(table.game, seat))


def _answer(table: Table, index: int, answer: Answer) -> None:
    seat = table.seats[index]
    if answer != seat.answer:
        table.seats[index], table.not_before = replace(seat, answer=answer), 0.0
