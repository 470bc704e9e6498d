"""What a player does with their hand. A request names its bout, and is checked against the game as it is now."""

from bot.service.access import Actor, table_for
from bot.service.finishing import finish_if_over
from bot.service.work import Work, use_case
from bot.tables import absence, play, showing
from bot.tables.refusal import Refusal
from bot.tables.table import Table
from bot.tables.view import cards_from_others
from engine.cards import CARDS, Card
from engine.moves import Action, Move
from engine.view import View


@use_case
async def come_back(work: Work, table_id: str, by: Actor) -> None:
    """Any sign of life at their table brings a player back, even a move that is then refused."""
    absence.come_back(*await own_seat(work, table_id, by), work.now)


@use_case
async def play_cards(work: Work, table_id: str, bout: int, action: Action, cards: tuple[Card, ...], by: Actor) -> Move:
    table, seat = await _in_bout(work, table_id, bout, by)
    return await _move(work, table, Move(seat, action, cards))


@use_case
async def take_or_done(work: Work, table_id: str, bout: int, action: Action, cards_seen: int, by: Actor) -> Move:
    table, seat = await _in_bout(work, table_id, bout, by)
    if cards_seen != cards_from_others(View.of(table.game, seat)):
        raise Refusal("table-changed")
    return await _move(work, table, Move(seat, action))


@use_case
async def check_card(work: Work, table_id: str, bout: int, card: Card | None, by: Actor) -> None:
    """Refuses, with the reason, a bout that is over or a card that cannot be played now."""
    table, seat = await _in_bout(work, table_id, bout, by)
    if card is not None:
        play.require_playable(table.game, seat, card)


@use_case
async def pick(work: Work, table_id: str, bout: int, card: Card, by: Actor) -> None:
    """Have the uses of a card offered."""
    table, seat = await _in_bout(work, table_id, bout, by)
    play.require_playable(table.game, seat, card)
    showing.change(table, by.id, picked=int(card))


@use_case
async def start_ticking(work: Work, table_id: str, bout: int, by: Actor) -> None:
    table, seat = await _in_bout(work, table_id, bout, by)
    if table.game.to_act != seat or not any(len(move.played) > 1 for move in table.game.legal_moves()):
        raise Refusal("table-changed")
    showing.change(table, by.id, ticked=table.displays[by.id].ticked or ())


@use_case
async def tick(work: Work, table_id: str, bout: int, card: Card, by: Actor, *, ticked: bool) -> int:
    """Returns how many cards are ticked now."""
    table, seat = await _in_bout(work, table_id, bout, by)
    if (before := table.displays[by.id].ticked) is None:
        raise Refusal("table-changed")
    cards = [CARDS[other] for other in before if other != card] + [card] * ticked
    if cards:
        table.game.apply(Move(seat, Action.ATTACK, tuple(cards)))
    showing.change(table, by.id, ticked=tuple(sorted(map(int, cards))))
    return len(cards)


@use_case
async def stop_choosing(work: Work, table_id: str, bout: int, by: Actor) -> None:
    table, _ = await _in_bout(work, table_id, bout, by)
    showing.change(table, by.id, picked=None, ticked=None)


@use_case
async def position_for_hint(work: Work, table_id: str, bout: int, by: Actor) -> View:
    table, seat = await _in_bout(work, table_id, bout, by)
    if not table.solo:
        raise Refusal("hint-solo-only")
    if table.game.to_act != seat:
        raise Refusal("illegal-not_your_turn")
    return View.of(table.game, seat)


async def own_seat(work: Work, table_id: str, by: Actor) -> tuple[Table, int]:
    table = await table_for(work, table_id, by)
    return table, play.own_seat(table, by.id)


async def _in_bout(work: Work, table_id: str, bout: int, by: Actor) -> tuple[Table, int]:
    table, seat = await own_seat(work, table_id, by)
    if bout != table.game.round.number:
        raise Refusal("old-bout")
    return table, seat


async def _move(work: Work, table: Table, move: Move) -> Move:
    play.move(table, move, work.now)
    await finish_if_over(work, table)
    return move
