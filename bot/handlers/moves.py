"""Taps on a hand. A button names its bout and its literal move, and both are checked against the game."""

from bot.clock import DAY
from bot.handlers.call import Answer, Call
from bot.handlers.press import Press
from bot.handlers.seating import show_again
from bot.host.thinking import HINT_SECONDS
from bot.screens.results import advice
from bot.tables import absence, play
from bot.tables.refusal import Refusal
from bot.tables.table import Peek, Table
from engine.cards import CARDS, cheapest_first
from engine.moves import Action, Move
from engine.players import Level
from engine.view import View

PEEK_FACT_LASTS = 7 * DAY
"""After this long a server without ephemeral messages is tried again, in case it was upgraded."""


async def move_pressed(call: Call, press: Press) -> None:
    table, index = await _in_this_bout(call, press)
    press.one_of(1, (Action.ATTACK, Action.BEAT, Action.TRANSFER))
    await _play(call, table, press.move(1, index))


async def pass_pressed(call: Call, press: Press) -> None:
    table, index = await _in_this_bout(call, press)
    move = Move(index, press.one_of(2, (Action.TAKE, Action.DONE)))
    if press.number(1) != play.cards_from_others(View.of(table.game, index)):
        raise Refusal("table-changed")
    await _play(call, table, move)


async def pick_pressed(call: Call, press: Press) -> None:
    table, index = await _in_this_bout(call, press)
    card = press.card(1)
    play.uses(table.game, index, card)
    table.seats[index].picking = int(card)
    await call.host.save(table)
    call.toast("prompt-choose", card=call.own_words.card(card))


async def why_not_pressed(call: Call, press: Press) -> None:
    table, index = await _in_this_bout(call, press)
    play.uses(table.game, index, press.card(1))
    raise Refusal("table-changed")  # It can be played by now, but the button did not say how.


async def blank_pressed(call: Call, press: Press) -> None:
    await _in_this_bout(call, press)
    call.toast("toast-blank")


async def select_pressed(call: Call, press: Press) -> None:
    table, index = await _in_this_bout(call, press)
    if table.game.to_act != index or not any(len(move.played) > 1 for move in table.game.legal_moves()):
        raise Refusal("table-changed")
    seat = table.seats[index]
    seat.selection = seat.selection or []
    await call.host.save(table)
    call.toast("prompt-select")


async def tick_pressed(call: Call, press: Press) -> None:
    await _change_selection(call, press, ticked=True)


async def untick_pressed(call: Call, press: Press) -> None:
    await _change_selection(call, press, ticked=False)


async def back_to_hand_pressed(call: Call, press: Press) -> None:
    table, index = await _in_this_bout(call, press)
    seat = table.seats[index]
    seat.picking = seat.selection = None
    await call.host.save(table)
    call.toast("toast-nothing-played")


async def come_back_pressed(call: Call, press: Press) -> None:
    await _at_my_seat(call, press)
    call.toast("toast-welcome-back")


async def hint_pressed(call: Call, press: Press) -> None:
    table, index = await _in_this_bout(call, press)
    if not table.solo:
        raise Refusal("hint-solo-only")
    view = View.of(table.game, index)
    if not view.moves:
        raise Refusal("illegal-not_your_turn")
    words, thinker = call.own_words, call.services.thinker

    async def think() -> Answer:
        move = await thinker.move(Level.STRONG, view, HINT_SECONDS)
        return Answer(words.plain("hint", advice=advice(move, words)), alert=True)

    call.answer = think


async def repost_pressed(call: Call, press: Press) -> None:
    table, _ = await _at_my_seat(call, press)
    await show_again(call, table)
    call.toast("toast-hand-posted")


async def peek_pressed(call: Call, press: Press) -> None:
    """Only the one who tapped sees a tap's answer, so it holds the cards whatever the server can do."""
    table, index = await _at_my_seat(call, press)
    works = await call.tx.fact(call.services.peek_fact, learnt_after=call.host.now - PEEK_FACT_LASTS)
    if works is not False and call.origin.query and call.origin.chat == table.chat:
        table.seats[index].peek = Peek(call.origin.query, call.host.now)
        await call.host.save(table)
    view = View.of(table.game, index)
    cards = call.own_words.cards(cheapest_first(view.hand, view.trump))
    call.toast("your-cards" if cards else "no-cards", alert=not works, cards=cards)


async def hide_pressed(call: Call, press: Press) -> None:
    table, index = await _at_my_seat(call, press)
    table.seats[index].peek = None
    await call.host.save(table)
    call.toast("toast-hidden")


async def _play(call: Call, table: Table, move: Move) -> None:
    play.move(table, move, call.host.now)
    await call.host.save(table)
    call.toast(f"toast-{move.action}", cards=call.own_words.cards(move.played))


async def _change_selection(call: Call, press: Press, *, ticked: bool) -> None:
    table, index = await _in_this_bout(call, press)
    seat, card = table.seats[index], press.card(1)
    if seat.selection is None:
        raise Refusal("table-changed")
    cards = [CARDS[other] for other in seat.selection if other != card] + [card] * ticked
    if cards:
        table.game.apply(Move(index, Action.ATTACK, tuple(cards)))
    seat.selection = sorted(map(int, cards))
    await call.host.save(table)
    call.toast("toast-selected", count=len(cards))


async def _at_my_seat(call: Call, press: Press) -> tuple[Table, int]:
    """Any tap at their table brings a player back, even one that is then refused."""
    table = await call.table(press.table)
    index = play.own_seat(table, call.person.id)
    if absence.come_back(table, table.seats[index], call.host.now):
        await call.host.save(table)
    return table, index


async def _in_this_bout(call: Call, press: Press) -> tuple[Table, int]:
    table, index = await _at_my_seat(call, press)
    if press.number(0) != table.game.round.number:
        raise Refusal("old-bout")
    return table, index
