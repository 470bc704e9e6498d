"""What the bot answers, what it ignores, and whom it serves."""

import re

import pytest

from tests.support.screens import labels, seated
from tests.support.steps import LONG_GAME

pytestmark = pytest.mark.sqlite_only


async def test_edits_and_a_groups_talk_and_commands_for_other_bots_get_no_reaction(world):
    (anna, _), group = await world.club()
    group.privacy_mode = False
    for text in ("play the 7♠!", "try /new", "/new@other_bot", "/", "new", "/weather"):
        assert await anna.say(text, group) == []
    written = [anna.user.send(chat, "hm") for chat in (group, anna.user.chat)]
    await world.settle()
    shown = world.everything_shown()
    for message in written:
        anna.user.edit(message, "/new")
    await world.settle()
    assert (anna.sees(group), world.everything_shown()) == ([], shown)


async def test_private_text_away_from_a_table_gets_a_pointer_and_does_nothing_else(world):
    anna = await world.player()
    for text in ("play the 7♠!", "try /new", "/new@other_bot", "/", "new"):
        [pointer] = await anna.say(text)
        assert pointer.text.startswith("I understand buttons and commands.")
    assert await world.db.sql("SELECT id FROM tables") == []


async def test_letter_case_makes_no_difference(world):
    (anna, _), group = await world.club()
    [lobby] = await anna.say(f"/NEW@{world.sandbox.username.upper()} PereVodnoy", group)
    assert "Perevodnoy" in lobby.text


async def test_a_command_that_cannot_be_done_says_why(world):
    (anna, _), group = await world.club()
    for chat, command, reason in [
        (group, "/settings poker", "podkidnoy, perevodnoy, classic or no-draws"),
        *[(group, f"/{name}", "No table is open") for name in ("join", "deal", "leave", "table", "kick", "cancel")],
        *[(None, f"/{name}", "not at any table") for name in ("deal", "leave", "hand", "kick", "cancel")],
        (group, "/duraks", "No games"),
        (None, "/duraks", "No games"),
        (None, "/stats", "No finished games"),
        (None, "/record", "finished"),
        (None, "/join", "invite link"),
        (None, "/weather", "/help"),
    ]:
        [reply] = await anna.say(command, chat)
        assert reason in reply.text, command


async def test_private_matters_asked_for_in_a_group_are_answered_in_private(world):
    (anna, _), group = await world.club()
    [reply] = await anna.say("/privacy", group)
    assert str(anna.id) not in reply.text
    assert str(anna.id) in (await anna.follow(reply.buttons[0].url)).text


async def test_in_a_group_the_bot_writes_commands_with_its_name(world):
    (anna, _), group = await world.club()
    for command in ("/help", "/start", "/settings", "/duraks", "/join"):
        [reply] = await anna.say(command, group)
        written = re.findall(r"/[a-z]+(@\w+)?", reply.text)
        assert set(written) == {f"@{world.sandbox.username}"}, command


async def test_added_to_a_group_it_says_in_one_message_how_to_start(world):
    anna = await world.player()
    group = world.group([anna], with_bot=False)
    group.add_bot(anna.user)
    await world.settle()
    [greeting] = anna.sees(group)
    await anna.press(greeting, "New table")
    assert seated(anna.sees(group)[-1]) == ["Anna"]


async def test_command_menus_are_set_for_each_chat_type_and_language(world):
    menus = world.sandbox.commands
    await world.until(lambda: len(menus) == 8)
    names = {key: {command["command"] for command in menu} for key, menu in menus.items()}
    assert {"join", "table"} <= names["all_group_chats", "ru"] - names["all_private_chats", "ru"]
    assert {"record", "privacy"} <= names["all_private_chats", "uk"] - names["all_group_chats", "uk"]
    assert menus["all_group_chats", "ru"] != menus["all_group_chats", "en"] == menus["all_group_chats", ""]


async def test_with_several_tables_a_private_command_asks_which(world):
    (anna, boris), group = await world.club()
    lobby = await world.lobby([anna, boris], group)
    await anna.say("/new")
    [question] = await anna.say("/leave")
    assert len(question.buttons) == 2
    await anna.press(question, "Friday club")
    assert seated(lobby) == ["Boris"]


async def test_taps_beyond_a_persons_rate_are_refused_and_others_go_on(stopped_world, stack):
    world = stopped_world
    await world.start(user_rate=10)
    stack(*LONG_GAME[:2])
    (anna, boris), _, _ = await world.game()
    taps = [boris.user.press(boris.hand, "6♦") for _ in range(20)]
    toasts = [(await tap.answered(20)).text for tap in taps]

    assert (toasts[0], toasts[-1]) == ("It is not your turn.", "That is too fast. Please wait a minute.")
    assert await anna.play("6♠") == "You played 6♠"


async def test_with_allowed_chats_only_those_groups_and_their_guests_are_served(stopped_world):
    world = stopped_world
    anna, guest, stranger = [await world.player(name, started=False) for name in ("Anna", "Guest", "Stranger")]
    ours, theirs = world.group([anna]), world.group([stranger])
    await world.start(allowed_chats=str(ours.id))

    assert f"({theirs.id}) is not among them" in (await stranger.ask("/new", theirs)).text
    for command in ("/start", "/new"):
        assert "only certain groups" in (await stranger.ask(command)).text
    lobby = await anna.ask("/new", ours)
    link = (await anna.tap(lobby, "Join")).url
    await anna.follow(link)
    await guest.follow(link)
    assert seated(lobby) == ["Anna", "Guest"]

    private = await guest.ask("/new")
    refusal = await stranger.follow(await guest.invite(private))
    assert ("only certain groups" in refusal.text, labels(refusal), seated(private)) == (True, [], ["Guest"])


async def test_an_allowed_group_is_still_served_as_a_supergroup(stopped_world):
    world = stopped_world
    players = [await world.player(name, started=False) for name in ("Anna", "Boris")]
    group = world.group(players, kind="basic")
    await world.start(allowed_chats=str(group.id))
    for player in players:
        await player.ask("/start")
    await world.deal(players, group)
    group.upgrade()
    await world.settle()

    assert "How to play" in (await players[0].ask("/help", group)).text
