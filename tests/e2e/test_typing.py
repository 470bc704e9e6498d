"""What is typed is understood or answered, and the writer is told of whatever was left out."""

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


async def test_new_ends_in_a_lobby_and_names_the_words_left_out_in_the_readers_language(world):
    anna = await world.player(language="uk")
    said = " ".join(message.text for message in await anna.say("/new перевідний дурень з джокерами"))
    assert ("Не зрозумів «джокерами»" in said, "Перевідний" in said) == (True, True)


async def test_one_wrong_word_changes_no_setting(world):
    anna = await world.player()
    assert "nothing was changed" in (await anna.ask("/settings language ru jokers")).text
    assert "How to play" in (await anna.ask("/help")).text


async def test_another_bots_command_closes_nothing_and_draws_no_error(world):
    (anna, boris), group = await world.club(admin=0)
    group.privacy_mode = False
    for command in ("/status", "/go", "/enter", "/play some jazz", "/set timer 10"):
        assert await anna.say(command, group) == [], command
    lobby = await world.lobby([anna, boris], group)
    for command in ("/close", "/stop", "/remove Boris", "/quit"):
        assert await anna.say(command, group) == [], command
    await world.pass_time(20 * 60)
    [lobby] = await anna.say("/play", group)
    assert seated(lobby) == ["Anna", "Boris"]

    await anna.say("/close", group, reply_to=lobby)
    assert lobby.buttons == []


async def test_a_bare_start_that_comes_with_being_added_is_not_greeted_twice(world):
    anna = await world.player()
    group = world.group([anna], with_bot=False)
    anna.user.open_link(f"https://t.me/{world.sandbox.username}?startgroup", group)
    await world.pass_time(11)
    assert len(anna.sees(group)) == 1
    assert len(await anna.say(f"/start@{world.sandbox.username}", group)) == 1


async def test_rules_take_effect_at_an_empty_lobby_and_say_why_not_elsewhere(world):
    async def new(player, words):
        said = await player.say(f"/new {words}", group)
        [lobby] = [message for message in said if message.buttons]
        return lobby, " ".join(message.text for message in said)

    (anna, boris), group = await world.club()
    lobby, said = await new(anna, "24 cards 24h")
    assert ("only an admin" in said, "24 cards" in lobby.text) == (True, True)
    lobby, said = await new(boris, "52, jokers")
    assert ("someone else's" in said, "“jokers”" in said, "24 cards" in lobby.text) == (True, True, True)
    await anna.press(lobby, "Leave")
    await boris.say("/new переводной 52", group)
    assert "Perevodnoy · 52 cards" in anna.sees(group)[-1].text

    for player, command in ((anna, "/join"), (boris, "/join"), (anna, "/deal")):
        await player.say(command, group)
    assert "a game is being played" in str([each.text for each in await anna.say("/new classic", group)])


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
