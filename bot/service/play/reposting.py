"""Bringing tables into view."""

from bot.model import commands, events
from bot.model.commands import HAND_LINK
from bot.model.lobby import planned_lobby
from bot.model.lobby.lobby import Lobby
from bot.model.outcomes import Accepted, GoToPrivateChat, Outcome, Refused
from bot.model.phrase import Phrase
from bot.model.play import absence
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.seat import Presence
from bot.service.actor import Actor
from bot.service.table_lookup import as_replied, no_table, own_seat
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case


@use_case.register
async def show_board(command: commands.ShowBoard, work: UnitOfWork, by: Actor) -> Outcome:
    """The games' board, or the lobby if there is no game or the asker is in it. With neither, what is set for later."""
    assert by.venue
    venue = await work.venue(by.venue)
    lobby = venue.announced_lobby
    if lobby and (not venue.games or (by.sender and lobby.is_seated(by.id))):
        work.save(lobby.reposted_in_group())
        return None
    if venue.cup:
        work.save(venue.cup.reposted_in_group())
    for game in venue.games:
        work.save(game.reposted_in_group())
    for planned in () if venue.games or venue.cup else venue.plans:
        work.save(planned_lobby.posted(planned))
    return None if venue.games or venue.cup or venue.plans else no_table(by)


@use_case.register
async def show_hand(command: commands.ShowHand, work: UnitOfWork, by: Actor) -> Outcome:
    table, _ = await own_seat(work, command.table, by)
    work.save(table.reposted_for(by.id))
    return Accepted(Phrase("toast-hand-posted"))


@use_case.register
async def show_hands(command: commands.ShowHands, work: UnitOfWork, by: Actor) -> Outcome:
    """At one venue or at all of them, and before the deal their copy of the lobby."""
    tables = [
        table
        for table in as_replied(await work.tx.tables_of(by.id), by)
        if (seat := table.seat_of(by.id)) and seat.presence is not Presence.KICKED and by.venue in (None, table.venue)
    ]
    cups_in_play = {table.cup_round.cup for table in tables if isinstance(table, GameTable) and table.cup_round}
    for table in (table for table in tables if table.id not in cups_in_play):  # Standings would bury the hand.
        table = planned_lobby.unhidden(table) if isinstance(table, Lobby) else table
        work.save(table.reposted_for(by.id))
    return None if tables else Refused(Phrase("not-your-game")) if by.venue else no_table(by)


@use_case.register
async def my_cards(command: commands.MyCards, work: UnitOfWork, by: Actor) -> Outcome:
    """A venue's games share a board, so theirs may be any of them."""
    table = await work.tx.table(command.table)
    games = (await work.venue(table.venue)).games if table else ()
    if not games:
        raise Refusal("table-closed")
    mine = [game for game in games if game.seat_of(by.id)]
    game, seat = await own_seat(work, (mine or games)[-1].id, by)
    work.save(absence.note_sign_of_life(game, seat, work.config.timing, work.now))
    return GoToPrivateChat(HAND_LINK)


@use_case.register
async def redraw(event: events.Redraw, work: UnitOfWork, by: Actor) -> Outcome:
    if (table := await work.tx.table(event.table)) and table.stage.open:
        work.save(table.redrawn())
    return None
