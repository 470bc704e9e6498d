"""The durak count, a person's record, and a game's record file."""

import json

import pytest

from bot.clock import HOUR, MINUTE
from engine.record import Record
from tests.support.steps import doom, lose
from tests.support.turns import play


async def test_duraks_shows_all_time_and_the_series_which_a_twelve_hour_gap_ends(world, stack):
    (anna, boris), group = await world.club()
    await lose(world, stack, [anna, boris], group, anna)
    await world.pass_time(12 * HOUR)
    assert "series" not in (await anna.ask("/duraks", group)).text
    await lose(world, stack, [anna, boris], group, boris)
    await world.pass_time(11 * HOUR)
    result = await lose(world, stack, [anna, boris], group, boris)

    series = "Boris: 2 of 2 · 100%\nAnna: 0 of 2 · 0%"
    assert result.text.endswith(series)
    all_time = "Boris: 2 of 3 · 67%\nAnna: 1 of 3 · 33%"
    count = await anna.ask("/duraks", group)
    assert count.text.endswith(f"all time\n{all_time}\n\nThis series\n{series}")
    assert (await anna.ask("/duraks")).text == count.text


async def test_stats_show_streaks_and_head_to_head_here_and_everywhere(world, stack):
    (anna, boris, clara), group = await world.club(3)
    for loser in (boris, boris, anna):
        await lose(world, stack, [anna, boris], group, loser)
    await lose(world, stack, [anna, clara], await world.text_group([anna, clara], title="Work"), anna)

    here, everywhere = (await anna.ask("/stats", group)).text, (await anna.ask("/stats")).text
    assert "Durak in 1 of 3 games · 33%\nStreak: durak in the last game\nBest streak: 2 games safe" in here
    assert here.endswith("Anna first\nBoris: 1–2 in 3 games")
    assert "Durak in 2 of 4 games · 50%\nStreak: durak in the last 2 games" in everywhere
    assert everywhere.endswith("Boris: 1–2 in 3 games\nClara: 1–0 in 1 game")
    his = await clara.ask("/stats", group, reply_to=boris.user.send(group, "Ha!"))
    assert "Boris in this group\n\nDurak in 2 of 3 games · 67%\nStreak: safe in the last game" in his.text
    mine = (await anna.ask("/duraks")).text
    assert mine.index("Work") < mine.index("Friday club")


@pytest.mark.sqlite_only
async def test_a_game_counts_with_two_people_whatever_computers_sit_there_and_solo_games_stay_apart(world, stack):
    (anna, boris), group = await world.club()
    for people, loser in (([anna, boris], 2), ([anna], 0)):
        doom(stack, len(people) + 1, loser)
        lobby = await world.lobby(people, group)
        await anna.add_computer(lobby, "Normal")
        await anna.press(lobby, "Deal")
        await play(people)

    count = (await anna.ask("/duraks", group)).text
    assert ("Anna: 0 of 1" in count, "Boris: 0 of 1" in count, "🤖" in count) == (True, True, False)
    stats = (await anna.ask("/stats")).text
    assert "Durak in 0 of 1 game" in stats
    assert "Against the computer: durak in 1 of 1 game" in stats


@pytest.mark.sqlite_only
async def test_record_gives_the_last_finished_game_and_never_a_running_one(world, stack):
    doom(stack, 2, loser=1)
    players, group, board = await world.game()
    assert (await players[0].ask("/record")).document is None
    await play(players)
    await world.deal(players, group)

    written = json.loads((await players[0].ask("/record")).document.data)
    assert Record.read(written).game.result.durak == written["names"].index("Boris")
    assert written["seal"] in board.text


async def test_closed_tables_leave_only_records_and_results_and_their_buttons_say_so(world, stack):
    players, group = await world.club()
    await lose(world, stack, players, group, players[0])
    lobby = await world.lobby(players, group)
    join = lobby.button("Join")
    await players[0].say("/cancel", group)

    async def bookkeeping():
        await world.pass_time(20 * MINUTE)
        names = ("tables", "screens", "replies", "updates")
        return not any([await world.db.sql(f"SELECT 1 FROM {name}") for name in names])

    await world.until(bookkeeping)
    assert len(await world.db.records()) == 1
    assert len(await world.db.sql("SELECT 1 FROM results")) == 2
    assert "That table is closed" in await players[0].press(lobby, join)
