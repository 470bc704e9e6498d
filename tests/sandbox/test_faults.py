import asyncio
import math
import time

import pytest
from telegram.error import BadRequest, Forbidden, NetworkError, RetryAfter, TimedOut

from bot.tools.sandbox import ApiError
from bot.tools.sandbox.faults import CALL_FAULTS, Faults
from tests.support.waiting import until

pytestmark = pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")


async def test_a_group_takes_bursts_of_five_and_twenty_a_minute(sandbox, bot, group, clock):
    sandbox.flood.enable()
    for _ in range(5):
        sent = await bot.send_message(group.id, "a")
    with pytest.raises(RetryAfter, match="in 1 s"):
        await sent.delete()
    for number in range(15):
        clock.now += 1
        await sent.edit_text(str(number))
    clock.now += 5
    with pytest.raises(RetryAfter, match="in 40 s"):
        await sent.delete()
    clock.now += 40
    assert await sent.delete()
    assert sandbox.statuses[429] == 2


@pytest.mark.parametrize(
    ("fault", "error", "arrived"),
    [
        ("429", RetryAfter, 0),
        ("5xx", NetworkError, 0),
        ("502", NetworkError, 0),
        (ApiError(403, "Forbidden: the group chat was deleted"), Forbidden, 0),
        ("drop", NetworkError, 0),
        ("stall", TimedOut, 0),
        ("lose", NetworkError, 1),
        ("hang", TimedOut, 1),
    ],
)
async def test_a_scripted_fault_spoils_one_matching_call(sandbox, bot, group, fault, error, arrived):
    sandbox.faults.next(fault, chat=group)
    await bot.get_me()
    with pytest.raises(error):
        await bot.send_message(group.id, "a", read_timeout=0.2 if error is TimedOut else 5)
    await bot.send_message(group.id, "b")
    assert sandbox.sent[group.id] == arrived + 1


async def test_a_slow_call_takes_effect_after_the_caller_gave_up(sandbox, bot, group):
    sandbox.faults.slow(0.3, method="sendMessage")
    with pytest.raises(TimedOut):
        await bot.send_message(group.id, "a", read_timeout=0.1)
    assert [message.text for message in await until(lambda: group.messages)] == ["a"]


async def test_a_short_flood_wait_holds_the_call_and_gives_no_429(sandbox, bot, group, clock):
    sandbox.flood.burst, sandbox.flood.hold = 1, 8
    await bot.send_message(group.id, "a")
    held = asyncio.create_task(bot.send_message(group.id, "b"))
    await asyncio.wait([held], timeout=0.5)
    assert sandbox.sent[group.id] == 1
    clock.now += 1
    await held
    assert (sandbox.sent[group.id], sandbox.statuses[429]) == (2, 0)


async def test_flood_waits_are_held_only_up_to_their_sum(sandbox, bot, group):
    sandbox.flood.burst, sandbox.flood.hold = 1, 1
    sandbox.faults.next("429")
    began = time.monotonic()
    await bot.send_message(group.id, "a")
    with pytest.raises(RetryAfter):  # The clock stands still, so one wait is followed by another.
        await bot.send_message(group.id, "b")
    assert time.monotonic() - began > 1.9
    sandbox.faults.retry_after = 2
    sandbox.faults.next("429")
    with pytest.raises(RetryAfter, match="in 2 s"):
        await bot.get_me()


async def test_a_late_edit_lands_on_top_of_a_newer_one(sandbox, bot, group):
    sent = await bot.send_message(group.id, "a")
    sandbox.faults.next("late")
    sandbox.faults.late_by = math.inf
    with pytest.raises(TimedOut):
        await sent.edit_text("old", read_timeout=0.1)
    await sent.edit_text("new")
    assert group.messages[0].text == "new"
    sandbox.faults.late_by = 0
    await until(lambda: group.messages[0].text == "old")


async def test_one_message_can_be_refused_in_any_words_until_the_faults_are_cleared(sandbox, bot, group, anna):
    other_group = sandbox.add_group("Others", [anna])
    cursed, *others = [await bot.send_message(chat.id, "a") for chat in (group, group, other_group)]
    sandbox.faults.next(ApiError(400, "Bad Request: message not found"), math.inf, message=group.messages[0])
    for text in "bcd":
        with pytest.raises(BadRequest, match="Message not found"):
            await cursed.edit_text(text)
        for other in others:
            await other.edit_text(text)
    sandbox.faults.clear()
    await cursed.edit_text("e")


async def test_a_poll_that_gets_a_502_loses_nothing(sandbox, bot, anna):
    sandbox.faults.next(ApiError(400, "Bad Request: meant for a call, and not for an update"))
    sandbox.faults.next("502", method="getUpdates")
    anna.start()
    with pytest.raises(NetworkError, match="Bad Gateway"):
        await bot.get_updates()
    assert len(await bot.get_updates()) == 1
    assert sandbox.faults.injected == {"502": 1}


async def test_updates_wait_out_an_outage(sandbox, bot, anna):
    sandbox.faults.outage = True
    anna.start()
    with pytest.raises(NetworkError):
        await bot.get_updates()
    sandbox.faults.outage = False
    assert len(await bot.get_updates()) == 1


def test_random_faults_follow_their_seed():
    def draws(seed):
        faults = Faults()
        faults.randomly({"5xx": 0.3, "repeat": 0.5}, seed=seed)
        return [faults.draw(CALL_FAULTS, "getMe", {}) for _ in range(50)]

    assert draws(1) == draws(1) != draws(2)
    assert set(draws(1)) == {"5xx", None}
