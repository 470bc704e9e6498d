"""The lobby's pages, its rules, its computers and the deal."""

from bot.handlers.call import Answer, Call
from bot.handlers.command import Command
from bot.handlers.finding import with_table
from bot.handlers.press import Press
from bot.screens.options import rules_line
from bot.tables import lobby
from bot.tables.refusal import Refusal
from bot.tables.table import Page, Stage, Table


async def deal(call: Call, command: Command) -> None:
    await with_table(call, "deal", _deal, prefer=lambda table: table.stage is Stage.LOBBY)


async def deal_pressed(call: Call, press: Press) -> None:
    await _deal(call, await call.table(press.table))


async def page_pressed(call: Call, press: Press) -> None:
    table, page = await _lobby(call, press), press.one_of(0, Page)
    if page in (Page.RULES, Page.OPTIONS) and not manages(call, table):
        rules = rules_line(table.options, call.own_words, call.site)
        call.answer = Answer(f"{call.own_words.plain('not-your-rules')}\n\n{rules}", alert=True)
        return
    if page is Page.COMPUTERS:
        _require_say(call, table)
    lobby.turn_to(table, table.chat if call.in_group and table.chat else call.person.id, page)
    await call.host.save(table)
    call.toast("toast-page", page=page)


async def option_pressed(call: Call, press: Press) -> None:
    table = await _lobby(call, press)
    if not manages(call, table):
        raise Refusal("not-your-rules")
    options = table.options.changed(press.word(0), press.word(1))
    if table.chat and options.pace == lobby.SLOWEST != table.options.pace:
        raise Refusal("slow-pace-by-admins")
    lobby.set_options(table, options, call.host.now)
    await call.host.save(table)
    call.answer = Answer(rules_line(options, call.own_words, call.site))


async def add_computer_pressed(call: Call, press: Press) -> None:
    table = await _lobby(call, press)
    _require_say(call, table)
    lobby.add_computer(table, press.one_of(0, lobby.LEVELS), call.host.now)
    await call.host.save(table)
    call.toast("toast-computer-added")


async def remove_computer_pressed(call: Call, press: Press) -> None:
    table = await _lobby(call, press)
    _require_say(call, table)
    lobby.remove_computer(table, press.one_of(0, lobby.LEVELS), press.number(1), call.host.now)
    await call.host.save(table)
    call.toast("toast-computer-removed")


def manages(call: Call, table: Table) -> bool:
    """A lobby belongs to whoever opened it, and to the group's admins."""
    return (call.sender is not None and call.sender.id == table.opener) or call.is_admin(table.chat)


async def _deal(call: Call, table: Table) -> None:
    table.require(Stage.LOBBY)
    if not table.seats_now(call.person.id):
        raise Refusal("sit-down-first")
    await call.host.deal(table)
    call.toast("toast-dealt" if call.in_group else "toast-dealt-here")


async def _lobby(call: Call, press: Press) -> Table:
    table = await call.table(press.table)
    table.require(Stage.LOBBY)
    return table


def _require_say(call: Call, table: Table) -> None:
    if not table.seats_now(call.person.id) and not manages(call, table):
        raise Refusal("sit-down-first")
