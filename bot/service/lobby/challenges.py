"""Calling one friend to a private table, which deals as soon as they accept."""

from bot.model import commands
from bot.model.lobby import seating
from bot.model.lobby.lobby import Lobby
from bot.model.options import Options
from bot.model.outcomes import Accepted, Outcome
from bot.model.phrase import Phrase, PlayerName
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.seat import Player
from bot.model.venue_id import PrivateVenue
from bot.service.actor import Actor
from bot.service.lobby import admission, calling, joining, opening, venues
from bot.service.permissions import require_no_maintenance, require_served_person
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import friends


@use_case.register
async def challenge(command: commands.Challenge, work: UnitOfWork, by: Actor) -> Outcome:
    """The refusal is the same whatever keeps the friend from being called, since that is their own business."""
    if not by.in_private:
        return opening.to_the_private_chat(by)
    require_served_person(work, by.person)
    if not await friends.have_played(work.tx.sql, by.id, command.user):
        raise Refusal("challenge-stranger")
    if table := await _table_for_two(work, by.id, command.user):
        if not table.is_seated(by.id):  # The friend was quicker.
            return await joining.join(commands.Join(table.id), work, by)
        work.save(table.reposted_for(by.id))
        return Accepted(Phrase("toast-resumed"))
    await require_no_maintenance(work)
    lobby = seating.announce(await venues.open_lobby(work, None, Options()), work.now)
    lobby = await calling.call(work, lobby, command.user, by.id)
    if lobby.seat_of(command.user) is None:
        friend = await work.tx.person(command.user)
        raise Refusal("challenge-not-now", name=PlayerName((Player(command.user, friend.name if friend else ""),), 0))
    await admission.seat(work, lobby, by.person, follows_lobby=True)
    return Accepted(Phrase("toast-challenged"))


async def _table_for_two(work: UnitOfWork, user: int, friend: int) -> Lobby | GameTable | None:
    """A private one that the two share just now, with nobody else."""
    for table in await work.tx.tables_of(user):
        present = {seat.user for seat in table.people if not seat.presence.gone}
        if isinstance(table.venue, PrivateVenue) and present == {user, friend} and not table.plan:
            return table
    return None
