"""Voting a player out, or the game off. `service.moderation` says who may vote, and who decides alone."""

from bot.tables import absence, lifecycle
from bot.tables.seat import Presence
from bot.tables.table import Table, Vote


def needed(table: Table) -> int:
    """More than half of the people dealt in."""
    return len(table.people) // 2 + 1


def cast(table: Table, against: int | None, user: int, now: float) -> int:
    """Returns how many have now voted for it. A second vote by one person changes nothing."""
    votes = {vote.against: vote.voters for vote in table.votes}
    if user not in votes.setdefault(against, ()):
        votes[against] += (user,)
        table.votes, table.voted_at = tuple(Vote(*vote) for vote in votes.items()), now
    return len(votes[against])


def carry(table: Table, against: int | None, now: float) -> None:
    table.votes = tuple(vote for vote in table.votes if vote.against != against)
    if against is None:
        lifecycle.cancel(table)
    else:
        absence.set_presence(table, against, Presence.KICKED, now)
