"""What Telegram reports by itself: blocks, upgrades, departures, and the bot's own place in a group."""

from bot.chat.handlers.context import Answer, Context
from bot.chat.handlers.incoming import Event, GroupMoved, MemberLeft, News
from bot.chat.replies import Report
from bot.service import membership


async def news(context: Context, what: News) -> Answer:
    work, chat = context.work, context.chat
    match what:
        case GroupMoved(old, new):
            await membership.move_group(work, old, new)
        case MemberLeft(user):
            await membership.leave_group(work, chat, user)
        case Event.BLOCKED:
            await membership.lose_person(work, chat)
        case Event.UNBLOCKED:
            await membership.regain_person(work, context.actor.person)
        case Event.GROUP_RENAMED:
            await membership.rename_group(work, chat, context.origin.title)
        case Event.RIGHTS_CHANGED:
            await membership.regain_group(work, chat, repost=False)
        case Event.ADDED_TO_GROUP:
            if not await membership.knows_group(work, chat):
                await membership.meet_group(work, chat, context.origin.title, {}, context.own_words.language)
                return context.report(Report("greeting"))
            await membership.regain_group(work, chat, repost=True)
    return Answer()
