"""Kicking a player and cancelling a game, and who may do so.

Before the deal: whoever opened the lobby, and admins. After it: an admin who is not playing, or the players by vote.
The same people end a championship.
"""

from functools import partial

from bot.clock import HOUR
from bot.model import commands
from bot.model.lobby import cup_lobby, seating, sides
from bot.model.lobby.lobby import Lobby
from bot.model.lobby.planned_time import Plan
from bot.model.offers import Offer
from bot.model.outcomes import Notice, Outcome, Question, Report
from bot.model.people import MemberStatus, fingerprint
from bot.model.phrase import Phrase
from bot.model.play import absence, turns, votes
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.results.closing import close
from bot.model.snapshot import Snapshot, name_of
from bot.model.stage import Stage
from bot.service.actor import Actor
from bot.service.lobby import venues
from bot.service.play.leaving import require_asked
from bot.service.table_lookup import (
    QUESTION_LASTS,
    no_table,
    open_table_for,
    person_named,
    table_for,
    tables_meant,
    which_table,
)
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import invites
from bot.wording.plans import plan_in_short

ANYONE_MAY_CANCEL_AFTER = HOUR


@use_case.register
async def kick(command: commands.Kick, work: UnitOfWork, by: Actor) -> Outcome:
    return await _kick(work, await _moderated(work, command.table, by), command.user, by)


@use_case.register
async def kick_named(command: commands.KickNamed, work: UnitOfWork, by: Actor) -> Outcome:
    """Unless that means exactly one person at one table, they are asked."""
    meant, whom = await tables_meant(work, by), command.whom
    named = await person_named(work, whom, (player for table in meant for player in table.players))
    fitting = [
        each for each in meant if (any(seat.user == named.id for seat in each.seats) if named else not each.solo)
    ]
    if len(tables := fitting or meant) != 1:
        return which_table(tables, "kick", by.sender, work.now) if tables else no_table(by)
    table = await _moderated(work, tables[0].id, by)
    if isinstance(whom, str) and (person := await person_named(work, whom, tables[0].players)):
        whom = person.id
    if isinstance(whom, int):
        return await _kick(work, table, whom, by)
    return _ask_whom(work, table, "kick-whom-else" if whom else "kick-whom", by)


@use_case.register
async def ask_whom_to_kick(command: commands.AskWhomToKick, work: UnitOfWork, by: Actor) -> Outcome:
    return _ask_whom(work, await _moderated(work, command.table, by), "kick-whom", by)


@use_case.register
async def kick_chosen(command: commands.KickChosen, work: UnitOfWork, by: Actor) -> Outcome:
    stage = (await table_for(work, command.table, by)).stage
    if stage is not command.asked_in or work.now - command.asked_at > QUESTION_LASTS:
        raise Refusal("old-question")
    return await _kick(work, await _moderated(work, command.table, by), command.user, by)


@use_case.register
async def cancel(
    command: commands.Cancel | commands.AskToCancel | commands.ConfirmCancel, work: UnitOfWork, by: Actor
) -> Outcome:
    """A lobby is closed and a vote is counted at once, but whoever would end a game by typing is asked first."""
    if isinstance(command, commands.ConfirmCancel):
        require_asked(command.user, by)
    table = await open_table_for(work, command.table, by)
    if isinstance(table, Lobby):
        _require_say(table, by)
        if table.cup:
            return _end_the_cup(work, table, by, asks_first=isinstance(command, commands.AskToCancel))
        if table.plan and table.plan.starts_at and not isinstance(command, commands.ConfirmCancel):
            return _really_call_off(table.id, table.plan, by)
        work.save(close(table, Stage.CANCELLED))
        for seat in table.seats if table.plan else ():  # They are counting on it, and are not watching its lobby.
            if seat.user and seat.user != by.id:
                work.tx.add_report(seat.user, Report("plan-called-off", table=name_of(table)))
        return Notice(Phrase("lobby-closed"), name_of(table))
    if not absence.may_lapse(table) or work.now - table.since < ANYONE_MAY_CANCEL_AFTER:
        _require_say(table, by)
        if not table.solo and (counted := _vote(work, table, None, by)):
            return counted
    if isinstance(command, commands.AskToCancel):
        question = Phrase("confirm-cancel", table=name_of(table))
        return _really(table.id, by, question, "button-cancel-confirm", "button-play-on")
    work.save(votes.carry_out(table, None, work.now))
    return Notice(Phrase("cancelled"), name_of(table))


def _end_the_cup(work: UnitOfWork, lobby: Lobby, by: Actor, *, asks_first: bool) -> Outcome:
    assert lobby.cup
    if not lobby.cup.has_games_left:
        raise Refusal("cup-is-ending")
    if counted := _vote(work, lobby, None, by):
        return counted
    if asks_first:
        return _really(lobby.id, by, Phrase("confirm-end-cup"), "button-end-cup", "button-play-on")
    work.save(cup_lobby.cut_short(lobby))
    return Notice(Phrase("cup-cut-short", playing="yes" if lobby.cup.running else "no"), name_of(lobby))


def _really_call_off(table_id: str, plan: Plan, by: Actor) -> Question:
    """Its lobby may be far up the chat, or not posted yet, so the question says what it is about."""
    weekly = "yes" if plan.when.weekly else "no"
    question = Phrase("confirm-call-off", weekly=weekly, when=partial(plan_in_short, plan))
    return _really(table_id, by, question, "button-call-off", "button-keep")


def _really(table_id: str, by: Actor, question: Phrase, yes: str, no: str) -> Question:
    asked = by.id if by.sender else commands.ANYONE
    confirm = Offer(commands.ConfirmCancel(table_id, asked), Phrase(yes), "danger")
    return Question(question, (confirm, Offer(commands.Stay(table_id, asked), Phrase(no))))


async def _moderated(work: UnitOfWork, table_id: str, by: Actor) -> Lobby | GameTable:
    """For a kick. A championship's players vote on one only at their own table."""
    table = await open_table_for(work, table_id, by)
    _require_say(table, by)
    if isinstance(table, Lobby) and table.cup and _is_dealt_in(table, by):
        raise Refusal("cup-kick-at-the-table")
    return table


async def _kick(work: UnitOfWork, table: Lobby | GameTable, user: int, by: Actor) -> Outcome:
    if by.sender and user == by.id:
        raise Refusal("cannot-kick-yourself")
    index = table.index_of(user)
    if index is None or not _can_be_kicked(table, index):
        raise Refusal("cannot-kick")
    kicked = Notice(Phrase("kicked", name=Snapshot(table).view(None).name_of(index)), name_of(table))
    if isinstance(table, Lobby):
        if by.sender and sides.meet_in_a_rematch(table, by.id, index) and not by.is_admin(table.group):
            raise Refusal("cannot-kick-an-opponent")
        work.save(seating.kick(table, user, work.now))
        await invites.bar(work.tx, table.venue, user)
        await venues.unseat_from_later_weeks(work, table.venue, user)
        if table.seats[index].display.follows_lobby:  # Their copy of the lobby vanishes.
            work.tx.add_report(user, Report("kicked-from-lobby", table=name_of(table)))
        return kicked
    if counted := _vote(work, table, index, by):
        return counted
    work.save(votes.carry_out(table, index, work.now))
    here = table.index_of(by.id) if by.in_private else None
    table_tells_of_it = any(vote.against == index and vote.called_by == here for vote in table.votes)
    return kicked._replace(shown_by_the_table=table_tells_of_it)


def _ask_whom(work: UnitOfWork, table: Lobby | GameTable, question: str, by: Actor) -> Question:
    view, asker = Snapshot(table).view(None), by.sender and by.id
    seats = {
        index: seat.user
        for index, seat in enumerate(table.seats)
        if seat.user and seat.user != asker and _can_be_kicked(table, index)
    }
    if not seats:
        raise Refusal("nobody-to-kick")
    if isinstance(table, GameTable) and _is_dealt_in(table, by):
        seats = {index: user for index, user in seats.items() if votes.could_pass(table, index)} or seats
        votes.count_with(table, min(seats), by.id)  # Nobody is offered if no vote could pass.
    answers = tuple(
        Offer(commands.KickChosen(table.id, user, table.stage, int(work.now)), view.name_of(index))
        for index, user in seats.items()
    )
    return Question(Phrase(question), answers, view.name, toast=Phrase("kick-whom"))


def _require_say(table: Lobby | GameTable, by: Actor) -> None:
    """Refuse whoever may neither decide nor vote."""
    if isinstance(table, Lobby) and not table.cup:
        if not by.manages(table):
            raise Refusal("not-your-lobby")
    elif _is_dealt_in(table, by):
        if isinstance(table, GameTable):
            turns.own_seat(table, by.id)
    elif not by.is_admin(table.group) or (by.sender and fingerprint(by.id) in table.erased):
        raise Refusal("players-decide")
    elif by.sender is None and table.group:  # It might be a losing player, behind the group's name.
        statuses = [by.status(table.group, seat.user) for seat in table.seats if seat.user]
        if MemberStatus.ANONYMOUS_ADMIN in statuses or table.erased:
            raise Refusal("anonymous-may-be-playing")


def _vote(work: UnitOfWork, table: Lobby | GameTable, against: int | None, by: Actor) -> Notice | None:
    """None, with nothing changed, if their word decides it."""
    if not _is_dealt_in(table, by):
        return None
    if (tally := votes.count_with(table, against, by.id)).passes:
        return None
    work.save(votes.cast(table, against, by.id, work.now, in_private=by.in_private))
    so_far = {"votes": tally.votes, "needed": tally.needed}
    return Notice(Phrase("cup-vote-counted" if isinstance(table, Lobby) else "vote-counted", **so_far), name_of(table))


def _can_be_kicked(table: Lobby | GameTable, index: int) -> bool:
    return isinstance(table, Lobby) or votes.can_be_kicked(table, index)


def _is_dealt_in(table: Lobby | GameTable, by: Actor) -> bool:
    """Leaving a championship does not make an onlooker of anyone."""
    entrants = table.cup.entrants if isinstance(table, Lobby) and table.cup else ()
    return by.sender is not None and bool(table.seat_of(by.id) or by.id in (each.user for each in entrants))
