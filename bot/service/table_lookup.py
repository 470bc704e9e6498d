"""Which table a command means, and whether its sender has anything to do with it."""

from collections.abc import Iterable
from functools import partial

from bot.clock import MINUTE
from bot.model.commands import ANYONE, ChooseTable, TypedAtTable
from bot.model.lobby.lobby import Lobby
from bot.model.offers import NEW_TABLE, Offer
from bot.model.outcomes import Question, Refused
from bot.model.people import Person, meant_by
from bot.model.phrase import Parts, Phrase, Text
from bot.model.play import turns
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.results.closed_table import ClosedTable
from bot.model.seat import Player
from bot.model.snapshot import Snapshot
from bot.model.table import Table
from bot.model.view import TableView
from bot.service.actor import Actor
from bot.service.unit_of_work import UnitOfWork
from bot.wording.plans import plan_in_short

QUESTION_LASTS = 5 * MINUTE


async def table_for(work: UnitOfWork, table_id: str, by: Actor) -> Table:
    table = await work.tx.table(table_id)
    if table is None:
        raise Refusal("table-closed")
    if not by.is_inside(table) and by.id not in table.users:
        raise Refusal("not-your-game")
    return table


async def open_table_for(work: UnitOfWork, table_id: str, by: Actor) -> Lobby | GameTable:
    table = await table_for(work, table_id, by)
    if isinstance(table, ClosedTable):
        raise Refusal("table-closed")
    return table


async def lobby_for(work: UnitOfWork, table_id: str, by: Actor) -> Lobby:
    table = await open_table_for(work, table_id, by)
    if isinstance(table, GameTable) or table.cup:
        raise Refusal("already-dealt")
    return table


async def own_seat(work: UnitOfWork, table_id: str, by: Actor) -> tuple[GameTable, int]:
    table = await open_table_for(work, table_id, by)
    if isinstance(table, Lobby):
        raise Refusal("not-dealt")
    return table, turns.own_seat(table, by.id)


async def tables_meant(work: UnitOfWork, by: Actor, typed: TypedAtTable | None = None) -> list[TableView]:
    """The asker's own, and at a venue where they have none, all that are there. Nobody manages a waiting list."""
    found = as_replied(await work.tx.tables_at(by.venue) if by.venue else await work.tx.tables_of(by.id), by)
    views = [Snapshot(table).view(by.id if by.sender else 0) for table in sorted(found, key=_order)]
    views = [view for view in views if not view.is_waiting_list or (typed == "leave" and view.my_seat)]
    mine = [view for view in views if view.my_seat and not view.my_seat.presence.gone]
    return _games_or_their_cup(mine or (views if by.venue else []), typed)


def _games_or_their_cup(tables: list[TableView], typed: TypedAtTable | None) -> list[TableView]:
    """A game stands for its championship, but either may be cancelled, and whoever is out can only leave the latter."""
    cups = {table.id for table in tables if table.cup}
    games = [table for table in tables if table.cup_round and table.cup_round.cup in cups]
    over_for_them = [game for game in games if typed == "leave" and game.game and game.me in game.game.out]
    covered = {game.cup_round.cup for game in games if game.cup_round and game not in over_for_them}
    return [table for table in tables if table not in over_for_them and (typed == "cancel" or table.id not in covered)]


def as_replied(tables: list[Lobby | GameTable], by: Actor) -> list[Lobby | GameTable]:
    """A reply means its message's table and no other. In a group, the games share one message.

    Without a reply, a game that is still to come for the asker is meant only if there is nothing else.
    """
    if not any(table.id == by.caller.replied_table for table in tables):
        later = [each for each in tables if isinstance(each, Lobby) and (each.plan or each.has_yet_to_call(by.id))]
        tables = [table for table in tables if table not in later] or tables
    replied = [table for table in tables if by.caller.replied_table in (None, table.id)]
    to_the_board = by.venue and any(isinstance(table, GameTable) for table in replied)
    return [table for table in tables if table in replied or (to_the_board and isinstance(table, GameTable))]


def no_table(by: Actor) -> Refused:
    if by.caller.replied_table:
        return Refused(Phrase("replied-table-gone"))
    return Refused(Phrase("no-table-here")) if by.venue else Refused(Phrase("no-table-of-yours"), (NEW_TABLE,))


def which_table(tables: list[TableView], typed: TypedAtTable, asker: Person | None, now: float) -> Question:
    asked = asker.id if asker else ANYONE
    answers = (Offer(ChooseTable(table.id, typed, asked, int(now)), _label(table, tables)) for table in tables)
    return Question(Phrase("which-table", command=typed), tuple(answers))


async def person_named(work: UnitOfWork, whom: int | str, players: Iterable[Player]) -> Person | None:
    people = [await work.tx.person(each.user) or Person(each.user, each.name, "") for each in set(players) if each.user]
    return meant_by(whom, people)


def _label(table: TableView, among: list[TableView]) -> Text:
    """A table's number says little, so a player is named too."""
    if table.cup:
        return Phrase("button-cup")
    if table.cup_round and table.my_seat and {other.id for other in among} == {table.id, table.cup_round.cup}:
        return Phrase("button-my-game")
    if table.plan and table.plan.starts_at:
        return partial(plan_in_short, table.plan)
    others = [table.name_of(seat) for seat in range(len(table.seats)) if seat != table.me]
    if sum(other.name.venue == table.name.venue for other in among) == 1:
        return Parts((table.name, *([] if table.group else others[:1])))
    if table.lobby:
        return Phrase("button-next-game")
    number = Phrase("private-table", number=table.name.number)
    return Parts((number, *others[:2]) if table.name.number else tuple(others))


def _order(table: Lobby | GameTable) -> tuple[bool, float, int]:
    """Games as they were dealt, and then lobbies."""
    return (True, table.since, 0) if isinstance(table, Lobby) else (False, table.dealt_at, table.number)
