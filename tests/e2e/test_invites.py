"""Links that seat friends, and tables that need no group."""

from urllib.parse import parse_qs, urlsplit

import pytest

from bot.clock import HOUR
from tests.support.screens import labels, seated
from tests.support.steps import LONG_GAME, doom, lose
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only


async def test_a_link_seats_a_friend_from_outside_the_group_who_then_plays_from_their_own_chat(world, stack):
    doom(stack, 2, loser=1)
    [anna], group = await world.club(1)
    lobby = await anna.ask("/new", group)
    link = await anna.invite(lobby)
    friend = await world.player("Friend", started=False)
    copy = await friend.follow(link)

    assert link.startswith(f"https://t.me/{world.sandbox.username}?start=")
    assert seated(lobby) == seated(copy) == ["Anna", "Friend"]
    await friend.press(copy, "Deal")
    await play([anna, friend])
    assert "You are the durak" in friend.sees()[-1].text


async def test_a_link_works_only_with_its_whole_token(world):
    (anna, boris), group = await world.club()
    lobby = await anna.ask("/new", group)
    link = await anna.invite(lobby)
    table = lobby.button("Join").data.split()[1]
    for guess in (link[:-1], link[:-1] + "x", link.partition("=")[0] + "=" + table):
        assert "expired" in (await boris.follow(guess)).text
    assert seated(lobby) == ["Anna"]


@pytest.mark.parametrize("state", ["full", "expired"])
async def test_a_table_that_cannot_seat_anyone_says_so_and_offers_a_new_one(world, state):
    anna, boris, clara = await world.players(3)
    lobby = await anna.ask("/new")
    link = await anna.invite(lobby)
    await boris.follow(link)
    if state == "full":
        await anna.add_computer(lobby, *["Easy"] * 4)
    else:
        await anna.say("/cancel")

    refusal = await clara.follow(link)
    assert state in refusal.text
    await clara.press(refusal, "New table")
    assert seated(clara.sees()[-1]) == ["Clara"]


async def test_a_forwarded_link_never_seats_someone_banned_from_the_group(world):
    (anna, boris), group = await world.club()
    lobby = await world.lobby([anna, boris], group)
    group.ban(boris.user)
    assert "banned" in (await boris.follow(await anna.invite(lobby))).text
    assert seated(lobby) == ["Anna"]


async def test_members_only_refuses_outsiders_and_whoever_cannot_be_verified(world):
    (anna, boris, clara), group = await world.club(3, admin=0)
    outsider, shy = await world.player("Outsider"), await world.player("Shy", started=False)
    group.add(shy.user)
    await anna.say("/settings members_only on", group)
    lobby = await anna.ask("/new", group)
    link = await anna.invite(lobby)
    await boris.follow(link)
    assert "for members" in (await outsider.follow(link)).text
    assert "for members" in await outsider.press(lobby, "Join")  # As a reader of a public group can.

    group.members_hidden = True
    assert "cannot confirm" in (await clara.follow(link)).text
    await shy.follow((await shy.tap(lobby, "Join")).url)  # Pressing inside the group is then proof enough.
    assert seated(lobby) == ["Anna", "Boris", "Shy"]


async def test_a_private_table_has_its_own_results_rematches_and_count(world, stack):
    doom(stack, 2, loser=1)
    players = anna, boris = await world.players(2)
    await boris.follow(await anna.invite(await anna.ask("/new classic")))
    await boris.say("/deal")
    await play(players)
    result = anna.sees()[-1]
    assert ("Boris is the durak" in result.text, labels(result)) == (True, ["Play again", "Replay"])

    await anna.press(result, "Play again")
    assert seated(boris.sees()[-1]) == ["Anna", "Boris · not back yet"]
    await boris.press(boris.sees()[-1], "Join")
    assert "Classic" in (await boris.ask("/rules")).text
    await play(players)
    assert "Boris: 2 of 2" in anna.sees()[-1].text
    assert "Boris: 2 of 2 · 100%\nAnna: 0 of 2 · 0%" in (await anna.ask("/duraks all")).text


async def test_a_private_lobby_belongs_to_its_opener_and_closes_with_its_last_person(world):
    anna, boris = await world.players(2)
    lobby = await anna.ask("/new")
    link = await anna.invite(lobby)
    await boris.follow(link)
    assert "Only whoever opened" in (await boris.ask("/cancel")).text
    await anna.say("/kick Boris")
    assert seated(lobby) == ["Anna"]
    await anna.say("/leave")
    assert "expired" in (await boris.follow(link)).text


async def test_a_second_new_in_private_reuses_a_lobby_that_nobody_came_to(world):
    anna = await world.player()
    link = await anna.invite(await anna.ask("/new"))
    [lobby] = await anna.say("/new perevodnoy")
    assert ("Perevodnoy" in lobby.text, link in lobby.text) == (True, True)


async def test_a_shared_link_says_who_invites_and_to_what(world):
    [anna], group = await world.club(1)
    lobby = await anna.ask("/new perevodnoy", group)
    await anna.press(lobby, "Invite")
    shared = parse_qs(urlsplit(lobby.button("Share").url).query)
    assert shared["text"] == ["Anna invites you to play Durak (Perevodnoy) at Friday club."]
    assert shared["url"] == [lobby.button("Copy link").copy_text]


@pytest.mark.parametrize("in_group", [True, False])
async def test_a_friend_who_opens_the_link_late_is_offered_the_next_game_and_called_to_it(world, stack, in_group):
    doom(stack, 2, loser=1)
    (anna, boris), group = await world.club()
    link = await anna.invite(await anna.ask("/new", group if in_group else None))
    await boris.follow(link)
    await boris.say("/deal")
    friend = await world.player("Friend", started=False)
    await friend.press(await friend.follow(link), "Next game")
    assert "I will call you" in friend.sees()[-1].text

    await play([anna, boris])
    assert "You have a seat" in friend.sees()[-1].text or not in_group
    assert seated(friend.sees()[-1]) == ["Friend", "Anna · not back yet", "Boris · not back yet"]
    stack(*LONG_GAME)
    for player in (anna, boris):
        await player.press(player.sees()[-1], "Join")
    assert friend.playing


async def test_a_link_lasts_as_long_as_the_series(world, stack):
    doom(stack, 2, loser=1)
    (anna, boris, clara), group = await world.club(3)
    lobby = await world.lobby([anna, boris], group)
    link = await anna.invite(lobby)
    await anna.press(lobby, "Deal")
    await play([anna, boris])
    await world.pass_time(11 * HOUR)
    assert "Next game" in labels(await clara.follow(link))
    await world.pass_time(2 * HOUR)
    assert "expired" in (await clara.follow(link)).text
    assert await anna.invite(await anna.ask("/new", group)) != link
    assert "expired" in (await clara.follow(link)).text


async def test_whoever_manages_the_lobby_can_replace_its_link(world):
    (anna, boris, clara), group = await world.club(3)
    lobby = await world.lobby([anna, boris], group)
    await anna.press(lobby, "Invite")
    old = lobby.button("Copy link").copy_text
    assert "Only whoever opened" in await boris.press(lobby, "Replace the link")
    await anna.press(lobby, "Replace the link")
    assert "expired" in (await clara.follow(old)).text
    await clara.follow(lobby.button("Copy link").copy_text)
    assert seated(lobby) == ["Anna", "Boris", "Clara"]


async def test_the_link_does_not_seat_again_someone_who_was_kicked(world, stack):
    (anna, boris, clara), group = await world.club(3)
    await lose(world, stack, [anna, boris], group, boris)
    lobby = await anna.ask("/new", group)
    link = await anna.invite(lobby)
    await clara.follow(link)
    await anna.say("/kick Clara", group)
    assert "You were removed" in (await clara.follow(link)).text
    assert seated(lobby) == ["Anna"]


async def test_a_kick_during_the_game_bars_the_link_at_once(world, stack):
    stack(*LONG_GAME)
    anna, boris, clara = await world.players(3)
    link = await anna.invite(await anna.ask("/new"))
    for player in (boris, clara):
        await player.follow(link)
    await anna.say("/deal")
    await anna.say("/kick Clara")
    await boris.play("Remove Clara")
    assert "You were removed" in (await clara.follow(link)).text
    assert await world.db.sql("SELECT user_id FROM barred") == [(clara.id,)]


@pytest.mark.parametrize("dealt_meanwhile", [False, True])
async def test_join_leads_to_a_seat_when_the_app_sends_a_bare_start(world, stack, dealt_meanwhile):
    stack(*LONG_GAME[:2])
    (anna, boris), group = await world.club()
    shy = await world.player("Shy", started=False)
    group.add(shy.user)
    lobby = await world.lobby([anna, boris], group)
    assert (await shy.tap(lobby, "Join")).url
    if dealt_meanwhile:
        await anna.press(lobby, "Deal")
    await shy.say("/start")
    assert ("Next game: Shy" if dealt_meanwhile else "3. Shy") in anna.sees(group)[-1].text


async def private_game(world, stack, players):
    """Played to its end. Returns the link."""
    doom(stack, len(players), loser=1)
    link = await players[0].invite(await players[0].ask("/new"))
    for player in players[1:]:
        await player.follow(link)
    await players[0].say("/deal")
    await play(players)
    return link


async def test_a_friend_who_comes_after_the_game_calls_its_players(world, stack):
    anna, boris, clara = await world.players(3)
    link = await private_game(world, stack, [anna, boris])
    await clara.press(await clara.follow(link), "Next game")
    assert seated(anna.sees()[-1]) == ["Anna · not back yet", "Boris · not back yet", "Clara"]


async def test_an_old_result_does_not_seat_again_someone_who_was_kicked(world, stack):
    players = anna, _, clara = await world.players(3)
    await private_game(world, stack, players)
    result = clara.sees()[-1]
    await anna.press(anna.sees()[-1], "Play again")
    await anna.say("/kick Clara")
    assert "You were removed" in await clara.press(result, "Play again")


async def test_a_computer_makes_room_for_a_late_friend(world):
    anna, boris = await world.players(2)
    lobby = await anna.ask("/new")
    link = await anna.invite(lobby)
    await anna.add_computer(lobby, *["Easy"] * 5)
    await anna.say("/deal")
    assert "I will call you" in await boris.press(await boris.follow(link), "Next game")


async def test_the_links_of_finished_series_are_forgotten(world, stack):
    await private_game(world, stack, await world.players(2))
    assert len(await world.db.sql("SELECT venue FROM invites")) == 1
    await world.pass_time(13 * HOUR)

    async def forgotten():
        return not await world.db.sql("SELECT venue FROM invites")

    await world.until(forgotten)
