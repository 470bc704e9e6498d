"""What Telegram reports by itself: blocks, upgrades, departures, and the bot's own standing in a group."""

from telegram import ChatMember, ChatMemberRestricted, ChatMemberUpdated, Message

from bot.handlers.call import Call
from bot.handlers.guide import greet
from bot.host import happenings


def is_news(message: Message) -> bool:
    return bool(
        message.migrate_to_chat_id
        or message.migrate_from_chat_id
        or message.left_chat_member
        or message.new_chat_title
        or message.forum_topic_reopened
    )


async def service_message(call: Call, message: Message) -> None:
    chat = message.chat.id
    if message.migrate_to_chat_id:
        await happenings.migrate(call.host, chat, message.migrate_to_chat_id)
    elif message.migrate_from_chat_id:
        await happenings.migrate(call.host, message.migrate_from_chat_id, chat)
    elif message.left_chat_member:
        await happenings.leave_group(call.host, chat, message.left_chat_member.id)
    elif message.forum_topic_reopened:
        await happenings.redraw_group(call.host, chat, afresh=False)
    elif group := await call.tx.group(chat):
        group.title = call.origin.title
        await happenings.update_group(call.host, group)


async def membership(call: Call, change: ChatMemberUpdated) -> None:
    was_in, is_in = _is_member(change.old_chat_member), _is_member(change.new_chat_member)
    if not call.in_group:
        if is_in:
            await happenings.regain_person(call.host, call.person)
        else:
            await happenings.lose_person(call.host, change.chat.id)
    elif is_in and was_in:
        await happenings.redraw_group(call.host, change.chat.id, afresh=False)
    elif is_in:
        await call.place()
        if any(table.live for table in await call.tx.tables_in(change.chat.id)):
            await happenings.redraw_group(call.host, change.chat.id, afresh=True)
        else:
            await greet(call)


def _is_member(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED)
