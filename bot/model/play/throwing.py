"""Throwing in. The rules ask one thrower at a time and skip whoever has no match; here all answer at once, or ahead.

While throw-ins are collected, the bout is shown as still open, and the answers are played in the rules' order.
With secret passing every thrower is asked, so who is awaited, and for how long, never depends on a hidden card.
With open passing only those who hold a match are.
"""

from dataclasses import replace
from itertools import takewhile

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

_LONGEST_THOUGHT = 1.5


def may_answer(table: GameTable) -> list[int]:
    """The throwers who have cards, in the rules' order, from the lead on. Alone against computers, nobody."""
    if table.solo or not (game := table.position).bout.attack:
        return []
    return [seat for seat in game.throwers if game.hands[seat]]


def matches(game: Game, seat: int) -> tuple[Card, ...]:
    """The cards that the rules let `seat` add."""
    full = len(game.bout.attack) >= game.bout.limit
    return () if full or seat in game.bout.passed else cards_in(game.hands[seat] & game.bout.ranks)


def may_add(table: GameTable, seat: int) -> tuple[Card, ...]:
    """The matches of a thrower who is not bound by a Done."""
    return () if table.seats[seat].answer.done is Done.FINAL else matches(table.position, seat)


def asked(table: GameTable) -> list[int]:
    """The throwers whose answer counts, while throw-ins are collected."""
    throwers = may_answer(table) if table.collecting_throw_ins else []
    return [seat for seat in throwers if table.countdown or matches(table.position, seat)]


def waiting_for(table: GameTable) -> list[int]:
    """The people who must act before the game can go on, and so are on a clock."""
    seats = asked(table) if table.collecting_throw_ins else [table.position.to_act]
    unanswered = (seat for seat in seats if not (table.collecting_throw_ins and table.seats[seat].answer.given))
    return [seat for seat in unanswered if not table.seats[seat].automatic]


def on_countdown(table: GameTable, seat: int) -> bool:
    """Whether the seat's silence will count as a pass. If not, it has the usual clock."""
    counts_down = table.collecting_throw_ins and table.countdown > 0 and not table.seats[seat].answer.waits
    return counts_down and seat != table.position.bout.attacker


def view_of(table: GameTable, seat: int | None) -> View:
    """A thrower who is being asked is shown their moves as if it were their turn."""
    game = table.position
    if table.collecting_throw_ins:
        acts = seat is not None and seat in asked(table) and not _is_bound(table, seat)
        game = game._replace(to_act=seat if seat is not None and acts else -1)
    return View.of(game, seat)


def line_up(table: GameTable, seat: int, cards: tuple[Card, ...]) -> GameTable:
    game, answer = table.position, table.seats[seat].answer
    for card in cards:
        if card not in cards_in(game.hands[seat]):
            raise IllegalMove(Reason.NOT_IN_HAND, card)
        if card not in cards_in(game.bout.ranks):
            raise IllegalMove(Reason.RANK_NOT_ON_TABLE, card)
    if _is_bound(table, seat):
        raise Refusal("done-is-final")
    if len(game.bout.attack) + len(cards) > game.bout.limit:
        raise IllegalMove(Reason.OVER_LIMIT)
    lined_up = tuple(dict.fromkeys((*answer.cards, *map(int, cards))))
    return _answered(table, seat, replace(answer, cards=lined_up, done=None))


def say_done(table: GameTable, seat: int, how: Done) -> GameTable:
    """The last tap decides, so whatever they had lined up stays in their hand."""
    answer = Answer(done=how, waits=table.seats[seat].answer.waits)
    return table if _is_bound(table, seat) else _answered(table, seat, answer)


def wait(table: GameTable, seat: int) -> GameTable:
    """Swap the countdown for the usual clock. That works after its end too, as long as the bout has not gone on."""
    answer = table.seats[seat].answer
    if seat not in asked(table) or _is_bound(table, seat):
        raise Refusal("too-late-to-wait")
    return _answered(table, seat, Answer(answer.cards, waits=True))


def take_back(table: GameTable, seat: int, card: Card | None) -> GameTable:
    """A card that is lined up, or else Done. If they are being asked, their countdown may be long over."""
    answer = table.seats[seat].answer
    if (answer.done is None) if card is None else (card not in answer.cards):
        raise Refusal("table-changed")
    if _is_bound(table, seat):
        raise Refusal("done-is-final")
    cards = tuple(other for other in answer.cards if other != card)
    return _answered(table, seat, Answer(cards, waits=table.collecting_throw_ins))


def count_passes(table: GameTable, moves: list[Move]) -> GameTable:
    """`moves` are about to be played, so everyone who was asked before their last thrower has passed.

    Where Done is final, it binds them whatever they hold. Else a later card would show that they had had no match.
    """
    game, thrower = table.position, next((move.seat for move in moves if move.cards), None)
    final = game.phase is Phase.TAKING or not game.round.rules.ask_again
    for index in takewhile(lambda index: index != thrower, asked(table)):
        seat = table.seats[index]
        if seat.answer.done is Done.BY_SILENCE and matches(game, index):
            table = table.with_seat(index, replace(seat, passed_over_in=(*seat.passed_over_in, game.round.number)))
        if final:
            table = _answered(table, index, Answer(done=Done.FINAL))
    return table


def follow_move(table: GameTable, move: Move | None, before: Game, timing: Timing) -> GameTable:
    """Decide whether the throwers are to be asked now, and keep those of their answers that still hold.

    `move` is None after a Done, which nobody else sees.
    """
    if table.solo:
        return table
    asks = move is not None and table.game.held_open is not None
    table = replace(table, collecting_throw_ins=asks, countdown=timing.countdown(table.options))
    answering = may_answer(table) if table.position.round.number == before.round.number else []
    still_taking = before.phase is Phase.TAKING
    for index, seat in enumerate(table.seats):
        answer = seat.answer
        if index not in answering:
            answer = Answer()
        elif move and (index == move.seat or not still_taking):  # While the defender takes, no new rank can come.
            cards = tuple(card for card in answer.cards if card not in move.played and seat.player.is_person)
            lapses = answer.done in (Done.THIS_TIME, Done.BY_SILENCE) or index == move.seat
            answer = Answer(cards, None if move.action is Action.TAKE or (lapses and not still_taking) else answer.done)
        table = _answered(table, index, answer)
    return table


def next_moves(table: GameTable, timing: Timing, now: float) -> list[Move] | None:
    """The answers up to the first that adds cards, as the rules' moves. None while one of them is still awaited."""
    game = table.position
    moves: list[Move] = []
    for index in asked(table):
        seat, held = table.seats[index], matches(game, index)
        if now < answers_at(table, index, timing) if seat.automatic else not seat.answer.given:
            return None
        cards = tuple(CARDS[card] for card in seat.answer.cards)
        if held and not seat.answer.given:  # A stand-in, or a computer whose thought has not come.
            cards = (lowest if seat.player.is_person else normal)(view_of(table, index)).cards
        if cards and held:
            return [*moves, Move(index, Action.ATTACK, cards[: game.bout.limit - len(game.bout.attack)])]
        if held:
            moves.append(Move(index, Action.DONE))
    return moves


def answers_at(table: GameTable, seat: int, timing: Timing) -> float:
    """When a computer or a stand-in answers. In secret, a computer takes the time for a thought even with no match."""
    if table.countdown:
        thought = 0 if table.seats[seat].player.is_person else min(_LONGEST_THOUGHT, table.countdown)
    else:
        thought = _LONGEST_THOUGHT if needs_thought(table, seat) else 0
    return table.since + max(timing.computer_pause, thought)


def needs_thought(table: GameTable, index: int) -> bool:
    seat = table.seats[index]
    return not seat.player.is_person and not seat.answer.given and bool(matches(table.position, index))


def _is_bound(table: GameTable, seat: int) -> bool:
    return table.seats[seat].answer.done is Done.FINAL or seat in table.position.bout.passed


def _answered(table: GameTable, index: int, answer: Answer) -> GameTable:
    seat = table.seats[index]
    if answer == seat.answer:
        return table
    return replace(table.with_seat(index, replace(seat, answer=answer)), not_before=0.0)
