"""The commands that nobody asks for: news from Telegram, from the sender and from pages, and the timers' visits."""

from bot.model.commands import AtTable, Command
from engine.moves import Move


class Event(Command):
    pass


class TableEvent(AtTable, Event):
    pass


# fmt: off
# From Telegram.
class PersonUnreachable(Event):
    user: int
class PersonReachable(Event): ...
class MemberLeft(Event):
    user: int
class AddedToGroup(Event): ...
class GroupWritable(Event): ...
class GroupRenamed(Event): ...
class GroupMoved(Event):
    old: int
    new: int

# From the intake and the sender.
class TurnedAway(Event):
    reason: str
class ChatDelayed(Event):
    user: int
    start: float
    end: float
class HandUndeliverable(TableEvent):
    user: int
class InlineMessageLost(TableEvent): ...
class CalledAnOutsider(TableEvent):
    user: int
class Redraw(TableEvent): ...

# From a page of the live table.
class SeenAtPage(TableEvent):
    user: int
    socket: str
    at: float
class LeftPage(TableEvent):
    user: int
    socket: str

# From the timers.
class TableDue(TableEvent):
    handled_until: float
    resumed_at: float
class ComputerMoved(TableEvent):
    turn: int
    move: Move
# fmt: on
