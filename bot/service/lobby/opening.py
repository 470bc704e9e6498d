"""Opening a table: /new, and a game against the computer."""

import contextlib
from dataclasses import replace

from bot.clock import MINUTE
from bot.model import commands
from bot.model.commands import SettingChanges
from bot.model.cup.championship import MOST_ROUNDS
from bot.model.lobby import planned_lobby, roll_call, seating
from bot.model.lobby.lobby import Lobby
from bot.model.lobby.planned_time import When
from bot.model.lobby.solo import SoloMenu
from bot.model.options import Options
from bot.model.outcomes import Accepted, GoToPrivateChat, Notice, Outcome
from bot.model.phrase import Phrase
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.venue import Venue
from bot.model.venue_id import PrivateVenue
from bot.service.actor import Actor
from bot.service.lobby import admission, dealing, setting_times, venues
from bot.service.lobby.setup import change_options
from bot.service.permissions import require_served_person
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import archive
from bot.storage.queries.archive import ArchivedGame
from bot.storage.queries.totals import Kind
from engine.rules import MIN_PLAYERS

LOBBY_CHANGES_HANDS_AFTER = 10 * MINUTE


@use_case.register
async def new_table(
    command: commands.NewTable | commands.NewTableWith | commands.NewTableTyped, work: UnitOfWork, by: Actor
) -> Outcome:
    """Unknown words and rules that cannot be had are left out, and the sender is told."""
    remark = None
    lobby: Lobby | None
    rules = SettingChanges() if isinstance(command, commands.NewTable) else command.rules
    if isinstance(command, commands.NewTableTyped) and command.when:
        lobby = await _open_for_later(work, command.when, by)
    elif cup := await _cup_meant(work, rules.get("rounds", "off"), by):
        return await _show_and_join(work, cup, by)
    elif by.venue:
        venue = await work.venue(by.venue)
        lobby = await _open_in_group(work, venue, by)
        remark = await _what_may_surprise(work, venue, lobby, by)
        try:
            lobby = await _seat_the_sender(work, lobby, by) if lobby and by.sender else lobby
        except Refusal as refusal:  # It has come into view all the same.
            remark = refusal.why
    elif by.in_private:
        lobby = await _open_in_private(work, by)
    else:
        return to_the_private_chat(by)
    if rules:
        remark = _set_rules(work, lobby, rules, by)
    if isinstance(command, commands.NewTableTyped) and command.zone:
        zone_is = await setting_times.take_zone_of_time(work, command.zone, by)
        remark = remark or zone_is
    if isinstance(command, commands.NewTableTyped) and command.left_out:
        too_many = "rounds" in rules and command.left_out[0].isdecimal()
        more = remark or (Phrase("cup-rounds", most=MOST_ROUNDS) if too_many else Phrase("rules-on-the-lobby"))
        return Notice(Phrase("words-left-out", words=command.left_out, more=more))
    return Notice(remark) if remark else Accepted(Phrase("toast-table-open"))


@use_case.register
async def start_menu(command: commands.ShowStartMenu | commands.ChooseSolo, work: UnitOfWork, by: Actor) -> Outcome:
    """A choice is kept in the menu's buttons, and nowhere else until it is played."""
    if not by.in_private:
        return to_the_private_chat(by)
    require_served_person(work, by.person)
    return replace(await last_solo(work, by.id), **vars(command))


@use_case.register
async def play_computer(command: commands.PlayComputer | commands.PlaySolo, work: UnitOfWork, by: Actor) -> Outcome:
    """If they are in the middle of just such a game, it is brought back into view."""
    if not by.in_private:
        return to_the_private_chat(by)
    require_served_person(work, by.person)
    if isinstance(command, commands.PlayComputer):
        command = commands.PlaySolo("podkidnoy", command.level, MIN_PLAYERS)
    chosen = replace(await last_solo(work, by.id), **vars(command)).fitted()
    options, levels = chosen.options, [chosen.level] * (chosen.players - 1)
    for table in await _solo_games(work, by.id):
        opponents = [seat.player.level for seat in table.seats if seat.user != by.id]
        if opponents == levels and not table.options.differences(options):
            work.save(table.reposted_for(by.id))
            return Accepted(Phrase("toast-resumed"))
    lobby = await _private_lobby(work, options)
    for level in levels:
        lobby = seating.add_computer(lobby, level, work.now)
    await dealing.deal(work, await admission.seat(work, lobby, by.person, follows_lobby=False))
    return dealing.dealt(by)


async def last_solo(work: UnitOfWork, user: int) -> SoloMenu:
    """The start menu, set to the game against computers that they dealt last."""
    finished = await archive.last_of(work.tx.sql, user, Kind.SOLO)
    games: list[GameTable | ArchivedGame] = [*await _solo_games(work, user), *([finished] if finished else [])]
    last = max(games, key=lambda game: game.dealt_at, default=None)
    return SoloMenu.after(last.options, last.seats) if last else SoloMenu()


async def _solo_games(work: UnitOfWork, user: int) -> list[GameTable]:
    return [table for table in await _private_tables(work, user) if isinstance(table, GameTable) and table.solo]


async def _private_tables(work: UnitOfWork, user: int) -> list[Lobby | GameTable]:
    return [table for table in await work.tx.tables_of(user) if isinstance(table.venue, PrivateVenue)]


def to_the_private_chat(by: Actor) -> GoToPrivateChat:
    """A page opens also for someone who has not started the bot. No group has these buttons."""
    if not by.caller.on_a_page:
        raise Refusal("stale-button")
    return GoToPrivateChat("")


async def _cup_meant(work: UnitOfWork, rounds: str, by: Actor) -> Lobby | None:
    """A group can have only one. In private, a number of rounds asks for another."""
    if by.venue:
        return None if rounds == "off" else (await work.venue(by.venue)).cup
    tables = await work.tx.tables_of(by.id) if by.in_private and rounds == "on" else []
    return next((table for table in tables if isinstance(table, Lobby) and table.cup and table.seat_of(by.id)), None)


async def _show_and_join(work: UnitOfWork, cup: Lobby, by: Actor) -> Outcome:
    work.save(cup.reposted_in_group() if by.venue else cup.reposted_for(by.id))
    if by.sender is None or cup.is_seated(by.id):
        return None
    try:
        async with work.tx.atomic():
            return await use_case(commands.Join(cup.id), work, by)
    except Refusal as refusal:  # It has come into view all the same.
        return Notice(refusal.why)


async def _open_in_group(work: UnitOfWork, venue: Venue, by: Actor) -> Lobby | None:
    """Open a lobby, or bring into view the open one or the sender's game. A lobby that has stood idle changes hands."""
    if mine := by.sender and venue.busy_at(by.id):
        for table in venue.games if isinstance(mine, GameTable) else (mine,):
            work.save(table.reposted_in_group())
        return None
    admission.require_not_kicked(venue, by)
    if lobby := venue.announced_lobby:
        takes_over = work.now - lobby.since >= LOBBY_CHANGES_HANDS_AFTER
        lobby = replace(lobby.reposted_in_group(), since=work.now if takes_over else lobby.since)
    else:
        lobby = venue.lobby or await venues.open_lobby(work, venue.id, await venues.starting_options(work, venue.id))
        lobby, takes_over = seating.announce(lobby, work.now), True
    if by.sender and takes_over:
        await admission.require_spare_table(work, by.id, lobby)
        lobby = replace(lobby, opener=by.id)
    return work.save(lobby)


async def _open_for_later(work: UnitOfWork, when: When, by: Actor) -> Lobby:
    """A lobby of its own, whatever else is going on there."""
    if by.venue:
        admission.require_not_kicked(await work.venue(by.venue), by)
    else:
        require_served_person(work, by.person)
    if lobby := await setting_times.already_set(work, when, by):
        admission.require_not_kicked((await work.venue(lobby.venue)).as_it_will_be(lobby.id), by)
    else:
        options = await venues.starting_options(work, by.venue) if by.venue else Options()
        lobby = seating.announce(await venues.open_lobby(work, by.venue, options), work.now)
        lobby = await setting_times.set_for(work, replace(lobby, opener=by.id if by.sender else None), when, by)
    if by.sender is None:
        return work.save(planned_lobby.posted(lobby))
    await admission.require_spare_table(work, by.id, lobby)
    return work.save(planned_lobby.posted(await _seat_the_sender(work, work.save(lobby), by), [by.id]))


async def _seat_the_sender(work: UnitOfWork, lobby: Lobby, by: Actor) -> Lobby:
    if not by.person.reachable:
        return work.save(seating.note_member(lobby, by.id))
    if lobby.is_seated(by.id):
        return work.save(roll_call.note_sign_of_life(lobby, by.id, work.now))
    admission.require_room(lobby, (await work.venue(lobby.venue)).as_it_will_be(lobby.id), by)
    return await admission.seat(work, lobby, by.person, follows_lobby=False)


async def _what_may_surprise(work: UnitOfWork, before: Venue, lobby: Lobby | None, by: Actor) -> Phrase | None:
    """That no lobby opened, or that it has unusual rules from a game which its opener did not play."""
    if lobby is None:
        return Phrase(admission.why_busy(before.busy_at(by.id)))
    if lobby.options == Options() or (before.announced_lobby and before.announced_lobby.opener == lobby.opener):
        return None
    last = await venues.latest_game(work, before.id)
    played = last and by.sender and any(seat.user == by.id for seat in last.seats)
    return Phrase("rules-carried-over") if last and last.options == lobby.options and not played else None


async def _open_in_private(work: UnitOfWork, by: Actor) -> Lobby:
    """If nobody has come to their last private lobby yet, it serves again."""
    require_served_person(work, by.person)
    for table in await _private_tables(work, by.id):
        if isinstance(table, Lobby) and not (table.is_waiting_list or table.stands_apart) and table.users == {by.id}:
            return work.save(replace(table.reposted_for(by.id), since=work.now))
    return await admission.seat(work, await _private_lobby(work, Options()), by.person, follows_lobby=True)


def _set_rules(work: UnitOfWork, lobby: Lobby | None, rules: SettingChanges, by: Actor) -> Phrase | None:
    """As many of them as can be had. Returns why the rest cannot."""
    if lobby is None:
        return Phrase("rules-of-a-running-game")
    if lobby.options.with_changes(rules) == lobby.options:
        return None
    if lobby.opener and not by.manages(lobby):
        return Phrase("rules-of-anothers-lobby")
    with contextlib.suppress(Refusal):  # One may make room for another, as 36 cards do for partners.
        work.save(change_options(work, lobby, rules))
        return None
    refused = None
    for key in sorted(rules, key=lambda key: key != "preset"):
        try:
            lobby = work.save(change_options(work, lobby, {key: rules[key]}))
        except Refusal as refusal:
            refused = refusal.why
    return refused


async def _private_lobby(work: UnitOfWork, options: Options) -> Lobby:
    return seating.announce(await venues.open_lobby(work, None, options), work.now)
