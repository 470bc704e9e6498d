"""What is typed is understood or answered, and never half applied."""

import pytest

from tests.support.screens import labels, seated
from tests.support.steps import LONG_GAME

pytestmark = pytest.mark.sqlite_only


async def test_several_rules_are_typed_at_once_and_a_preset_leaves_the_others(world):
    (anna, boris), group = await world.club(admin=0)
    await anna.say("/settings колода 52 pace 30s, соседи", group)
    lobby = await boris.ask("/new perevodnoi", group)
    assert "Perevodnoy · 52 cards · Neighbours throw in · 30 s a move" in lobby.text
    await boris.press(lobby, "Rules")
    await boris.press(lobby, "More options")
    await boris.press(lobby, "Classic")
    assert "Classic · 52 cards · Neighbours throw in · 30 s a move" in lobby.text
    assert "✓ Classic" in labels(lobby)


async def test_one_wrong_word_changes_nothing_and_is_answered_in_the_readers_language(world):
    anna = await world.player(language="uk")
    [reply] = await anna.say("/new перевідний джокери")
    assert "Не розумію «джокери»" in reply.text
    assert "Підкидний" in (await anna.ask("/new")).text


async def test_rules_take_effect_at_an_empty_lobby_and_say_why_not_elsewhere(world):
    (anna, boris), group = await world.club()
    lobby = await anna.ask("/new", group)
    assert "someone else's" in (await boris.ask("/new 52", group)).text
    assert "only an admin" in (await anna.ask("/new 52 24h", group)).text
    assert "36 cards" in lobby.text
    await anna.press(lobby, "Leave")
    await boris.say("/new переводной 52", group)
    assert "Perevodnoy · 52 cards" in anna.sees(group)[-1].text

    for player, command in ((anna, "/join"), (boris, "/join"), (anna, "/deal")):
        await player.say(command, group)
    assert "a game is being played" in (await anna.ask("/new classic", group)).text


async def test_commands_have_other_names_and_an_unknown_one_that_names_the_bot_is_answered(world):
    (anna, boris), group = await world.club()
    at = f"@{world.sandbox.username}"
    assert "No games" in (await anna.ask(f"/top{at}", group)).text
    assert f"/help{at}" in (await anna.ask(f"/weather{at}", group)).text
    lobby = await anna.ask("/game: 52", group)
    group.privacy_mode = False
    await boris.say("/сесть", group)
    assert seated(lobby) == ["Anna", "Boris"]


async def test_words_that_could_change_a_command_are_not_dropped(world):
    (anna, boris), group = await world.club()
    lobby = await world.lobby([anna, boris], group)
    for command in ("/deal 52", "/leave Boris", "/cancel vote"):
        assert "takes no words" in (await anna.ask(command, group)).text
    assert (seated(lobby), anna.playing) == (["Anna", "Boris"], False)
    await anna.say("/deal, please!", group)
    assert anna.playing


async def test_suit_signs_and_talk_are_set_by_button_or_typed(world, stack):
    stack(*LONG_GAME[:2])
    (anna, boris), _, _ = await world.game()
    [menu] = await anna.say("/settings")
    await anna.press(menu, "♤♡♢♧")
    await anna.press(menu, "Mute talk")
    await boris.say("good luck")
    assert ("6♤" in labels(anna.hand), "good luck" in anna.hand.text) == (True, False)
    await anna.say("/settings масти цветные, talk on")
    assert ("6♠" in labels(anna.hand), "good luck" in anna.hand.text) == (True, True)


async def test_the_rules_teach_the_ranks_and_lead_to_a_game_whose_rules_state_no_clock(world):
    anna = await world.player()
    rules = await anna.ask("/rules")
    assert "low to high: 6 7 8 9 10 J Q K A" in rules.text
    assert "60 s a move" in rules.text
    await anna.press(rules, "Play the computer")
    assert anna.playing
    [rules] = [message for message in await anna.say("/rules") if "finer points" in message.text]
    assert "a move" not in rules.text


async def test_rules_that_were_asked_for_by_name_are_the_ones_played(world):
    (anna, _), group = await world.club()
    rules = await anna.ask("/rules классика 24", group)
    assert "low to high: 9 10 J Q K A" in rules.text
    await anna.press(rules, "Play by these rules")
    assert "Classic · 24 cards" in anna.sees(group)[-1].text


async def test_rules_after_start_open_a_table(world):
    (anna, _), group = await world.club()
    assert "Perevodnoy" in (await anna.ask("/start perevodnoy", group)).text
