"""Leaving a table, removing a player, and ending a game early."""

from bot.chat.callbacks import AskWhomToKick, Cancel, ConfirmLeave, Kick, Leave, Stay
from bot.chat.handlers.context import Answer, Context
from bot.chat.handlers.incoming import Command
from bot.chat.handlers.pick_table import at_table
from bot.chat.replies import Reply
from bot.chat.screens.content import Content
from bot.chat.screens.names import my_name, table_name
from bot.chat.screens.questions import kick_whom, really_leave
from bot.i18n import words_in
from bot.service import leaving, moderation
from bot.service.leaving import ConfirmationNeeded, Left
from bot.service.moderation import Kicked, KickWhom, VoteCounted
from bot.tables.refusal import Refusal
from bot.tables.stage import Stage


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
    whom = command.replied_to.id if command.replied_to else " ".join(command.words).removeprefix("@")
    return await at_table(context, "kick", lambda table: _kick(context, table, whom), lambda table: not table.group)


async def whom_to_kick_pressed(context: Context, button: AskWhomToKick) -> Answer:
    return await _kick(context, button.table, "")


async def kick_pressed(context: Context, button: Kick) -> Answer:
    return await _kick(context, button.table, button.user)


async def cancel(context: Context, command: Command) -> Answer:
    return await at_table(context, "cancel", lambda id_: cancel_pressed(context, Cancel(id_)), lambda t: not t.group)


async def cancel_pressed(context: Context, button: Cancel) -> Answer:
    if vote := await moderation.cancel(context.work, button.table, context.actor):
        return context.say("vote-counted", votes=vote.votes, needed=vote.needed)
    return context.say("cancelled")


async def _leave(context: Context, table_id: str, *, lobby_only: bool) -> Answer:
    match await leaving.leave(context.work, table_id, context.actor, lobby_only=lobby_only):
        case Left():
            return context.toast("toast-left") if context.in_group else context.say("toast-left")
        case ConfirmationNeeded(table, resigns):
            question = really_leave(table, context.actor.id, context.words, resigns=resigns)
            return context.reply(question, table) + context.toast("toast-confirm")


async def _kick(context: Context, table_id: str, whom: int | str) -> Answer:
    match await moderation.kick(context.work, table_id, whom, context.actor):
        case KickWhom(table, seats):
            return context.reply(kick_whom(table, seats, context.words), table) + context.toast("kick-whom")
        case VoteCounted(votes, needed):
            return context.say("vote-counted", votes=votes, needed=needed)
        case Kicked(user, table):
            answer = context.say("kicked", (), table, name=my_name(table, context.words))
            if table.stage is Stage.LOBBY and table.display.follows_lobby:  # Their copy of the lobby vanishes.
                theirs = words_in(table.display.language)
                told = Reply(theirs.html("kicked-from-lobby", table=table_name(table, theirs)))
                answer += Answer(replies=((user, told),))
            return answer


def _require_asked(context: Context, user: int) -> None:
    if user != context.actor.id:
        raise Refusal("not-your-question")
