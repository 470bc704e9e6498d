"""Updates by webhook."""

import asyncio

import pytest

from bot.chat.inbound.webhook import MAX_BODY
from bot.errors import Fatal
from bot.tools.sandbox.errors import conflict
from tests.operating.serving import Listener, help_request
from tests.support.steps import assert_time_left
from tests.support.turns import play, press_a_move


@pytest.fixture
async def world(stopped_world, listener):
    stopped_world.sandbox.webhook.retry_delay = 0.05
    await stopped_world.start(**listener.webhook())
    await stopped_world.until(lambda: stopped_world.sandbox.webhook.url)
    return stopped_world


async def test_a_game_is_played_by_webhook_and_its_clock_runs(world):
    players, _, _ = await world.game(pictures=True)
    await assert_time_left(world, 60)
    world.sandbox.faults.next("repeat", 3)
    await play(players, 3)
    assert len(await world.db.moves()) == 4
    assert world.sandbox.counts["getUpdates"] == 0


@pytest.mark.sqlite_only
async def test_a_wrong_secret_or_an_oversized_body_is_refused_before_parsing(world, listener):
    async def in_pieces():
        yield b"{" * (MAX_BODY + 1)

    anna = await world.player()
    for headers in (
        {},
        {"X-Telegram-Bot-Api-Secret-Token": "wrong"},
        {"X-Telegram-Bot-Api-Secret-Token": "é"},
    ):
        assert await listener.post(headers, json=help_request(anna)) == 403
        assert await listener.post(headers, data="{") == 403
    assert await listener.post(data=b"{" * (MAX_BODY + 1)) == 413
    assert await listener.post(data=in_pieces()) == 413
    assert await listener.post(data="{") == 400
    await world.settle()
    assert len(anna.sees()) == 1


@pytest.mark.sqlite_only
async def test_an_update_that_makes_no_sense_is_accepted_so_that_it_blocks_no_other(world, listener):
    for nonsense in ([], 7, {}, {"update_id": 1, "message": {"chat": "?"}}):
        assert await listener.post(json=nonsense) == 200


@pytest.mark.sqlite_only
async def test_200_comes_only_after_the_commit(world, listener, caplog):
    world.expected_errors.append("The database is unavailable")
    anna = await world.player()
    await world.settle()
    async with world.db.locked():
        posting = asyncio.create_task(listener.post(json=help_request(anna)))
        await world.until(lambda: "unavailable" in caplog.text)
        assert not posting.done()
    assert await posting == 200
    assert await world.db.sql("SELECT id FROM updates WHERE id = 7")


async def test_switching_between_webhook_and_polling_loses_no_update(world, listener):
    players, _, _ = await world.game(pictures=True)
    for settings in ({}, listener.webhook()):
        await world.settle()
        await world.stop()
        tap = await press_a_move(players)
        await world.start(**settings)
        await tap.answered(20)
    assert len(await world.db.moves()) == 2


@pytest.mark.sqlite_only
async def test_a_tap_that_cannot_be_delivered_costs_no_turn(world, listener):
    players, _, _ = await world.game(pictures=True)
    await world.pass_time(25)
    world.sandbox.webhook.spread([Listener().hook])  # Nothing listens there.
    tap = await press_a_move(players)
    await world.until(lambda: "last_error_date" in world.sandbox.webhook.info())
    await world.pass_time(100, settle=False)
    world.sandbox.webhook.spread([listener.hook])
    await tap.answered(20)
    assert len(await world.db.moves()) == 1
    assert not any(seat["timeouts"] for seat in await world.db.seats())


@pytest.mark.sqlite_only
async def test_a_registration_cut_short_by_another_worker_is_repeated(stopped_world, listener, monkeypatch):
    webhook = stopped_world.sandbox.webhook

    def overtaken(*_):
        monkeypatch.undo()
        raise conflict("terminated by other setWebhook")

    monkeypatch.setattr(webhook, "set", overtaken)
    await stopped_world.start(**listener.webhook())
    assert (await stopped_world.player()).sees()
    assert stopped_world.sandbox.statuses[409] == 1


@pytest.mark.sqlite_only
async def test_a_url_that_telegram_refuses_stops_the_bot(stopped_world, listener):
    with pytest.raises(Fatal, match="DURAK_WEBHOOK_URL"):
        await stopped_world.start(**listener.webhook("https://127.0.0.1/hook"))
        await stopped_world.until(lambda: False)


@pytest.mark.sqlite_only
@pytest.mark.parametrize("left_behind", [None, Listener().hook], ids=["removed", "led to a copy that is gone"])
async def test_a_webhook_that_another_program_took_is_set_again(world, listener, left_behind):
    world.expected_errors.append("changed or removed the webhook")
    anna, webhook = await world.player(), world.sandbox.webhook
    webhook.set(left_behind, None, 1) if left_behind else webhook.delete()
    asking = asyncio.create_task(anna.ask("/help"))
    await world.until(lambda: world.clock.advance(1) or webhook.url == listener.hook)
    await asking


@pytest.mark.sqlite_only
async def test_a_polling_copy_leaves_the_webhook_alone_even_with_a_copy_of_the_database(world, listener):
    anna, copy = await world.player(), world.folder / "copy.db"
    await world.db.sql(f"VACUUM INTO '{copy}'")
    with pytest.raises(Fatal, match="DURAK_REPLACES_WEBHOOK=on"):
        await asyncio.wait_for(world.run(asyncio.Event(), database=str(copy)), 20)
    assert world.sandbox.counts["deleteWebhook"] == world.sandbox.counts["getUpdates"] == 0
    await anna.ask("/help")


@pytest.mark.sqlite_only
async def test_another_programs_webhook_is_removed_on_request(stopped_world, listener):
    stopped_world.sandbox.webhook.set(listener.hook, None, 1)
    await stopped_world.start(replaces_webhook=True)
    assert (await stopped_world.player()).sees()


@pytest.mark.sqlite_only
async def test_a_switch_to_polling_outlasts_a_deployment_that_overlaps_it(stopped_world, postgres, listener):
    world, stop, database = stopped_world, asyncio.Event(), postgres.new_database()
    world.expected_errors += ["changed or removed the webhook", "or set a webhook"]
    world.clock.speed = 40
    old = world.run(stop, database=database, **listener.webhook())
    try:
        await world.until(lambda: world.sandbox.webhook.url)
        await world.start(database=database)
        await world.until(lambda: world.sandbox.counts["setWebhook"] > 1)
    finally:
        stop.set()
        await old
    await world.until(lambda: not world.sandbox.webhook.url)
    assert await (await world.player(started=False)).ask("/start")
