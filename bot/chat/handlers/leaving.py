"""Leaving a table, removing a player, and ending a game early."""

from bot.chat.callbacks import (
    AskToCancel,
    AskWhomToKick,
    Cancel,
    ConfirmCancel,
    ConfirmLeave,
    Kick,
    KickChosen,
    Leave,
    Stay,
)
from bot.chat.handlers.context import Answer, Context
from bot.chat.handlers.incoming import Command
from bot.chat.handlers.pick_table import at_table
from bot.chat.replies import Reply
from bot.chat.screens import questions
from bot.chat.screens.content import Content, Keyboard
from bot.chat.screens.questions import kick_whom, really_cancel, really_leave
from bot.i18n import words_in
from bot.service import finding, leaving, moderation
from bot.service.leaving import ConfirmationNeeded, Left
from bot.service.moderation import Cancelled, Kicked, KickWhom, VoteCounted, WouldEndGame
from bot.tables.refusal import Refusal
from bot.tables.stage import Stage
from bot.tables.view import TableView
from bot.wording.names import my_name, table_name

_ANONYMOUS = 0
"""Who was asked, if an admin posted as the group. Their taps come under their own id."""


async def leave(context: Context, command: Command) -> Answer:
    return await at_table(context, "leave", lambda table: _leave(context, table, lobby_only=False))


async def leave_pressed(context: Context, button: Leave) -> Answer:
    # In a group it is the lobby's button, which must not turn into leaving a game.
    return await _leave(context, button.table, lobby_only=context.in_group)


async def confirm_leave_pressed(context: Context, button: ConfirmLeave) -> Answer:
    _require_asked(context, button.user)
    match await leaving.leave(context.work, button.table, context.actor, confirmed_resigning=button.way == "resign"):
        case Left(table):
            left = Content(context.html("left-game", name=my_name(table, context.words)))
            return context.edit(left, table) + context.toast("toast-left")
        case ConfirmationNeeded(table, resigns):
            question = really_leave(table, button.user, context.words, resigns=resigns)
            return context.edit(question, table) + context.toast("table-changed")


async def stay_pressed(context: Context, button: Stay) -> Answer:
    _require_asked(context, button.user)
    return context.edit(Content(context.html("stayed"))) + context.toast("stayed")


async def kick(context: Context, command: Command) -> Answer:
    named = await finding.person_named(context.work, context.venue, command.whom, context.actor)

    def fits(table: TableView) -> bool:
        return any(seat.user == named.id for seat in table.seats) if named else not table.solo

    return await at_table(context, "kick", lambda id_: _kick(context, id_, command.whom), fits)


async def whom_to_kick_pressed(context: Context, button: AskWhomToKick) -> Answer:
    return await _kick(context, button.table, "")


async def kick_pressed(context: Context, button: Kick) -> Answer:
    return await _kick(context, button.table, button.user)


async def kick_chosen_pressed(context: Context, button: KickChosen) -> Answer:
    work, by = context.work, context.actor
    outcome = await moderation.kick_chosen(work, button.table, button.user, button.asked_in, button.asked_at, by)
    return _tell(context, outcome, in_place=True)


async def cancel(context: Context, command: Command) -> Answer:
    return await at_table(context, "cancel", lambda id_: _cancel(context, id_, confirmed=False))


async def ask_to_cancel_pressed(context: Context, button: AskToCancel) -> Answer:
    return await _cancel(context, button.table, confirmed=False, in_place=True)


async def confirm_cancel_pressed(context: Context, button: ConfirmCancel) -> Answer:
    _require_asked(context, button.user)
    return await _cancel(context, button.table, confirmed=True, in_place=True)


async def cancel_pressed(context: Context, button: Cancel) -> Answer:
    return await _cancel(context, button.table, confirmed=True)


async def _leave(context: Context, table_id: str, *, lobby_only: bool) -> Answer:
    match await leaving.leave(context.work, table_id, context.actor, lobby_only=lobby_only):
        case Left(table):
            return context.toast("toast-left") if context.in_group else _say(context, "toast-left", table)
        case ConfirmationNeeded(table, resigns):
            question = really_leave(table, context.actor.id, context.words, resigns=resigns)
            return context.reply(question, table) + context.toast("toast-confirm")


async def _kick(context: Context, table_id: str, whom: int | str) -> Answer:
    outcome = await moderation.kick(context.work, table_id, whom, context.actor)
    if not isinstance(outcome, KickWhom):
        return _tell(context, outcome)
    choices = kick_whom(outcome.table, outcome.seats, outcome.asked_at, context.words)
    question = _content(context, context.html("kick-whom-else" if whom else "kick-whom"), outcome.table, choices)
    return context.reply(question, outcome.table) + context.toast("kick-whom")


async def _cancel(context: Context, table_id: str, *, confirmed: bool, in_place: bool = False) -> Answer:
    outcome = await moderation.cancel(context.work, table_id, context.actor, confirmed=confirmed)
    if not isinstance(outcome, WouldEndGame):
        return _tell(context, outcome, in_place=in_place)
    question = really_cancel(outcome.table, context.actor.id if context.actor.sender else _ANONYMOUS, context.words)
    return (context.edit if in_place else context.reply)(question) + context.toast("toast-confirm")


def _tell(context: Context, outcome: VoteCounted | Kicked | Cancelled, *, in_place: bool = False) -> Answer:
    """`in_place` of the question that was answered, whose buttons go with it."""
    match outcome:
        case Kicked(announced=True) | Cancelled(announced=True) if not context.origin.tap:
            return Answer()
        case VoteCounted(table, votes, needed):
            return _say(context, "vote-counted", table, in_place, votes=votes, needed=needed)
        case Cancelled(table):
            return _say(context, "cancelled", table, in_place)
        case Kicked(user, table):
            answer = _say(context, "kicked", table, in_place, name=my_name(table, context.words))
            if table.stage is Stage.LOBBY and table.display.follows_lobby:  # Their copy of the lobby vanishes.
                theirs = words_in(table.display.language)
                told = Reply(theirs.html("kicked-from-lobby", table=table_name(table, theirs)))
                answer += Answer(replies=((user, told),))
            return answer


def _say(context: Context, key: str, table: TableView, in_place: bool = False, /, **arguments: str | int) -> Answer:
    content = _content(context, context.html(key, **arguments), table)
    if not context.origin.tap:
        return context.reply(content, table)
    return context.toast(key, **arguments) + (context.edit(content, table) if in_place else Answer())


def _content(context: Context, html: str, table: TableView, keyboard: Keyboard = ()) -> Content:
    return Content(html if context.in_group else questions.under_its_name(table, html, context.words), keyboard)


def _require_asked(context: Context, user: int) -> None:
    if user not in (context.actor.id, _ANONYMOUS):
        raise Refusal("not-your-question")
