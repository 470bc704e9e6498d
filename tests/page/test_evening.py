"""A whole evening on the page. The chat is used once, by a friend who follows an invitation."""

import asyncio
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.async_api import expect

from tests.support.steps import doom
from tests.support.table_page import AT_REST
from tests.support.telegram_client import launched

COUNT_NOTES = """window.notes = 0;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };"""


async def tap(table, *labels):
    """Each once it lies still, and the guard against a double tap has lifted."""
    for label in labels:
        await table.button(label).last.tap()


async def win(winner, loser):
    """With the ace of spades, their only card."""
    await winner.tap("As")
    await loser.button("Take").tap()
    await expect(winner.panel.get_by_role("heading")).to_have_text("You won!")
    await expect(loser.panel.get_by_role("heading")).to_have_text("You are the durak!")


@pytest.mark.slow
async def test_an_evening_from_the_start_menu_to_the_counts(world, phones, stack):
    doom(stack, 2, loser=0)
    anna, boris = await world.players(2)
    host, friend = await phones.blank(), await phones.blank()
    await host.page.add_init_script(COUNT_NOTES)
    await host.page.goto(launched(f"{phones.url}/table/", anna.user.init_data()))

    await tap(host, "Easy", "Play the computer")
    await host.tap("As")
    await expect(host.panel).to_contain_text("Easy is the durak")
    await expect(host.panel.get_by_role("listitem")).to_have_count(0)
    assert await host.page.evaluate("notes") == 0
    await tap(host, "Menu")
    await host.page.get_by_label("Sounds").check()
    await tap(host, "Close", "New game", "Play with friends", "Rules", "Perevodnoy")
    await expect(host.button("Perevodnoy")).to_have_attribute("aria-pressed", "true")
    await tap(host, "Close", "Computer", "+ Easy", "Remove 🤖 Easy", "Close")
    await expect(host.panel.get_by_role("listitem")).to_have_count(1)
    await expect(host.button("Deal")).to_have_count(0)

    await tap(host, "Invite", "Copy link")
    await expect(host.page.get_by_role("dialog")).to_contain_text("Copied")
    await tap(host, "Share link", "Close")
    [shared] = await host.client.posted("web_app_open_tg_link")
    await boris.follow(parse_qs(urlsplit(shared["path_full"]).query)["url"][0])
    await friend.page.goto(launched(f"{phones.url}/table/", boris.user.init_data()))
    doom(stack, 2, loser=1)
    await tap(friend, "Deal")
    await expect(host.page.locator("#heading")).to_contain_text("Perevodnoy")
    await win(host, friend)
    await tap(friend, "😭")
    await expect(host.panel).to_contain_text("Boris 😭")

    await tap(host, "Play again")
    await expect(host.panel).to_contain_text("when everyone has answered")
    await expect(host.panel).not_to_contain_text("Deal")
    await host.page.reload()
    await tap(host, "Talk", "🔥")
    await expect(friend.panel).to_contain_text("Anna 🔥")
    await tap(friend, "Join")
    await win(host, friend)
    assert await host.page.evaluate("notes") > 0

    await friend.page.reload()
    await expect(friend.panel.get_by_role("listitem")).to_contain_text(["Boris2 of 2", "Anna0 of 2"])
    await tap(host, "Menu", "The durak count")
    await expect(host.page.get_by_role("dialog").get_by_role("listitem")).to_contain_text(["Boris2 of 2", "Anna0 of 2"])
    await tap(host, "My record")
    await expect(host.page.get_by_role("dialog")).to_contain_text("Easy: durak in 0 of 1 game")


async def test_a_replay_that_arrives_after_the_rematch_is_not_opened_over_it(world, phones, stack, monkeypatch):
    began, called = asyncio.Event(), asyncio.Event()

    async def late(pacer, items):
        began.set()
        await called.wait()
        return list(items)

    doom(stack, 2, loser=1)
    anna, boris = [await phones.open(player.user) for player in (await world.game())[0]]
    await win(anna, boris)
    monkeypatch.setattr("bot.service.pacing.Pacer.collect", late)
    await tap(anna, "Replay")
    await began.wait()
    await tap(boris, "Play again")
    await expect(boris.panel).to_have_attribute("data-stage", "lobby")
    called.set()
    await expect(anna.panel).to_have_attribute("data-stage", "lobby")
    await tap(anna, "Join")
    await anna.page.locator(AT_REST).wait_for()
    await expect(anna.page.locator("#replay")).to_be_hidden()
