"""Players who behave badly, and what they try to spoil. Each is given a party in mid-game, and the one who does it."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

from bot.tools.sandbox import Button, Message
from tests.soak.party import A_MOMENT, Guest, Party
from tests.support.screens import CARD, PILES, PLAY_AGAIN, labelled, lit, newest, table_of
from tests.support.waiting import within

_DODGES_EVERY = 0.5
"""A third of a turn."""
_HOLDS_OUT = 40.0
"""Longer than the audit lets a turn take."""
_RINGS = 5
"""More than anyone may be called."""


async def dodge_the_clock(party: Party, guest: Guest, enough: Callable[[], bool] = lambda: True) -> None:
    """Whenever it is their turn, they leave and are back before a stand-in can move.

    They leave in the group and come back in private, since two taps so quick in one chat count as one. Once they have
    had `enough`, they still hold on to the turn that they have, for as long as the bot lets them.
    """

    def position() -> list[object]:
        text = guest.hand_at[party.table].text
        return CARD.findall(text) + PILES.findall(text)

    async def dodge_until(done: Callable[[], bool]) -> None:
        while question and back and not party.over and not done():
            hand = guest.hand_at[party.table]
            if "👉" in hand.text and "Done" in lit(hand):  # A turn to throw in is not theirs alone.
                party.crowd.press(guest.user, hand, hand.button("Done"))
            else:
                if "👉" in hand.text:
                    party.witness.staged["leaving and coming back"] += 1
                    party.crowd.press(guest.user, *question)
                party.crowd.press(guest.user, hand, back)
            await asyncio.sleep(_DODGES_EVERY)

    guest.absent = True
    question = await _leave(party, guest, "Yes, leave")
    back = await within(lambda: labelled(guest.hand_at[party.table], "I'm back"), party.patience)
    at_least = time.monotonic() + A_MOMENT
    await dodge_until(lambda: enough() and time.monotonic() > at_least)
    held, at_most = position(), time.monotonic() + _HOLDS_OUT
    await dodge_until(lambda: position() != held or time.monotonic() > at_most)
    guest.come_back()


async def leave_under_a_vote(party: Party, guest: Guest) -> bool:
    """One votes to remove them, they leave and come back, and then the rest vote. False if it did not come to that."""
    assert party.group
    first, *rest = [each for each in party.people if each is not guest and party.table in each.hand_at]

    def offered() -> Button | None:
        return next((key for key in rest[0].hand_at[party.table].buttons if key.label.startswith("Remove ")), None)

    remark = guest.user.send(party.group, "You are all too slow.", thread=party.topic)
    first.user.send(party.group, party.crowd.command("kick"), thread=party.topic, reply_to=remark)
    vote = await within(offered, party.patience)
    if not vote or not await _leave(party, guest, "Yes, leave"):
        return False
    await asyncio.gather(*(party.insist(each, each.hand_at[party.table], vote) for each in rest))
    party.people.remove(guest)
    return True


async def ring_a_friend(party: Party, guest: Guest, *, declined: bool = False) -> None:
    """At a private table for two they resign, and then press Play again and send /leave in turn."""
    [friend] = [each for each in party.people if each is not guest]

    def lobby(reader: Guest, label: str) -> Message | None:
        return newest(reader.user.chat, lambda message: labelled(message, label) and table_of(message) not in opened)

    opened: set[str | None] = set(party.played)
    guest.absent = friend.absent = True  # Or either might press Play again by themselves.
    await _leave(party, guest, "Yes, resign")
    again = await within(lambda: labelled(guest.hand_at[party.table], PLAY_AGAIN), party.patience)
    for _ in range(_RINGS if again else 0):
        await party.insist(guest, guest.hand_at[party.table], again)
        if not (own := await within(lambda: lobby(guest, "Invite"), party.patience)):
            break
        party.witness.staged["ring"] += 1
        call = await within(lambda: lobby(friend, "Join"), party.patience) if "not back yet" in own.text else None
        if call and declined:
            await party.insist(friend, call, labelled(call, "Not today"))
        opened.add(table_of(own))
        party.say(guest, "leave")
        await within(partial(_has_no_buttons, own), party.patience)
    guest.come_back()
    friend.come_back()


async def ring_a_friend_who_declines(party: Party, guest: Guest) -> None:
    await ring_a_friend(party, guest, declined=True)


async def latecomer_waits(party: Party) -> Guest:
    """Someone new presses Next game, and is then owed a call however the game is brought to its end."""
    assert party.group
    latecomer = Guest(party.crowd, party.witness)
    party.group.statuses[latecomer.id] = "member"
    await within(lambda: party.crowd.sandbox.sent[latecomer.id], party.patience)
    if board := await within(lambda: newest(party.place, lambda each: labelled(each, "Next game")), party.patience):
        await party.insist(latecomer, board, labelled(board, "Next game"))
    return latecomer


def _has_no_buttons(message: Message) -> bool:
    return message.deleted or not message.buttons


async def _leave(party: Party, guest: Guest, label: str) -> tuple[Message, Button] | None:
    """Returns the question and its button, which can be pressed again."""
    chat = party.group or guest.user.chat

    def asks(message: Message) -> bool:
        return labelled(message, label) is not None and table_of(message) == party.table

    party.say(guest, "leave")
    if question := await within(lambda: newest(chat, asks), party.patience):
        button = question.button(label)
        await party.insist(guest, question, button)
        return question, button
    return None
