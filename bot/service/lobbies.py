"""A lobby's rules, its computers and its pages."""

from collections.abc import Mapping

from bot.service.access import Actor, lobby_for
from bot.service.work import Work, use_case
from bot.tables import lobby, showing
from bot.tables.display import BOARD, Page
from bot.tables.options import SLOWEST, Options
from bot.tables.refusal import Refusal
from bot.tables.table import Table
from engine.players import Level


@use_case
async def turn_page(work: Work, table_id: str, page: Page, by: Actor) -> Options | None:
    """Someone who may not change the rules is given them to read instead."""
    table = await lobby_for(work, table_id, by)
    if page in (Page.RULES, Page.OPTIONS) and not by.manages(table):
        return table.options
    if page is Page.COMPUTERS:
        _require_seated_or_manager(table, by)
    showing.change(table, BOARD if by.is_inside(table) else by.id, page=page)
    return None


@use_case
async def set_option(work: Work, table_id: str, key: str, word: str, by: Actor) -> Options:
    table = await lobby_for(work, table_id, by)
    if not by.manages(table):
        raise Refusal("not-your-rules")
    return change_options(work, table, {key: word})


def change_options(work: Work, table: Table, changes: Mapping[str, str]) -> Options:
    options = table.options.with_changes(changes)
    if table.group and options.pace == SLOWEST != table.options.pace:
        raise Refusal("slow-pace-by-admins")
    lobby.set_options(table, options, work.now)
    return options


@use_case
async def add_computer(work: Work, table_id: str, level: Level, by: Actor) -> None:
    table = await lobby_for(work, table_id, by)
    _require_seated_or_manager(table, by)
    lobby.add_computer(table, level, work.now)


@use_case
async def remove_computer(work: Work, table_id: str, level: Level, number: int, by: Actor) -> None:
    table = await lobby_for(work, table_id, by)
    _require_seated_or_manager(table, by)
    lobby.remove_computer(table, level, number, work.now)


def _require_seated_or_manager(table: Table, by: Actor) -> None:
    if not table.is_seated(by.id) and not by.manages(table):
        raise Refusal("sit-down-first")
