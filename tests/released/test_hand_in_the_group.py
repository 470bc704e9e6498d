"""Both releases left someone with My cards open. No other test of a release looks at that hand."""

import pytest

from tests.released.restore import Release


@pytest.mark.parametrize(
    ("revision", "title", "name", "label", "toast", "status", "other", "cards"),
    [
        ("0001", "Friday club", "Boris", "Transfer", "Transferred with 6♥", "Clara is to", "Clara", "7♣ 10♠ Q♦"),
        ("0002", "Lunch break", "Ivan", "Take", "You take", "Hugo is to lead", "Hugo", "K♦ A♣ K♣"),
    ],
    ids=["0001", "0002"],
)
async def test_a_hand_inside_the_group_plays_on(
    stopped_world, revision, title, name, label, toast, status, other, cards
):
    old = await Release(stopped_world, revision).restore()
    await old.start()
    group = old.groups[title]
    [hand] = [message for message in group.messages if message.only_for]

    assert await old.press(name, label, group) == toast
    assert status in hand.text
    assert await old.press(name, "Hide", group) == "Your hand is still in our private chat."
    assert hand.deleted
    assert set(cards.split()) <= set((await old.press(other, "My cards", group)).split())
