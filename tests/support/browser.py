"""Drives `durak-bot demo` in Chromium, for the screenshots and for the demo's test."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from playwright.sync_api import Locator, Page, sync_playwright
from playwright.sync_api import TimeoutError as BrowserTimeout

from tests.support.screens import CARD

CHROMIUM_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PATIENCE_MS = 60_000
_BETWEEN_TAPS_MS = 600  # Any quicker, and it is a double tap.
_TAPS_AGAIN_MS = 3000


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
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        page = browser.new_page(viewport={"width": 1200, "height": height}, device_scale_factor=scale)
        page.set_default_timeout(PATIENCE_MS)
        yield page
        browser.close()


def phone(page: Page, title: str) -> Locator:
    return page.get_by_role("region", name=title, exact=True)


def press(chat: Locator, label: str) -> None:
    chat.page.wait_for_timeout(_BETWEEN_TAPS_MS)
    chat.get_by_role("button", name=label, exact=True).last.click()


def say(chat: Locator, text: str) -> None:
    chat.get_by_label("Message").fill(text)
    chat.get_by_label("Message").press("Enter")


def walk_to(key: Locator) -> None:
    """Bring the focus to a key of the chat that has it, with End and the arrows."""
    way = """key => {
        const here = document.activeElement;
        if (here === key) return null;
        const later = here.compareDocumentPosition(key) & Node.DOCUMENT_POSITION_FOLLOWING;
        if (here.parentElement === key.parentElement) return later ? "ArrowRight" : "ArrowLeft";
        return later ? "ArrowDown" : "ArrowUp";
    }"""
    key.page.keyboard.press("End")
    while arrow := key.evaluate(way, timeout=_TAPS_AGAIN_MS):
        key.page.keyboard.press(arrow)


def make_a_move(page: Page, *, by_keyboard: bool = False, always_take: bool = False) -> bool:
    """Tap for whichever friend is asked to: a lit card, or else Take or Done. False once the game is over."""
    page.wait_for_timeout(_BETWEEN_TAPS_MS)
    asked = page.locator("#chats .asked")
    over = page.locator(".group .row button", has_text="Play again")
    asked.or_(over).first.wait_for(state="attached")
    if over.count():
        return False
    with suppress(BrowserTimeout):  # The hand may move on by itself at any moment.
        if by_keyboard:
            page.keyboard.press("n")
        else:
            asked.first.click(timeout=_TAPS_AGAIN_MS)
        hand = page.locator(".current article", has_text="👉").last
        shown = hand.inner_text(timeout=_TAPS_AGAIN_MS)
        lit = hand.locator(".lit")
        uses = lit.filter(has_text=re.compile(rf"\S {CARD.pattern}"))  # "Beat K♣", when a card has several.
        take = hand.locator(".danger") if always_take else uses
        key = next((keys for keys in (take, uses, hand.locator(".success")) if keys.count()), lit).first
        if by_keyboard:
            walk_to(key)
            page.keyboard.press("Enter")
        else:
            key.click(timeout=_TAPS_AGAIN_MS)
        page.wait_for_function(
            "shown => [...document.querySelectorAll('article')].every(each => each.innerText !== shown)",
            arg=shown,
            timeout=_TAPS_AGAIN_MS,
        )
    return True
