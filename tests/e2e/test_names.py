"""People are known by their id, and shown under their current name, as text."""

import re

import pytest

from tests.support.screens import seated
from tests.support.steps import LONG_GAME, lose

pytestmark = pytest.mark.sqlite_only


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("<b>A_*[ & </a>", "<b>A_*[ & </a>"),
        ("{ $name }", "{ $name }"),
        ("\u3164\u200b\u2800", "Player"),
        ("\u202eevil\nname", "evil name"),
        ("שרה", "\u2068שרה\u2069"),
        ("🎉" * 64, "🎉" * 23 + "…"),
        ("Александра Константинопольская", "Александра К."),
    ],
    ids=["markup", "fluent", "invisible", "override", "hebrew", "emoji", "long"],
)
async def test_an_odd_name_or_title_is_shown_as_text_and_breaks_nothing(world, stack, name, shown):
    odd, boris = await world.player(name), await world.player("Boris")
    group = await world.text_group([odd, boris], title=name)
    result = await lose(world, stack, [odd, boris], group, odd)

    assert f"{shown} is the durak!" in result.text
    assert f"{shown} is the durak!" in boris.sees()[-1].text
    for command in ("/duraks", "/stats", "/new"):
        assert shown in (await odd.ask(command, group)).text
    assert "\u202e" not in boris.sees()[-1].text


async def test_two_people_of_one_name_are_told_apart_the_same_way_everywhere(world, stack):
    sams = [await world.player("Sam"), await world.player("Sam")]
    group = await world.text_group(sams)
    result = await lose(world, stack, sams, group, sams[1])
    lobby = await world.lobby(sams, group)
    await world.settle()
    first, second = seated(lobby)

    assert first != second
    assert f"{second} is the durak" in result.text
    assert f"{second}: 1 of 1 · 100%\n{first}: 0 of 1" in (await sams[0].ask("/duraks", group)).text


async def test_a_new_name_shows_at_the_table_and_keeps_the_count(world, stack):
    (anna, boris), group = await world.club()
    await lose(world, stack, [anna, boris], group, anna)
    stack(*LONG_GAME[:2])
    board = await world.deal([anna, boris], group)
    anna.user.rename("Anya")
    await anna.play("6♠")

    assert "⚔️ Anya 5" in board.text
    assert "⚔️ Anya 5" in boris.hand.text
    assert "Anya: 1 of 1" in (await boris.ask("/duraks", group)).text


async def test_a_groups_new_title_shows_on_its_hands(world):
    (anna, _), group, _ = await world.game()
    group.rename("Saturday club")
    await world.settle()
    assert anna.hand.text.startswith("Saturday club")


async def test_a_name_cannot_pass_for_a_computer_a_command_or_a_link(world):
    players = [await world.player(name) for name in ("🤖 Strong", "/cancel", "@anna t.me/x")]
    group = await world.text_group(players)
    lobby = await world.lobby(players, group)
    await world.settle()
    assert len(seated(lobby)) == 3
    assert not re.search(r"🤖|/cancel|@anna|t\.me", lobby.text)
