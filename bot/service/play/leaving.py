"""Leaving a table of one's own accord. A game, and in private a championship, is left only on a second tap."""

from bot.model import commands
from bot.model.lobby import seating
from bot.model.lobby.lobby import Lobby
from bot.model.offers import Offer
from bot.model.outcomes import Accepted, Notice, Outcome, Question
from bot.model.phrase import Phrase
from bot.model.play import absence, turns, votes
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.seat import Presence
from bot.model.snapshot import Snapshot, name_of
from bot.service.actor import Actor
from bot.service.lobby import calling
from bot.service.table_lookup import open_table_for, own_seat
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import calls


@use_case.register
async def leave(command: commands.Leave | commands.AskToLeave, work: UnitOfWork, by: Actor) -> Outcome:
    table = await open_table_for(work, command.table, by)
    if isinstance(table, GameTable):
        # A lobby's button in a group must not turn into leaving the game that was dealt from it.
        if isinstance(command, commands.Leave) and not by.in_private:
            raise Refusal("already-dealt")
        return _question(table, turns.own_seat(table, by.id), by)
    if table.cup and table.cup.has_games_left and table.is_seated(by.id) and by.in_private:
        return _really(table, by, "cup", Phrase("confirm-leave-cup"))  # Their standings would go, and Join with them.
    return await _leave_lobby(work, table, by)


@use_case.register
async def confirm_leave(command: commands.ConfirmLeave, work: UnitOfWork, by: Actor) -> Outcome:
    require_asked(command.user, by)
    if command.way == "cup":
        if not isinstance(lobby := await open_table_for(work, command.table, by), Lobby):
            raise Refusal("stale-button")
        return await _leave_lobby(work, lobby, by)
    table, seat = await own_seat(work, command.table, by)
    if _way(table, seat) != command.way:
        return _question(table, seat, by)._replace(toast=Phrase("table-changed"))
    table = absence.leave(table, seat, work.config.timing, work.now)
    work.save(table if table.position.result else votes.recount(table, work.now))
    name = Snapshot(table).view(None).name_of(seat)
    return Notice(Phrase("left-game", name=name), toast=Phrase("toast-left"))


@use_case.register
async def stay(command: commands.Stay, work: UnitOfWork, by: Actor) -> Outcome:
    require_asked(command.user, by)
    table = await work.tx.table(command.table)
    return Notice(Phrase("plan-stands" if table and table.plan else "stayed"))


def require_asked(user: int, by: Actor) -> None:
    if user not in (by.id, commands.ANYONE):
        raise Refusal("not-your-question")


async def _leave_lobby(work: UnitOfWork, lobby: Lobby, by: Actor) -> Outcome:
    if lobby.seat_of(by.id) is None:
        raise Refusal("not-seated")
    if lobby.cup and not lobby.cup.has_games_left:  # It could only cost them a title that they have earned.
        raise Refusal("cup-is-ending")
    if lobby.is_seated(by.id):
        work.save(seating.remove(lobby, by.id, work.now))
    else:
        await calls.decline(work.tx, lobby.venue, by.id)
        calling.turn_down(work, lobby, by.person)
    left = Phrase("cup-left" if lobby.cup else "toast-left")
    return Notice(left, name_of(lobby)) if by.in_private else Accepted(left)


def _way(table: GameTable, seat: int) -> commands.WayToLeave:
    return "resign" if absence.leaving_resigns(table, seat) else "stand-in"


def _question(table: GameTable, seat: int, by: Actor) -> Question:
    way, view = _way(table, seat), Snapshot(table).view(None)
    if way == "stand-in" and table.seats[seat].presence is Presence.LEFT:
        raise Refusal("you-left")
    return _really(table, by, way, Phrase(f"confirm-{way}", name=view.name_of(seat), table=view.name))


def _really(table: Lobby | GameTable, by: Actor, way: commands.WayToLeave, question: Phrase) -> Question:
    label = Phrase("button-resign" if way == "resign" else "button-stand-in")
    yes = Offer(commands.ConfirmLeave(table.id, by.id, way), label, "danger")
    return Question(question, (yes, Offer(commands.Stay(table.id, by.id), Phrase("button-stay"))))
