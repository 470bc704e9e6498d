"""Voting a player out, or the game off. `service.play.moderation` says who decides without a vote.

A vote takes a majority of the people dealt in who have not left or been kicked, and never one voice alone.
"""

from dataclasses import replace

from bot.model.people import fingerprint
from bot.model.play import absence
from bot.model.play.game_table import GameTable, Vote
from bot.model.refusal import Refusal
from bot.model.results.closed_table import ClosedTable
from bot.model.results.closing import close
from bot.model.seat import Presence, SeatEvent
from bot.model.stage import Stage
from bot.model.view import PassedVote


def needed(table: GameTable) -> int:
    return max(2, len(_voters(table, None)) // 2 + 1)


def can_be_kicked(table: GameTable, index: int) -> bool:
    """Someone who has left can be, since they could come back."""
    seat = table.seats[index]
    return seat.user is not None and seat.presence is not Presence.KICKED and index not in table.position.round.out


def count_with(table: GameTable, against: int | None, user: int) -> int:
    """How many would have voted for it with `user`. Refuses if they have no vote, or if it could never pass."""
    if user not in _voters(table, against):
        raise Refusal("left-no-vote")
    if len(_voters(table, against)) < needed(table):
        raise Refusal("one-voice")
    return len({user, *(voter for vote in table.votes if vote.against == against for voter in vote.voters)})


def cast(table: GameTable, against: int | None, user: int, now: float, *, in_private: bool = False) -> GameTable:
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
        if voters and len(entitled) >= needed(table) and (vote.against is None or can_be_kicked(table, vote.against)):
            standing.append(replace(vote, voters=voters))
    table = replace(table, votes=tuple(standing))
    majority = next((vote for vote in table.votes if len(vote.voters) >= needed(table)), None)
    return carry_out(table, majority.against, now) if majority else table


def _voters(table: GameTable, against: int | None) -> list[int]:
    users = (seat.user for index, seat in enumerate(table.seats) if index != against)
    return [user for user in users if user and table.is_seated(user)]
