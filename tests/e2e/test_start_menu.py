"""Choosing a game against computers, and the record of such games."""

import pytest

from tests.support.screens import labels
from tests.support.steps import doom
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only


def chosen(menu):
    return [label.removeprefix("✓ ") for label in labels(menu) if label.startswith("✓")]


async def test_each_choice_takes_a_tap_and_the_menu_starts_at_the_game_dealt_last(world):
    anna = await world.player()
    [menu] = anna.sees()
    assert chosen(menu) == ["Podkidnoy", "Normal", "👥2"]
    for label in ("Perevodnoy", "Easy", "👥4"):
        await anna.press(menu, label)
    assert (anna.sees(), chosen(menu)) == ([menu], ["Perevodnoy", "Easy", "👥4"])

    assert "dealt" in await anna.press(menu, "Play the computer")
    assert any("you may transfer" in message.text for message in await anna.say("/rules"))
    [again] = filter(chosen, await anna.say("/start"))  # Her hand may come down below either.
    assert chosen(again) == ["Perevodnoy", "Easy", "👥4"]
    assert "already" in await anna.press(again, "Play the computer")
    await anna.press(again, "Podkidnoy")
    assert "dealt" in await anna.press(again, "Play the computer")


async def test_rules_from_a_lobby_are_offered_again_and_the_record_keeps_levels_apart(world, stack):
    anna = await world.player()
    for levels, loser in ((["Easy"], 1), (["Normal", "Easy"], 0)):
        doom(stack, len(levels) + 1, loser)
        lobby = await anna.ask("/new neighbours")
        await anna.add_computer(lobby, *levels)
        await anna.press(lobby, "Deal")
        await play([anna])
        await world.pass_time(1)

    assert (await anna.ask("/stats")).text.splitlines()[2:5] == [
        "Against the computer",
        "🤖 Easy: durak in 0 of 1 game · 0%",
        "🤖 Normal: durak in 1 of 1 game · 100%",
    ]
    menu = await anna.ask("/start")
    assert chosen(menu) == ["Same rules as last time", "Normal", "👥3"]
    assert "Last time: Podkidnoy · 36 cards · Neighbours throw in" in menu.text
    await anna.press(menu, "Play the computer")
    assert "two neighbours" in (await anna.ask("/rules")).text


async def test_fewer_seats_are_offered_with_a_small_deck(world):
    anna = await world.player()
    lobby = await anna.ask("/new 24")
    await anna.add_computer(lobby, "Easy")
    await anna.press(lobby, "Deal")
    menu = await anna.ask("/start")
    for label in ("Podkidnoy", "👥6", "Same rules"):
        await anna.press(menu, label)
    assert (chosen(menu)[-1], "👥5" in labels(menu)) == ("👥4", False)
