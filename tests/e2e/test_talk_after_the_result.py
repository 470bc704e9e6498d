"""There is time to gloat: talk goes on under the result until the next deal, and notifies nobody."""

import pytest

from tests.support.screens import PLAY_AGAIN
from tests.support.steps import LONG_GAME

STORED = "SELECT state FROM tables"


@pytest.fixture(autouse=True)
def long_games(stack):
    stack(*LONG_GAME[:2])


async def finished_game(world, where="group"):
    (anna, boris), group = await world.club()
    if where == "group":
        await world.deal([anna, boris], group)
    else:
        lobby = await anna.ask("/new")
        await boris.follow(await anna.invite(lobby))
        await anna.press(lobby, "Deal")
    await boris.resign()
    await world.settle()
    return anna, boris, group


def result_of(player):
    return next(each for each in reversed(player.sees()) if any(PLAY_AGAIN in b.label for b in each.buttons))


def shown(player):
    return " ".join(message.text for message in player.sees())


@pytest.mark.parametrize("where", ["group", "private"])
async def test_talk_shows_under_the_result_without_a_new_message_also_after_a_restart(world, where):
    anna, boris, group = await finished_game(world, where)
    await anna.say("/help")
    before, since = [anna.sees(), boris.sees()], len(world.sandbox.calls)
    await boris.say("gg")
    await world.pass_time(120)
    await world.stop()
    await world.start()
    await anna.say("ha", reply_to=result_of(anna))

    assert [anna.sees(), boris.sees()] == before
    assert world.writes(group, since) == []
    for player in (anna, boris):
        assert result_of(player).text.endswith("💬 Boris: gg\n💬 Anna: ha")


async def test_it_goes_on_while_the_rematch_gathers_and_ends_with_the_deal(world):
    anna, boris, _ = await finished_game(world)
    result = result_of(anna)
    await anna.press(result, PLAY_AGAIN)
    await boris.say("one moment", reply_to=(call := boris.sees()[-1]))
    assert "one moment" in result.text
    await boris.press(call, "Join")

    assert "one moment" not in shown(anna) + str(await world.db.sql(STORED))
    assert "not passed on" in (await anna.say("too late", reply_to=result))[0].text
    await anna.say("here we go")
    assert ("here we go" in boris.hand.text, "too late" in shown(boris)) == (True, False)
    await world.pass_time(61)
    await world.until(lambda: has_tables(world, 1))


async def test_a_line_from_a_lobby_elsewhere_does_not_reach_the_last_game(world):
    anna, boris, _ = await finished_game(world)
    await boris.say("/new")
    await boris.say("hello, new friends")
    assert "new friends" not in shown(anna)


async def has_tables(world, count):
    return len(await world.db.sql(STORED)) == count


@pytest.mark.sqlite_only
async def test_without_a_deal_it_ends_after_an_hour_and_nothing_is_kept(world):
    anna, boris, _ = await finished_game(world)
    await boris.say("gg")
    await world.pass_time(3500)
    assert "gg" in result_of(anna).text
    await world.pass_time(101)
    assert "gg" not in result_of(anna).text
    await world.pass_time(61)

    await world.until(lambda: has_tables(world, 0))
    assert await world.db.sql("SELECT chat FROM screens") == []


async def test_erasing_takes_a_persons_lines_from_the_result_and_the_database(world):
    anna, boris, _ = await finished_game(world)
    await boris.say("a fleeting line")
    await anna.say("a lasting line")
    before = anna.sees()
    await boris.forge(result_of(boris), "erase - yes")

    left = result_of(anna).text + str(await world.db.sql(STORED))
    assert [word for word in ("fleeting", "Boris", str(boris.id), "lasting") if word in left] == ["lasting"]
    assert anna.sees() == before


@pytest.mark.sqlite_only
async def test_muting_after_the_result_holds_and_a_deleted_result_is_not_sent_again(world):
    anna, boris, _ = await finished_game(world)
    await anna.say("/settings talk off")
    boris.user.delete(result_of(boris))

    assert await boris.say("gg") == []
    assert "gg" not in result_of(anna).text
