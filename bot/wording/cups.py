"""A championship's standings, where it has got to, and how it ended."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from bot.i18n import Words
from bot.model.cup import standings
from bot.model.cup.championship import BREATHER, Championship
from bot.model.cup.points import MOST, POINT, points
from bot.model.seat import Presence
from bot.model.view import TableView
from bot.wording.game_text import GameText
from bot.wording.names import names
from bot.wording.sides import MARKS, together


class Standing(NamedTuple):
    """As plain text."""

    place: str
    name: str
    points: str
    remark: str
    mine: bool


class Honour(NamedTuple):
    """As plain text."""

    won: bool
    title: str
    names: str


def round_name(table: TableView, words: Words) -> str:
    """Of a game."""
    named = table.cup_round
    return words.plain("cup-round", number=named.number, rounds=named.rounds) if named else ""


def lines(table: TableView, words: Words) -> list[Standing]:
    cup = _cup(table)
    called, ranked, over = names(cup.entrants, words), standings.standings(cup), cup.stayed is not None
    presences = {cup.number_of(seat.player): seat.presence for seat in table.seats}
    me = cup.number_of(table.my_seat.player) if table.my_seat else None

    def line(each: standings.Line) -> Standing:
        first, here = each.entrants[0], {presences.get(number) for number in each.entrants}
        state = "gone" if here == {None} else "expected" if Presence.EXPECTED in here and not over else ""
        place = MARKS[first] if cup.is_match else f"{standings.rank(each, ranked)}." if each.by_round else "•"
        score = _number(each.points, MOST if cup.is_match else POINT, words) if each.by_round else ""
        remark = words.plain("cup-absent", state=state) if state else ""
        return Standing(place, together(called[number] for number in each.entrants), score, remark, me in each.entrants)

    return list(map(line, ranked))


def progress(table: TableView, words: Words, *, beside_a_clock: bool = False) -> str:
    """What is being played, or is to come."""
    cup = _cup(table)
    assert table.lobby
    final = ", ".join(_names(cup, cup.finalists, words))
    if cup.running:
        last = "yes" if cup.cut_short else "no"
        playing = words.html("cup-playing", number=len(cup.played), rounds=cup.rounds, last=last)
        return words.html("cup-playing-final", names=final) if cup.final else playing
    if table.lobby.waits_at_most is None:
        return words.html("cup-too-few")
    if beside_a_clock:
        number = len(cup.played) + 1 if cup.has_rounds_left else 0
        return words.html("cup-next", number=number, rounds=cup.rounds, names=final)
    if cup.has_rounds_left:
        return words.html("cup-breather", number=len(cup.played) + 1, rounds=cup.rounds, seconds=round(BREATHER))
    return words.html("cup-breather-final", names=final, seconds=round(BREATHER))


def outlook(table: TableView, words: Words) -> str:
    """What the points are for, until the first of them show it, and then what settled a tie for the final."""
    cup = _cup(table)
    if cup.finalists:
        by = standings.tie_break(cup, cup.numbers_of(table.players))
        return words.html("cup-tie-break", by=by) if by else ""
    if cup.is_match or len(cup.played) > 1 or not cup.running:
        return words.html("cup-then-final") if cup.ends_in_a_final else ""
    return words.html("cup-points", final="yes" if cup.ends_in_a_final else "no")


def open_vote(table: TableView, words: Words) -> list[str]:
    return [words.html("cup-vote", votes=vote.votes, needed=vote.needed) for vote in table.votes]


def ending(table: TableView, words: Words) -> list[str]:
    told = [
        ("🏆 {}: <b>{}</b>!" if won else "🃏 {}: <b>{}</b>").format(escape(title), escape(called))
        for won, title, called in honours(table, words)
    ]
    return told or [words.html("cup-no-champion")]


def honours(table: TableView, words: Words) -> list[Honour]:
    """The champion and then the durak. None while it goes on, or if all are level."""
    cup = _cup(table)
    joined = together if cup.is_match else ", ".join
    in_the_final = (cup.final and cup.final.points) or ()
    how = "final" if in_the_final and in_the_final.count(max(in_the_final)) == 1 else "points"
    titles = ((True, "cup-champion", standings.champions(cup)), (False, "cup-durak", standings.duraks(cup)))
    return [
        Honour(won, words.plain(key, count=len(numbers), how=how), joined(_names(cup, numbers, words)))
        for won, key, numbers in titles
        if numbers
    ]


def points_of_a_game(told: GameText) -> list[str]:
    """One line, the best first, and without the durak. A match counts games, and a final has only its winner."""
    table, view = told.table, told.view
    if table.cup_round is None or not table.cup_round.number or view.rules.teams:
        return []
    earned = points(view, [index for index, seat in enumerate(table.seats) if seat.presence.stand_in])
    losers = view.result.losers if view.result else ()
    shares = (
        told.words.html(
            "cup-earned",
            name=told.called(seat),
            points=_number(earned[seat], POINT, told.words),
            stand_in="yes" if table.seats[seat].presence.stand_in else "no",
        )
        for seat in sorted(range(len(earned)), key=lambda seat: -earned[seat])
        if seat not in losers
    )
    return [" · ".join(shares)]


def _number(value: int, unit: int, words: Words) -> str:
    """To a tenth."""
    return f"{round(value / unit, 1):g}".replace(".", words.plain("decimal-mark"))


def _names(cup: Championship, numbers: Iterable[int], words: Words) -> list[str]:
    called = names(cup.entrants, words)
    return [called[number] for number in numbers]


def _cup(table: TableView) -> Championship:
    assert table.cup
    return table.cup
