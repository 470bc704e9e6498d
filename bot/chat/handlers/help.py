"""Commands that show something: the welcome, the help, the rules, the board and the hand."""

import re

from bot.chat import parsing
from bot.chat.callbacks import NewTableWith
from bot.chat.handlers import admin, history, seating
from bot.chat.handlers.context import Answer, Context
from bot.chat.handlers.incoming import Command
from bot.chat.screens import open_table
from bot.chat.screens.board import HAND_LINK
from bot.chat.screens.content import Content
from bot.chat.screens.menus import greeting, new_table_offer, way_to_a_game, welcome
from bot.chat.screens.open_table import TABLE_LINK
from bot.chat.screens.questions import under_its_name
from bot.service import access, finding, viewing
from bot.tables.options import RULE_KEYS
from bot.tables.view import ID
from bot.wording.rules import rules_text


async def start(context: Context, command: Command) -> Answer:
    if parsing.names_rules(command.text):
        return await seating.new(context, command)
    linked = {HAND_LINK: hand, "privacy": history.privacy, "record": history.record, "admin": admin.command}
    if context.in_group:
        if command.words == ["new"]:
            return await seating.new(context, Command("new"))
        # A payload comes with being added, which is greeted.
        return Answer() if command.words else context.reply(greeting(context.words, context.deps.bot))
    if command.text in linked:
        return await linked[command.text](context, Command(command.text))
    if (asked := re.fullmatch(f"{TABLE_LINK}({ID})", command.text)) and context.deps.bot.page_url:
        # The page finds out whether they may see that table.
        return context.say("open-table-here", open_table.from_private(asked[1], context.words, context.deps.bot))
    if command.words:
        return await seating.follow_invite(context, command.words[-1])
    if joined := await seating.finish_joining(context):
        return joined
    access.require_served_person(context.work, context.actor.person)
    return context.reply(welcome(context.words, context.deps.bot))


async def guide(context: Context, command: Command) -> Answer:
    return context.reply(Content(context.html("help-group" if context.in_group else "help-private")))


async def rules(context: Context, command: Command) -> Answer:
    changes = parsing.settings(command.text, RULE_KEYS, context.words)
    options, table = await finding.rules_in_force(context.work, context.venue, context.actor)
    solo = table is not None and table.game is not None and table.solo
    text = rules_text(options.with_changes(changes), context.words, context.deps.bot.timing, solo=solo)
    if table and not (context.in_group or changes or table.solo):
        text = under_its_name(table, text, context.words)
    return context.reply(Content(text, way_to_a_game(changes, context.words, in_group=context.in_group)))


async def play_by_these_rules_pressed(context: Context, button: NewTableWith) -> Answer:
    return await seating.new(context, Command("new", button.rules))


async def table(context: Context, command: Command) -> Answer:
    if not context.venue:
        return await hand(context, command)
    await viewing.repost_board(context.work, context.venue, context.actor)
    return Answer()


async def hand(context: Context, command: Command) -> Answer:
    if await viewing.repost_hands(context.work, context.venue, context.actor):
        return Answer()
    return (
        context.say("not-your-game")
        if context.venue
        else context.say("no-table-of-yours", new_table_offer(context.words))
    )
