"""A group's settings and a person's, language among them."""

import re

import pytest

from tests.support.screens import labels
from tests.support.steps import LONG_GAME, lose

pytestmark = pytest.mark.sqlite_only

RUSSIAN = re.compile("[а-я]{4}")


async def test_group_settings_belong_to_its_admins(world):
    (anna, boris), group = await world.club(admin=0)
    [menu] = await boris.say("/settings", group)
    for label in ("Perevodnoy", "More options"):
        assert "Only this group's admins" in await boris.press(menu, label)
    assert "Only this group's admins" in (await boris.ask("/settings deck 24", group)).text

    for label in ("Perevodnoy", "30 s", "52 cards"):
        await anna.press(menu, label)
    assert "Perevodnoy · 52 cards · 30 s a move" in (await boris.ask("/new", group)).text


async def test_an_anonymous_admin_can_type_a_setting_and_a_channel_cannot(world):
    (anna, boris), group = await world.club(admin=0)
    assert "admins" in (await boris.ask("/settings deck 24", group, disguise="channel")).text
    await anna.say("/settings Deck=52", group, disguise="admin")
    assert "52 cards" in (await boris.ask("/new", group)).text


async def test_a_mistyped_setting_lists_the_choices(world):
    (anna, _), group = await world.club(admin=0)
    assert (await anna.ask("/settings deck 40", group)).text == "Nothing was changed: deck can be 36, 52, 24."
    assert "deck 52" in (await anna.ask("/settings jokers on", group)).text
    assert "after /new" in (await anna.ask("/settings deck 52")).text


async def test_a_lobby_starts_from_the_last_game_until_an_admin_sets_rules(world, stack):
    players, group = await world.club(admin=0)
    await lose(world, stack, players, group, players[0], command="/new classic")
    await players[0].say("/settings members_only on", group)
    assert "Classic" in (await players[1].ask("/new", group)).text
    await players[1].say("/cancel", group)

    await players[0].say("/settings perevodnoy", group)
    await lose(world, stack, players, group, players[0], command="/new no-draws")
    assert "Perevodnoy" in (await players[1].ask("/new", group)).text


async def test_a_day_a_move_needs_a_private_table_or_the_groups_settings(world):
    (anna, boris), group = await world.club(admin=0)
    lobby, private = await boris.ask("/new", group), await boris.ask("/new")
    for message in (lobby, private):
        await boris.press(message, "Rules")
    await boris.press(private, "24 h")
    assert ("24 h a move" in private.text, "24 h" in labels(lobby)) == (True, False)
    table = lobby.button("Join").data.split()[1]
    assert "only an admin" in await boris.forge(lobby, f"option {table} pace 24h")

    await boris.say("/cancel", group)
    await anna.say("/settings pace 24h", group)
    assert "24 h a move" in (await boris.ask("/new", group)).text


async def test_each_person_reads_their_own_language_and_the_group_its_own(world, stack):
    stack("Js Qd", "Ks Ad")
    anna, boris = await world.player("Anna"), await world.player("Boris", language="ru-RU")
    group = await world.text_group([anna, boris], admins=[anna])
    board = await world.deal([anna, boris], group)
    assert (anna.cards, boris.cards) == (["J♠", "Q♦"], ["К♠", "Т♦"])
    assert RUSSIAN.search(await boris.play("К♠"))
    assert not RUSSIAN.search(board.text + anna.hand.text)

    await anna.say("/settings language ru", group)
    assert await anna.play("J♠") == "You played J♠"
    assert "В♠ ← ?" in board.text
    assert RUSSIAN.search((await anna.ask("/help", group)).text)
    assert not RUSSIAN.search(anna.hand.text)


async def test_a_chosen_language_applies_at_once_and_outlasts_the_apps(world, stack):
    stack(*LONG_GAME[:2])
    (anna, _), _, _ = await world.game()
    [menu] = await anna.say("/settings")
    await anna.press(menu, "Русский")
    assert "В♣" in anna.cards
    assert RUSSIAN.search(menu.text)
    assert RUSSIAN.search((await anna.ask("/help")).text)


async def test_a_language_we_lack_falls_back_to_the_operators(stopped_world):
    await stopped_world.start(language="ru")
    for code, russian in (("de", True), (None, True), ("en", False)):
        player = await stopped_world.player(language=code)
        assert bool(RUSSIAN.search(player.sees()[0].text)) == russian
