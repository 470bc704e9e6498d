"""Calendar months: their counts, their buttons, and what a month's first result says of the one before."""

from datetime import datetime

import pytest

from tests.e2e.test_counts import lines
from tests.e2e.test_privacy import erase
from tests.support.screens import labels
from tests.support.steps import doom, lose
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only


def it_is(world, date):
    world.clock.set_date(datetime.fromisoformat(f"{date}+00:00").timestamp())


@pytest.fixture
async def world(stopped_world):
    it_is(stopped_world, "2031-12-20 12:00")
    await stopped_world.start()
    return stopped_world


async def test_a_month_is_had_by_its_name_and_by_buttons_and_follows_the_groups_zone(world, stack):
    (anna, boris), group = await world.club(admin=0)
    await lose(world, stack, [anna, boris], group, anna)
    it_is(world, "2031-12-31 22:00")
    await lose(world, stack, [anna, boris], group, boris)
    december = await anna.ask("/duraks december", group)
    assert ("December 2031 · UTC" in december.text, lines(december)) == (True, ["Anna, Boris: 1 of 2"])
    assert "has not begun" in (await anna.ask("/duraks 2032-01", group)).text
    assert "January 2031\nNo games" in (await anna.ask("/duraks january", group)).text

    await anna.say("/settings timezone Moscow", group)
    count = await anna.ask("/duraks", group)
    await anna.press(count, "Month")
    assert labels(count) == ["Tonight", "All time", "‹ December", "January ›"]
    await anna.press(count, "January ›")
    assert ("January 2032\n" in count.text, lines(count)) == (True, ["Boris: 1 of 1", "Anna: 0 of 1"])
    assert labels(count) == ["Tonight", "All time", "‹ December"]
    await anna.press(count, "‹ December")
    assert lines(count) == ["Anna: 1 of 1", "Boris: 0 of 1"]
    assert (await anna.ask("/duraks за прошлый месяц", group)).text == count.text
    assert (await anna.ask("/duraks 12.2031")).text == count.text


async def test_only_a_months_first_result_names_the_durak_and_the_best_of_the_one_before(world, stack):
    (anna, boris, clara, dima), group = await world.club(4)
    for _ in range(2):
        assert "December" not in (await lose(world, stack, [anna, boris], group, anna)).text
    it_is(world, "2032-01-03 12:00")
    for pair in ([anna, boris], [clara, dima]):
        doom(stack, 2, loser=0)
        await world.deal(pair, group)
    await play([anna, boris, clara, dima])

    [first] = [message for message in group.messages if "December" in message.text]
    assert first.text.endswith("\n\n👑 Durak of December: Anna\n⭐ Best player of December: Boris")
    assert sum("is the durak" in message.text for message in group.messages[-4:]) >= 2

    it_is(world, "2032-03-01 12:00")
    assert "👑" not in (await lose(world, stack, [anna, boris], group, anna)).text


async def test_a_club_that_plays_only_championships_hears_of_its_month_too(world, stack):
    (anna, boris), group = await world.club()
    for date in ("2031-12-20", "2031-12-21", "2032-01-03"):
        it_is(world, f"{date} 13:00")
        await lose(world, stack, [anna, boris], group, anna, command="/cup 1")
    assert sum("Durak of December: Anna" in message.text for message in group.messages) == 1


async def test_a_title_is_erased_with_its_holder(world, stack):
    (anna, boris, clara), group = await world.club(3)
    for _ in range(2):
        await lose(world, stack, [anna, boris], group, anna)
    it_is(world, "2032-01-03 12:00")
    assert "Durak of December: Anna" in (await lose(world, stack, [boris, clara], group, boris)).text

    await erase(anna)
    await world.settle()
    stored = str(await world.db.sql("SELECT state FROM tables"))
    assert ('"best":[{"user":' in stored, "Anna" in stored) == (True, False)
