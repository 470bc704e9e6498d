import pytest
from telegram.error import NetworkError, RetryAfter, TimedOut

from bot.sandbox.faults import CALL_FAULTS, Faults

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
        ("drop", NetworkError, 0),
        ("lose", NetworkError, 1),
        ("hang", TimedOut, 1),
    ],
)
async def test_a_scripted_fault_spoils_one_matching_call(sandbox, bot, group, fault, error, arrived):
    sandbox.faults.next(fault, chat=group)
    await bot.get_me()
    with pytest.raises(error):
        await bot.send_message(group.id, "a", read_timeout=0.2 if fault == "hang" else 5)
    await bot.send_message(group.id, "b")
    assert sandbox.sent[group.id] == arrived + 1


async def test_a_slow_call_takes_effect_after_the_caller_gave_up(sandbox, bot, group):
    sandbox.faults.slow(0.3, method="sendMessage")
    with pytest.raises(TimedOut):
        await bot.send_message(group.id, "a", read_timeout=0.1)
    assert [message.text for message in await sandbox.until(lambda: group.messages)] == ["a"]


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
        return [faults.draw(CALL_FAULTS) for _ in range(50)]

    assert draws(1) == draws(1) != draws(2)
    assert set(draws(1)) == {"5xx", None}
