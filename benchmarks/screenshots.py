"""Plays in the demo and saves the README's screenshot: `python -m benchmarks.screenshots`.

It needs `chromium` on PATH, and looks best with the Roboto and Noto Color Emoji fonts installed.
"""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from tests.support.browser import chromium_page, demo_process, make_a_move, phone, press, say

IMAGES = Path(__file__).parent.parent / "docs" / "images"
_SETTLE_MS = 300


def main() -> None:
    with demo_process() as demo, chromium_page(height=900, scale=1.5) as page:
        page.goto(demo.url)
        group, oleg = phone(page, "Friday club"), phone(page, "Oleg")
        group.get_by_role("button", name="Join").wait_for()
        say(oleg, "/settings")
        for label in ("Русский", "С картинкой"):
            press(oleg, label)
        for label in ("Join", "Add computer", "+ Normal", "Deal"):
            press(group, label)
        while not _worth_showing(page):
            if not make_a_move(page):  # The deal is real, so a game may pass without such a moment.
                for friend in ("Anna", "Oleg"):
                    press(group, friend)
                    press(group, "Play again")
                group.get_by_role("button", name="My cards").wait_for()
        page.mouse.move(0, 0)
        page.locator(".toast:visible").first.wait_for(state="detached")
        _save(page.screenshot(), IMAGES / "demo.png")


def _worth_showing(page: Page) -> bool:
    """Anna has a card to beat, and the means, beside a pair that is beaten already."""
    asked = page.locator(".phone:not(.group) article", has_text="👉")
    asked.or_(page.get_by_role("button", name="Play again")).first.wait_for()
    page.wait_for_timeout(_SETTLE_MS)
    return any(
        "Beat it or take" in text and text.count("←") > 1 and "Last bout" not in text
        for text in asked.all_inner_texts()
    )


def _save(png: bytes, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    Image.open(BytesIO(png)).quantize(method=Image.Quantize.FASTOCTREE).save(path, optimize=True)
    print(f"Wrote {path.name}, {path.stat().st_size // 1000} kB.")


if __name__ == "__main__":
    main()
