"""Getting a partner game together."""

import pytest

pytestmark = pytest.mark.sqlite_only


async def test_two_against_two_is_dealt_from_a_typed_command(world):
    players, group, _ = await world.game(4, "/new 2v2")
    [rules] = await players[0].say("/rules", group)
    assert "your partner plays your turns too" in rules.text
