"""Games end and replay, and only the right people are dealt into them or called to them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from engine.record import BadRecord, Record
from tests.soak.evidence import Evidence
from tests.soak.stored import StoredTable
from tests.support.screens import is_move


def replays(run: Evidence) -> Iterator[str]:
    finished = {table.id for table in run.games if table.stage == "finished"}
    for id_ in (finished | run.witness.finished) ^ run.records.keys():
        yield f"table {id_} has a result but no record, or a record but no result"
    for id_, stored in run.records.items():
        run.found["records"] += 1
        try:
            record = Record.read(stored)
        except BadRecord as error:
            yield f"the record of {id_} does not replay: {error}"
            continue
        if record.game.result is None or (id_ in finished and record.game != run.tables[id_].game):
            yield f"the record of {id_} is not the game that was played"


def endings(run: Evidence) -> Iterator[str]:
    yield from run.witness.breaches
    for id_ in {trail.table for trail in run.witness.trails.values() if trail.table} - run.tables.keys():
        yield f"table {id_} was shown, and has vanished"
    for id_ in run.witness.damaged ^ run.set_aside:
        yield f"table {id_} was damaged but not set aside, or set aside but not damaged"
    for table in run.tables.values():
        if table.id in run.set_aside:
            run.found["set aside as damaged"] += 1
            yield from _untold(run, table)
        elif not table.open:
            run.found[f"{table.stage}{' championships' if table.cup else '' if table.dealt else ' lobbies'}"] += 1
        elif not table.dealt:
            run.found["lobbies waiting for a deal"] += 1
        elif table.all_away:
            run.found["waiting as everyone is away"] += 1
        else:
            yield f"table {table.id} stands still, with seat {table.game.to_act} to act"


def seats(run: Evidence) -> Iterator[str]:
    """Someone who has gone out of a game may be dealt into the next before it ends, so their moves decide."""
    deals: defaultdict[tuple[str, float], list[StoredTable]] = defaultdict(list)
    for table in run.games:
        deals[table.venue, table.dealt_at].append(table)
    for tables in deals.values():
        run.found["deals to several tables"] += len(tables) > 1
        users = Counter(seat.user for table in tables for seat in table.seats if seat.user)
        yield from (f"one deal gave {user} {times} seats" for user, times in users.items() if times > 1)
    if not run.found["deals to several tables"]:
        yield "no deal filled several tables"
    moves: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
    for tap in run.taps:
        if is_move(tap) and (played := run.tables.get(tap.data.split()[1])):
            moves[tap.user_id, played.venue].append(played.id)
    for (user, _), ids in moves.items():
        changes = sum(one != other for one, other in pairwise(ids))
        run.found["changes of table"] += changes
        if changes >= len(set(ids)):
            yield f"{user} went back and forth between tables {', '.join(sorted(set(ids)))}"


def calls(run: Evidence) -> Iterator[str]:
    trails = run.witness.trails
    shown_at = {trail.table: trail.sent_at for trail in reversed(trails.values())}
    asks = [tap for tap in run.taps if tap.data.startswith(("join ", "again ", "anew "))]
    for message, trail in trails.items():
        user, lobby = message.chat.id, run.tables.get(trail.table or "")
        if not trail.called_at or not lobby or user in run.witness.erased:
            continue
        before = [game for game in run.beside(lobby) if shown_at.get(game.id, math.inf) < trail.called_at]
        asked_at = {tap.data.split()[1] for tap in asks if tap.user_id == user and tap.at < trail.called_at}
        if any(game.seats_user(user) for game in before if game is not lobby):
            run.found["calls to players"] += 1
        elif asked_at & {lobby.id, *(game.id for game in before)}:
            run.found["calls to those who asked"] += 1
        elif lobby.inline and user in run.witness.hosts:
            run.found["calls to those who offered a game"] += 1
        else:
            yield f"{user} was called to table {lobby.id}"
    if not run.found:
        yield "nobody was called at all"


def _untold(run: Evidence, table: StoredTable) -> Iterator[str]:
    told = {message.chat.id for message in run.witness.trails if "was damaged" in message.text}
    for chat in table.chats - told - run.witness.erased:
        if chat > 0 and not run.witness.shut[chat]:
            yield f"{chat} was not told that table {table.id} was set aside"
