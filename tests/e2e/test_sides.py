"""Getting a partner game together, and its rematch."""

import pytest

from bot.clock import MINUTE
from bot.storage.database.documents import TABLE
from bot.wording.sides import MARKS
from tests.support.inline import offer
from tests.support.screens import labels, newest
from tests.support.steps import lose
from tests.support.turns import play, to_act

pytestmark = pytest.mark.sqlite_only

BLUE, ORANGE = MARKS
ODD_SEATS_LOSE = ("As", "6c 7c 8c", "Ad", "6d 7d 8d")
EVEN_SEATS_LOSE = ("6c 7c 8c", "As", "6d 7d 8d", "Ad")


def sides(lobby):
    return [line.partition(" ")[2] for line in lobby.text.splitlines() if line.startswith((*MARKS, "🎲"))]


async def dealt(world):
    """The sides of the latest game. A computer is its level."""
    games = [TABLE.load(state) for (state,) in await world.db.sql("SELECT state FROM tables WHERE stage = 'playing'")]
    names = [seat.player.level or seat.player.name for seat in max(games, key=lambda game: game.dealt_at).seats]
    return set(names[::2]), set(names[1::2])


def lobby_in(group):
    return newest(group, lambda message: "Who is in" in message.text)


async def after_a_game(world, stack, people):
    """Anna and Clara have beaten Boris and Dima."""
    players, group = await world.club(people)
    stack(*ODD_SEATS_LOSE)
    await world.deal(players[:4], group, "/new 2v2")
    await play(players[:4])
    return players, group, players[0].sees(group)[-1]


@pytest.mark.random_seats
async def test_one_tap_seats_a_person_on_a_side_and_the_lobby_shows_who_is_with_whom(world):
    (anna, boris, clara, dima), group = await world.club(4, kind="forum")
    topic = group.add_topic("Cards")
    lobby = await anna.ask("/new 2v2", group, thread=topic)
    assert "Choose a team" in lobby.text
    await boris.press(lobby, ORANGE)
    assert sides(lobby) == ["… + …", "Boris + …", "At random: Anna"]
    await anna.press(lobby, ORANGE)
    assert await clara.press(lobby, ORANGE) == "You are seated, but that team is full."
    assert sides(lobby) == ["Clara + …", "Anna + Boris"]
    await dima.press(lobby, "Join")
    await dima.press(lobby, "Deal")
    assert await dealt(world) == ({"Clara", "Dima"}, {"Anna", "Boris"})
    [rules] = await anna.say("/rules", group, thread=topic)
    assert "your partner plays your turns too" in rules.text


async def test_someone_who_has_yet_to_start_the_bot_gets_the_side_that_they_tapped(world):
    anna, boris = await world.player("Anna"), await world.player("Boris", started=False)
    lobby = await anna.ask("/new 2v2", await world.text_group([anna, boris]))
    await boris.follow((await boris.tap(lobby, ORANGE)).url)
    assert sides(lobby) == ["… + …", "Boris + …", "At random: Anna"]


@pytest.mark.parametrize(("people", "needs"), [(3, "2 vs 2 needs one more"), (5, "3 vs 3 needs one more")])
async def test_the_wrong_number_is_told_what_would_work_and_one_tap_mends_it(world, people, needs):
    players, group = await world.club(people)
    lobby = await world.lobby(players, group, "/new пара на пару")
    await world.settle()
    assert (needs in lobby.text, "Deal" in labels(lobby)) == (True, False)
    [reply] = await players[1].say("/deal", group)
    assert needs in reply.text
    await players[1].press(reply, "Deal with a computer")
    assert all(player.playing for player in players)
    assert "normal" in (await dealt(world))[1]


async def test_four_who_wanted_three_a_side_may_play_either_way_unless_they_are_three_against_one(world):
    players, group = await world.club(4)
    lobby = await world.lobby(players, group, "/new 3v3")
    await world.settle()
    assert labels(lobby)[:2] == ["Deal with 2 computers", "Deal 2 vs 2"]
    for player in players[:3]:
        await player.press(lobby, BLUE)
    assert ("three against one" in lobby.text, "Deal 2 vs 2" in labels(lobby)) == (True, False)
    await players[3].press(lobby, "Deal with 2 computers")
    assert await dealt(world) == ({"Anna", "Boris", "Clara"}, {"Dima", "normal"})


async def test_three_a_side_with_24_cards_says_what_would_work_and_is_remembered(world):
    anna = await world.player()
    lobby = await anna.ask("/new 3v3 24")
    assert ("For 3 vs 3, choose 36 or 52" in lobby.text, sides(lobby)[0]) == (True, "… + …")
    for label in ("Rules", "36 cards", "Back", "Deal with 5 computers"):
        await anna.press(lobby, label)
    assert "✓ 3 vs 3" in labels(await anna.ask("/start"))


async def test_partners_are_one_table_and_no_change_of_rules_unseats_anyone(world):
    players, group = await world.club(7)
    anna, last = players[0], players[-1]
    lobby = await world.lobby(players[:6], group, "/new 3v3")
    assert "Once it is dealt, /new" in await last.press(lobby, "Join")
    await anna.press(lobby, "Rules")
    assert "too many for 2 vs 2" in await anna.press(lobby, "2 vs 2")
    await anna.press(lobby, "No pairs")
    await last.press(lobby, "Join")
    assert "there are 7 of you" in await anna.press(lobby, "3 vs 3")
    await last.say("/leave", group)
    for label in ("3 vs 3", "Deal"):
        await anna.press(lobby, label)
    await last.say("/new", group)
    assert sides(lobby_in(group))[-1] == f"At random: {last.name}"


async def test_the_start_menu_deals_a_computer_partner_and_remembers_it(world):
    anna = await world.player()
    [menu] = anna.sees()
    for label in ("2 vs 2", "Perevodnoy", "Easy", "Play the computer"):
        await anna.press(menu, label)
    assert await dealt(world) == ({"easy"}, {"easy", "Anna"})
    menu = await anna.ask("/start")
    assert [label for label in labels(menu) if "✓" in label] == ["✓ Perevodnoy", "✓ Easy", "✓ 2 vs 2"]
    assert "already" in await anna.press(menu, "Play the computer")
    for label in ("👥4", "Play the computer"):
        await anna.press(menu, label)
    assert "partner" not in (await anna.ask("/rules")).text


async def test_a_groups_settings_and_an_offer_in_any_chat_carry_partners(inline_world):
    world = inline_world
    (anna, boris), group = await world.club(admin=0)
    await anna.say("/settings трое на трое", group)
    assert sides(await boris.ask("/new", group))[0] == "… + … + …"

    message = await offer(anna, world.sandbox.add_friends_chat(anna.user, boris.user), "2x2")
    await anna.press(message, "Join")
    for player in (boris, anna):
        await player.press(message, BLUE)
    await boris.press(message, "Deal with 2 computers")
    assert await dealt(world) == ({"Anna", "Boris"}, {"normal"})


async def test_a_rematch_keeps_the_sides_and_the_winners_lead(world, stack, monkeypatch):
    players, group, result = await after_a_game(world, stack, 4)
    anna, boris, clara, dima = players
    monkeypatch.setattr("bot.model.lobby.seat_plan.draw_order", lambda seats: seats[::-1])
    stack("7s", "6h", "8s", "9s", leader=None)
    await dima.press(result, "Play again")
    lobby = lobby_in(group)
    assert sides(lobby) == ["Anna (not back yet) + Clara (not back yet)", "Boris (not back yet) + Dima"]
    assert "cannot remove an opponent" in (await dima.ask("/kick Anna", group)).text
    for player in (clara, boris, anna):
        await player.press(lobby, "Join")
    assert await dealt(world) == ({"Anna", "Clara"}, {"Boris", "Dima"})
    assert await to_act(players) is clara


@pytest.mark.random_seats
@pytest.mark.parametrize(
    ("declines", "newcomer", "deal"),
    [(True, True, "Deal"), (False, True, "Deal 2 vs 2"), (False, False, "Deal with a computer")],
)
async def test_whoever_comes_instead_takes_the_place_of_someone_who_is_not_back(
    world, stack, monkeypatch, declines, newcomer, deal
):
    with monkeypatch.context() as first_game:
        first_game.setattr("bot.model.lobby.seat_plan.draw_order", list)
        (anna, boris, clara, dima, fifth), group, result = await after_a_game(world, stack, 5)
    for player in (boris, clara, dima):
        await player.press(result, "Play again")
    lobby = lobby_in(group)
    if declines:
        await anna.press(anna.sees()[-1], "Not today")
        assert "needs one more" in lobby.text
    if newcomer:
        await fifth.press(lobby, "Join")
    await boris.press(lobby, deal)
    assert await dealt(world) == ({"Clara", "Elena" if newcomer else "normal"}, {"Boris", "Dima"})


async def test_someone_who_walked_off_comes_back_to_their_own_side(world, stack):
    players, group = await world.club(4)
    stack(*ODD_SEATS_LOSE)
    await world.deal(players, group, "/new 2v2")
    for player in players[2:]:
        await player.press(await player.ask("/leave"), "Yes")
    await play(players[:2])
    result = await world.until(lambda: newest(group, lambda message: "Play again" in labels(message)))
    await players[3].press(result, "Play again")
    assert sides(lobby_in(group)) == ["Anna (not back yet) + …", "Boris (not back yet) + Dima"]


async def test_a_rematch_keeps_each_sides_computer(world, stack):
    (anna, boris), group = await world.club()
    lobby = await anna.ask("/new teams", group)
    for player, mark, level in ((boris, BLUE, "Easy"), (anna, ORANGE, "Normal")):
        await player.press(lobby, mark)
        await player.add_computer(lobby, level)
    stack(*ODD_SEATS_LOSE)
    await anna.press(lobby, "Deal")
    await play([anna, boris])
    result = await world.until(lambda: newest(group, lambda message: "Play again" in labels(message)))
    stack(*EVEN_SEATS_LOSE)
    for player in (anna, boris):
        await player.press(result, "Play again")
    assert await dealt(world) == ({"Boris", "easy"}, {"Anna", "normal"})


async def test_those_who_waited_get_seats_and_if_there_are_too_few_the_losers_give_theirs_up(world, stack):
    players, group = await world.club(8)
    stack(*ODD_SEATS_LOSE)
    board = await world.deal(players[:4], group, "/new 2v2")
    for player in players[4:]:
        await player.press(board, "Next game")
    await play(players[:4])
    waiting = ", ".join(player.name for player in players[4:])
    assert sides(lobby_in(group)) == [
        "Anna (not back yet) + Clara (not back yet) + …",
        "… + … + …",
        f"At random: {waiting}",
    ]


@pytest.mark.slow
async def test_two_tables_of_partners_are_not_mixed(world, stack):
    players, group = await world.club(8)
    tables, results = (players[:4], players[4:]), []
    stack(*ODD_SEATS_LOSE)
    for table in tables:
        await world.deal(table, group, "/new 2v2")
    for table in tables:
        await play(table)
        results.append(table[0].sees()[-1])
    await tables[0][0].press(results[0], "Play again")
    assert "Another table is gathering" in await tables[1][0].press(results[1], "Play again")
    for table, result in zip(tables, results, strict=True):
        for player in table:
            await player.press(result, "Play again")
        assert await dealt(world) == tuple({player.name for player in table[side::2]} for side in (0, 1))


async def test_a_computer_takes_the_place_of_someone_who_misses_the_roll_call(world):
    (anna, boris, clara), group = await world.club(3)
    lobby = await anna.ask("/new 2v2", group)
    for player in (anna, boris):
        await player.press(lobby, BLUE)
    await world.pass_time(10 * MINUTE)
    await clara.press(lobby, "Join")
    assert "I have called" in await clara.press(lobby, "Deal with a computer")
    await anna.press(anna.sees()[-1], "Join")
    await world.pass_time(MINUTE + 1)
    assert await dealt(world) == ({"Anna", "normal"}, {"Clara", "normal"})


async def test_a_game_set_for_later_keeps_its_sides_and_tells_whoever_it_has_no_seat_for(world):
    players, group = await world.club(7)
    planned = await players[0].ask("/new 2v2 in 30 min", group)
    for player in players[1:3]:
        await player.press(planned, ORANGE)
    await world.pass_time(29 * MINUTE)
    await world.lobby(players[3:], group)
    await world.pass_time(MINUTE + 1)
    assert sides(lobby_in(group))[1] == "Boris (not back yet) + Clara (not back yet) + …"
    assert "no seat left for you" in players[-1].sees()[-1].text


async def test_a_challenge_that_was_turned_into_a_partner_game_waits_to_be_dealt(world, stack):
    (anna, boris), group = await world.club()
    await lose(world, stack, [anna, boris], group, boris)
    await anna.press(await anna.ask("/duraks"), "Challenge Boris")
    lobby = anna.sees()[-1]
    for label in ("Rules", "2 vs 2", "Back", BLUE):
        await anna.press(lobby, label)
    await boris.press(boris.sees()[-1], "Join")
    assert (anna.playing, "needs 2 more players" in boris.sees()[-1].text) == (False, True)
    stack(*ODD_SEATS_LOSE)
    for label in (BLUE, "Deal with 2 computers"):
        await boris.press(boris.sees()[-1], label)
    assert await dealt(world) == ({"Anna", "Boris"}, {"normal"})
