"""Opening a table, sitting down at one, and dealing."""

from bot.chat import parsing, replies
from bot.chat.callbacks import AcceptInvite, Deal, Join, NewTable, PlayAgain, PlayComputer, ReplaceInvite
from bot.chat.handlers.context import Answer, Context, Toast
from bot.chat.handlers.incoming import Command
from bot.chat.handlers.pick_table import at_table
from bot.chat.replies import Reply
from bot.chat.screens.content import Button, Content, button
from bot.chat.screens.menus import new_table_offer
from bot.i18n import words_in
from bot.service import access, seating
from bot.service.seating import Joined, NextGameOffered, NotReachable
from bot.service.work import Work
from bot.tables.options import RULE_KEYS
from bot.tables.refusal import Refusal
from bot.tables.view import TableView
from bot.wording.names import table_name, venue_name


async def new(context: Context, command: Command) -> Answer:
    rules = parsing.settings(command.text, RULE_KEYS, context.words)
    if context.venue:
        await seating.open_in_group(context.work, context.venue, rules, context.actor)
    else:
        await seating.open_in_private(context.work, rules, context.actor)
    return context.toast("toast-table-open")


async def new_table_pressed(context: Context, button: NewTable) -> Answer:
    return await new(context, Command("new"))


async def play_computer_pressed(context: Context, button: PlayComputer) -> Answer:
    if context.in_group:
        raise Refusal("stale-button")
    return _joined(context, await seating.play_computer(context.work, button.level, context.actor))


async def join(context: Context, command: Command) -> Answer:
    if not context.venue:
        raise Refusal("join-by-link")
    return _joined(context, await seating.join(context.work, context.venue, context.actor))


async def join_pressed(context: Context, button: Join) -> Answer:
    return _joined(context, await seating.join(context.work, button.table, context.actor))


async def follow_invite(context: Context, token: str, *, accepted: bool = False) -> Answer:
    try:
        outcome = await seating.follow_invite(context.work, token, context.actor, accepted=accepted)
    except Refusal as refusal:
        offer = new_table_offer(context.words) if access.serves(context.work, context.actor.person) else ()
        return context.say(refusal.key, offer, **refusal.details)
    if isinstance(outcome, NextGameOffered):
        accept = button(context.words.plain("button-next-game"), AcceptInvite(token), "success")
        return context.say(
            "next-game-offer", ((accept,),), table=venue_name(outcome.venue, [outcome.title], context.words)
        )
    if accepted and outcome is Joined.WAITING:
        return _joined(context, outcome) + context.edit(Content(context.html("toast-waiting")))
    return _joined(context, outcome)


async def accept_invite_pressed(context: Context, pressed: AcceptInvite) -> Answer:
    return await follow_invite(context, pressed.token, accepted=True)


async def finish_joining(context: Context) -> Answer | None:
    outcome = await seating.finish_joining(context.work, context.actor)
    return _joined(context, outcome) if outcome else None


async def replace_invite_pressed(context: Context, pressed: ReplaceInvite) -> Answer:
    await seating.replace_invite(context.work, pressed.table, context.actor)
    return context.toast("toast-link-replaced")


async def play_again_pressed(context: Context, button: PlayAgain) -> Answer:
    return _joined(context, await seating.play_again(context.work, button.table, context.actor))


async def deal(context: Context, command: Command) -> Answer:
    return await at_table(context, "deal", lambda id_: deal_pressed(context, Deal(id_)), lambda table: not table.game)


async def deal_pressed(context: Context, button: Deal) -> Answer:
    left_out = await seating.deal(context.work, button.table, context.actor)
    tell_left_out(context.work, left_out)
    return _joined(context, Joined.DEALT)


def tell_left_out(work: Work, lobbies: dict[int, TableView]) -> None:
    for user, lobby in lobbies.items():
        work.tx.add_reply(user, replies.dump(_started_without_you(lobby)))


def _started_without_you(lobby: TableView) -> Reply:
    """In place of their call, which vanishes with the lobby."""
    words = words_in(lobby.display.language)
    accept = button(words.plain("button-next-game"), AcceptInvite(lobby.invite), "success")
    return Reply(words.html("started-without-you", table=table_name(lobby, words)), ((accept,),))


def _joined(context: Context, outcome: Joined | NotReachable) -> Answer:
    match outcome:
        case Joined.SEATED:
            return context.toast("toast-seated")
        case Joined.WAITING:
            return context.say("toast-waiting")
        case Joined.RESUMED:
            return context.toast("toast-resumed")
        case Joined.DEALT:
            return context.toast("toast-dealt" if context.in_group else "toast-dealt-here")
        case NotReachable(invite):
            link = context.deps.bot.link(invite)
            if context.origin.tap:
                return Answer(Toast(url=link))
            return context.say("start-me-first", ((Button(context.words.plain("button-join"), url=link),),))
