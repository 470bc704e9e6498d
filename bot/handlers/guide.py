"""Commands that show something: the welcome, the help, the rules, the board and the hand."""

from bot.handlers import history, seating
from bot.handlers.call import Call
from bot.handlers.command import Command
from bot.handlers.finding import my_tables
from bot.screens.board import HAND_LINK
from bot.screens.content import Content
from bot.screens.menus import new_table_offer, welcome
from bot.screens.options import rules_text
from bot.tables.options import PRESETS, Options
from bot.tables.table import Presence


async def start(call: Call, command: Command) -> None:
    linked = {HAND_LINK: hand, "privacy": history.privacy, "record": history.record}
    if call.in_group:
        if command.words == ["new"]:
            await seating.new(call, Command("new"))
        elif not command.words:  # With a payload it comes from adding the bot, which is greeted already.
            await greet(call)
    elif command.text in linked:
        await linked[command.text](call, Command(command.text))
    elif command.words:
        await seating.follow_invite(call, command.words[-1])
    else:
        call.require_served_person()
        await call.reply(welcome(call.words, call.site))


async def greet(call: Call) -> None:
    await call.reply(Content(call.html("greeting"), new_table_offer(call.words)))


async def help_(call: Call, command: Command) -> None:
    await call.reply(Content(call.html("help-group" if call.in_group else "help-private")))


async def rules(call: Call, command: Command) -> None:
    if preset := command.preset():
        options = PRESETS[preset]
    elif call.in_group:
        place = await call.place()
        table = await call.tx.table_at(place.venue)
        options = table.options if table else await call.host.starting_options(place)
    else:
        table = max(await my_tables(call), key=lambda table: table.since, default=None)
        options = table.options if table else Options()
    await call.reply(Content(rules_text(options, call.words, call.site)))


async def table(call: Call, command: Command) -> None:
    if not call.in_group:
        await hand(call, command)
        return
    here = await call.table_here()
    here.posting += 1
    await call.host.save(here)


async def hand(call: Call, command: Command) -> None:
    if call.in_group:
        await seating.show_again(call, await call.table_here())
        return
    user = call.person.id
    seats = [(table, table.seat_of(user)) for table in await call.tx.tables_of(user)]
    tables = [table for table, seat in seats if seat and seat.presence not in (Presence.EXPECTED, Presence.KICKED)]
    for table in tables:
        await seating.show_again(call, table)
    if not tables:
        await call.tell("no-table-of-yours", new_table_offer(call.words))
