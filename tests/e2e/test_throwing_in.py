"""Throwing in, through the real application. The model's own tests cover many more positions."""

import asyncio
import re

import pytest

from bot.model.play import clocks, throwing
from tests.support.simulated_time import simulated_world

WAIT = 3.0


@pytest.fixture(autouse=True)
def the_same_draws(monkeypatch):
    monkeypatch.setattr(throwing, "draw_wait", lambda longest: WAIT)


async def what_others_get(folder, third, command, taps):
    """The calls to every chat but the third seat's, with their times. `taps` are a second apart."""
    async with simulated_world(folder, group_rate=20) as world:
        players, group = await world.club(2 if third == "computer" else 3)
        board = await world.lobby(players, group, command)
        if third == "computer":
            await players[0].add_computer(board, "Normal")
        await players[0].press(board, "Deal")
        await asyncio.sleep(15)
        began, since = world.clock.date(), len(world.sandbox.calls)
        for seat, label in taps:
            players[seat].user.press(players[seat].hand, label)
            await asyncio.sleep(1)
        await asyncio.sleep(WAIT + 0.5)
        calls = [world.writes(chat, since) for chat in (group, players[0].user.chat, players[1].user.chat)]
        shown = [[re.sub(r"\b[0-9a-f]{12,}\b", "", f"{c.method} {c.params}") for c in each] for each in calls]
        return shown, [call.at - began for each in calls for call in each]


@pytest.mark.parametrize(
    ("third", "command", "taps"),
    [
        ("person", "/new", [(0, "7♠"), (1, "8♠"), (2, "Done")]),
        ("person", "/new", [(0, "7♠"), (2, "Done"), (1, "8♠"), (0, "Done")]),
        ("person", "/new", [(0, "7♠"), (1, "Take"), (2, "Done")]),
        ("person", "/new perevodnoy", [(0, "7♠"), (1, "8♠"), (0, "Done"), (2, "Done")]),
        ("computer", "/new", [(0, "7♠"), (1, "Take"), (0, "Done")]),  # It keeps its trump.
    ],
)
async def test_other_chats_get_the_same_calls_whether_or_not_a_thrower_has_a_match(
    tmp_path_factory, stack, third, command, taps
):
    seen = []
    for card in ("7h", "6h"):
        stack("7s Kc Kd", "8s Ac Ad", f"{card} Qc Qd Qs Jc Js", stock="Ks As Jd 10d 10s 10c 9s 9c 9d Ah Kh Qh Jh 9h")
        seen.append(await what_others_get(tmp_path_factory.mktemp(card), third, command, taps))
    (calls, times), (other_calls, other_times) = seen

    assert calls == other_calls
    assert times == pytest.approx(other_times, abs=0.05)
    assert "Last bout" in calls[2][-1]


async def test_a_card_lined_up_and_the_wait_survive_a_restart(tmp_path, stack):
    stack("7s Kc", "8s 8d Ac", "7d Qc")
    async with simulated_world(tmp_path) as world:
        (anna, boris, clara), _, _ = await world.game(3)
        await anna.play("7♠")
        assert await clara.play("7♦") == "Lined up: 7♦"
        await boris.tap(boris.hand, "8♠")
        await asyncio.sleep(1.2)
        await world.stop()
        await asyncio.sleep(100)
        await world.start()
        await asyncio.sleep(1)
        assert len(await world.db.moves()) == 2
        await asyncio.sleep(2.5)

        assert (await world.db.moves())[2:] == ["2 attack 7d"]
        assert "Clara threw in 7♦" in boris.hand.text


async def test_a_card_that_is_crowded_out_at_its_tap_is_not_called_played(tmp_path, stack, monkeypatch):
    stack("7s Kc", "8s 8d", "7d Qc", "7h Jc")
    monkeypatch.setattr(clocks, "due", lambda *_: None)  # The last tap comes after the wait, and before its timer.
    async with simulated_world(tmp_path) as world:
        (anna, boris, clara, dima), _, _ = await world.game(4)
        await anna.play("7♠")
        await clara.play("7♦")
        await boris.play("Take")
        await asyncio.sleep(WAIT)

        assert await dima.play("7♥") == "Lined up: 7♥"
        assert (await world.db.moves())[2:] == ["2 attack 7d"]
        assert "7♥" in dima.cards
