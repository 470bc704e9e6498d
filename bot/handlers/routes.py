"""Which handler takes which command and button."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from bot.handlers import guide, history, leaving, lobby, moves, seating, settings
from bot.handlers.call import Call
from bot.handlers.command import Command
from bot.handlers.press import Press
from bot.screens.content import Verb

CommandHandler: TypeAlias = Callable[[Call, Command], Awaitable[None]]

COMMANDS: dict[str, CommandHandler] = {
    "new": seating.new,
    "join": seating.join,
    "deal": lobby.deal,
    "table": guide.table,
    "hand": guide.hand,
    "leave": leaving.leave,
    "duraks": history.duraks,
    "stats": history.stats,
    "record": history.record,
    "rules": guide.rules,
    "settings": settings.settings,
    "kick": leaving.kick,
    "cancel": leaving.cancel,
    "privacy": history.privacy,
    "help": guide.help_,
    "start": guide.start,
}
PRIVATE_ONLY = ("record", "privacy")
GROUP_MENU = tuple(name for name in COMMANDS if name not in (*PRIVATE_ONLY, "hand", "start"))
PRIVATE_MENU = tuple(name for name in COMMANDS if name not in ("join", "table"))

BUTTONS: dict[Verb, Callable[[Call, Press], Awaitable[None]]] = {
    Verb.NEW: seating.new_pressed,
    Verb.SOLO: seating.solo_pressed,
    Verb.JOIN: seating.join_pressed,
    Verb.AGAIN: seating.again_pressed,
    Verb.DEAL: lobby.deal_pressed,
    Verb.PAGE: lobby.page_pressed,
    Verb.OPTION: lobby.option_pressed,
    Verb.ADD_COMPUTER: lobby.add_computer_pressed,
    Verb.REMOVE_COMPUTER: lobby.remove_computer_pressed,
    Verb.MOVE: moves.move_pressed,
    Verb.PASS: moves.pass_pressed,
    Verb.PICK: moves.pick_pressed,
    Verb.WHY_NOT: moves.why_not_pressed,
    Verb.BLANK: moves.blank_pressed,
    Verb.SELECT: moves.select_pressed,
    Verb.TICK: moves.tick_pressed,
    Verb.UNTICK: moves.untick_pressed,
    Verb.BACK_TO_HAND: moves.back_to_hand_pressed,
    Verb.COME_BACK: moves.come_back_pressed,
    Verb.HINT: moves.hint_pressed,
    Verb.REPOST: moves.repost_pressed,
    Verb.PEEK: moves.peek_pressed,
    Verb.HIDE: moves.hide_pressed,
    Verb.LEAVE: leaving.leave_pressed,
    Verb.QUIT: leaving.quit_pressed,
    Verb.STAY: leaving.stay_pressed,
    Verb.KICK: leaving.kick_pressed,
    Verb.KICK_WHOM: leaving.kick_whom_pressed,
    Verb.CANCEL: leaving.cancel_pressed,
    Verb.GROUP_PAGE: settings.group_page_pressed,
    Verb.GROUP_SETTING: settings.group_setting_pressed,
    Verb.MY_SETTING: settings.my_setting_pressed,
    Verb.REVIEW: history.review_pressed,
    Verb.ERASE: history.erase_pressed,
}
