"""What each typed command asks for."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from bot.chat.handlers import parsing
from bot.chat.screens.open_table import TABLE_LINK
from bot.model import commands
from bot.model.commands import HAND_LINK, Command
from bot.model.options import GROUP_KEYS, PERSON_KEYS, RULE_KEYS
from bot.model.people import Author
from bot.model.refusal import Refusal
from bot.model.view import ID

_PUNCTUATION = re.compile(r"""[=:,"'«»“”‘’`]""")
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

    @property
    def whom(self) -> Author | str:
        """The person it is about, or what was typed. Empty if it names nobody."""
        if len(self.mentioned) == 1 and "@" not in self.text:
            return self.mentioned[0]
        return self.text or self.replied_to or ""


def decode(typed: TypedCommand) -> Command | None:
    try:
        if typed.name not in COMMANDS:
            raise Refusal("unknown-command")
        if typed.name in _TAKE_NO_WORDS and not parsing.says_nothing(typed.text):
            raise Refusal("takes-no-words", command=typed.name)
        if typed.in_group and typed.name in _PRIVATE_ONLY:
            return commands.ShowText("private-only", typed.name)
        return COMMANDS[typed.name](typed)
    except Refusal as refusal:
        return commands.NotUnderstood(refusal.why)


def _new(typed: TypedCommand) -> Command:
    return commands.NewTableWith(parsing.settings(typed.text, RULE_KEYS))


def _start(typed: TypedCommand) -> Command | None:
    words = _PUNCTUATION.sub(" ", typed.text).lower().split()
    if parsing.names_rules(typed.text):
        return _new(typed)
    if typed.in_group:  # Any other payload comes with being added, which is greeted.
        return commands.NewTable() if words == ["new"] else None if words else commands.ShowText("greeting")
    if typed.text in (HAND_LINK, *_PRIVATE_ONLY):
        return COMMANDS[typed.text](TypedCommand(typed.text))
    if asked := re.fullmatch(f"{TABLE_LINK}({ID})", typed.text):
        return commands.ShowText("open-table", asked[1])  # The page finds out whether they may see that table.
    return commands.FollowInvite(words[-1]) if words else commands.Start()


def _stats(typed: TypedCommand) -> Command:
    if not typed.in_group:
        if typed.text:
            raise Refusal("stats-only-mine")
        return commands.ShowStats()
    if isinstance(whom := typed.whom, Author):
        return commands.ShowStats(whom.id, whom.name)
    return commands.ShowStats(name=whom[:_LONGEST_NAME])


def _admin(typed: TypedCommand) -> Command:
    order, _, rest = " ".join(typed.text.split()).partition(" ")
    return commands.Admin(order.lower(), rest, typed.mentioned[0].id if len(typed.mentioned) == 1 else None)


COMMANDS: dict[str, Callable[[TypedCommand], Command | None]] = {
    "new": _new,
    "join": lambda _: commands.JoinHere(),
    "deal": lambda _: commands.AtMyTable(commands.DealCards),
    "table": lambda typed: commands.ShowBoard() if typed.in_group else commands.ShowHands(),
    "hand": lambda _: commands.ShowHands(),
    "leave": lambda _: commands.AtMyTable(commands.AskToLeave),
    "duraks": lambda typed: commands.ShowCount(parsing.period(typed.text), 0, commands.EVERY_CLUB),
    "stats": _stats,
    "record": lambda _: commands.ShowRecord(),
    "rules": lambda typed: commands.ShowRules(parsing.settings(typed.text, RULE_KEYS)),
    "settings": lambda typed: commands.ChangeSettings(
        parsing.settings(typed.text, GROUP_KEYS if typed.in_group else PERSON_KEYS)
    ),
    "kick": lambda typed: commands.KickNamed(whom.id if isinstance(whom := typed.whom, Author) else whom),
    "cancel": lambda _: commands.AtMyTable(commands.AskToCancel),
    "privacy": lambda _: commands.ShowPrivacy(),
    "help": lambda _: commands.ShowText("help"),
    "start": _start,
    "admin": _admin,
}
_PRIVATE_ONLY = ("record", "privacy", "admin")
_TAKE_NO_WORDS = ("join", "deal", "leave", "cancel", "record")
"""Words after these may be meant to change what they do, as in "/deal 52" or "/leave @boris"."""
GROUP_MENU = tuple(name for name in COMMANDS if name not in (*_PRIVATE_ONLY, "hand", "start"))
PRIVATE_MENU = tuple(name for name in COMMANDS if name not in ("join", "table", "admin"))
