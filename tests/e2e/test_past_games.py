"""Looking back from a chat: the result, Replay, /games and /record."""

import json
import re

import pytest

from tests.support.inline import friends_in_a_chat, start_a_game
from tests.support.screens import labels, results_in, table_of
from tests.support.simulated_time import simulated_world
from tests.support.steps import LONG_GAME, doom, lose
from tests.support.turns import play

NOT_OVER = "That game is not finished."


@pytest.fixture
async def quick(tmp_path):
    async with simulated_world(tmp_path) as world:
        yield world


def link(message, label="Replay"):
    return message.button(label).url


def listed(message):
    return [re.sub(r"^\d\. | · [\d.]+ .*$", "", line) for line in message.text.splitlines()[2:]]


def games_behind(message):
    return [(button.url or button.data)[-12:] for button in message.buttons if button.label.startswith("Replay")]


async def erase(player):
    await player.press(await player.ask("/privacy"), "Erase my data")
    await player.press(player.sees()[-1], "Yes, erase")


async def test_the_end_of_a_game_is_told_once_to_each_reader(quick, stack):
    (anna, boris, clara), group = await quick.club(3)
    result = await lose(quick, stack, [anna, boris, clara], group, clara)
    board = anna.sees(group)[-2]

    assert result.text == "🃏 Clara is the durak!\nLeft with: 6♣ 7♣ 8♣ A♠ A♦\nOut: Boris → Anna"
    assert not re.search("🃏|✅|6♣", board.text)
    assert anna.sees()[-1].text.endswith(f"🎉 You are safe!\n{result.text.replace('Anna', 'You')}")
    assert "🃏 You are the durak!\nLeft with: 6♣" in clara.sees()[-1].text
    assert labels(result) == labels(anna.sees()[-1]) == ["Play again", "Replay"]


async def test_with_places_the_order_is_a_ranking(quick, stack):
    players, group = await quick.club(3)
    result = await lose(quick, stack, players, group, players[2], command="/new places")
    assert result.text.endswith("\n🏆 Winner: Boris · 2. Anna")
    assert "🎉 You won!" in players[1].sees()[-1].text


async def test_a_side_shows_whose_cards_are_whose(quick, stack):
    stack("As", "6c 7c", "Ad", "8c")
    (anna, boris, clara, dima), group, _ = await quick.game(4, "/new 2v2")
    await play([anna, boris, clara, dima])
    assert re.search(r"\nLeft with: Boris — 6♣ 7♣.* · Dima — 8♣.*\nOut: Anna → Clara$", results_in(group)[0].text)


async def test_a_resignation_shows_the_cards_of_nobody_else(quick, stack):
    stack("6s 9c", "7s 8s")
    (anna, _), group, _ = await quick.game()
    await anna.resign()
    await quick.settle()
    assert results_in(group)[0].text == "🃏 Anna resigned, and is the durak.\nLeft with: 6♠ 9♣"


async def test_a_championships_game_has_points_for_its_order_and_is_replayed(quick, stack):
    players, group = await quick.club(3)
    await lose(quick, stack, players, group, players[2], command="/cup 2")
    [result] = [message for message in group.messages if labels(message) == ["Replay"]]
    assert result.text.endswith("Left with: 6♣ 7♣ 8♣ A♠ A♦\nBoris +10 · Anna +5")

    way = await players[0].ask("/record", group, reply_to=result)
    assert (await players[0].follow(way.buttons[0].url)).document
    assert "Bout 1" in (await players[0].follow(link(result))).text


async def test_a_private_table_has_one_verdict_and_tells_its_replay_below(quick, stack):
    anna, boris = await quick.players(2)
    lobby = await anna.ask("/new")
    await boris.follow(await anna.invite(lobby))
    doom(stack, 2, 1)
    await anna.press(lobby, "Deal")
    await play([anna, boris])
    hand, result = boris.sees()[-2:]
    assert ("durak" in hand.text, labels(hand)) == (False, [])

    before = result.text
    await boris.press(result, "Replay")
    assert result.text == before
    assert "🛡 You: 6♣ 7♣ 8♣\nAnna led A♠.\nYou took." in boris.sees()[-1].text


async def test_a_member_who_never_started_the_bot_learns_in_their_language_who_had_a_trump_and_took(quick, stack):
    stack("6s", "6h 8c")
    (anna, boris), group, _ = await quick.game()
    await anna.play("6♠")
    await boris.play("Take")
    vera = await quick.player("Vera", started=False, language="ru")
    group.add(vera.user)

    telling = await vera.follow(link(results_in(group)[0]))
    assert telling.text.split("\n", 1)[1] == (
        "Козырь 9♥\n\nКон 1 · в колоде 0\n⚔️ Anna: 6♠\n🛡 Boris: 8♣ 6♥\nAnna ходит: 6♠.\n"
        "Boris берёт, хотя есть чем бить: 6♠ ← 6♥.\nAnna выходит.\n\n"
        "🃏 Boris остаётся в дураках!\nНа руках: 6♠ 8♣ 6♥\n🎖 С погоном!"
    )
    assert labels(telling) == []


async def test_a_long_telling_turns_its_pages_in_place_while_its_reader_is_a_member(quick, stack):
    stack("6s 7d 8c 9s 10d Jc Qs", "Ac Ad")
    (anna, boris), group, _ = await quick.game(2, "/new classic")
    for card in ("6♠", "7♦", "8♣", "9♠", "10♦", "J♣", "Q♠"):
        await anna.play(card)
        await boris.play("Take")
    clara = await quick.player("Clara")
    group.add(clara.user)
    telling = await clara.follow(link(results_in(group)[0]))
    assert (re.findall(r"Bout (\d)", telling.text), "durak" in telling.text) == (list("12345"), False)

    await clara.press(telling, "6–7")
    assert (re.findall(r"Bout (\d)", telling.text), "durak" in telling.text) == (list("67"), True)
    await clara.forge(telling, telling.button("1–5").data[:-1] + "999")
    assert "Bout 7" in telling.text

    group.remove(clara.user)
    assert "Only members" in await clara.press(telling, "1–5")
    assert "Bout 1" not in telling.text


async def attempts(player, game, bot):
    """Every way to ask for a game, and the answers."""
    own = await player.ask("/help")
    answers = [await player.forge(own, data) for data in (f"tell {game}", f"bouts {game} 0", f"record {game}")]
    for payload in ("replay_", "record_"):
        answers.append((await player.follow(f"{bot}?start={payload}{game}")).text)
    assert not any(each.document or "Bout 1" in each.text for each in player.sees())
    return set(answers)


async def test_nothing_is_shown_of_a_game_in_play_or_a_cancelled_one(quick, stack):
    stack(*LONG_GAME[:2])
    (anna, boris), group, board = await quick.game()
    game, bot = table_of(board), f"https://t.me/{quick.sandbox.username}"
    assert [each.text for each in await anna.say("/replay", reply_to=anna.hand)][:1] == [NOT_OVER]
    assert await attempts(anna, game, bot) == {NOT_OVER}

    await anna.say("/cancel", group)
    await boris.play("Cancel the game")
    assert await attempts(anna, game, bot) == {NOT_OVER}
    assert "No game has been finished" in (await anna.ask("/games", group)).text
    assert "no finished game" in (await anna.ask("/games")).text


async def test_nothing_is_shown_to_an_outsider_or_in_another_group(quick, stack):
    players, group = await quick.club()
    result = await lose(quick, stack, players, group, players[0])
    bot, _, game = link(result).partition("?start=replay_")
    stranger = await quick.player("Stranger")
    [refusal] = await attempts(stranger, game, bot)
    assert "Only members" in refusal

    elsewhere = await quick.text_group(players, title="Elsewhere")
    message = await players[0].ask("/games", elsewhere)
    for data in (f"tell {game}", f"bouts {game} 0", f"record {game}", f"games - {game}"):
        await players[0].forge(message, data)
    assert [each.text for each in players[0].sees(elsewhere)] == ["No game has been finished here yet."]


async def test_nothing_is_shown_to_someone_who_was_kicked(quick, stack):
    doom(stack, 3, 1)
    (anna, boris, clara), group, _ = await quick.game(3)
    for voter in (anna, boris):
        await voter.say("/kick Clara", group)
    await play([anna, boris])
    bot, _, game = link(results_in(group)[0]).partition("?start=replay_")

    [refusal] = await attempts(clara, game, bot)
    assert "You were removed" in refusal
    for command in ("/games", "/replay", "/record"):
        assert "no finished game" in (await clara.ask(command)).text


async def test_an_erased_name_is_in_no_list_telling_or_record(quick, stack):
    (anna, boris), group = await quick.club()
    result = await lose(quick, stack, [anna, boris], group, boris)
    await erase(boris)

    shown = [await anna.ask("/games", group), await anna.ask("/games"), await anna.follow(link(result))]
    assert all("Player" in each.text and "Boris" not in each.text for each in shown)
    assert json.loads((await anna.ask("/record")).document.data)["names"] == ["Anna", "Player"]


async def test_an_inline_game_is_replayed_for_its_players(quick, stack):
    quick.sandbox.botfather["supports_inline_queries"] = True
    anna, boris, chat = await friends_in_a_chat(quick)
    doom(stack, 2, 1)
    message = await start_a_game([anna, boris], chat)
    await play([anna, boris])
    assert "Bout 1" in (await boris.follow(link(message))).text
    assert listed(await anna.ask("/games")) == ["🃏 Boris · Anna"]
    assert (await (await quick.player("Stranger")).follow(link(message))).text == "You are not playing at this table."


async def test_a_record_is_had_for_any_game_of_ones_own(quick, stack):
    (anna, boris, clara), group = await quick.club(3)
    first = await lose(quick, stack, [anna, boris], group, anna)
    hand, game = anna.sees()[-1], table_of(first)
    await anna.say("/cancel", group)
    second = await lose(quick, stack, [anna, boris], group, boris)

    assert table_of(second) in (await anna.ask("/record")).document.name
    assert game in (await anna.ask("/record", reply_to=hand)).document.name
    way = await anna.ask("/record", group, reply_to=first)
    assert game in (await anna.follow(way.buttons[0].url)).document.name
    assert "only for those who played" in (await clara.follow(way.buttons[0].url)).text

    await anna.press(await anna.ask("/games"), "Replay 2")
    await anna.press(anna.sees()[-1], "Record as a file")
    assert game in anna.sees()[-1].document.name


async def test_replay_means_the_game_replied_to_or_else_the_last(quick, stack):
    (anna, boris), group = await quick.club()
    first = await lose(quick, stack, [anna, boris], group, anna)
    await lose(quick, stack, [anna, boris], group, boris)

    assert "Boris is the durak" in (await anna.ask("/replay")).text
    assert (await anna.ask("/replay", group, reply_to=first)).buttons[0].url == link(first)
    assert len(listed(await anna.ask(f"/replay@{quick.sandbox.username}", group))) == 2


async def test_a_groups_games_are_listed_through_its_upgrade_and_in_all_topics(world, stack):
    """It has the queries, and so runs on both databases."""
    (anna, boris), group = await world.club(kind="basic")
    first = table_of(await lose(world, stack, [anna, boris], group, anna))
    columns = "user_id, level, number, club, series, kind, durak, finished_at"
    copies = [f"{number:012x}" for number in range(11)]  # They all ended at one instant.
    for id_ in copies:
        await world.db.sql(
            "INSERT INTO games (id, venue, series, finished_at, options, record)"
            " SELECT :id, venue, series, finished_at - 60, options, record FROM games WHERE id = :first",
            id=id_,
            first=first,
        )
        await world.db.sql(
            f"INSERT INTO results (game_id, seat, {columns})"
            f" SELECT :id, seat, {columns} - 60 FROM results WHERE game_id = :first",
            id=id_,
            first=first,
        )
    group.upgrade()
    await world.settle()
    group.kind = "forum"
    last = table_of(await lose(world, stack, [anna, boris], group, boris, thread=group.add_topic("Evening")))

    for chat in (group, None):
        page = await anna.ask("/games", chat)
        assert listed(page)[:2] == ["🃏 Boris · Anna", "🃏 Anna · Boris"]
        found = games_behind(page)
        for _ in range(2):
            await anna.press(page, "Earlier")
            found += games_behind(page)
        assert found == [last, first, *reversed(copies)]
        assert labels(page) == ["Replay 1", "‹ Latest"]
        await anna.press(page, "Latest")
        assert games_behind(page) == found[:6]
