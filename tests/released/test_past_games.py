"""The games that earlier releases finished are listed, and each of them is replayed."""

import pytest

from tests.released.restore import Release


@pytest.mark.slow
@pytest.mark.parametrize("revision", ["0001", "0002"])
async def test_every_finished_game_of_a_group_is_listed_and_told(stopped_world, revision):
    old = await Release(stopped_world, revision).restore()
    await old.start()
    stored = await stopped_world.db.sql("SELECT id FROM games WHERE venue NOT LIKE 'p%'")
    told = set()
    for group in old.groups.values():
        owner = stopped_world.person(group.owner)
        for page in await owner.say("/games", group):
            for button in (each for each in page.buttons if each.url):
                assert "Bout 1 " in (await owner.follow(button.url)).text
                told.add(button.url[-12:])
    assert told == {row.id for row in stored}
    assert len(told) >= 3
