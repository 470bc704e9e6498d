"""A message that Telegram refuses because of an optional button goes out without it."""

import pytest

from bot.tools.sandbox import keyboards
from bot.tools.sandbox.process import free_port
from tests.support.screens import labels
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only


@pytest.mark.parametrize("address", ["http://localhost:8080", "https://durak"])
async def test_a_live_table_that_telegram_will_not_open_costs_nobody_their_cards(stopped_world, caplog, address):
    world = stopped_world
    await world.start(listen=f"127.0.0.1:{free_port()}", public_url=address)
    players, _, _ = await world.game()
    refused = world.sandbox.statuses[400]
    await play(players, 3)
    assert all(player.cards and "Open table" not in str(labels(player.hand)) for player in players)
    assert world.sandbox.statuses[400] == refused > 0
    assert caplog.text.count("Check DURAK_PUBLIC_URL") == 1


async def test_only_the_refused_kind_of_button_is_left_out(world, monkeypatch):
    monkeypatch.setattr(keyboards, "MAX_COPY_TEXT", 0)
    anna = await world.player()
    lobby = await anna.ask("/new")
    await anna.tap(lobby, "Invite")
    await world.settle()
    assert any(button.url for button in lobby.buttons) and any(button.data for button in lobby.buttons)
    assert not any(button.copy_text for button in lobby.buttons)
    assert world.sandbox.statuses[400]
