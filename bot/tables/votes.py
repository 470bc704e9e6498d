"""Voting a player out, or the game off. `service.moderation` says who decides without a vote.

A vote takes a majority of the people dealt in who have not left or been kicked, and never one voice alone.
"""

from dataclasses import replace

from bot.tables import absence, lifecycle
from bot.tables.people import fingerprint
from bot.tables.refusal import Refusal
from bot.tables.seat import Presence
from bot.tables.stage import Stage
from bot.tables.table import Table, Vote
from bot.tables.view import Carried

_GONE = (Presence.LEFT, Presence.KICKED)


def needed(table: Table) -> int:
    return max(2, len(_voters(table, None)) // 2 + 1)


def can_be_kicked(table: Table, index: int) -> bool:
    seat = table.seats[index]
    out = table.match is not None and index in table.game.round.out
    return seat.user is not None and seat.presence is not Presence.KICKED and not out


def count_with(table: Table, against: int | None, user: int) -> int:
    """How many would have voted for it with `user`. Refuses if they have no vote, or if it could never be carried."""
    if user not in _voters(table, against):
        raise Refusal("left-no-vote")
    if len(_voters(table, against)) < needed(table):
        raise Refusal("one-voice")
    return len({user, *(voter for vote in table.votes if vote.against == against for voter in vote.voters)})


def cast(table: Table, against: int | None, user: int, now: float, *, in_private: bool = False) -> int:
    """Returns how many have now voted for it. A second vote by one person changes nothing."""
    count = count_with(table, against, user)
    votes = {vote.against: vote for vote in table.votes}
    vote = votes.get(against) or Vote(against, (), table.index_of(user) if in_private else None)
    if user not in vote.voters:
        votes[against] = replace(vote, voters=(*vote.voters, user))
        table.votes, table.voted_at = tuple(votes.values()), now
    return count


def carry(table: Table, against: int | None, now: float) -> None:
    table.carried += tuple(Carried(against, vote.called_by) for vote in table.votes if vote.against == against)
    if against is None:
        lifecycle.cancel(table)
    else:
        user = table.seats[against].user
        assert user
        table.kicked += (fingerprint(user),)
        absence.set_presence(table, against, Presence.KICKED, now)
        recount(table, now)


def recount(table: Table, now: float) -> None:
    """After someone has gone. Their votes go too, and what is a majority now is carried."""
    if table.stage is not Stage.PLAYING:
        return
    standing = []
    for vote in table.votes:
        entitled = _voters(table, vote.against)
        voters = tuple(voter for voter in vote.voters if voter in entitled)
        if voters and len(entitled) >= needed(table) and (vote.against is None or can_be_kicked(table, vote.against)):
            standing.append(replace(vote, voters=voters))
    table.votes = tuple(standing)
    if majority := next((vote for vote in table.votes if len(vote.voters) >= needed(table)), None):
        carry(table, majority.against, now)


def _voters(table: Table, against: int | None) -> list[int]:
    seats = [seat for index, seat in enumerate(table.seats) if index != against and seat.presence not in _GONE]
    return [seat.user for seat in seats if seat.user]
