"""Being asked to throw in betrays a matching card, so nobody else may learn of it."""

import re

import pytest

pytestmark = pytest.mark.sqlite_only


def looks(*messages):
    return [(message.text, [(b.label, b.style) for b in message.buttons], message.photo) for message in messages]


@pytest.mark.parametrize("answer", ["8♠", "Take"])
async def test_screens_are_the_same_whoever_is_asked_to_throw_in(world, stack, answer):
    seen = []
    for third, fourth in (("7d Qc", "Jd Jc"), ("Jd Jc", "7d Qc")):
        stack("7s Kc", "8s Ad Ac", third, fourth)
        players = await world.players(4)
        anna, boris, *others = players
        board = await world.deal(players, world.group(players))
        await anna.play("7♠")
        await boris.play(answer)
        assert [bool(other.choices) for other in others] == ["7d" in third, "7d" in fourth]
        assert board.photo
        seen.append(looks(board, anna.hand, boris.hand))
    assert seen[0] == seen[1]


async def test_done_changes_no_other_screen_while_someone_else_is_asked(world, stack):
    stack("7s Kc", "8s Ad Ac", "7d Qc", "7c Jc")
    (anna, boris, clara, dima), _, board = await world.game(4)
    await anna.play("7♠")
    await boris.play("8♠")
    before = looks(board, anna.hand, boris.hand)
    await clara.play("Done")

    assert looks(board, anna.hand, boris.hand) == before
    assert dima.hand.text.count("Clara") == 1
    await dima.play("Done")
    assert not re.search("Done|(Clara|Dima) [a-z]", board.text + anna.hand.text + boris.hand.text)


async def test_the_lowest_trump_opens_without_being_shown(world, stack):
    stack("7s Kh", "6h Qc", leader=None)
    (anna, boris), _, board = await world.game()
    assert boris.choices
    assert "6♥" not in board.text + anna.hand.text
