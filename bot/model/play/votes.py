"""Voting a player out, or a game or championship off. `service.play.moderation` says who needs no vote.

A vote takes a majority of the people dealt in who have not left or been kicked, and never one voice alone.
With partners, no side decides for the other: cancelling takes a voice from each, and a kick one from the seat's own.
That holds nobody at a table, since the clocks end every game and anyone may leave.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from bot.model.base_table import AnyOpenTable, OpenTable, Vote
from bot.model.lobby.lineup import SIDES
from bot.model.people import fingerprint
from bot.model.play import absence
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.results.closed_table import ClosedTable
from bot.model.results.closing import close
from bot.model.seat import Presence, SeatEvent
from bot.model.stage import Stage
from bot.model.view import PassedVote


class Tally(NamedTuple):
    votes: int
    needed: int
    lacks_a_side: bool

    @property
    def passes(self) -> bool:
        return self.votes >= self.needed


def tally(table: OpenTable, against: int | None, voters: Collection[int]) -> Tally:
    concerned = set(SIDES) if against is None else {table.side_at(against)}
    agreeing = {table.side_at(index) for index, seat in enumerate(table.seats) if seat.user in voters}
    lacking = concerned - agreeing if table.options.rules.teams else set()
    return Tally(len(voters), max(majority(table), len(voters) + len(lacking)), bool(lacking))


def majority(table: OpenTable) -> int:
    return max(2, len(_voters(table, None)) // 2 + 1)


def can_be_kicked(table: GameTable, index: int) -> bool:
    """Someone who has left can be, since they could come back."""
    seat = table.seats[index]
    return seat.user is not None and seat.presence is not Presence.KICKED and index not in table.position.round.out


def count_with(table: OpenTable, against: int | None, user: int) -> Tally:
    """How it would stand with the vote of `user`. Refuses if they have no vote, or if it could never pass."""
    if user not in _voters(table, against):
        raise Refusal("left-no-vote")
    if not (at_best := _at_best(table, against)).passes:
        raise Refusal("one-side" if at_best.lacks_a_side else "one-voice")
    so_far = (voter for vote in table.votes if vote.against == against for voter in vote.voters)
    return tally(table, against, {user, *so_far})


def could_pass(table: GameTable, against: int | None) -> bool:
    return (against is None or can_be_kicked(table, against)) and _at_best(table, against).passes


def cast(table: AnyOpenTable, against: int | None, user: int, now: float, *, in_private: bool = False) -> AnyOpenTable:
    """A second vote by one person changes nothing."""
    votes = {vote.against: vote for vote in table.votes}
    vote = votes.get(against) or Vote(against, (), table.index_of(user) if in_private else None)
    if user in vote.voters:
        return table
    votes[against] = replace(vote, voters=(*vote.voters, user))
    return replace(table, votes=tuple(votes.values()), voted_at=now)


def carry_out(table: GameTable, against: int | None, now: float) -> GameTable | ClosedTable:
    passed = tuple(PassedVote(against, vote.called_by) for vote in table.votes if vote.against == against)
    table = replace(table, passed_votes=table.passed_votes + passed)
    if against is None:
        return close(table, Stage.CANCELLED)
    user = table.seats[against].user
    assert user
    table = replace(table, kicked=(*table.kicked, fingerprint(user)))
    return recount(absence.change_presence(table, against, SeatEvent.KICKED, now), now)


def recount(table: GameTable, now: float) -> GameTable | ClosedTable:
    """After someone has gone. Their votes go too, and what is a majority now is carried out."""
    standing = []
    for vote in table.votes:
        entitled = _voters(table, vote.against)
        voters = tuple(voter for voter in vote.voters if voter in entitled)
        if voters and could_pass(table, vote.against):
            standing.append(replace(vote, voters=voters))
    table = replace(table, votes=tuple(standing))
    passed = next((vote for vote in table.votes if tally(table, vote.against, vote.voters).passes), None)
    return carry_out(table, passed.against, now) if passed else table


def _at_best(table: OpenTable, against: int | None) -> Tally:
    return tally(table, against, _voters(table, against))


def _voters(table: OpenTable, against: int | None) -> list[int]:
    return [seat.user for at, seat in enumerate(table.seats) if seat.user and at != against and not seat.presence.gone]
