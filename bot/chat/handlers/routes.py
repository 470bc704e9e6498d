"""Which handler takes which command and button, and what is done before and after every one."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias, TypeVar

from bot.chat import callbacks, parsing
from bot.chat.callbacks import AtTable, Callback, OnHand
from bot.chat.handlers import admin, events, help, history, leaving, lobby, moves, seating, settings, talk
from bot.chat.handlers.context import Answer, Context, Dependencies, Toast
from bot.chat.handlers.incoming import Command, Event, Incoming, News, Talk
from bot.chat.screens.content import Button
from bot.service import membership, viewing
from bot.service.access import Actor, is_blocked
from bot.service.moves import note_tap
from bot.service.work import Work
from bot.tables.people import MemberStatus
from bot.tables.refusal import Refusal
from bot.wording.refusals import why_illegal
from engine.moves import IllegalMove

T = TypeVar("T")
Handler: TypeAlias = Callable[[Context, T], Awaitable[Answer]]

COMMANDS: dict[str, Handler[Command]] = {
    "new": seating.new,
    "join": seating.join,
    "deal": seating.deal,
    "table": help.table,
    "hand": help.hand,
    "leave": leaving.leave,
    "duraks": history.duraks,
    "stats": history.stats,
    "record": history.record,
    "rules": help.rules,
    "settings": settings.show_or_change,
    "kick": leaving.kick,
    "cancel": leaving.cancel,
    "privacy": history.privacy,
    "help": help.guide,
    "start": help.start,
    "admin": admin.command,
}
PRIVATE_ONLY = ("record", "privacy", "admin")
TAKE_NO_WORDS = ("join", "deal", "leave", "cancel", "record")
"""Words after these may be meant to change what they do, as in "/deal 52" or "/leave @boris"."""
GROUP_MENU = tuple(name for name in COMMANDS if name not in (*PRIVATE_ONLY, "hand", "start"))
PRIVATE_MENU = tuple(name for name in COMMANDS if name not in ("join", "table", "admin"))
_COMMANDS_WHEN_BLOCKED = ("hand", "leave", "privacy", "record")
_WHEN_BLOCKED = (
    OnHand | callbacks.MyCardsHere | callbacks.Leave | callbacks.ConfirmLeave | callbacks.Stay | callbacks.Erase | News
)
"""A blocked person may finish their games and erase themselves. So a move costs no look at the list."""


def _on(kind: type[T], handler: Handler[T]) -> tuple[type, Handler[Any]]:
    """Has the type checker see that the handler takes this kind of button."""
    return kind, handler


BUTTONS = dict(
    [
        _on(callbacks.NewTable, seating.new_table_pressed),
        _on(callbacks.PlayComputer, seating.play_computer_pressed),
        _on(callbacks.Join, seating.join_pressed),
        _on(callbacks.PlayAgain, seating.play_again_pressed),
        _on(callbacks.AcceptInvite, seating.accept_invite_pressed),
        _on(callbacks.ReplaceInvite, seating.replace_invite_pressed),
        _on(callbacks.Deal, seating.deal_pressed),
        _on(callbacks.TurnPage, lobby.page_pressed),
        _on(callbacks.SetOption, lobby.option_pressed),
        _on(callbacks.AddComputer, lobby.add_computer_pressed),
        _on(callbacks.RemoveComputer, lobby.remove_computer_pressed),
        _on(callbacks.Play, moves.play_pressed),
        _on(callbacks.TakeOrDone, moves.take_or_done_pressed),
        _on(callbacks.Pick, moves.pick_pressed),
        _on(callbacks.Unplayable, moves.unplayable_pressed),
        _on(callbacks.Unusable, moves.unplayable_pressed),
        _on(callbacks.DoneAhead, moves.done_ahead_pressed),
        _on(callbacks.TakeBack, moves.take_back_pressed),
        _on(callbacks.TakeBackDone, moves.take_back_pressed),
        _on(callbacks.Blank, moves.blank_pressed),
        _on(callbacks.SeveralCards, moves.several_cards_pressed),
        _on(callbacks.Tick, moves.tick_pressed),
        _on(callbacks.Untick, moves.tick_pressed),
        _on(callbacks.BackToHand, moves.back_to_hand_pressed),
        _on(callbacks.ComeBack, moves.come_back_pressed),
        _on(callbacks.Hint, moves.hint_pressed),
        _on(callbacks.ShowHand, moves.show_hand_pressed),
        _on(callbacks.MyCards, moves.my_cards_pressed),
        _on(callbacks.MyCardsHere, moves.my_cards_here_pressed),
        _on(callbacks.Hide, moves.hide_pressed),
        _on(callbacks.Leave, leaving.leave_pressed),
        _on(callbacks.ConfirmLeave, leaving.confirm_leave_pressed),
        _on(callbacks.Stay, leaving.stay_pressed),
        _on(callbacks.Kick, leaving.kick_pressed),
        _on(callbacks.AskWhomToKick, leaving.whom_to_kick_pressed),
        _on(callbacks.KickChosen, leaving.kick_chosen_pressed),
        _on(callbacks.Cancel, leaving.cancel_pressed),
        _on(callbacks.AskToCancel, leaving.ask_to_cancel_pressed),
        _on(callbacks.ConfirmCancel, leaving.confirm_cancel_pressed),
        _on(callbacks.NewTableWith, help.play_by_these_rules_pressed),
        _on(callbacks.GroupPage, settings.group_page_pressed),
        _on(callbacks.GroupSetting, settings.group_setting_pressed),
        _on(callbacks.MySetting, settings.my_setting_pressed),
        _on(callbacks.ShowCount, history.count_pressed),
        _on(callbacks.Review, history.review_pressed),
        _on(callbacks.Erase, history.erase_pressed),
    ]
)


async def handle(
    work: Work, deps: Dependencies, incoming: Incoming, statuses: Mapping[tuple[int, int], MemberStatus]
) -> Answer:
    """Raises `StatusNeeded` if a permission depends on a status that is not given."""
    origin, sender, what = incoming.origin, incoming.sender, incoming.what
    wrote = not origin.in_group and isinstance(what, Command | Talk)
    person = None
    if sender:
        person = await membership.meet_person(
            work, sender.id, sender.name, sender.username, sender.language_code, in_private=wrote
        )
    actor = Actor(
        person, origin.chat if origin.in_group else None, not origin.in_group, origin.anonymous_admin, statuses
    )
    context = Context(work, deps, origin, actor)
    try:
        names_no_table = isinstance(what, Command | Callback) and not isinstance(what, AtTable)
        if origin.in_group and names_no_table:
            context = await _with_group(context)
        if wrote and origin.message:
            await viewing.note_written(work, actor.id, origin.message)
        always = what.name in _COMMANDS_WHEN_BLOCKED if isinstance(what, Command) else isinstance(what, _WHEN_BLOCKED)
        if sender and not always and await is_blocked(work, sender.id):
            raise Refusal("person-blocked")
        return replace(await _route(context, incoming), language=context.own_words.language)
    except Refusal as refusal:
        # A listed group that is upgraded looks like a strange one at first, so being added gets no refusal.
        return Answer() if what is Event.ADDED_TO_GROUP else context.say(refusal.key, **refusal.details)
    except IllegalMove as illegal:
        return Answer(Toast(why_illegal(illegal, context.own_words)))


async def _with_group(context: Context) -> Context:
    origin = context.origin
    if origin.chat is None:
        raise Refusal("stale-button")
    topics = {origin.topic: origin.topic_name} if origin.topic_name else {}
    group = await membership.meet_group(context.work, origin.chat, origin.title, topics, context.own_words.language)
    return replace(context, group=group, actor=replace(context.actor, group=group.id))


async def _route(context: Context, incoming: Incoming) -> Answer:
    match incoming.what:
        case Callback() as button:
            if isinstance(button, OnHand):
                await note_tap(context.work, button.table, context.actor)
            return await BUTTONS[type(button)](context, button)
        case Command(name) as command:
            if name not in COMMANDS:
                raise Refusal("unknown-command")
            if name in TAKE_NO_WORDS and not parsing.says_nothing(command.text):
                raise Refusal("takes-no-words", command=name)
            if context.in_group and name in PRIVATE_ONLY:
                link = Button(context.words.plain("button-open-private"), url=context.deps.bot.link(name))
                return context.say("private-only", ((link,),))
            return await COMMANDS[name](context, command)
        case Talk() as said:
            return await talk.talk(context, said)
        case Refusal() as refusal:
            raise refusal
        case news:
            return await events.news(context, news)
