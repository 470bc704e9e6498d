"""Whatever becomes of a page, its player has a hand and a reminder in the chat. The real bot, in simulated time."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.clock import Clock
from bot.live.lease import HandLease
from bot.live.sign_in import LASTS
from bot.model.events import LeftPage, SeenAtPage
from bot.model.play.live_table import LEASE
from tests.sockets.conftest import with_pages
from tests.support.socket_page import table_opened_by
from tests.support.steps import LONG_GAME


async def never_draws(world, live, page):
    await page.connect(here=False)


async def is_closed_at_once(world, live, page):
    page.table = None
    await page.connect()
    page.cut_off()


async def is_hidden(world, live, page):
    await (await page.connect()).beat(here=False)


async def is_minimised_and_cannot_tell(world, live, page):
    await page.connect()


async def outlives_a_restart(world, live, page):
    await page.connect()
    await world.settle()
    await world.stop()
    await world.start(**live.settings)
    await page.connect(here=False)


async def is_lost_in_a_restart(world, live, page):
    await outlives_a_restart(world, live, page)
    await page.close()


async def has_a_sign_in_that_runs_out(world, live, page):
    world.clock.set_date(world.clock.date() + LASTS - 5)
    assert (await page.connect()).state


RETURNS_WITHIN = {
    never_draws: 0,
    is_closed_at_once: 0,
    is_hidden: 0,
    has_a_sign_in_that_runs_out: 8,
    is_minimised_and_cannot_tell: LEASE,
    outlives_a_restart: LEASE,
    is_lost_in_a_restart: LEASE,
}
every_failure = pytest.mark.parametrize("fails", RETURNS_WITHIN)


async def on_a_page_that(fails, world, live, player):
    page = live.page(player, table_opened_by(player.hand))
    await fails(world, live, page)
    live.keep_beating(page)


def reminders(world, player):
    sent = (call for call in world.writes(player.user.chat) if call.method.startswith("send"))
    return [call.at for call in sent if call.params.get("text", "").startswith("⏰ Your move")]


@every_failure
async def test_the_hand_returns_also_where_no_clock_runs(tmp_path, stack, fails):
    stack(*LONG_GAME[:2])
    async with with_pages(tmp_path) as (world, live):
        anna = await world.player()
        await anna.press(anna.sees()[-1], "Play the computer")
        await on_a_page_that(fails, world, live, anna)
        await asyncio.sleep(3)
        assert anna.playing == (not RETURNS_WITHIN[fails])
        await asyncio.sleep(RETURNS_WITHIN[fails])
        assert anna.playing


@every_failure
async def test_a_reminder_leaves_time_to_move_in_the_chat(tmp_path, stack, fails):
    stack(*LONG_GAME[:2])
    async with with_pages(tmp_path) as (world, live):
        (anna, _), _, _ = await world.game()
        await on_a_page_that(fails, world, live, anna)
        await asyncio.sleep(23)
        assert len(reminders(world, anna)) == 1
        await asyncio.sleep(20)
        await anna.play("7♦")
        assert await world.db.moves() == ["0 attack 7d"]


async def test_touches_put_the_reminder_off_but_neither_stop_it_nor_add_time(tmp_path, stack):
    stack(*LONG_GAME[:2])
    async with with_pages(tmp_path) as (world, live):
        anna, boris = (await world.game())[0]
        annas, page = await live.open_all([anna, boris])
        await world.settle()
        await annas.play("6s")
        began, calls = world.clock.date(), len(world.sandbox.calls)
        for _ in range(13):
            await asyncio.sleep(3)
            await page.beat(here=True)
        assert world.writes(boris.user.chat, calls) == []

        await asyncio.sleep(20)
        assert [at - began for at in reminders(world, boris)] == [pytest.approx(40, abs=0.5)]
        assert "20 s left" in boris.hand.text
        assert len(await world.db.moves()) == 1
        await asyncio.sleep(2)
        assert page.state["notices"] == ["⏰ Your time ran out, so I played your cheapest card."]


def test_a_request_at_another_table_gives_the_last_hand_back():
    lease = HandLease(SimpleNamespace(clock=Clock()), user=1)
    lease.note(here=True)
    lease.changes("first")
    assert [(type(each), each.table) for each in lease.changes("second")] == [
        (LeftPage, "first"),
        (SeenAtPage, "second"),
    ]


async def test_a_forgotten_page_does_not_take_back_the_hand_that_was_asked_for_in_the_chat(tmp_path, stack):
    stack(*LONG_GAME[:2])
    async with with_pages(tmp_path) as (world, live):
        anna, boris = (await world.game())[0]
        hand, page = anna.hand, await live.open(anna)
        await anna.tap(hand, "Play here instead")
        await world.settle()
        await page.beat()
        await asyncio.sleep(1)
        await anna.play("7♦")
        await boris.play("Take")
        await anna.play("Done")
        assert (anna.playing, page.state["game"]["bout"]) == (True, 2)

        await page.play("6s")
        await world.settle()
        assert not anna.playing
