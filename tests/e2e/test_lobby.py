"""Opening a table, sitting down, choosing the rules and dealing."""

import pytest

from bot.clock import DAY, MINUTE
from bot.service.lobby.admission import TABLES_A_PERSON
from tests.support.screens import labels, seated
from tests.support.steps import LONG_GAME, doom
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only


async def test_a_lobby_is_one_message_that_seats_its_opener_and_whoever_joins(world):
    (anna, boris, clara), group = await world.club(3)
    [lobby] = await anna.say("/new", group)
    assert labels(lobby) == ["Join", "Add computer", "Leave", "Rules", "Invite", "Later"]
    assert "Podkidnoy · 36 cards · 60 s a move" in lobby.text

    assert await boris.press(lobby, "Join") == "You are seated."
    assert await boris.press(lobby, "Join") == "You are seated already."
    assert await clara.say("/join", group) == []
    assert seated(lobby) == ["Anna", "Boris", "Clara"]
    await boris.press(lobby, "Leave")
    await clara.say("/leave", group)
    assert seated(lobby) == ["Anna"]


async def test_any_seated_player_may_deal_once_there_are_two(world):
    (anna, boris, clara), group = await world.club(3)
    [lobby] = await anna.say("/new", group)
    assert "It takes two" in (await anna.ask("/deal", group)).text
    keys = lobby.keyboard
    await boris.press(lobby, "Join")
    assert (labels(lobby)[0], lobby.keyboard[1:]) == ("Deal", keys)
    assert await clara.press(lobby, "Deal") == "Press Join first."
    await boris.say("/deal", group)
    assert (len(anna.cards), len(boris.cards)) == (6, 6)


async def test_someone_the_bot_cannot_write_to_is_seated_through_a_start_link(world):
    anna, boris = [await world.player(name, started=False) for name in ("Anna", "Boris")]
    group = await world.text_group([anna, boris])
    [lobby] = await anna.say("/new", group)
    link = (await anna.tap(lobby, "Join")).url
    [advice] = await boris.say("/join", group)
    assert seated(lobby) == []

    await anna.follow(link)
    await boris.follow(advice.button("Join").url)
    assert seated(lobby) == ["Anna", "Boris"]


async def test_someone_who_blocked_the_bot_loses_their_seat_and_must_start_it_again(world):
    (anna, boris), group = await world.club()
    lobby = await world.lobby([anna, boris], group)
    boris.user.block()
    await world.settle()
    assert seated(lobby) == ["Anna"]
    await boris.follow((await boris.tap(lobby, "Join")).url)
    assert seated(lobby) == ["Anna", "Boris"]


@pytest.mark.parametrize("command", ["/new", "/table"])
async def test_an_open_table_is_brought_back_into_view(world, command):
    (anna, boris), group = await world.club()
    [first] = await anna.say("/new", group)
    [second] = await boris.say(command, group)
    assert (first.deleted, seated(second)) == (True, ["Anna", "Boris"] if command == "/new" else ["Anna"])

    await boris.press(first, "Join")
    await boris.press(second, "Deal")
    await boris.say(command, group)
    board, *why = anna.sees(group)
    assert "Trump" in board.text
    assert ["in a game here" in each.text for each in why] == ([True] if command == "/new" else [])


async def test_whoever_opens_a_lobby_with_the_unusual_rules_of_others_is_told(world, stack):
    (anna, boris, clara), group = await world.club(3)
    doom(stack, 2, loser=0)
    lobby = await anna.ask("/new perevodnoy", group)
    await boris.press(lobby, "Join")
    await boris.press(lobby, "Deal")
    await play([anna, boris])
    [lobby] = await boris.say("/new", group)
    assert "Perevodnoy" in lobby.text
    await world.pass_time(10 * MINUTE)
    assert "The rules are those of the last game" in str([each.text for each in await clara.say("/new", group)])


async def test_new_costs_nobody_a_seat_and_a_lobby_idle_for_ten_minutes_changes_hands(world):
    (anna, boris, clara), group = await world.club(3)
    await anna.say("/new", group)
    await world.pass_time(9 * MINUTE)
    await boris.say("/new perevodnoy", group)
    [old] = [each for each in anna.sees(group) if each.buttons]
    assert (seated(old), "Podkidnoy" in old.text) == (["Anna", "Boris"], True)

    await world.pass_time(DAY - MINUTE)
    [new] = await clara.say("/new perevodnoy", group)
    assert (seated(new), "Perevodnoy" in new.text, old.deleted) == (["Anna", "Boris", "Clara"], True, True)


async def test_a_lobby_closes_a_day_after_it_was_last_used(world):
    (anna, boris), group = await world.club()
    [lobby] = await anna.say("/new", group)
    await world.pass_time(DAY - MINUTE)
    await boris.press(lobby, "Join")
    await world.pass_time(DAY - MINUTE)
    assert seated(lobby) == ["Anna", "Boris"]
    await world.pass_time(MINUTE)
    assert "nobody dealt" in lobby.text


async def test_rules_offers_what_tables_argue_about_and_every_other_option_behind_it(world):
    (anna, boris), group = await world.club()
    lobby = await world.lobby([anna, boris], group)
    await anna.press(lobby, "Rules")
    assert labels(lobby)[2:11] == [
        "✓ Podkidnoy",
        "Perevodnoy",
        "✓ No pairs",
        "2 vs 2",
        "3 vs 3",
        "24 cards",
        "✓ 36 cards",
        "52 cards",
        "Everyone throws in",
    ]
    for label in ("Perevodnoy", "52 cards", "Everyone throws in", "5 min", "More options"):
        await anna.press(lobby, label)
    assert labels(lobby)[2:6] == ["Podkidnoy", "✓ Perevodnoy", "Classic", "No draws"]
    for label in labels(lobby)[6:-1]:
        await anna.press(lobby, label)
    await anna.press(lobby, "Back")
    assert "✓ 52 cards" in labels(lobby)
    await boris.press(lobby, "Deal")

    [rules] = await boris.say("/rules", group)
    for part in ("52 cards", "transfer", "two neighbours", "five in the first", "first out wins", "5 min"):
        assert part in rules.text
    assert "stock 40" in anna.hand.text
    assert [message.text for message in await boris.say("/rules")] == [f"Friday club\n{rules.text}"]


async def test_the_choice_of_passing_is_explained(stopped_world):
    await stopped_world.start(throw_in_seconds=8)
    anna = await stopped_world.player()
    lobby = await anna.ask("/new")
    await anna.press(lobby, "Rules")
    assert ("Quick passing" in labels(lobby), "Quick: whoever has none" in lobby.text) == (True, True)


async def test_a_crowd_is_advised_to_take_52_cards_once(world, stack):
    players, group = await world.club(4)
    lobby = await world.lobby(players, group)
    await players[0].add_computer(lobby, "Easy")
    assert "choose 52 cards" in lobby.text
    await players[0].press(lobby, "Rules")
    assert "choose 52 cards" not in lobby.text

    stack("6c 7c 8c", "As", "Ad", "Ac", "Ah", leader=4)
    await players[0].press(lobby, "Deal")
    await play(players)
    await players[0].press(players[0].sees(group)[-1], "Play again")
    assert "I will deal" in players[0].sees(group)[-1].text
    assert "52 cards" not in players[0].sees(group)[-1].text


async def test_a_lobbys_rules_belong_to_its_opener_and_to_admins(world):
    (anna, boris, clara), group = await world.club(3, admin=2)
    lobby = await world.lobby([anna, boris], group)
    assert "Only whoever opened" in await boris.press(lobby, "Rules")
    await anna.press(lobby, "Rules")
    assert "Only whoever opened" in await boris.press(lobby, "Perevodnoy")
    assert "✓ Podkidnoy" in labels(lobby)
    await clara.press(lobby, "Perevodnoy")
    assert "✓ Perevodnoy" in labels(lobby)


@pytest.mark.parametrize("vanish", ["leaves the table", "leaves the group", "blocks the bot"])
async def test_a_lobby_passes_on_when_its_opener_vanishes(world, vanish):
    (anna, boris), group = await world.club()
    lobby = await world.lobby([anna, boris], group)
    {
        "leaves the table": lambda: anna.user.press(lobby, "Leave"),
        "leaves the group": lambda: group.remove(anna.user),
        "blocks the bot": anna.user.block,
    }[vanish]()
    await world.settle()

    assert seated(lobby) == ["Boris"]
    assert await boris.press(lobby, "Rules") == "Choose the rules."


async def test_a_deck_never_seats_more_than_it_can_deal_to(world):
    (anna, boris), group = await world.club()
    [lobby] = await anna.say("/new", group)
    table = lobby.button("Join").data.split()[1]
    await anna.add_computer(lobby, *["Easy"] * 3)
    await anna.forge(lobby, f"option {table} deck 24")
    await boris.press(lobby, "Join")
    assert len(seated(lobby)) == 4  # A computer gave way.

    await anna.forge(lobby, f"option {table} deck 36")
    await anna.add_computer(lobby, "Easy")
    assert await anna.forge(lobby, f"option {table} deck 24") == "A deck of 24 seats only 4."


async def test_the_lobbys_buttons_do_nothing_to_the_game_it_became(world, stack):
    stack(*LONG_GAME[:2])
    (anna, boris), group = await world.club()
    lobby = await world.lobby([anna, boris], group)
    buttons = [button for button in lobby.buttons if button.label != "Join"]
    await anna.press(lobby, "Deal")
    [board] = anna.sees(group)
    for button in buttons:
        assert await boris.forge(board, button.data) == "That game has started already."
    assert anna.sees(group) == [board]


@pytest.mark.parametrize("disguise", ["admin", "channel"])
async def test_a_shared_placeholder_account_is_never_seated(world, disguise):
    (anna, _), group = await world.club(admin=0)
    [lobby] = await anna.say("/new", group, disguise=disguise)
    [refusal] = await anna.say("/join", group, disguise=disguise)
    assert ("cannot tell who you are" in refusal.text, seated(lobby)) == (True, [])
    await anna.press(lobby, "Join")
    assert seated(lobby) == ["Anna"]


async def test_a_person_sits_at_no_more_than_the_stated_number_of_tables(world):
    (anna, boris), last = await world.club()
    for _ in range(TABLES_A_PERSON):
        first = world.group([anna])
        lobby = await anna.ask("/new", first)
    refusal = f"You are at {TABLES_A_PERSON} tables already"

    assert refusal in (await anna.ask("/new", last)).text
    assert refusal in (await anna.ask("/new")).text
    assert refusal in await anna.press(anna.sees()[0], "Play the computer")
    theirs = await boris.ask("/new", last)
    assert refusal in await anna.press(theirs, "Join")
    await anna.press(lobby, "Leave")
    assert await anna.press(theirs, "Join") == "You are seated."


async def test_a_deleted_messages_button_does_not_cost_the_group_its_name(world):
    (anna, _), group, _ = await world.game(admin=0)
    [menu] = await anna.say("/settings", group)
    anna.user.delete(menu)
    await anna.press(menu, "Perevodnoy")
    assert anna.hand.text.startswith("Friday club")


@pytest.mark.sqlite_only
@pytest.mark.parametrize("page", ["Rules", "Invite", "Add computer"])
async def test_a_second_tap_on_back_cannot_land_on_leave(world, page):
    anna = await world.player()
    lobby = await anna.ask("/new")
    assert "Leave" not in [button.label for button in lobby.keyboard[-1]]
    await anna.tap(lobby, page)
    await world.until(lambda: "Back" in lobby.keyboard[-1][-1].label)


@pytest.mark.sqlite_only
async def test_the_rules_of_a_preset_can_be_read_by_its_name(world):
    anna = await world.player()
    assert "you may transfer" in (await anna.ask("/rules Perevodnoy")).text
