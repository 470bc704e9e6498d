"""The yardstick: python-telegram-bot with default settings and no storage.

It answers each tap and edits two messages, which look enough like hands for the same players to tap them.
"""

import os

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, Message, Update
from telegram.ext import Application, CallbackQueryHandler, CommandHandler, ContextTypes

CARDS = ("8♠", "J♣", "6♦", "Q♦", "7♥", "A♥")


def text(move: int, *, to_act: bool) -> str:
    prompt = "👉 Beat it or take." if to_act else "⏳ The other player is to beat or take."
    return f"Baseline\nTrump 9♥ · stock 13 · discards 4\n\n7♠ ← 10♠\n7♦ ← ?\n\nMove {move}.\n{prompt}"


def keyboard(move: int, other_chat: int, other_message: int) -> InlineKeyboardMarkup:
    """All the state there is travels in the buttons."""
    data = f"move table {move} {other_chat} {other_message}"
    return InlineKeyboardMarkup([[InlineKeyboardButton(card, callback_data=data, style="success") for card in CARDS]])


async def deal(update: Update, context: ContextTypes.DEFAULT_TYPE) -> None:
    """`/deal OTHER` starts a game with the person of that id."""
    assert update.effective_chat
    assert context.args
    other = await context.bot.send_message(int(context.args[0]), text(0, to_act=False))
    await update.effective_chat.send_message(text(0, to_act=True), reply_markup=keyboard(0, other.chat_id, other.id))


async def tap(update: Update, context: ContextTypes.DEFAULT_TYPE) -> None:
    query = update.callback_query
    assert query
    assert query.data
    assert isinstance(query.message, Message)
    move, chat, message = map(int, query.data.split()[2:])
    move += 1
    await query.answer(f"You played {CARDS[0]}")
    await query.edit_message_text(text(move, to_act=False), reply_markup=keyboard(move, chat, message))
    back = keyboard(move, query.message.chat_id, query.message.id)
    await context.bot.edit_message_text(text(move, to_act=True), chat, message, reply_markup=back)


if __name__ == "__main__":
    builder = Application.builder().token(os.environ["DURAK_TOKEN"])
    application = builder.base_url(os.environ["DURAK_API_URL"] + "/bot").build()
    application.add_handlers([CommandHandler("deal", deal), CallbackQueryHandler(tap)])
    print("The baseline is hosting games.", flush=True)
    application.run_polling()
