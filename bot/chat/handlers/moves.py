"""Taps on a hand."""

from bot.chat import callbacks
from bot.chat.handlers.context import Answer, Context, Toast
from bot.service import facts, finding, moves, viewing
from bot.tables.refusal import Refusal
from bot.wording.advice import hint_text
from engine.cards import cheapest_first
from engine.moves import Action


async def play_pressed(context: Context, button: callbacks.Play) -> Answer:
    work, cards = context.work, button.cards[1:] if button.action is Action.BEAT else button.cards
    played = await moves.play_cards(work, button.table, button.bout, button.action, button.cards, context.actor)
    return context.toast(f"toast-{button.action}" if played else "toast-lined-up", cards=context.own_words.cards(cards))


async def done_ahead_pressed(context: Context, button: callbacks.DoneAhead) -> Answer:
    await moves.done_ahead(context.work, button.table, button.bout, context.actor)
    return context.toast("toast-done-ahead")


async def take_back_pressed(context: Context, button: callbacks.TakeBack | callbacks.TakeBackDone) -> Answer:
    card = button.card if isinstance(button, callbacks.TakeBack) else None
    await moves.take_back(context.work, button.table, button.bout, card, context.actor)
    return context.toast("toast-taken-back")


async def take_or_done_pressed(context: Context, button: callbacks.TakeOrDone) -> Answer:
    await moves.take_or_done(context.work, button.table, button.bout, button.action, button.cards_seen, context.actor)
    return context.toast(f"toast-{button.action}")


async def pick_pressed(context: Context, button: callbacks.Pick) -> Answer:
    await moves.pick(context.work, button.table, button.bout, button.card, context.actor)
    return context.toast("prompt-choose", card=context.own_words.card(button.card))


async def unplayable_pressed(context: Context, button: callbacks.Unplayable | callbacks.Unusable) -> Answer:
    what = button.card if isinstance(button, callbacks.Unplayable) else button.action
    await moves.check(context.work, button.table, button.bout, what, context.actor)
    raise Refusal("table-changed")  # It can be used by now, but the button did not show that.


async def blank_pressed(context: Context, button: callbacks.Blank) -> Answer:
    await moves.check(context.work, button.table, button.bout, None, context.actor)
    return context.toast("toast-blank")


async def several_cards_pressed(context: Context, button: callbacks.SeveralCards) -> Answer:
    await moves.start_selecting(context.work, button.table, button.bout, context.actor)
    return context.toast("prompt-select")


async def tick_pressed(context: Context, button: callbacks.Tick | callbacks.Untick) -> Answer:
    ticked = isinstance(button, callbacks.Tick)
    count = await moves.select(context.work, button.table, button.bout, button.card, context.actor, ticked=ticked)
    return context.toast("toast-selected", count=count)


async def back_to_hand_pressed(context: Context, button: callbacks.BackToHand) -> Answer:
    await moves.stop_choosing(context.work, button.table, button.bout, context.actor)
    return context.toast("toast-nothing-played")


async def come_back_pressed(context: Context, button: callbacks.ComeBack) -> Answer:
    await moves.come_back(context.work, button.table, context.actor)
    return context.toast("toast-welcome-back")


async def hint_pressed(context: Context, button: callbacks.Hint) -> Answer:
    view = await moves.position_for_hint(context.work, button.table, button.bout, context.actor)
    words, thinker = context.own_words, context.deps.thinker

    async def think() -> Toast:
        return Toast(hint_text(await thinker.hint(view), words), alert=True)

    return Answer(think)


async def show_hand_pressed(context: Context, button: callbacks.ShowHand) -> Answer:
    await viewing.repost_hand(context.work, button.table, context.actor)
    return context.toast("toast-hand-posted")


async def my_cards_pressed(context: Context, button: callbacks.MyCards) -> Answer:
    """Only the one who tapped sees a toast, so it holds the cards whatever the server can do."""
    ephemeral = await facts.recall(context.work, context.deps.bot.ephemeral_fact)
    view = await viewing.peek(
        context.work, button.table, None if ephemeral is False else context.origin.tap, context.actor
    )
    cards = context.own_words.cards(cheapest_first(view.hand, view.trump))
    return Answer(Toast(context.own_words.plain("your-cards" if cards else "no-cards", cards=cards), not ephemeral))


async def my_cards_here_pressed(context: Context, button: callbacks.MyCardsHere) -> Answer:
    mine = await finding.my_game_beside(context.work, button.table, context.actor)
    return await my_cards_pressed(context, callbacks.MyCards(mine))


async def hide_pressed(context: Context, button: callbacks.Hide) -> Answer:
    await viewing.stop_peeking(context.work, button.table, context.actor)
    return context.toast("toast-hidden")
