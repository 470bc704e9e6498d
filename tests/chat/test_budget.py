from itertools import pairwise
from random import Random

import pytest

from bot.chat.outbound.budget import Budget

GROUP, PRIVATE = 20, 60
LONG_AGO = float("-inf")


def spend(budget, calls, now=0.0, wait="at_the_pace"):
    """When each call is made, if it goes as soon as it may."""
    times = []
    for _ in range(calls):
        now += max(0, getattr(budget.waits(now), wait))
        budget.spend(now)
        times.append(now)
    return times


def pace(budget, now=0.0):
    *_, before, last = spend(budget, 12, now)
    return round(last - before, 6)


@pytest.mark.parametrize("rate", [GROUP, PRIVATE])
def test_a_quiet_chat_gets_three_calls_at_once(rate):
    *burst, fourth = spend(Budget(rate, LONG_AGO), 4)
    assert burst == [0, 0, 0]
    assert fourth >= 1


@pytest.mark.parametrize("rate", [GROUP, PRIVATE])
def test_a_busy_chat_gets_most_of_its_rate_and_no_long_silence(rate):
    times = spend(Budget(rate, LONG_AGO), 5 * rate)
    assert times[-1] < 6.5 * 60
    assert max(later - earlier for earlier, later in pairwise(times)) < 1.5 * 60 / rate


@pytest.mark.parametrize("rate", [GROUP, PRIVATE])
def test_calls_that_can_wait_leave_room_for_one_that_cannot(rate):
    budget = Budget(rate, LONG_AGO)
    now = spend(budget, 8, wait="leaving_a_reserve")[-1]
    assert budget.waits(now).at_the_pace <= 1e-9 < budget.waits(now).leaving_a_reserve


def test_a_new_sender_assumes_that_the_last_one_spent_everything():
    assert Budget(GROUP, busy_until=100).waits(100).at_the_pace > 3


def test_a_flood_wait_holds_every_call():
    budget = Budget(PRIVATE, LONG_AGO)
    budget.slow_down(100, retry_after=30)
    assert min(budget.waits(100)) == pytest.approx(30)


def test_a_flood_slows_the_pace_for_ten_minutes():
    usual, budget = pace(Budget(PRIVATE, LONG_AGO)), Budget(PRIVATE, LONG_AGO)
    budget.slow_down(0)
    assert pace(budget, 500) > 1.5 * usual
    assert pace(budget, 601) == usual


def test_no_number_of_floods_silences_a_chat():
    budget = Budget(GROUP, LONG_AGO)
    for _ in range(50):
        budget.slow_down(0)
    assert pace(budget) == 10


@pytest.mark.parametrize("rate", [1, 2.5, 7, GROUP, PRIVATE, 200])
@pytest.mark.parametrize("seed", range(3))
def test_no_minute_ever_holds_more_calls_than_the_rate(rate, seed):
    random, budget, now, times = Random(seed), Budget(rate, LONG_AGO), 0.0, []
    for _ in range(1000):
        now += max(0, random.choices(budget.waits(now), weights=[1, 12])[0])
        times.append(now)
        now += random.choice([0.001, 0.001, 0.3])  # The call itself.
        budget.spend(now)
        if random.random() < 0.002:
            budget.slow_down(now, random.uniform(0, 20))
        if random.random() < 0.02:
            now += random.uniform(0, 200)
    assert min(later - earlier for earlier, later in zip(times, times[int(rate) :], strict=False)) >= 60
