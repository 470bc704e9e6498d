import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from telegram.error import BadRequest, Conflict, InvalidToken

from tests.support.waiting import until


def texts(updates):
    return [update.effective_message.text for update in updates]


async def test_an_offset_confirms_unless_it_is_far_off(bot, anna):
    for text in "ab":
        anna.send(anna.chat, text)
    first, _ = await bot.get_updates()
    assert texts(await bot.get_updates(first.update_id + 1000)) == ["a", "b"]
    assert texts(await bot.get_updates(first.update_id + 1)) == ["b"]
    assert texts(await bot.get_updates()) == ["b"]


async def test_a_press_expires_before_a_message(bot, anna, clock):
    anna.press_data(anna.start(), "x")
    clock.now += 151
    assert [update.callback_query for update in await bot.get_updates()] == [None]


async def test_a_poll_looks_only_at_the_head_of_a_long_queue(sandbox, anna):
    crowd = [sandbox.add_user(f"Onlooker {number}") for number in range(3000)]
    message = anna.send(sandbox.add_group("Crowd", [anna, *crowd]), "hello")
    taps = [user.press_data(message, "x") for user in crowd]
    last = sandbox.updates.pending()[-1]
    expires, last.expires = last.expires, None  # To look at it is an error.
    batch = await sandbox.updates.poll(0, 100, 1)
    batch += await sandbox.updates.poll(batch[-1]["update_id"] + 1, 100, 1)
    assert [update["callback_query"]["id"] for update in batch] == [tap.id for tap in taps[:200]]
    last.expires = expires
    assert len(sandbox.updates.pending()) == 2900


async def test_a_message_comes_out_from_behind_many_expired_presses(bot, anna, clock):
    start = anna.start()
    for _ in range(250):
        anna.press_data(start, "x")
    anna.send(anna.chat, "a")
    clock.now += 151
    assert texts(await bot.get_updates()) == ["/start", "a"]


async def test_privacy_mode_hides_what_is_not_for_the_bot(bot, group, anna):
    for text in ["hello", "/a", "/b@other_bot"]:
        anna.send(group, text)
    group.other_bot_posts()
    anna.send(group, "/c")
    anna.send(group, f"/d@{bot.username}", disguise="admin")
    updates = await bot.get_updates()
    assert texts(updates) == ["/a", f"/d@{bot.username}"]
    assert updates[1].message.sender_chat.id == group.id


async def test_a_second_poller_ends_the_first(sandbox, bot, anna):
    polls = [asyncio.create_task(bot.get_updates(timeout=30)) for _ in range(2)]
    [ended], [waiting] = await asyncio.wait(polls, return_when=asyncio.FIRST_COMPLETED)
    assert isinstance(ended.exception(), Conflict)
    anna.start()
    assert texts(await waiting) == ["/start"]
    sandbox.revoke_token()
    with pytest.raises(InvalidToken):
        await bot.get_updates()


async def test_updates_can_be_reordered_repeated_renumbered_and_broken(sandbox, bot, anna):
    sandbox.faults.next("reorder")
    sandbox.faults.next("repeat")
    for text in "ab":
        anna.send(anna.chat, text)
    updates = await bot.get_updates()
    assert texts(updates) == ["b", "a"]
    offset = updates[-1].update_id + 1
    assert await bot.get_updates(offset) == updates[:1]
    sandbox.faults.next("restart_ids")
    anna.start()
    [renumbered] = await bot.get_updates(offset)
    assert renumbered.update_id < updates[0].update_id
    sandbox.faults.next("unparsable")
    anna.start()
    with pytest.raises((TypeError, AttributeError)):
        await bot.get_updates()


async def test_a_webhook_is_retried_on_the_next_backend_in_order(sandbox, bot, anna):
    received = []

    async def worker(request):
        if request.path == "/broken":
            return web.Response(status=500)
        secret = request.headers["X-Telegram-Bot-Api-Secret-Token"]
        received.append((secret, (await request.json())["message"]["text"]))
        return web.Response()

    async with RawTestServer(worker) as server:
        with pytest.raises(BadRequest, match="loopback"):
            await bot.set_webhook(str(server.make_url("/").with_scheme("ftp")))
        sandbox.webhook.spread([str(server.make_url(path)) for path in ("/broken", "/sound")])
        anna.send(anna.chat, "a")
        await bot.set_webhook(str(server.make_url("/")), secret_token="s")
        anna.send(anna.chat, "b")
        await until(lambda: not sandbox.updates.pending())
    assert received == [("s", "a"), ("s", "b")]
    assert "500" in (await bot.get_webhook_info()).last_error_message
    with pytest.raises(Conflict):
        await bot.get_updates()
    await bot.delete_webhook()
    anna.send(anna.chat, "c")
    assert texts(await bot.get_updates()) == ["c"]
