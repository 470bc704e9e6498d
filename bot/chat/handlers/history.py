"""Finished games: the counts, a record to keep, a review, and erasing oneself from them."""

from dataclasses import replace

from bot.chat import parsing
from bot.chat.callbacks import Erase, Review, ShowCount
from bot.chat.handlers.context import Answer, Context
from bot.chat.handlers.incoming import Command
from bot.chat.replies import Reply, Report
from bot.chat.screens.content import Content
from bot.chat.screens.counts import EVERY_CLUB
from bot.chat.screens.questions import really_erase
from bot.chat.screens.review import review
from bot.service import finding, history
from bot.service.privacy import erase
from bot.tables.refusal import Refusal

_LONGEST_NAME = 64


async def duraks(context: Context, command: Command) -> Answer:
    return context.report(Report("duraks", user=_asker(context), period=parsing.period(command.text)))


async def count_pressed(context: Context, button: ShowCount) -> Answer:
    if not context.origin.message:
        raise Refusal("stale-button")
    club = None if button.club == EVERY_CLUB else button.club
    report = Report("duraks", user=_asker(context), period=button.period, page=button.page, club=club)
    return context.report(replace(report, replaces=context.origin.message)) + context.toast(f"period-{button.period}")


def _asker(context: Context) -> int:
    """An anonymous admin may ask too, and has no line of their own."""
    return context.actor.sender.id if context.actor.sender else 0


async def stats(context: Context, command: Command) -> Answer:
    named = bool(command.text)
    if named and not context.in_group:
        raise Refusal("stats-only-mine")
    if named and isinstance(command.whom, str):
        if seated := await finding.person_named(context.work, context.venue, command.whom, context.actor):
            return context.report(Report("stats", user=seated.id, name=seated.name))
        return context.report(Report("stats", name=command.whom[:_LONGEST_NAME]))
    other = command.mentioned[0] if named else command.replied_to
    whose = (other if context.in_group else None) or context.actor.person
    return context.report(Report("stats", user=whose.id, name=whose.name))


async def record(context: Context, command: Command) -> Answer:
    return context.report(Report("record", user=context.actor.id))


async def privacy(context: Context, command: Command) -> Answer:
    return context.report(Report("privacy", user=context.actor.id, name=context.actor.person.name))


async def review_pressed(context: Context, button: Review) -> Answer:
    solve = await history.review(context.work, button.table, context.actor, context.deps.thinker)
    user, words = context.actor.id, context.own_words

    async def later() -> Answer:
        found = await solve()
        return Answer(replies=((user, Reply(review(found, words) if found else words.html("review-failed"))),))

    key = "toast-reviewing-in-private" if context.in_group else "toast-reviewing"
    return context.toast(key, ahead=len(context.deps.thinker.awaiting_review)) + Answer(later=later)


async def erase_pressed(context: Context, button: Erase) -> Answer:
    if context.in_group:
        raise Refusal("stale-button")
    if button.step == "ask":
        return context.edit(really_erase(context.words)) + context.toast("toast-confirm")
    if button.step == "yes":
        await erase(context.work, context.actor)
    key = "erased" if button.step == "yes" else "not-erased"
    return context.edit(Content(context.html(key))) + context.toast(key)
