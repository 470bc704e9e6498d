"""Drives `durak-bot demo` in Chromium, for the screenshots and for the demo's test."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from playwright.sync_api import Locator, Page, sync_playwright

_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_PATIENCE_MS = 60_000


class Demo(NamedTuple):
    process: subprocess.Popen[str]
    url: str


@contextmanager
def demo_process() -> Iterator[Demo]:
    command = [sys.executable, "-m", "bot", "demo", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            [url] = (word for word in process.stdout.readline().split() if word.startswith("http://"))
            yield Demo(process, url)
        finally:
            process.terminate()


@contextmanager
def chromium_page(height: int = 800, scale: float = 1) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)
        page = browser.new_page(viewport={"width": 1200, "height": height}, device_scale_factor=scale)
        page.set_default_timeout(_PATIENCE_MS)
        yield page
        browser.close()


def phone(page: Page, title: str) -> Locator:
    return page.get_by_role("region", name=title, exact=True)


def press(chat: Locator, label: str) -> None:
    chat.get_by_role("button", name=label, exact=True).last.click()


def say(chat: Locator, text: str) -> None:
    chat.get_by_label("Message").fill(text)
    chat.get_by_label("Message").press("Enter")


def make_a_move(page: Page) -> bool:
    """Tap for whichever friend is asked to: a green card, or else Take. False once the game is over."""
    asked = page.locator(".phone:not(.group) article", has_text="👉")
    over = page.locator(".group").get_by_role("button", name="Play again")
    asked.or_(over).first.wait_for()
    if over.count():
        return False
    hand = asked.first.element_handle()
    shown = hand.inner_text()
    choosing = "‹" in shown  # The card tapped last has several uses, and the last blue button is one.
    buttons = hand.query_selector_all(".primary")[-1:] if choosing else hand.query_selector_all(".success")
    [*buttons, *hand.query_selector_all(".danger")][0].dispatch_event("click")
    page.wait_for_function("([hand, shown]) => !hand.isConnected || hand.innerText !== shown", arg=[hand, shown])
    return True
