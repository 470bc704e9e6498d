"""The lobby's pages, its rules and its computers."""

from bot.chat.callbacks import AddComputer, RemoveComputer, SetOption, TurnPage
from bot.chat.handlers.context import Answer, Context, Toast
from bot.service import lobbies
from bot.wording.rules import rules_line


async def page_pressed(context: Context, button: TurnPage) -> Answer:
    if to_read := await lobbies.turn_page(context.work, button.table, button.page, context.actor):
        rules = rules_line(to_read, context.own_words, context.deps.bot.timing)
        return Answer(Toast(f"{context.own_words.plain('not-your-rules')}\n\n{rules}", alert=True))
    return context.toast("toast-page", page=button.page)


async def option_pressed(context: Context, button: SetOption) -> Answer:
    options = await lobbies.set_option(context.work, button.table, button.key, button.word, context.actor)
    return Answer(Toast(rules_line(options, context.own_words, context.deps.bot.timing)))


async def add_computer_pressed(context: Context, button: AddComputer) -> Answer:
    await lobbies.add_computer(context.work, button.table, button.level, context.actor)
    return context.toast("toast-computer-added")


async def remove_computer_pressed(context: Context, button: RemoveComputer) -> Answer:
    await lobbies.remove_computer(context.work, button.table, button.level, button.number, context.actor)
    return context.toast("toast-computer-removed")
