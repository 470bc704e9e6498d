"""Going away, coming back, leaving and being erased."""

from dataclasses import replace

from bot.tables import lobby, play
from bot.tables.options import Timing
from bot.tables.people import fingerprint
from bot.tables.refusal import Refusal
from bot.tables.seat import Player, Presence
from bot.tables.stage import Stage
from bot.tables.table import Table
from engine.moves import Action, Move


def set_presence(table: Table, index: int, presence: Presence, now: float, *, shown: bool = True) -> None:
    """The turn and its clock go on, or leaving and coming back would buy time."""
    was_held = table.all_away
    table.seats[index] = replace(table.seats[index], presence=presence, stand_in_shown=shown and presence.stand_in)
    table.not_before = 0.0
    if table.all_away != was_held:
        play.begin_turn(table, now)


def note_tap(table: Table, index: int, timing: Timing, now: float) -> None:
    """A sign of life brings back someone who was away. Someone who left may look without coming back."""
    seat = table.seats[index]
    slow = seat.reminded_after is not None and now - table.since > timing.remind_after(table.options)
    table.seats[index] = replace(seat, timeouts=0, missed=None, tapped_at=now, needed_reminder=slow)
    if seat.presence is Presence.AWAY:
        set_presence(table, index, Presence.HERE, now)


def leaving_resigns(table: Table, index: int) -> bool:
    out = table.game.round.out
    if index in out:
        raise Refusal("already-out")
    return len(table.seats) - len(out) == 2


def leave(table: Table, index: int, timing: Timing, now: float) -> None:
    if leaving_resigns(table, index):
        play.move(table, Move(index, Action.RESIGN), timing, now)
    else:
        set_presence(table, index, Presence.LEFT, now)


def erase(table: Table, user: int, now: float) -> None:
    """Leave nothing that names `user`, at any stage. A stand-in finishes their game."""
    if table.stage is Stage.LOBBY:
        lobby.remove(table, user, now)
    if (index := table.index_of(user)) is not None:
        if table.stage is Stage.PLAYING and table.seats[index].presence is not Presence.KICKED:
            set_presence(table, index, Presence.LEFT, now)
        table.seats[index] = replace(table.seats[index], player=Player())
        if table.stage is Stage.PLAYING:
            table.erased += (fingerprint(user),)
        table.talk = tuple(remark for remark in table.talk if remark.seat != index)
        table.votes = tuple(
            replace(vote, voters=others)
            for vote in table.votes
            if vote.against != index and (others := tuple(voter for voter in vote.voters if voter != user))
        )
    table.opener = None if table.opener == user else table.opener
    table.known_members = tuple(other for other in table.known_members if other != user)
    table.counts = tuple(count for count in table.counts if count.player.user != user)
