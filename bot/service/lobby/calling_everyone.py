"""Call everyone: a group's regulars are called to its lobby. The sender checks that each is still a member."""

from dataclasses import replace

from bot.clock import DAY
from bot.model import commands
from bot.model.lobby.calls import GROUP_CALLS_A_DAY
from bot.model.lobby.lobby import Lobby
from bot.model.outcomes import Notice, Outcome
from bot.model.people import MemberStatus
from bot.model.phrase import Phrase
from bot.model.refusal import Refusal
from bot.service.actor import Actor
from bot.service.lobby import calling, opening
from bot.service.lobby.free_regulars import free_regulars
from bot.service.permissions import require_no_maintenance, served_group
from bot.service.table_lookup import lobby_for
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case

_LOOKED_UP_AT_ONCE = 3


@use_case.register
async def call_everyone(command: commands.CallEveryone, work: UnitOfWork, by: Actor) -> Outcome:
    return await _call(work, await lobby_for(work, command.table, by), by)


@use_case.register
async def call_everyone_here(command: commands.CallEveryoneHere, work: UnitOfWork, by: Actor) -> Outcome:
    """Whoever has no seat yet gets one, as by /new."""
    if by.venue is None:
        raise Refusal("call-in-a-group")
    lobby = (await work.venue(by.venue)).announced_lobby
    if not (lobby and lobby.is_seated(by.id)):
        await opening.new_table(commands.NewTable(), work, by)
    if (lobby := (await work.venue(by.venue)).announced_lobby) is None:
        raise Refusal("already-playing")
    return await _call(work, lobby, by)


async def _call(work: UnitOfWork, lobby: Lobby, by: Actor) -> Outcome:
    if lobby.group is None or lobby.is_waiting_list:
        raise Refusal("call-in-a-group")
    if not lobby.is_seated(by.id) and not by.manages(lobby):
        raise Refusal("sit-down-first")
    await require_no_maintenance(work)
    group = await served_group(work, lobby.group)
    today = tuple(at for at in group.called_at if abs(work.date - at) < DAY)
    if len(today) >= GROUP_CALLS_A_DAY:
        raise Refusal("called-enough")
    if not (users := await free_regulars(work, lobby, by.id)):
        raise Refusal("regulars-are-busy" if lobby.has_regulars or lobby.follows else "no-regulars")
    if all(by.status(group.id, user) is MemberStatus.HIDDEN for user in users[:_LOOKED_UP_AT_ONCE]):
        raise Refusal("members-are-hidden")
    if not by.is_member(group.id):
        raise Refusal("members-call")
    lobby, count = await calling.call_without_seats(work, lobby, users, by.id)
    if not count:
        raise Refusal("nobody-to-call")
    work.save(lobby)
    await work.tx.save_group(replace(group, called_at=(*today, work.date)))
    return Notice(Phrase("calling-everyone", count=count))
