"""Both releases could open a hand inside the group, as an ephemeral message, and left someone with one open."""

import pytest

from tests.released.restore import Release
from tests.support.screens import CARD, labels
from tests.support.waiting import PATIENCE

HANDS = {
    "0001": ("Friday club", "Boris", "Transfer", "Transferred with 6♥", "Waiting for Clara", "Clara", "7♣ 10♠ Q♦"),
    "0002": ("Lunch break", "Ivan", "Take", "You take", "Waiting for Hugo", "Hugo", "K♦ A♣ K♣"),
}


async def press_without_a_chat(world, player, hand, label):
    """As Telegram may report a press on an ephemeral message."""
    data = hand.button(label).data
    tap = world.sandbox.open_tap(player.id, hand.chat.id, data)
    shown = {name: value for name, value in hand.to_json().items() if name != "chat"}
    query = {"id": tap.id, "from": player.user.to_json(), "chat_instance": "1", "data": data, "message": shown}
    world.sandbox.updates.push("callback_query", query, hand.chat.id)
    answer = await tap.answered(PATIENCE)
    await world.settle()
    return answer.text


@pytest.mark.parametrize("with_chat", [True, False])
@pytest.mark.parametrize("revision", HANDS)
async def test_its_buttons_still_play_and_my_cards_opens_the_private_hand(stopped_world, revision, with_chat):
    world, (title, name, label, toast, status, other, cards) = stopped_world, HANDS[revision]
    old = await Release(world, revision).restore()
    await old.start()
    group, player = old.groups[title], old[name]
    hand = old.message(group, "Hide")

    async def press(label):
        return await (player.press(hand, label) if with_chat else press_without_a_chat(world, player, hand, label))

    assert await press(label) == toast
    assert status in player.hand.text
    assert "button" in await press("Hide")

    buried = old[other].hand
    answer = await old[other].tap(old.message(group, "My cards"), "My cards")
    assert set(cards.split()) <= set(labels(await old[other].follow(answer.url)))
    assert buried.deleted
    assert not answer.text

    calls = [call.params for call in world.sandbox.calls if call.params.get("chat_id") == group.id]
    assert calls
    assert hand.id not in [call.get("message_id") for call in calls]
    assert set(CARD.findall(str(calls))) <= {"9♥", "6♠", "6♥"}, "the trump, and what lies on the table"
