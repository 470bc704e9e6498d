"""What a page is told of a partner game. Hearts are trumps."""

import pytest

from tests.support.partners import LAST_TWO

pytestmark = pytest.mark.sqlite_only


async def test_a_page_is_told_the_sides_whose_turn_a_partner_plays_and_the_whole_losing_side(world, live, stack):
    stack(*LAST_TWO)
    players, _, _ = await world.game(4, "/new 2v2")
    anna, boris, clara, dmitri = await live.open_all(players)
    assert [seat["side"] for seat in anna.state["seats"]] == [0, 1, 0, 1]
    assert anna.state["game"]["playingFor"] == []

    for page, card in ((anna, "6s"), (boris, "7s")):
        await world.until(lambda page=page: page.moves)
        await page.play(card)
    await world.until(lambda: dmitri.moves)
    assert dmitri.state["game"]["playingFor"] == [[3, 1]]
    await dmitri.play("Ad")
    await world.until(lambda: clara.moves)
    await clara.press("take")

    await world.until(lambda: anna.state["result"])
    assert anna.state["result"]["losers"] == [0, 2]
    reply = await anna.ask({"do": "replay"})
    assert [seat["role"] for seat in reply["game"]["seats"]] == ["durak", "out", "durak", "out"]
    steps = reply["replay"]
    assert [step["playingFor"] for step in steps] == [[], [], [[3, 1]], [[3, 1]], []]
