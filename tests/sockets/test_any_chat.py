import pytest

from tests.support.inline import friends_in_a_chat, start_a_game


@pytest.mark.sqlite_only
async def test_the_boards_link_opens_the_live_table_for_its_players_alone(world, live):
    world.sandbox.botfather["supports_inline_queries"] = True
    anna, boris, chat = await friends_in_a_chat(world)
    message = await start_a_game([anna, boris], chat)
    await boris.follow(message.button("Open table").url)
    page = await live.open(boris)
    assert len(page.state["game"]["hand"]) == 6
    stranger = await live.open(await world.player("Clara"), page.table)
    assert stranger.goodbye and not stranger.state
