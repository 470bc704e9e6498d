"""What a player does with their hand. A request names its bout, and is checked against the game as it is now."""

from itertools import takewhile

from bot.service import venues
from bot.service.access import Actor, table_for
from bot.service.finishing import finish_if_over
from bot.service.work import Work, use_case
from bot.tables import absence, lobby, play, showing, throwing
from bot.tables.refusal import Refusal
from bot.tables.seat import Presence
from bot.tables.table import Table
from bot.tables.view import cards_from_others
from engine.cards import CARDS, Card, card_set
from engine.moves import Action, IllegalMove, Move, Reason
from engine.state import Phase
from engine.view import View


@use_case
async def note_tap(work: Work, table_id: str, by: Actor) -> None:
    """It stands even if what they tapped is then refused."""
    absence.note_tap(*await own_seat(work, table_id, by), work.config.timing, work.now)


@use_case
async def come_back(work: Work, table_id: str, by: Actor) -> None:
    """Nobody plays two games at one venue, so it costs them a seat in its lobby."""
    table, seat = await own_seat(work, table_id, by)
    if table.seats[seat].presence is Presence.LEFT and seat not in table.game.round.out:
        here = await venues.open_tables(work, table.venue)
        if here.game_of(by.id):
            raise Refusal("playing-at-another-table")
        if here.lobby and here.lobby.seat_of(by.id):
            lobby.remove(here.lobby, by.id, work.now)
    absence.set_presence(table, seat, Presence.HERE, work.now)


@use_case
async def play_cards(work: Work, table_id: str, bout: int, action: Action, cards: tuple[Card, ...], by: Actor) -> bool:
    """Returns whether they are on the table. If not, they are lined up, or those ahead have just filled the attack."""
    table, seat = await _in_bout(work, table_id, bout, by)
    play.act(table, Move(seat, action, cards), work.config.timing, work.now)
    showing.change(table, by.id, picked=None, ticked=None)
    await finish_if_over(work, table)
    return not card_set(cards) & table.game.hands[seat]


@use_case
async def take_or_done(work: Work, table_id: str, bout: int, action: Action, cards_seen: int, by: Actor) -> None:
    table, seat = await _in_bout(work, table_id, bout, by)
    view = View.of(table.game, seat)
    # What others add after the take brings no new rank, so it changes nothing for someone who is done.
    since_the_take = takewhile(lambda move: move.action is not Action.TAKE, reversed(view.this_bout))
    harmless = sum(len(move.played) for move in since_the_take) if table.asking and view.phase is Phase.TAKING else 0
    if not 0 <= cards_from_others(view) - cards_seen <= harmless:
        raise Refusal("table-changed")
    if action is Action.DONE and play.answers_instead(table, seat) and not table.asking:
        raise Refusal("table-changed")
    play.act(table, Move(seat, action), work.config.timing, work.now)
    await finish_if_over(work, table)


@use_case
async def done_ahead(work: Work, table_id: str, bout: int, by: Actor) -> None:
    table, seat = await _in_bout(work, table_id, bout, by)
    if not play.answers_instead(table, seat):
        raise Refusal("table-changed")
    throwing.say_done(table, seat, ahead=True)
    play.resolve(table, work.config.timing, work.now)
    await finish_if_over(work, table)


@use_case
async def take_back(work: Work, table_id: str, bout: int, card: Card | None, by: Actor) -> None:
    throwing.take_back(*await _in_bout(work, table_id, bout, by), card)


@use_case
async def check(work: Work, table_id: str, bout: int, what: Card | Action | None, by: Actor) -> None:
    """Refuses, with the reason, a bout that is over, or a card, Take or Done that cannot be used now."""
    table, seat = await _in_bout(work, table_id, bout, by)
    if isinstance(what, Card):
        play.require_playable(table, seat, what)
    elif what is Action.TAKE and seat != table.game.bout.defender:
        raise IllegalMove(Reason.NOT_DEFENDING)
    elif what:
        play.act(table.copy(), Move(seat, what), work.config.timing, work.now)


@use_case
async def pick(work: Work, table_id: str, bout: int, card: Card, by: Actor) -> None:
    """Have the uses of a card offered."""
    table, seat = await _in_bout(work, table_id, bout, by)
    play.require_playable(table, seat, card)
    showing.change(table, by.id, picked=int(card))


@use_case
async def start_selecting(work: Work, table_id: str, bout: int, by: Actor) -> None:
    table, seat = await _in_bout(work, table_id, bout, by)
    if not any(len(move.played) > 1 for move in throwing.view_of(table, seat).moves):
        raise Refusal("table-changed")
    showing.change(table, by.id, ticked=table.displays[by.id].ticked or ())


@use_case
async def select(work: Work, table_id: str, bout: int, card: Card, by: Actor, *, ticked: bool) -> int:
    """Returns how many cards are ticked now."""
    table, seat = await _in_bout(work, table_id, bout, by)
    if (before := table.displays[by.id].ticked) is None:
        raise Refusal("table-changed")
    cards = [CARDS[other] for other in before if other != card] + [card] * ticked
    if cards:
        play.act(table.copy(), Move(seat, Action.ATTACK, tuple(cards)), work.config.timing, work.now)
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
        raise IllegalMove(Reason.NOT_YOUR_TURN)
    return View.of(table.game, seat)


async def own_seat(work: Work, table_id: str, by: Actor) -> tuple[Table, int]:
    table = await table_for(work, table_id, by)
    return table, play.own_seat(table, by.id)


async def _in_bout(work: Work, table_id: str, bout: int, by: Actor) -> tuple[Table, int]:
    table, seat = await own_seat(work, table_id, by)
    if table.seats[seat].presence is Presence.LEFT:
        raise Refusal("come-back-first")
    if bout != table.game.round.number:
        raise Refusal("old-bout")
    return table, seat
