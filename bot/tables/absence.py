"""Going away, coming back, leaving, and voting someone out or the game off."""

from bot.clock import HOUR
from bot.tables import play
from bot.tables.refusal import Refusal
from bot.tables.table import Presence, Seat, Stage, Table
from engine.moves import Action, Move

CLEARABLE_AFTER = HOUR
CANCEL = "cancel"


def set_presence(table: Table, seat: Seat, presence: Presence, now: float, *, marked: bool = True) -> None:
    def who_plays() -> tuple[bool, bool]:
        return table.waiting, table.seats[table.game.to_act].stand_in

    before = who_plays()
    seat.presence = presence
    seat.marked = marked and seat.stand_in
    seat.picking = seat.selection = None
    if who_plays() != before:
        play.begin_turn(table, now)


def come_back(table: Table, seat: Seat, now: float) -> bool:
    """Note that the seat's owner has tapped. Returns whether that changed anything."""
    changed = seat.stand_in or seat.missed is not None
    seat.timeouts, seat.missed = 0, None
    if seat.stand_in:
        set_presence(table, seat, Presence.HERE, now)
    return changed


def leaving_resigns(table: Table, index: int) -> bool:
    out = table.game.round.out
    if index in out:
        raise Refusal("already-out")
    return len(table.seats) - len(out) == 2


def leave(table: Table, index: int, now: float) -> None:
    if leaving_resigns(table, index):
        play.move(table, Move(index, Action.RESIGN), now)
    else:
        set_presence(table, table.seats[index], Presence.LEFT, now)


def anonymise(table: Table, index: int, now: float) -> None:
    """Leave the seat to a stand-in, with nothing that tells whose it was."""
    seat = table.seats[index]
    if seat.presence is not Presence.KICKED:
        set_presence(table, seat, Presence.LEFT, now)
    table.votes = {
        motion: others
        for motion, voters in table.votes.items()
        if motion != str(index) and (others := [voter for voter in voters if voter != seat.user])
    }
    seat.user, seat.name, seat.language, seat.peek = None, "", "", None


def clearable(table: Table, now: float) -> bool:
    """Whether the game has stood still, with no clock running, for so long that anyone may end it."""
    return (table.waiting or table.solo) and now - table.since >= CLEARABLE_AFTER


def kick_target(table: Table, motion: str) -> Seat:
    """A motion is `CANCEL`, or the number of the seat to be kicked."""
    if motion not in map(str, range(len(table.seats))) or not table.seats[int(motion)].is_person:
        raise Refusal("cannot-kick")
    seat = table.seats[int(motion)]
    if seat.presence is Presence.KICKED or int(motion) in table.game.round.out:
        raise Refusal("cannot-kick")
    return seat


def votes_needed(table: Table) -> int:
    return len(table.people) // 2 + 1


def vote(table: Table, motion: str, user: int, now: float) -> bool:
    """Returns whether the motion now has more than half of the people dealt in."""
    voters = table.votes.setdefault(motion, [])
    if user not in voters:
        voters.append(user)
        table.voted_at = now
    return len(voters) >= votes_needed(table)


def carry(table: Table, motion: str, now: float) -> None:
    if motion == CANCEL:
        table.stage = Stage.CANCELLED
    else:
        seat = kick_target(table, motion)
        seat.peek = None
        set_presence(table, seat, Presence.KICKED, now)
    table.votes.pop(motion, None)
