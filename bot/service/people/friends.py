"""A person's count against each of their friends: those with whom they have finished a counted game."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model import commands
from bot.model.menus import FRIENDS_A_PAGE, FriendsPage
from bot.model.outcomes import Outcome, Report
from bot.model.refusal import Refusal
from bot.service.actor import Actor
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import friends


@use_case.register
async def show_friends(command: commands.ShowFriends, work: UnitOfWork, by: Actor) -> Outcome:
    if not (by.in_private or by.caller.on_a_page):
        raise Refusal("stale-button")
    return Report("friends", user=by.id, page=command.page)


async def page_of(sql: AsyncConnection, user: int, page: int) -> FriendsPage | None:
    """The last one, if there are fewer pages by now. None if they have no friends."""
    if not (total := await friends.count(sql, user)):
        return None
    page = min(page, (total - 1) // FRIENDS_A_PAGE)
    return FriendsPage(await friends.rivalries(sql, user, FRIENDS_A_PAGE, skip=page * FRIENDS_A_PAGE), page, total)
