"""How the picture of the table reaches a chat, and what happens when it cannot."""

import threading

import pytest

from bot.chat.picture import drawing
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def drawn(monkeypatch):
    """The thread on which each picture was drawn."""
    threads, draw = [], drawing.draw

    def counted(scene):
        threads.append(threading.current_thread())
        return draw(scene)

    monkeypatch.setattr(drawing, "draw", counted)
    return threads


def pictures_sent(world):
    methods = ("sendPhoto", "editMessageMedia")
    return sum(call.method in methods and call.status == 200 for call in world.sandbox.calls)


async def test_a_picture_is_drawn_off_the_event_loop_and_once_for_each_state_sent(world, drawn):
    players, group, board = await world.game(pictures=True)
    world.sandbox.faults.slow(0.1, chat=group)
    await play(players, 8)
    await world.settle()
    world.sandbox.faults.next("429", chat=group)
    await play(players, 2)
    await world.settle()
    assert board.photo
    assert threading.main_thread() not in drawn
    assert 2 <= len(drawn) <= pictures_sent(world) + 1  # The refused state may have been overtaken.


async def test_a_retry_does_not_draw_the_picture_again(world, drawn):
    world.sandbox.faults.next("5xx", 2, method="editMessageMedia")
    _, _, board = await world.game(pictures=True)
    assert board.photo
    assert len(drawn) == 1


async def test_a_group_may_choose_text_only(world, drawn):
    players = await world.players(2)
    group = world.group(players, admins=players[:1])
    await players[0].ask("/settings look text", group)
    board = await world.deal(players, group)
    await play(players, 2)
    await world.settle()
    assert "stock" in board.text
    assert not board.photo
    assert not drawn


async def test_a_player_may_put_the_picture_above_their_hand_and_take_it_away(world):
    players, _, _ = await world.game(pictures=True)
    for look in ("picture", "text"):
        await players[0].ask(f"/settings look {look}")
        await world.settle()
        await play(players, 2)
        await world.settle()
        [hand] = players[0].hands
        assert bool(hand.photo) == (look == "picture")
        assert not players[1].hand.photo


@pytest.mark.parametrize("cause", ["forbidden", "uploads fail", "drawing fails"])
async def test_without_pictures_the_board_goes_on_as_text(world, monkeypatch, cause):
    players, group, board = await world.game(pictures=True)
    dealt = board.text
    if cause == "forbidden":
        group.photos_allowed = False
    elif cause == "uploads fail":
        world.sandbox.faults.next("drop", 1000, method="editMessageMedia")
    else:
        world.expected_errors.append("could not be drawn")
        monkeypatch.setattr(drawing, "draw", lambda scene: 1 / 0)
    await play(players, 1)
    await world.settle()
    [board] = players[0].sees(group)
    led = board.text
    assert (board.photo, "stock" in led, led != dealt) == (None, True, True)

    seen = len(world.sandbox.calls)
    await play(players, 1)
    await world.settle()
    assert board.text != led
    assert [call.method for call in world.writes(group, seen)] == ["editMessageText"]


async def test_an_outage_does_not_turn_the_board_into_text(world):
    players, group, board = await world.game(pictures=True)
    dealt = board.photo
    world.sandbox.faults.next("5xx", 3, chat=group)
    await play(players, 1)
    await world.settle()
    assert players[0].sees(group) == [board]
    assert board.photo not in (None, dealt)


async def test_a_first_picture_whose_reply_was_lost_adds_no_message(world):
    world.sandbox.faults.next("lose", method="editMessageMedia")
    players, group, board = await world.game(pictures=True)
    await play(players, 1)
    await world.settle()
    assert players[0].sees(group) == [board]
    assert board.photo
