"""The one way to call a person to a lobby."""

from bot.model.lobby import seating
from bot.model.lobby.calls import CALLS_COUNT_FOR, may_call
from bot.model.lobby.lobby import Lobby
from bot.service.permissions import is_blocked
from bot.service.unit_of_work import UnitOfWork
from bot.storage.queries import calls


async def call(work: UnitOfWork, lobby: Lobby, user: int, caller: int | None, *, quietly: bool = False) -> Lobby:
    """Keep a seat for `user`, and call them to it unless `quietly`. The lobby is not saved.

    It comes back unchanged if they cannot be called: someone who may not be called again is not waited for either.
    `caller` is None if nobody in particular calls, as when a game ends.
    """
    person = await work.tx.person(user)
    if not (person and person.reachable and seating.has_seat_to_keep(lobby, user)) or await is_blocked(work, user):
        return lobby
    if not quietly and user != caller:
        if not may_call(await calls.since(work.tx.sql, lobby.venue, user, work.now - CALLS_COUNT_FOR), caller):
            return lobby
        await calls.add(work.tx, lobby.venue, user, caller, work.now)
    return seating.keep_seat(lobby, person, work.now, call=not quietly)
