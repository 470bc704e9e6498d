"""The lobby of a championship stays open through its rounds, beside its venue's own lobby.

Its seats are those who are entered, and its message is the standings. Each round is dealt from it, to those who are
there after the breather. The championship itself is in `bot.model.cup`.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.model.cup import pairing, standings
from bot.model.cup.championship import BREATHER, Championship, RoundName
from bot.model.cup.points import MOST, points
from bot.model.lobby import dealing, planned_lobby, seat_plan, seating
from bot.model.lobby.lineup import with_computers
from bot.model.lobby.lobby import Lobby, LobbyEvent
from bot.model.options import Timing
from bot.model.play.game_table import GameTable
from bot.model.play.turns import VOTES_LAPSE
from bot.model.results.closed_table import ClosedTable
from bot.model.results.closing import close
from bot.model.seat import Presence, Seat
from bot.model.stage import Stage
from engine.rules import MIN_PLAYERS
from engine.view import View


def begin(lobby: Lobby, tables: Sequence[Sequence[Seat]]) -> Lobby:
    """With the seats of its first round. Whoever else was called can still join, as a latecomer."""
    seats = tuple(seat for table in tables for seat in table)
    options = lobby.options.as_dealt_to(len(seats))
    cup = Championship(options.rounds, is_match=options.rules.teams).entering([seat.player for seat in seats])
    opener = lobby.opener if lobby.is_seated(lobby.opener or 0) else None
    lobby = replace(lobby.after(LobbyEvent.CUP_BEGAN), cup=cup, options=options, seats=seats, opener=opener)
    return planned_lobby.on_its_main_page(replace(lobby, calls=(), newcomer=None, time_came=False))


def is_over(lobby: Lobby, now: float) -> bool:
    """Also if too few are left. Until the breather's end, they may yet come back."""
    cup = _cup(lobby)
    too_few = not (_is_resting(lobby, now) or _are_enough(lobby, lobby.seats))
    return not cup.running and (not cup.has_games_left or too_few)


def is_ready(lobby: Lobby, now: float) -> bool:
    """For the next deal, unless it `is_over`."""
    return not (_cup(lobby).running or _is_resting(lobby, now)) and _are_enough(lobby, lobby.seated)


def next_tables(lobby: Lobby) -> list[list[Seat]]:
    cup, seats = _cup(lobby), _next_to_play(lobby, lobby.seated)
    if cup.is_match:
        return [_match_table(cup, seats)]
    cup = cup.entering([seat.player for seat in seats])
    by_number = dict(zip(cup.numbers_of([seat.player for seat in seats]), seats, strict=True))
    sizes = seat_plan.table_sizes(len(seats), lobby.options) if cup.has_rounds_left else [len(seats)]
    tables = pairing.tables(list(by_number), sizes, (game.seats for game in cup.games), seat_plan.draw_order)
    return [[by_number[number] for number in table] for table in tables]


def deal(
    lobby: Lobby, tables: Sequence[Sequence[Seat]], *, series: str, now: float, date: float
) -> tuple[Lobby, list[GameTable]]:
    """The lowest trump opens every game, so that no round favours anybody."""
    cup = _cup(lobby)
    round_ = RoundName(lobby.id, len(cup.played) + 1 if cup.has_rounds_left else 0, cup.rounds)
    games = [dealing.deal(dealing.twin(lobby), seats, (), series=series, now=now, date=date) for seats in tables]
    if cup.is_match:
        cup = cup.dealt({games[0].id: range(len(cup.entrants))})
    else:
        cup = cup.entering([seat.player for seats in tables for seat in seats])
        cup = cup.dealt({game.id: cup.numbers_of([seat.player for seat in game.seats]) for game in games})
    votes = () if now - lobby.voted_at > VOTES_LAPSE else lobby.votes
    lobby = replace(lobby, cup=cup, deals_at=None, since=now, follows=tuple(game.id for game in games), votes=votes)
    return lobby, [replace(game, cup_round=round_, follows=()) for game in games]


def after_a_game(lobby: Lobby, closed: ClosedTable, timing: Timing, now: float) -> Lobby:
    """Finished or cancelled. Whoever left it or was kicked from it is out of the championship too."""
    assert closed.game
    for seat in closed.seats:
        lobby = _back_from_the_game(lobby, seat, now)
    stand_ins = [index for index, seat in enumerate(closed.seats) if seat.presence.stand_in]
    return _scored(lobby, closed.id, points(View.of(closed.game.position, None), stand_ins), timing, now)


def after_a_lost_game(lobby: Lobby, table: str, timing: Timing, now: float) -> Lobby:
    """Its row could not be read, so it is as if cancelled at the deal."""
    [seats] = [game.seats for game in _cup(lobby).running if game.table == table]
    return _scored(lobby, table, [MOST // 2] * len(seats), timing, now)


def cut_short(lobby: Lobby) -> Lobby:
    """The round that is under way, if any, is its last."""
    cup = _cup(lobby)
    return replace(lobby, cup=replace(cup, cut_short=True, finalists=cup.finalists if cup.final else ()), votes=())


def ended(lobby: Lobby, stayed: Sequence[Seat]) -> ClosedTable:
    cup = _cup(lobby).named_as([seat.player for seat in lobby.seats])
    seats = _match_table(cup, lobby.seats) if cup.is_match else lobby.seats  # Play again keeps the sides by these.
    closed = close(replace(lobby, seats=tuple(seats)), Stage.FINISHED)
    return replace(closed, cup=replace(cup, stayed=tuple(cup.numbers_of([seat.player for seat in stayed]))))


def _back_from_the_game(lobby: Lobby, played: Seat, now: float) -> Lobby:
    if not (user := played.user):
        return lobby
    if played.presence.gone:
        rest = (seating.kick if played.presence is Presence.KICKED else seating.remove)(lobby, user, now)
        assert isinstance(rest, Lobby)
        return rest
    if (index := lobby.index_of(user)) is None:
        return lobby
    if played.presence is Presence.AWAY:
        return seating.call_again(lobby, user)
    seat = lobby.seats[index]
    return lobby.with_seat(index, replace(seat, tapped_at=max(seat.tapped_at, played.seen_at)))


def _scored(lobby: Lobby, table: str, earned: Sequence[int], timing: Timing, now: float) -> Lobby:
    cup = _cup(lobby).scored(table, earned)
    lobby = replace(lobby, cup=cup, since=now)
    if cup.running or not cup.has_games_left:
        return lobby
    if not cup.has_rounds_left:
        entered = cup.numbers_of([seat.player for seat in lobby.seats])
        lobby = replace(lobby, cup=replace(cup, finalists=standings.finalists(cup, entered)))
    for user in (seat.user for seat in lobby.seated if seat.user):  # The standings come down below their result.
        lobby = lobby.reposted_for(user).with_display(user, silent=True)
    # At a slow pace nobody watches for a breather's end, and the deal leaves time enough to come.
    for seat in () if timing.is_slow(lobby.options) else _next_to_play(lobby, lobby.seated):
        if seat.user and seating.is_silent(lobby, seat, now):
            lobby = seating.call_again(lobby, seat.user)
    return replace(lobby, deals_at=now + BREATHER)


def _is_resting(lobby: Lobby, now: float) -> bool:
    return lobby.deals_at is not None and lobby.deals_at > now


def _are_enough(lobby: Lobby, seats: Sequence[Seat]) -> bool:
    """For what comes next: two people, and in a match somebody of each side."""
    cup, players = _cup(lobby), _next_to_play(lobby, seats)
    sides = {number % 2 for number in cup.numbers_of([seat.player for seat in players])}
    return sum(seat.player.is_person for seat in players) >= MIN_PLAYERS and (len(sides) > 1 or not cup.is_match)


def _next_to_play(lobby: Lobby, seats: Sequence[Seat]) -> list[Seat]:
    cup = _cup(lobby)
    return [seat for seat in seats if cup.has_rounds_left or cup.number_of(seat.player) in cup.finalists]


def _match_table(cup: Championship, seats: Sequence[Seat]) -> list[Seat]:
    """Everyone in their own place, and a computer in that of whoever is missing."""
    by_number = {cup.number_of(seat.player): seat for seat in seats}
    computers = iter(with_computers(seats, len(cup.entrants))[len(seats) :])
    return [by_number.get(number) or next(computers) for number in range(len(cup.entrants))]


def _cup(lobby: Lobby) -> Championship:
    assert lobby.cup
    return lobby.cup
