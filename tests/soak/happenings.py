"""What people do to a game in progress. Each happening is given the party, and one of its people."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Literal, TypeAlias

from bot.tools.sandbox import Chat, Group, Message
from tests.soak.misbehaviour import (
    dodge_the_clock,
    latecomer_waits,
    leave_under_a_vote,
    ring_a_friend,
    ring_a_friend_who_declines,
)
from tests.soak.party import A_MOMENT, NAMES, PATIENCE, Guest, Party
from tests.soak.witness import Span
from tests.support.screens import labelled, newest, table_of
from tests.support.waiting import within

Happening: TypeAlias = Callable[[Party, Guest], Awaitable[object]]

_ANNOUNCEMENTS: tuple[Literal["both", "old", "new", "neither"], ...] = ("both", "old", "new", "neither")


async def something_happens(party: Party) -> None:
    """Of what can happen to this party, that which has happened least so far."""
    await asyncio.sleep(party.random.uniform(0, 0.5))
    playing = [guest for guest in party.people if party.table in guest.hand_at]
    possible = _possible(party, len(playing))
    party.random.shuffle(possible)
    staged = party.witness.staged
    happening = min(possible, key=lambda each: staged[_name(each)])
    if not party.over:
        staged[_name(happening)] += 1
        await happening(party, party.random.choice(playing))


def _possible(party: Party, playing: int) -> list[Happening]:
    company = playing > 1
    possible: list[Happening] = [look_away, block_for_a_while, rename, delete_hand, cancel_by_vote, leave]
    if company:
        possible += [walk_off, everyone_walks_off, block_for_good, delete_account, erase]
    if playing == len(party.people) == 2 and not party.group:
        possible += [ring_a_friend, ring_a_friend_who_declines]
    if group := party.group:
        possible += [my_cards, delete_board, mute_bot, remove_bot, rename_group, cancel_by_admin, come_late]
        possible += [kick, leave_group] if company else []
        possible += [dodge_the_clock, leave_under_a_vote] if playing > 2 else []
        possible += [upgrade] if group.kind == "basic" else []
        possible += [close_topic, delete_topic] if party.topic else []
    return possible


async def look_away(party: Party, guest: Guest) -> None:
    guest.absent = True
    await _a_while(party)
    guest.come_back()


async def walk_off(party: Party, guest: Guest) -> None:
    guest.absent = True
    party.people.remove(guest)


async def everyone_walks_off(party: Party, guest: Guest) -> None:
    for each in list(party.people):
        await walk_off(party, each)


async def block_for_a_while(party: Party, guest: Guest) -> None:
    guest.absent = True
    with party.witness.shut_for_now(guest.user.id):
        guest.user.block()
        await _a_while(party)
        guest.user.unblock()
    guest.come_back()


async def block_for_good(party: Party, guest: Guest) -> None:
    await walk_off(party, guest)
    party.witness.shut_for_good(guest.user.id)
    guest.user.block()


async def delete_account(party: Party, guest: Guest) -> None:
    await walk_off(party, guest)
    party.witness.shut_for_good(guest.user.id)
    guest.user.delete_account()


async def erase(party: Party, guest: Guest) -> None:
    await walk_off(party, guest)
    chat = guest.user.chat
    guest.user.rename(f"Erased {guest.user.id}")  # So that a search for the id finds the name too.
    guest.user.send(chat, "/privacy")
    for label in ("Erase my data", "Yes, erase it all"):
        if not (question := await _offered(party, chat, label)):
            return
        await party.insist(guest, question, labelled(question, label))
    party.witness.erased.add(guest.user.id)


async def leave(party: Party, guest: Guest) -> None:
    def question() -> Message | None:
        return newest(chat, lambda message: labelled(message, "Stay") and table_of(message) == party.table)

    chat = party.group or guest.user.chat
    party.say(guest, "leave")
    if asked := await within(question, A_MOMENT):
        await party.tap(guest, asked, asked.buttons[0])


async def rename(party: Party, guest: Guest) -> None:
    guest.user.rename(party.random.choice(NAMES))


async def delete_hand(party: Party, guest: Guest) -> None:
    _delete(party, guest, guest.hand_at[party.table])
    await _a_while(party)
    guest.user.send(guest.user.chat, "/hand")


async def cancel_by_vote(party: Party, guest: Guest) -> None:
    for each in party.people:
        party.say(each, "cancel")
    await _confirm_cancelling(party, party.people)


async def cancel_by_admin(party: Party, guest: Guest) -> None:
    group = _group(party)
    disguise: Literal["admin"] | None = "admin" if party.random.random() < 0.5 else None
    group.owner.send(group, party.crowd.command("cancel"), thread=party.topic, disguise=disguise)
    if asked := await within(lambda: _cancel_question(party, group), A_MOMENT):
        group.owner.press(asked, asked.buttons[0])


async def _confirm_cancelling(party: Party, voters: list[Guest]) -> None:
    """Whoever has the deciding voice is asked first."""
    for each in list(voters):
        if asked := await within(partial(_cancel_question, party, party.group or each.user.chat), A_MOMENT):
            await party.tap(each, asked, labelled(asked, "Yes, end it"))


def _cancel_question(party: Party, chat: Chat) -> Message | None:
    return newest(chat, lambda message: labelled(message, "Yes, end it") and table_of(message) == party.table)


async def kick(party: Party, guest: Guest) -> None:
    group = _group(party)
    remark = guest.user.send(group, "Boring.", thread=party.topic)
    group.owner.send(group, party.crowd.command("kick"), thread=party.topic, reply_to=remark)
    await asyncio.sleep(party.random.random())
    await walk_off(party, guest)


async def come_late(party: Party, guest: Guest) -> None:
    latecomer = await latecomer_waits(party)
    await party.random.choice((leave, cancel_by_vote, cancel_by_admin, erase))(party, guest)
    party.people.append(latecomer)


async def leave_group(party: Party, guest: Guest) -> None:
    """They play this game out in private."""
    _group(party).remove(guest.user)
    party.people.remove(guest)


async def my_cards(party: Party, guest: Guest) -> None:
    if board := _board(party):
        await asyncio.gather(*(open_my_cards(party, each, board) for each in party.people))


async def open_my_cards(party: Party, guest: Guest, board: Message) -> None:
    if button := labelled(board, "My cards"):
        tap = party.crowd.press(guest.user, board, button)
        if (answer := await within(lambda: tap.answer, A_MOMENT)) and answer.url:
            guest.user.open_link(answer.url)


async def delete_board(party: Party, guest: Guest) -> None:
    if board := _board(party):
        _delete(party, guest, board)


async def mute_bot(party: Party, guest: Guest) -> None:
    group = _group(party)
    await _shut_group(party, group.mute_bot, group.unmute_bot)


async def remove_bot(party: Party, guest: Guest) -> None:
    group = _group(party)
    await _shut_group(party, group.remove_bot, group.add_bot)


async def close_topic(party: Party, guest: Guest) -> None:
    group = _group(party)
    await _shut_group(party, lambda: group.close_topic(party.topic), lambda: group.reopen_topic(party.topic))


async def delete_topic(party: Party, guest: Guest) -> None:
    """They see the game out, and play no more."""
    assert party.topic
    group = _group(party)
    party.witness.shut_for_good(group.id)
    party.witness.hidden.update(message for message in group.messages if message.topic == party.topic)
    group.delete_topic(party.topic)
    party.people.clear()


async def rename_group(party: Party, guest: Guest) -> None:
    _group(party).rename(party.random.choice(NAMES))


async def upgrade(party: Party, guest: Guest) -> None:
    group, announce = _group(party), party.random.choice(_ANNOUNCEMENTS)
    if announce == "neither":  # The error that its reply meets is then the bot's only news.
        party.say(guest, "help")
    # Tables that closed a while ago move too, and all their messages stay behind.
    party.witness.shut[group.id].append(Span(began=0))
    group.upgrade(announce)


def _name(happening: Happening) -> str:
    return happening.__name__.replace("_", " ")


def _group(party: Party) -> Group:
    assert party.group
    return party.group


def _board(party: Party) -> Message | None:
    return newest(_group(party), lambda message: labelled(message, "My cards") and table_of(message) == party.table)


def _delete(party: Party, guest: Guest, message: Message) -> None:
    party.witness.hidden.add(message)
    guest.user.delete(message)


async def _a_while(party: Party) -> None:
    """From less than a turn to several."""
    await asyncio.sleep(party.random.uniform(0.5, 6))


async def _shut_group(party: Party, shut: Callable[[], None], reopen: Callable[[], None]) -> None:
    with party.witness.shut_for_now(_group(party).id):
        shut()
        await _a_while(party)
        reopen()


async def _offered(party: Party, chat: Chat, label: str) -> Message | None:
    message = await within(lambda: newest(chat, lambda message: labelled(message, label)), PATIENCE)
    if message is None:
        party.witness.breaches.append(f"{label!r} was never offered in chat {chat.id}")
    return message
