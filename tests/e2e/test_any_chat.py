"""Games offered by typing the bot's name, in a chat that the bot is not in."""

import math

import pytest

from bot.service.lobby import admission
from bot.tools.sandbox import ApiError
from tests.support.inline import friends_in_a_chat, offer, sit_down, start_a_game
from tests.support.screens import labels
from tests.support.steps import LONG_GAME, doom
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only


async def rows(world, table):
    return await world.db.sql(f"SELECT * FROM {table}")


async def restart(world, **settings):
    await world.stop()
    await world.start(**settings)


async def test_from_nothing_two_friends_are_playing_within_five_taps_each(inline_world):
    world = inline_world
    anna, boris, chat = await friends_in_a_chat(world, started=False)
    taps = {anna: [], boris: []}

    async def join(player):
        answer = await player.tap(message, "Join")
        await player.follow(answer.url)
        taps[player] += ["Join", "Start"]

    suggestions = await anna.user.type_inline(chat).answered()
    message = anna.user.send_inline(chat, suggestions.results[0])
    taps[anna] += ["the bot's name", "the first suggestion"]
    await join(anna)
    await join(boris)
    await anna.press(anna.sees()[-1], "Deal")  # Where Start has left her.
    taps[anna] += ["Deal"]

    assert anna.playing and boris.playing
    assert max(map(len, taps.values())) <= 5
    # No press or message is left out of that count.
    assert len(world.sandbox.taps) == 3 and [len(each.user.sees()) - len(each.sees()) for each in taps] == [1, 1]
    assert chat.messages == [message] and "My cards" in labels(message)


async def test_one_message_is_the_lobby_the_board_and_the_result_with_the_chats_own_count(inline_world, stack):
    anna, boris, chat = await friends_in_a_chat(inline_world)
    doom(stack, 2, 1)
    message = await start_a_game([anna, boris], chat)
    assert "Trump" in message.text and not message.photo and "7♣" not in message.text
    await play([anna, boris])
    assert "Boris is the durak" in message.text and labels(message) == ["Play again", "Replay"]

    await boris.press(message, "Play again")
    assert "Anna · not back yet" in message.text
    await anna.press(anna.sees()[-1], "Join")
    await play([anna, boris])
    assert "in this chat" in message.text and "Boris: 2 of 2" in message.text

    await inline_world.pass_time(3 * 24 * 3600)
    later = await start_a_game([anna, boris], chat)
    await play([anna, boris])
    assert "Boris: 3 of 3" in later.text and "Boris: 2 of 2" in message.text
    assert chat.messages == [message, later]
    assert "Boris: 3 of 3" in (await anna.ask("/duraks all")).text


async def test_typed_rules_are_offered_in_the_hosts_language(inline_world):
    anna, boris, chat = await friends_in_a_chat(inline_world)
    await anna.say("/settings language ru")
    [result] = (await anna.user.type_inline(chat, "ерунда переводной 52").answered()).results
    assert "Переводной" in result.title and "ерунда" in result.description
    message = anna.user.send_inline(chat, result)
    await boris.press(message, message.buttons[0])
    assert "Переводной · 52" in message.text and "1. Boris" in message.text
    [timed, *_] = (await anna.user.type_inline(chat, "в 21:00").answered()).results
    assert "Здесь играют сразу" in timed.description


async def test_answering_a_query_writes_nothing(inline_world):
    anna, _, chat = await friends_in_a_chat(inline_world, started=False)
    await inline_world.settle()
    queries = [anna.user.type_inline(chat, "perevodnoy"[:length]) for length in range(11)]
    assert len((await queries[-1].answered()).results) == 1
    anna.user.send_inline(chat, queries[-1].answer.results[0])
    await inline_world.settle()
    assert inline_world.sandbox.counts["answerInlineQuery"] < len(queries)
    for table in ("people", "tables", "updates", "invites", "replies"):
        assert len(await rows(inline_world, table)) == 0


async def test_one_result_in_two_chats_makes_two_tables(inline_world):
    anna, boris, chat = await friends_in_a_chat(inline_world)
    clara = await inline_world.player("Clara")
    group = inline_world.group([anna, clara], with_bot=False)
    result = (await anna.user.type_inline(chat).answered()).results[0]
    one, other = anna.user.send_inline(chat, result), anna.user.send_inline(group, result)
    await boris.press(one, "Join")
    await clara.press(other, "Join")
    assert "Boris" in one.text and "Clara" not in one.text
    assert "Clara" in other.text and "Boris" not in other.text
    assert await clara.forge(other, one.button("Join").data) == "You are not playing at this table."


async def test_forged_data_makes_no_table(inline_world):
    anna, boris, chat = await friends_in_a_chat(inline_world)
    message = await offer(anna, chat, "52")
    data = message.buttons[0].data
    host, language, rules, signature = data.split(".")
    altered = [
        f"@{boris.id:x}.{language}.{rules}.{signature}",
        f"{host}.{language}..{signature}",
        data[:-1],
        "@",
        "@ы.",
    ]
    toasts = {await boris.forge(message, forged) for forged in [*altered, "new -", "solo - easy"]}
    toasts.add(await boris.forge(boris.sees()[-1], data))  # Sound, but not on an inline message.
    assert len(toasts) == 1 and len(await rows(inline_world, "tables")) == 0


async def test_two_first_presses_open_one_lobby(inline_world):
    anna, boris, chat = await friends_in_a_chat(inline_world)
    message = await offer(anna, chat)
    for tap in [each.user.press(message, "Join") for each in (anna, boris)]:
        assert (await tap.answered()).text == "You are seated."
    assert len(await rows(inline_world, "tables")) == 1


async def test_the_host_is_called_once_and_decides_though_a_friend_sat_down_first(inline_world):
    anna, boris, chat = await friends_in_a_chat(inline_world, started=False)
    await anna.say("/start")
    message, before = await offer(anna, chat), len(anna.sees())
    await boris.follow((await boris.tap(message, "Join")).url)
    [call] = anna.sees()[before:]
    assert "Boris is calling" in call.text and "Join" in labels(call)
    assert "Only whoever opened" in await boris.press(message, "Rules")
    await anna.press(message, "Join")
    await anna.say("/kick Boris")
    assert "Boris" not in message.text and "removed" in await boris.press(message, "Join")


async def test_players_vote_on_the_board_and_a_closed_table_offers_another(inline_world, stack):
    anna, boris, chat = await friends_in_a_chat(inline_world)
    stack(*LONG_GAME[:2])
    message = await start_a_game([anna, boris], chat, "perevodnoy")
    await anna.say("/cancel")
    await boris.press(message, next(each for each in message.buttons if (each.data or "").startswith("cancel ")))
    assert "was cancelled" in message.text and not anna.playing
    await boris.press(message, message.buttons[0])
    assert "Perevodnoy" in message.text and "Boris" in message.text and "Join" in labels(message)


async def test_an_onlooker_is_called_to_the_next_game_in_the_same_message(inline_world, stack):
    players = anna, boris, clara = await inline_world.players(3)
    group = inline_world.group(players, with_bot=False)
    doom(stack, 2, 1)
    message = await start_a_game([anna, boris], group)
    await clara.press(message, "Next game")
    assert "Clara" in message.text and "My cards" in labels(message)
    await play([anna, boris])
    assert "1. Clara" in message.text and "Join" in labels(message)
    assert not inline_world.writes(group)


async def test_without_its_message_the_game_goes_on_in_private_and_counts(inline_world, stack):
    anna, boris, chat = await friends_in_a_chat(inline_world)
    doom(stack, 2, 1)
    message = await offer(anna, chat)
    await anna.press(message, "Join")
    inline_world.sandbox.faults.next(ApiError(400, "Bad Request: MESSAGE_ID_INVALID"), math.inf, message=message)
    await boris.press(message, "Join")
    await boris.press(boris.sees()[-1], "Deal")
    await play([anna, boris])
    assert "Boris is the durak" in anna.sees()[-1].text and "1 of 1" in (await anna.ask("/duraks all")).text
    assert sum(inline_world.sandbox.faults.injected.values()) == 1


async def test_a_restart_keeps_the_offer_and_the_board(inline_world, stack):
    anna, boris, chat = await friends_in_a_chat(inline_world)
    doom(stack, 2, 1)
    message = await offer(anna, chat)
    await restart(inline_world)
    await sit_down([anna, boris], message)
    await anna.press(message, "Deal")
    await restart(inline_world)
    await play([anna, boris])
    assert "Boris is the durak" in message.text


async def test_only_those_who_are_served_offer_and_sit(inline_world):
    world = inline_world
    anna, boris, chat = await friends_in_a_chat(world)
    group = world.group([anna])
    await anna.say("/new", group)
    await restart(world, allowed_chats=str(group.id))
    refused = await boris.user.type_inline(chat).answered()
    assert not refused.results and refused.button
    message = await offer(anna, chat)
    assert "only certain groups" in await boris.press(message, "Join")
    assert await anna.press(message, "Join") == "You are seated."


async def test_someone_who_is_blocked_neither_offers_nor_sits_nor_hosts(inline_world):
    world = inline_world
    anna, boris, chat = await friends_in_a_chat(world)
    await restart(world, owners=str(anna.id))
    message = await offer(boris, chat)
    await anna.say(f"/admin block {boris.id}")
    assert not (await boris.user.type_inline(chat, "52").answered()).results
    assert "blocked" in await boris.press(message, "Join")
    await anna.press(message, "Join")
    assert "1. Anna" in message.text and "Boris" not in message.text


async def test_an_offer_does_not_bring_back_a_host_who_erased_themselves(inline_world):
    anna, boris, chat = await friends_in_a_chat(inline_world)
    message = await offer(anna, chat)
    question = await anna.ask("/privacy")
    for label in ("Erase my data", "Yes, erase it all"):
        await anna.press(question, label)
    await boris.press(message, "Join")
    assert "1. Boris" in message.text
    assert str(anna.id) not in str(await rows(inline_world, "tables"))


async def test_an_offer_in_the_bots_own_chat_is_not_talk(inline_world):
    anna = await inline_world.player()
    before = anna.sees()
    await offer(anna, anna.user.chat)
    await inline_world.settle()
    assert anna.sees() == before


@pytest.mark.parametrize("version", [(10, 3), (10, 5)])
async def test_play_with_friends_picks_a_chat_where_inline_mode_can_be_switched_on(stopped_world, version):
    stopped_world.sandbox.version = version
    await stopped_world.start()
    anna = await stopped_world.player()
    button = anna.sees()[-1].button("Play with friends")
    assert ("in any chat" in (await anna.ask("/help")).text) == (version == (10, 5))
    if version == (10, 5):
        assert (button.inline_query, button.chat_kinds) == ("", ("user", "group"))
        assert stopped_world.sandbox.botfather["supports_inline_queries"]
    else:
        await anna.press(anna.sees()[0], button)
        assert "https://t.me/" in anna.sees()[-1].text


async def test_a_copied_offer_does_not_use_up_its_hosts_tables(inline_world, monkeypatch):
    monkeypatch.setattr(admission, "TABLES_A_PERSON", 2)
    anna, boris, chat = await friends_in_a_chat(inline_world)
    data, elsewhere = (await offer(anna, chat)).buttons[0].data, inline_world.group([boris], with_bot=False)
    for _ in range(2):
        await boris.forge(await offer(boris, elsewhere), data)

    assert "Add computer" in labels(await anna.ask("/new"))
