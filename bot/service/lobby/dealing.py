"""Dealing a lobby, when someone presses Deal or a rematch is complete."""

from collections.abc import Sequence
from dataclasses import replace

from bot.clock import HOUR
from bot.model import commands
from bot.model.lobby import cup_lobby, dealing, roll_call, seat_plan
from bot.model.lobby.lineup import with_computers
from bot.model.lobby.lobby import Lobby, LobbyEvent
from bot.model.lobby.seat_plan import GAMES_A_VENUE
from bot.model.offers import Offers
from bot.model.outcomes import Accepted, Notice, Outcome, Refused, Report
from bot.model.phrase import Names, Phrase, PlayerName
from bot.model.play import talk
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.seat import Player, Presence, Seat
from bot.model.snapshot import Snapshot, name_of
from bot.model.venue import Venue
from bot.service.actor import Actor
from bot.service.lobby import planned_starts
from bot.service.people.history import running_series
from bot.service.permissions import require_no_maintenance, served_group
from bot.service.table_lookup import lobby_for
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import archive, call_stops, calls, totals
from bot.storage.queries.archive import ArchivedGame
from bot.storage.queries.talk import tables_still_talking
from engine.rules import MIN_PLAYERS
from engine.view import View

_GAMES_WITH_TIPS = 2
_LAST_CARDS = 12
"""With no more than this in play, a game has a minute or two to go."""


@use_case.register
async def deal_cards(command: commands.DealCards | commands.DealWithComputers, work: UnitOfWork, by: Actor) -> Outcome:
    lobby = await lobby_for(work, command.table, by)
    if not lobby.is_seated(by.id):
        raise Refusal("sit-down-first")
    if roll_call.was_asked_for(lobby):
        return _waiting_for(lobby.seats, lobby)
    await _require_dealable(work, lobby)
    lineup, whole_table = lobby.lineup, isinstance(command, commands.DealWithComputers)
    if lineup and not (whole_table or lineup.can_be_dealt):
        return Refused(lineup.what_it_needs, (Offers(Snapshot(lobby).view(None)).deal_with_computers(lineup),))
    if lobby.deals_at is None and (
        calling := roll_call.call_the_silent(lobby, work.now, Player(by.id, by.person.name))
    ):
        if lineup and whole_table:
            calling = replace(calling, seats=tuple(with_computers(calling.seats, lineup.size)))
        return _waiting_for(lobby.seated, work.save(calling))
    await deal(work, lobby, whole_table=whole_table)
    return dealt(by)


def dealt(by: Actor) -> Outcome:
    return Accepted(Phrase("toast-dealt-here" if by.in_private else "toast-dealt"))


async def deal(work: UnitOfWork, lobby: Lobby, *, whole_table: bool = False) -> None:
    """Seat everyone in the lobby at as many tables as it takes. For partners, see `Lineup.dealt_in`."""
    await _require_dealable(work, lobby)
    played = await totals.games_played(work.tx.sql, lobby.users)
    for user in lobby.users:
        lobby = lobby.with_display(user, tips=played.get(user, 0) < _GAMES_WITH_TIPS)
    venue = await work.venue(lobby.venue)
    last = await running_series(work.tx.sql, lobby.venue, work.date)
    earlier = await archive.recent_at(work.tx.sql, lobby.venue, GAMES_A_VENUE) if last else []
    earlier = [game for game in earlier if last and game.series == last.series and not lobby.options.rounds]
    if lobby.cup:
        tables = cup_lobby.next_tables(lobby)
    else:
        tables = _first_tables(lobby, venue, earlier, whole_table)
        for seat in lobby.seats:
            if seat.user and seat.presence is Presence.EXPECTED and seat.display.follows_lobby:  # Their call vanishes.
                work.tx.add_report(seat.user, Report("left-out", table=name_of(lobby), invite=lobby.invite))
        lobby = cup_lobby.begin(lobby, tables) if lobby.options.rounds else lobby
    series = venue.games[0].series if venue.games else last.series if last else lobby.id
    if lobby.cup:
        lobby, games = cup_lobby.deal(lobby, tables, series=series, now=work.now, date=work.date)
        work.save(lobby)
    else:
        twins = [lobby, *(dealing.twin(lobby) for _ in tables[1:])]
        games = [
            dealing.deal(twin, seats, _last_losers(seats, earlier), series=series, now=work.now, date=work.date)
            for twin, seats in zip(twins, tables, strict=True)
        ]
    for game in dealing.numbered([*venue.games, *games]):
        if game not in venue.games:
            work.save(game)
    people = {seat.user for seats in tables for seat in seats if seat.user}
    await planned_starts.note_attendance(work, lobby, people)
    await call_stops.lift(work.tx, people, *([lobby.group] if lobby.group else people))
    if lobby.group is None and len(people) > 1:  # They chose each other's company, which a group's players need not.
        await calls.forget_between(work.tx, people)
    for finished in await tables_still_talking(work.tx, people) if len(people) > 1 else ():
        work.save(talk.end(finished))


def _first_tables(lobby: Lobby, venue: Venue, earlier: list[ArchivedGame], whole_table: bool) -> list[list[Seat]]:
    """A championship's later rounds wait for no other game, so the venue's limit holds only here."""
    dealt_in = lobby.lineup.dealt_in(whole_table=whole_table) if lobby.lineup else lobby.seated
    tables = seat_plan.plan(dealt_in, lobby.options, [game.seats for game in earlier])
    if len(venue.games) + len(tables) > GAMES_A_VENUE:
        raise Refusal("too-many-games", limit=GAMES_A_VENUE)
    if lobby.options.rounds and venue.cup:
        raise Refusal("cup-already-on")
    if lobby.options.rounds and sum(seat.player.is_person for seat in dealt_in) < MIN_PLAYERS:
        raise Refusal("cup-needs-two")
    return tables


async def deal_if_all_are_back(work: UnitOfWork, lobby: Lobby) -> bool:
    """Or if a roll call has waited long enough for the rest. That wait makes nobody silent."""
    if lobby.cup:
        return False
    if roll_call.is_over(lobby, work.now):
        lobby = work.save(replace(lobby, deals_at=None))
        if len(lobby.seated) < MIN_PLAYERS or not any(seat.user for seat in lobby.seated):
            return False
    elif not lobby.ready_to_deal_itself:
        if waiting := roll_call.for_latecomers(lobby, work.now):
            work.save(waiting)
        return False
    elif lobby.lineup and not lobby.lineup.can_be_dealt:
        work.save(lobby.after(LobbyEvent.CANNOT_DEAL_ITSELF))
        return False
    elif lobby.deals_at is None and await _awaits_another_table(work, lobby):
        work.save(lobby.after(LobbyEvent.ANOTHER_GAME_IS_ENDING))
        return False
    elif lobby.deals_at is None and (calling := roll_call.call_the_silent(lobby, work.now)):
        work.save(calling)
        return False
    try:
        await deal(work, lobby)
    except Refusal:  # Deal will say why.
        work.save(lobby.after(LobbyEvent.CANNOT_DEAL_ITSELF))
        return False
    return True


async def _require_dealable(work: UnitOfWork, lobby: Lobby) -> None:
    if lobby.plan:
        raise Refusal("set-for-later")
    await require_no_maintenance(work)
    if lobby.group:
        await served_group(work, lobby.group)
    if len(lobby.seated) < MIN_PLAYERS and not lobby.lineup:
        raise Refusal("too-few-players")


def _waiting_for(asked: Sequence[Seat], lobby: Lobby) -> Notice:
    players, users = tuple(seat.player for seat in lobby.seats), {seat.user for seat in asked}
    absent = (index for index, seat in enumerate(lobby.seats) if seat.user in users and seat not in lobby.seated)
    names = Names(tuple(PlayerName(players, index) for index in absent))
    enough = len(lobby.seated) >= MIN_PLAYERS
    return Notice(Phrase("roll-call-waiting" if enough else "roll-call-too-few", names=names), name_of(lobby))


def _last_losers(seats: Sequence[Seat], earlier: Sequence[ArchivedGame]) -> list[Player]:
    """Of the latest game of any of these people. Of a losing side, first the one who was left with cards."""
    users = {seat.user for seat in seats if seat.user}
    game = next((game for game in earlier if not users.isdisjoint(seat.user for seat in game.seats)), None)
    if game is None:
        return []
    named = game.record["result"]["durak"]
    return sorted(game.losers, key=lambda player: player != game.seats[named].player)


async def _awaits_another_table(work: UnitOfWork, lobby: Lobby) -> bool:
    """To mix the players of both. Partners are not mixed."""
    if lobby.group is None or lobby.options.rules.teams:
        return False
    games = (await work.venue(lobby.venue)).games
    return any(_about_to_end(game) and not (game.options.rules.teams or game.cup_round) for game in games)


def _about_to_end(game: GameTable) -> bool:
    view = View.of(game.position, None)
    moving = not game.solo and not game.all_away and (game.options.pace or 0) < HOUR
    return moving and view.stock + sum(view.counts) <= _LAST_CARDS
