"""A championship's rounds, points and title, worked out again from its games and without the bot's model."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction

from tests.soak.evidence import Evidence
from tests.soak.stored import Cup, StoredTable

_MOST = Fraction(10)


def championships(run: Evidence) -> Iterator[str]:
    titles: Counter[tuple[str, int | None]] = Counter()
    for table in run.tables.values():
        if (cup := table.cup) is None:
            continue
        if table.stage != "finished":
            yield f"championship {table.id} has not ended"
            continue
        run.found["championships"] += 1
        run.found["that went on through a kill or an outage"] += _was_interrupted(run, table.id, cup)
        yield from _deals(run, table.id, cup)
        earned: defaultdict[int, dict[int | None, Fraction]] = defaultdict(dict)
        for number, games in cup.rounds.items():
            for game in games:
                run.found["games" if number else "finals"] += 1
                played = run.tables[game.table]
                due = [_MOST / 2] * len(game.users) if played.id in run.set_aside else _points(played)
                if game.points != due:
                    yield f"table {game.table} gave {_listed(game.points or [])}, and its record gives {_listed(due)}"
                earned[number] |= zip(game.users, due, strict=True)
        titles.update((table.id, user) for user in _champions(run, cup, earned) if user)
    run.found["titles"] = titles.total()
    given = Counter[tuple[str, int | None]](run.titles)
    for id_, user in (titles - given) + (given - titles):
        yield f"{user} has {given[id_, user]} titles of championship {id_}, and the records give {titles[id_, user]}"
    if not run.found["championships"]:
        yield "no championship was played"


def _deals(run: Evidence, id_: str, cup: Cup) -> Iterator[str]:
    dealt: defaultdict[int, list[StoredTable]] = defaultdict(list)
    for game in run.games:
        if game.cup_round and game.cup_round[0] == id_:
            dealt[game.cup_round[1]].append(game)
    for number in {*dealt, *cup.rounds}:
        games, counted = dealt[number], {game.table for game in cup.rounds.get(number, ())}
        users = [seat.user for game in games for seat in game.seats if seat.user]
        at_once = len({game.dealt_at for game in games}) == 1
        if not at_once or len(users) > len(set(users)) or {game.id for game in games} != counted:
            yield f"round {number} of championship {id_} was not dealt exactly once"


def _points(table: StoredTable) -> list[Fraction]:
    """Each seat gets an equal share for every rival whom it finished ahead of, and half of one for a level finish."""
    game, seats = table.game, range(len(table.seats))
    rules, durak, out = game.round.rules, game.result and game.result.durak, game.round.out
    if game.result and durak is None:  # Those who went out in the last bout drew.
        positions = [position for position, _ in table.record.positions()]
        out = next(each.round.out for each in positions if each.round.number == positions[-1].round.number)

    def place(seat: int) -> tuple[bool, int]:
        lost = durak is not None and rules.side_of(seat) == rules.side_of(durak)
        return lost, 0 if rules.teams else (*out, seat).index(seat)

    def share(seat: int) -> Fraction:
        rivals = [place(other) for other in seats if rules.side_of(other) != rules.side_of(seat)]
        return _MOST * sum(2 * (each > place(seat)) + (each == place(seat)) for each in rivals) / (2 * len(rivals))

    return [Fraction(0) if table.seats[seat].stand_in else share(seat) for seat in seats]


def _champions(run: Evidence, cup: Cup, earned: dict[int, dict[int | None, Fraction]]) -> set[int | None]:
    """Of those who stayed: by the final, then by points, then by the latest rounds. Nobody if all are level."""
    first = cup.rounds[1][0]
    if run.tables[first.table].game.round.rules.teams:
        sides = [first.users[::2], first.users[1::2]]
    else:
        sides = [[user] for user in {user for points in earned.values() for user in points}]

    def merit(side: list[int | None]) -> tuple[object, ...]:
        rounds = [max(earned[n].get(user, 0) for user in side) for n in sorted(cup.rounds, reverse=True) if n]
        in_the_final = earned.get(0, {}).get(side[0], -1)
        return not cup.stayed.isdisjoint(side), in_the_final, side[0] in cup.finalists, sum(rounds), *rounds

    best = [side for side in sides if merit(side) == max(map(merit, sides))]
    return set() if best == sides else {user for side in best for user in side} & cup.stayed


def _was_interrupted(run: Evidence, id_: str, cup: Cup) -> bool:
    began = min((save.at for game in cup.rounds[1] for save in run.saves[game.table]), default=0.0)
    return any(began < span.began < run.last_open_at[id_] for span in run.witness.blackouts)


def _listed(points: list[Fraction]) -> str:
    return " ".join(map(str, points))
