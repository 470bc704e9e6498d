"""What is stored about a person, and erasing it."""

import pytest

from bot.clock import MINUTE
from bot.storage.database.schema import metadata
from tests.support.screens import seated
from tests.support.steps import doom, lose
from tests.support.turns import play


async def erase(player):
    page = await player.ask("/privacy")
    await player.press(page, "Erase my data")
    assert "is erased" in await player.press(page, "Yes, erase")


async def traces(world, player):
    """The database's tables in which their id or name occurs."""
    await world.pass_time(2 * MINUTE)
    dumps = {name: str(await world.db.sql(f"SELECT * FROM {name}")) for name in metadata.tables}
    return [name for name, dump in dumps.items() if str(player.id) in dump or player.name in dump]


@pytest.mark.sqlite_only
async def test_privacy_says_what_is_stored_and_a_double_tap_erases_nothing(world, stack):
    players, group = await world.club()
    anna = players[0]
    await lose(world, stack, players, group, anna)
    await world.lobby(players, group)
    page = await anna.ask("/privacy")
    for part in (str(anna.id), "Anna", "finished games (1)", "open tables (1)"):
        assert part in page.text

    for _ in range(2):
        await anna.press(page, page.keyboard[0][0])
    assert page.text == "Nothing was erased."
    assert "people" in await traces(world, anna)


async def test_erasing_leaves_no_trace_but_an_anonymous_seat_and_others_counts_as_they_were(world, stack):
    (anna, boris), group = await world.club()
    for loser in (anna, boris):
        await lose(world, stack, [anna, boris], group, loser)
    lobby = await world.lobby([anna, boris], group)
    await erase(anna)

    async def gone():
        return not await traces(world, anna)

    await world.until(gone)
    assert seated(lobby) == ["Boris"]
    count = (await boris.ask("/duraks", group)).text
    assert ("Boris: 1 of 2" in count, "Anna" in count) == (True, False)
    assert b'"names": ["Player", "Boris"]' in (await boris.ask("/record")).document.data
    assert "No finished games" in (await anna.ask("/stats")).text


@pytest.mark.sqlite_only
async def test_erasing_in_mid_game_leaves_a_stand_in_and_the_game_counts_for_the_others(world, stack):
    doom(stack, 2, loser=1)
    (anna, boris), group, board = await world.game()
    await erase(boris)
    assert ("Player 3 (stand-in)" in board.text, boris.playing) == (True, False)
    await play([anna])

    assert "Anna: 0 of 1" in (await anna.ask("/duraks", group)).text
    assert await world.db.sql("SELECT user_id FROM results ORDER BY seat") == [(anna.id,), (None,)]


@pytest.mark.sqlite_only
async def test_erasing_withdraws_ones_own_vote_and_ends_a_vote_against_oneself(world):
    (anna, boris, *_), group, board = await world.game(4)
    for player, command in ((anna, "/cancel"), (boris, "/cancel"), (anna, "/kick Boris")):
        await player.ask(command, group)
    await erase(boris)
    assert [line for line in board.text.splitlines() if "Votes" in line] == ["🗳 Votes to cancel the game: 1 of 2."]


@pytest.mark.sqlite_only
async def test_someone_who_plays_again_after_erasing_is_known_to_be_reachable(world):
    (anna, boris), group = await world.club()
    await erase(boris)
    await boris.press(boris.sees()[0], "Play with friends")
    assert await boris.press(await anna.ask("/new", group), "Join") == "You are seated."
