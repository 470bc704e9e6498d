"""What is counted equals what the records say, for people alone and with partners."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import permutations

from engine.moves import Action
from tests.soak.evidence import Evidence
from tests.soak.stored import StoredTable

_COUNT_LINE = re.compile(r"^(.*?)(?: and (\d+) more)?: (\d+) of (\d+) · \d+%(?: · 🎖\d+)?$", re.MULTILINE)
"""People with equal figures share one. No guest's name has a comma."""


def counts(run: Evidence) -> Iterator[str]:
    due = {(table.id, index, user, _lost(table, index)) for table in run.games for index, user in _counted(run, table)}
    for row in due ^ run.results:
        yield f"the result {row} is {'missing' if row in due else 'not borne out by its record'}"
    clubs: defaultdict[str, defaultdict[int, list[bool]]] = defaultdict(lambda: defaultdict(list))
    latest_of: dict[frozenset[int], str] = {}
    private: dict[str, float] = {}
    for id_, _, user, durak in due:
        table = run.tables[id_]
        clubs[name := run.club(table)][user].append(durak)
        if not (table.group or table.inline):
            private[name] = max(private.get(name, 0), table.dealt_at)
    for name in sorted(private, key=private.__getitem__):  # Of those with the same people, the latest is listed.
        clubs.pop(latest_of.get(company := frozenset(clubs[name]), ""), None)
        latest_of[company] = name
    for chat, text in run.counts_shown.items():
        run.found["replies to /duraks"] += 1
        mine = [club for name, club in clubs.items() if name == str(chat.id) or chat.id in club]
        expected = sorted((sum(games), len(games)) for club in mine for games in club.values())
        all_time = "\n".join(part for part in (text or "").split("\n\n") if "all time" in part)
        shown = sorted(
            (int(durak), int(games))
            for names, unnamed, durak, games in _COUNT_LINE.findall(all_time)
            for _ in range(len(names.split(", ")) + int(unnamed or 0))
        )
        run.found["people listed"] += len(shown)
        if text is None or shown != expected:
            yield f"/duraks in chat {chat.id} shows {text and shown}, and the records give {expected}"


def partners(run: Evidence) -> Iterator[str]:
    met: Counter[tuple[int, int, bool]] = Counter()
    for table in run.games:
        for (one, user), (another, other) in permutations(_counted(run, table), 2):
            met[user, other, _same_side(table, one, another)] += 1
        if not table.game.round.rules.teams:
            continue
        run.found[f"games of {len(table.seats)} that are {table.stage}"] += 1
        for game, move in table.record.positions():
            if move.action is Action.ATTACK and _same_side(table, move.seat, game.bout.defender):
                yield f"seat {move.seat} attacked its partner at table {table.id}"
            side = [seat for index, seat in enumerate(table.seats) if _same_side(table, index, move.seat)]
            if move.action is Action.RESIGN and sum(seat.is_person for seat in side) > 1:
                yield f"seat {move.seat} resigned for its partner at table {table.id}"
    for user, other in {*run.pairs, *(key[:2] for key in met)}:
        due, stored = (met[user, other, False], met[user, other, True]), run.pairs.get((user, other))
        run.found["pairs who were partners"] += user < other and due[1] > 0
        if stored != due:
            yield f"{user} and {other} have {stored} games as opponents and partners, and the records give {due}"
    if not run.found["pairs who were partners"]:
        yield "no partner game was counted"


def _counted(run: Evidence, table: StoredTable) -> list[tuple[int, int]]:
    """The seats that count for someone, and for whom. A kicked one does only if it shares a side's loss."""
    return [
        (index, seat.user)
        for index, seat in enumerate(table.seats if table.game.result and not table.solo else ())
        if seat.user and seat.user not in run.witness.erased
        if not seat.kicked or (table.game.round.rules.teams and _lost(table, index))
    ]


def _same_side(table: StoredTable, seat: int, other: int) -> bool:
    return (seat - other) % 2 == 0 if table.game.round.rules.teams else seat == other


def _lost(table: StoredTable, seat: int) -> bool:
    durak = table.game.result and table.game.result.durak
    return durak is not None and _same_side(table, seat, durak)
