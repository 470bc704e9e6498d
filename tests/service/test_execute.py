import asyncio
import contextlib
from dataclasses import replace
from functools import partial

import pytest
from sqlalchemy import select
from sqlalchemy.exc import DBAPIError, IntegrityError

from bot.clock import DAY
from bot.model import commands, events
from bot.model.people import Author, Group, Person
from bot.model.refusal import Refusal
from bot.model.results.closing import close
from bot.model.stage import Stage
from bot.model.venue_id import GroupVenue, PrivateVenue
from bot.service.actor import Caller
from bot.service.execute import execute, run
from bot.service.use_case import use_case
from bot.storage.database import schema
from bot.storage.database.transaction import Prefetch
from engine.cards import parse_cards
from engine.moves import Action, Move
from engine.players import Level
from tests.model.tables import away, game_of, lobby_of, move
from tests.service.steps import as_a_use_case, refusal_of, store, stored
from tests.support.database import Database

ERRORS = pytest.mark.parametrize("error", [Refusal("no"), KeyError("a bug")], ids=["refusal", "bug"])


@as_a_use_case
async def change_everything(work, id_, user, error=None):
    table = work.save(move(await work.tx.table(id_), "0 resign"))
    work.save(lobby_of(user, venue=table.venue))
    await work.tx.save_person(Person(user, "Vera", "en"))
    await work.tx.save_group(Group(-user, "Club", "en"))
    work.tx.add_reply(user, "hello")
    if error:
        raise error


def change(id_, user, error=None):
    return partial(change_everything, id_=id_, user=user, error=error)


async def rows(service):
    async with service.writer.database.reading() as sql:
        return {name: set(await sql.execute(select(table))) for name, table in schema.metadata.tables.items()}


async def in_one_batch(service, *actions):
    commits = []
    service.writer.listeners.append(commits.append)
    outcomes = await asyncio.gather(*map(service.run, actions), return_exceptions=True)
    assert len(commits) == 1
    return outcomes


async def test_what_a_use_case_changes_is_saved_when_it_returns(service):
    before = await rows(service)
    await service.run(change("a", 7))
    changed = {name for name, found in (await rows(service)).items() if found != before[name]}
    assert changed == {
        "tables",
        "seats",
        "screens",
        "games",
        "results",
        "totals",
        "past_totals",
        "club_months",
        "rivals",
        "people",
        "groups",
        "replies",
    }


@ERRORS
async def test_a_use_case_that_raises_leaves_nothing(service, error):
    before = await rows(service)
    with pytest.raises(type(error)):
        await service.run(change("a", 7, error))
    assert await rows(service) == before
    assert (await service.run(lambda work: work.tx.table("a"))).game.moves == ()


@ERRORS
async def test_the_others_in_its_batch_are_kept(service, error):
    outcomes = await in_one_batch(service, change("a", 7), change("b", 8, error), change("c", 9))
    assert outcomes == [None, error, None]
    stored = await rows(service)
    assert {row.id for row in stored["games"]} == {"a", "c"}
    assert {row.id for row in stored["tables"] if row.stage == "playing"} == {"b"}
    assert {row.id for row in stored["people"]} == {row.chat for row in stored["replies"]} == {7, 9}


async def test_the_rest_of_a_batch_sees_nothing_of_a_refused_use_case(service):
    async def look(work):
        return (await work.tx.tables_at(GroupVenue(-100)))[0].stage, await work.tx.person(7), await work.tx.group(-7)

    _, seen = await in_one_batch(service, change("a", 7, Refusal("no")), look)
    assert seen == (Stage.PLAYING, None, None)


async def test_a_handler_that_catches_a_refusal_keeps_what_it_did_before_and_after(service):
    async def handler(work):
        await change_everything(work, "a", 7)
        with contextlib.suppress(Refusal):
            await change_everything(work, "b", 8, Refusal("no"))
        await change_everything(work, "b", 9)

    await service.run(handler)
    stored = await rows(service)
    assert ({row.id for row in stored["games"]}, {row.id for row in stored["people"]}) == ({"a", "b"}, {7, 9})


async def test_a_handler_that_fails_undoes_the_use_cases_it_had_completed(service):
    async def handler(work):
        await change_everything(work, "a", 7)
        raise KeyError

    before = await rows(service)
    with pytest.raises(KeyError):
        await service.run(handler)
    assert await rows(service) == before


async def test_a_statement_that_the_database_refuses_fails_only_its_own_use_case(service):
    @as_a_use_case
    async def take_a_held_venue(work):
        await work.tx.save_person(Person(8, "Oleg", "en"))
        for user in (8, 10):
            work.save(lobby_of(user, venue=GroupVenue(-100, 1)))

    actions = change("a", 7), take_a_held_venue, change("c", 9)
    outcomes = await asyncio.gather(*map(service.run, actions), return_exceptions=True)
    assert [outcome is None for outcome in outcomes] == [True, False, True]
    assert {row.id for row in (await rows(service))["people"]} == {7, 9}


async def test_moves_in_one_batch_build_on_each_other(service):
    @as_a_use_case
    async def play(work, text):
        work.save(move(await work.tx.table("a"), text))

    moves = ["0 attack 6s", "1 beat 6s 7s"]
    await in_one_batch(service, *(partial(play, text=text) for text in moves))
    assert (await service.run(lambda work: work.tx.table("a"))).game.moves == tuple(moves)


async def test_a_change_that_no_screen_shows_is_saved_and_draws_nothing(service):
    @as_a_use_case
    async def write_below(work):
        work.save((await work.tx.table("a")).with_display(2, last_written=1))

    before = await rows(service)
    await service.run(write_below)
    assert [name for name, found in (await rows(service)).items() if found != before[name]] == ["tables"]


async def test_a_game_that_is_saved_with_a_result_is_finished(service):
    @as_a_use_case
    async def resign(work):
        work.save(move(await work.tx.table("a"), "0 resign"))

    await service.run(resign)
    assert (await service.run(lambda work: work.tx.table("a"))).stage is Stage.FINISHED
    assert [row.id for row in (await rows(service))["games"]] == ["a"]


async def test_a_write_that_the_database_refuses_fails_only_its_own_job(service):
    async def clash(work):
        await change("b", 8)(work)
        await work.tx.write(schema.blocked.insert(), [{"id": 5, "blocked_at": 0.0}] * 2)

    outcomes = await asyncio.gather(*map(service.run, [change("a", 7), clash, change("c", 9)]), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), IntegrityError, type(None)]
    stored = await rows(service)
    assert ({row.id for row in stored["games"]}, stored["blocked"]) == ({"a", "c"}, set())
    assert await service.run(lambda work: work.tx.person(8)) is None
    assert (await service.run(lambda work: work.tx.table("b"))).stage is Stage.PLAYING


@pytest.mark.parametrize("last", [False, True], ids=["among others", "last"])
@pytest.mark.parametrize("row", [{"id": 2**70, "reason": ""}, {"id": 1, "reason": "\ud800"}], ids=["number", "text"])
async def test_a_value_that_cannot_be_stored_fails_only_its_own_job(service, row, last):
    async def write(work):
        await work.tx.write(schema.maintenance.insert(), [row])

    actions = [change("a", 7), write] + [change("c", 9)] * (not last)
    first, failed, *rest = await asyncio.gather(*map(service.run, actions), return_exceptions=True)
    assert (first, rest) == (None, [None] * (not last))
    assert isinstance(failed, DBAPIError | OverflowError | UnicodeEncodeError)  # SQLite's are not wrapped.
    assert {row.id for row in (await rows(service))["games"]} == ({"a"} if last else {"a", "c"})


async def test_what_another_program_writes_is_seen_by_the_next_job(service, database):
    await service.run(change("a", 7))
    assert (await service.run(lambda work: work.tx.person(7))).name == "Vera"
    outside = Database(database, pooled=False)
    await outside.sql("UPDATE people SET name = 'Vika'")
    await outside.sql("DELETE FROM tables WHERE id = 'b'")
    await outside.sql("INSERT INTO updates (id, mark, handled_at) VALUES (90, 1, 0)")

    async def look(work):
        return (await work.tx.person(7)).name, await work.tx.table("b"), work.tx.was_handled((90, 1))

    assert await service.run(look, Prefetch(update=(90, 1))) == ("Vika", None, True)


async def test_every_row_of_a_large_batch_is_written(service):
    async def meet_a_crowd(work):
        for user in range(1, 101):
            await work.tx.save_person(Person(user, f"VALUES (?) {user}", "en"))

    await service.run(meet_a_crowd)
    people = (await rows(service))["people"]
    assert {(row.id, row.name) for row in people} == {(user, f"VALUES (?) {user}") for user in range(1, 101)}


def test_every_command_has_a_use_case():
    declared = (kind for module in (commands, events) for kind in vars(module).values() if isinstance(kind, type))
    concrete = {kind for kind in declared if issubclass(kind, commands.Command) and not kind.__subclasses__()}
    concrete.remove(commands.Unread)  # The intake turns it into another.
    assert concrete == use_case.registry.keys() - {object}


LOBBY_CHANGES = [
    commands.DealCards("a"),
    commands.Leave("a"),
    commands.AddComputer("a", Level.EASY),
    commands.RemoveComputer("a", Level.EASY, 1),
    commands.SetOption("a", "places", "on"),
]


async def test_the_deal_ends_all_changes_to_a_lobby(service):
    assert {await refusal_of(service, command) for command in LOBBY_CHANGES} == {"already-dealt"}


@pytest.mark.parametrize("ending", [Stage.CANCELLED, Stage.EXPIRED])
async def test_closing_is_final(service, ending):
    await store(service, close(await service.run(lambda work: work.tx.table("a")), ending))
    lead = commands.Play("a", 1, Action.ATTACK, parse_cards("6s"))
    for command in (*LOBBY_CHANGES, commands.Join("a"), commands.Cancel("a"), lead):
        assert await refusal_of(service, command) == "table-closed", type(command)


@pytest.mark.parametrize(
    ("table", "days"),
    [
        pytest.param(lobby_of(1), 1, id="lobby"),
        pytest.param(game_of(1, Level.EASY), 30, id="against computers"),
        pytest.param(away(game_of(2), 0, 1), 3, id="all away"),
    ],
)
async def test_nothing_happens_at_an_idle_table_until_it_expires(service, table, days):
    async def after_a_visit(now):
        await service.run(lambda work: execute(replace(work, now=now), events.TableDue(table.id, now, 0)))
        return replace(await service.run(lambda work: work.tx.table(table.id)), version=table.version)

    table = replace(table, venue=GroupVenue(-200))
    await store(service, table)
    assert await after_a_visit(days * DAY - 1) == table
    assert (await after_a_visit(days * DAY)).stage is Stage.EXPIRED


async def test_a_lobby_does_not_expire_while_an_earlier_tap_may_be_on_its_way(service):
    lobby = lobby_of(1)
    await store(service, lobby)
    await service.run(lambda work: execute(replace(work, now=DAY + 1), events.TableDue(lobby.id, DAY - 1, 0)))
    assert (await stored(service, lobby.id)).stage is Stage.LOBBY


async def test_a_computers_move_counts_only_in_the_turn_that_it_was_chosen_for(service):
    table = move(game_of(1, Level.EASY), "0 attack 6s")
    await store(service, table)
    for turn, moves in ((table.turn - 1, 1), (table.turn, 2)):
        await run(service, events.ComputerMoved(table.id, turn, Move(1, Action.TAKE)))
        assert len((await stored(service, table.id)).game.moves) == moves


async def test_a_table_without_a_group_is_its_own_venue(service):
    caller = Caller(Author(7, "Vera", "en"), in_private=True)
    await service.run(lambda work: execute(work, commands.NewTable(), caller))
    [lobby] = await service.run(lambda work: work.tx.tables_of(7))
    assert lobby.venue == PrivateVenue(lobby.id)
