"""Those of a group's regulars who have no seat in its lobby, and are not busy with a game."""

from collections.abc import Sequence

from bot.clock import MINUTE
from bot.model.lobby.calls import MOST_REGULARS, REGULARS_PLAYED_WITHIN
from bot.model.lobby.lobby import Lobby
from bot.service.unit_of_work import UnitOfWork
from bot.storage.queries import regulars

_AT_A_GAME_FOR = 5 * MINUTE
"""After a tap in a game that is played at leisure: a slow one, or one against computers."""


async def free_regulars(work: UnitOfWork, lobby: Lobby, caller: int | None) -> Sequence[int]:
    users = await regulars.of(work.tx.sql, lobby.venue, work.date - REGULARS_PLAYED_WITHIN, MOST_REGULARS)
    venue, busy = await work.venue(lobby.venue), {caller, *(seat.user for seat in lobby.seats)}
    for game in await regulars.running_games(work.tx.sql, users):
        at_leisure = game.solo or work.config.timing.is_slow(game.options)
        for index, seat in enumerate(game.seats):
            still_in = not seat.presence.stand_in and index not in game.position.round.out
            if still_in and (not at_leisure or work.now - seat.tapped_at < _AT_A_GAME_FOR):
                busy.add(seat.user)
    return [user for user in users if user not in busy and not venue.busy_at(user) and not venue.keeps_out(user)]
