"""What each typed command asks for."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.chat.handlers import parsing, typed_periods, typed_times, typed_zones
from bot.chat.screens.open_table import TABLE_LINK
from bot.model import commands
from bot.model.commands import HAND_LINK, LATEST, RECORD_LINK, REPLAY_LINK, Command
from bot.model.options import GROUP_KEYS, PERSON_KEYS
from bot.model.people import Author
from bot.model.refusal import Refusal
from bot.model.view import ID

_PUNCTUATION = "=:,\"'«»“”‘’`"
_LONGEST_NAME = 64


@dataclass(frozen=True, repr=False)
class TypedCommand:
    name: str
    text: str = ""
    """What follows the name."""
    in_group: bool = False
    replied_to: Author | None = None
    mentioned: tuple[Author, ...] = ()
    """Those picked from the app's list who have no username. Their names stand in the text."""
    maybe_not_for_us: bool = False
    """It was typed in a group, is not in our menu there, and neither names us nor replies to us."""

    @property
    def whom(self) -> Author | str:
        """The person it is about, or what was typed. Empty if it names nobody."""
        if len(self.mentioned) == 1 and "@" not in self.text:
            return self.mentioned[0]
        return self.text or self.replied_to or ""


def decode(typed: TypedCommand) -> Command | None:
    if typed.maybe_not_for_us and typed.name in _ONLY_IF_SURELY_OURS:
        return None
    try:
        if typed.name not in COMMANDS:
            raise Refusal("unknown-command")
        if typed.name in _TAKE_NO_WORDS and not parsing.says_nothing(typed.text):
            raise Refusal("takes-no-words", command=typed.name)
        if typed.in_group and typed.name in _PRIVATE_ONLY:
            return commands.ShowText("private-only", typed.name)
        return COMMANDS[typed.name](typed)
    except Refusal as refusal:
        return None if typed.maybe_not_for_us else commands.NotUnderstood(refusal.why)


def _new(typed: TypedCommand) -> Command | None:
    if typed_times.may_name_a_time(typed.text):
        return commands.Unread(partial(_new_with_a_time, typed))
    rules, left_out = parsing.rules(typed.text)
    return None if left_out and typed.maybe_not_for_us else commands.NewTableTyped(rules, left_out)


def _new_with_a_time(typed: TypedCommand) -> Command:
    when, rest = typed_times.read(typed.text)
    zone = ""
    if when and when.minutes and parsing.rules(rest)[1]:
        zone, without_it = typed_zones.split_off(typed.text)
        when, rest = typed_times.read(without_it)
    typed_times.require_understood(typed.text, when, rest)
    rules, left_out = parsing.rules(rest)
    if left_out and typed.maybe_not_for_us:
        raise Refusal("unknown-command")  # Which such a command is never told.
    return commands.NewTableTyped(rules, left_out, when, zone)


def _settings(typed: TypedCommand) -> Command:
    if (place := typed_zones.after_the_settings_name(typed.text)) is not None:
        return commands.SetZone(place and typed_zones.read(place))
    return commands.ChangeSettings(parsing.settings(typed.text, GROUP_KEYS if typed.in_group else PERSON_KEYS))


def _call(typed: TypedCommand) -> Command:
    if typed.mentioned or "@" in typed.text:  # They mean one person, and would ring everyone.
        raise Refusal("takes-no-words", command=typed.name)
    return commands.CallEveryoneHere()


def _start(typed: TypedCommand) -> Command | None:
    if not typed.text:
        return commands.ShowText("greeting") if typed.in_group else commands.Start()
    if not typed.in_group and typed.text in (HAND_LINK, "record", *_PRIVATE_ONLY):
        return COMMANDS[typed.text](TypedCommand(typed.text))
    if not typed.in_group and (asked := re.fullmatch(f"({REPLAY_LINK}|{RECORD_LINK})({ID})", typed.text)):
        return commands.TellGame(asked[2]) if asked[1] == REPLAY_LINK else commands.SendRecord(asked[2])
    rules, left_out = parsing.rules(typed.text)
    if not left_out:  # As in "/start a game", and after the link that adds the bot to a group.
        return _new(typed) if rules or typed.in_group else commands.Start()
    if typed.in_group:  # Any other payload comes with being added, which is greeted.
        return None
    if asked := re.fullmatch(f"{TABLE_LINK}({ID})", typed.text):
        return commands.ShowText("open-table", asked[1])  # The page finds out whether they may see that table.
    return commands.FollowInvite(typed.text.split()[-1].strip(_PUNCTUATION).lower())


def _duraks(typed: TypedCommand) -> Command:
    if not typed.in_group and parsing.says_nothing(typed.text):
        return commands.ShowFriends(0)
    return commands.ShowCount(typed_periods.period(typed.text), 0, commands.EVERY_CLUB)


def _stats(typed: TypedCommand) -> Command | None:
    whom = "" if typed.text and not typed.mentioned and parsing.says_nothing(typed.text) else typed.whom
    if not typed.in_group:
        if typed.text and whom:
            raise Refusal("stats-only-mine")
        return commands.ShowStats()
    if isinstance(whom, Author):
        return commands.ShowStats(whom.id, whom.name)
    return None if whom and typed.maybe_not_for_us else commands.ShowStats(name=whom[:_LONGEST_NAME])


def _admin(typed: TypedCommand) -> Command:
    order, _, rest = " ".join(typed.text.split()).partition(" ")
    return commands.Admin(order.lower(), rest, typed.mentioned[0].id if len(typed.mentioned) == 1 else None)


COMMANDS: dict[str, Callable[[TypedCommand], Command | None]] = {
    "new": _new,
    "cup": lambda typed: _new(replace(typed, text=f"{typed.text}, cup")),
    "join": lambda _: commands.JoinHere(),
    "call": _call,
    "deal": lambda _: commands.AtMyTable("deal"),
    "table": lambda typed: commands.ShowBoard() if typed.in_group else commands.ShowHands(),
    "hand": lambda _: commands.ShowHands(),
    "leave": lambda _: commands.AtMyTable("leave"),
    "duraks": _duraks,
    "stats": _stats,
    "games": lambda _: commands.ShowGames(LATEST),
    "replay": lambda _: commands.ShowReplay(),
    "record": lambda _: commands.ShowRecord(),
    "rules": lambda typed: commands.ShowRules(parsing.rules(typed.text)[0]),
    "settings": _settings,
    "kick": lambda typed: commands.KickNamed(whom.id if isinstance(whom := typed.whom, Author) else whom),
    "cancel": lambda _: commands.AtMyTable("cancel"),
    "privacy": lambda _: commands.ShowPrivacy(),
    "help": lambda _: commands.ShowText("help"),
    "start": _start,
    "admin": _admin,
}
_PRIVATE_ONLY = ("privacy", "admin")
_ONLY_IF_SURELY_OURS = ("call", "leave", "kick", "cancel", "replay", "record", "admin")
"""They ring, close or remove something, or have little use in a group. Other bots have /summon, /stop and /admin."""
_TAKE_NO_WORDS = ("join", "deal", "leave", "cancel", "replay", "record")
"""Words after these may be meant to change what they do, as in "/deal 52" or "/leave @boris"."""
GROUP_MENU = tuple(name for name in COMMANDS if name not in (*_PRIVATE_ONLY, "hand", "replay", "record", "start"))
PRIVATE_MENU = tuple(name for name in COMMANDS if name not in ("join", "call", "table", "admin"))
