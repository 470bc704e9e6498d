"""Looking back at a finished game. The writer only checks who asks; the game is played through after the commit."""

from bot.model import commands
from bot.model.outcomes import Later, Outcome, Refused, Replayed, Reviewed
from bot.model.phrase import Phrase
from bot.model.refusal import Refusal
from bot.model.results.replay import steps_of, turning_point
from bot.model.results.review import Review
from bot.model.snapshot import Snapshot
from bot.service.actor import Actor
from bot.service.play import live_access
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import archive
from engine.players.review import reviewable
from engine.record import Record


@use_case.register
async def replay(command: commands.AskForReplay, work: UnitOfWork, by: Actor) -> Outcome:
    table = await live_access.finished_game(work, command.table, by)
    game = table.game
    assert game

    async def step_through() -> Outcome:
        record = await work.pacer.call(lambda: game.record)
        view = await work.pacer.call(lambda: Snapshot(table).view(by.id))
        return Replayed(view, await work.pacer.collect(steps_of(record)))

    return Later(step_through)


@use_case.register
async def review(command: commands.AskForReview, work: UnitOfWork, by: Actor) -> Outcome:
    """For the loser who played the ending alone, and one at a time."""
    game, thinker = await archive.game(work.tx.sql, command.table), work.thinker
    if game is None or by.id not in (loser.user for loser in game.losers):
        raise Refusal("stale-button")
    if by.id in thinker.awaiting_review:
        raise Refusal("review-waiting")
    seat = [seat.user for seat in game.seats].index(by.id)

    async def solve() -> Outcome:
        record = await work.pacer.call(lambda: Record.read(game.record))
        if not await work.pacer.call(lambda: reviewable(record, seat)):
            return Refused(Phrase("stale-button"))
        if by.id in thinker.awaiting_review:  # They asked twice before either request had joined the line.
            return Refused(Phrase("review-waiting"))
        if (verdict := await thinker.review(record, seat, by.id)) is None:
            return Reviewed(None)
        found = await work.pacer.call(lambda: Review.of(verdict, record, seat))
        return Reviewed(found, turning_point(await work.pacer.collect(steps_of(record)), found))

    return Later(solve, Phrase("toast-reviewing", ahead=len(thinker.awaiting_review)))
