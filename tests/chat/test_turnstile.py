import asyncio

from bot.chat.outbound.turnstile import Turnstile


async def test_a_crowd_passes_in_order_and_other_work_gets_in_between():
    turnstile, passed = Turnstile(), []

    async def chat(number):
        await turnstile.go_through()
        passed.append(number)

    chats = [asyncio.create_task(chat(number)) for number in range(200)]
    for _ in range(3):
        await asyncio.sleep(0)
    assert 0 < len(passed) <= 48
    chats.pop(100).cancel()
    await asyncio.gather(*chats)
    assert passed == [*range(100), *range(101, 200)]
